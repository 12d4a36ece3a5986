"""CoNLL-U, COCA, vertical text, the BNC and tagged text, as their real files are."""

import pytest

from helpers import SAMPLE, conllu, stored_sentences, stored_text
from lexpair import LexpairError
from lexpair.formats import columns
from lexpair.tokens import tagsets


def rows(text):
    return "\n".join(line.strip().replace(" | ", "\t").replace("~", "") for line in text.strip().splitlines()) + "\n"


def treebank(text):
    return "".join(
        (line + "\t_" * (9 - line.count("\t")) if "\t" in line else line) + "\n" for line in rows(text).splitlines()
    )


@pytest.fixture(params=[1, columns._RUN_BYTES], ids=["a line at a time", "in one run"])
def any_run_of_lines(request, monkeypatch):
    monkeypatch.setattr(columns, "_RUN_BYTES", request.param)


@pytest.mark.usefixtures("any_run_of_lines")
def test_ranges_empty_nodes_and_odd_forms(add):
    corpus = add("a.conllu", treebank("""
        1 | hot | hot | ADJ
        2-3 | don't
        2 | do | do | AUX
        3 | n't | not | PART | _ | _ | _ | _ | _ | CorrectSpaceAfter=No
        3.1 | ghost | ghost | ADJ
        4-5 | im
        4 | in | in | ADP
        5 | dem | der | DET
        6-6 | cold
        6 | cold | _ | ADJ | _ | _ | _ | _ | _ | A=B|SpaceAfter=No
        7 | # | # | SYM
        8 | " | " | PUNCT
        9 | New York | New York | PROPN
        10 | < | < | SYM
        11 | United | united | ADJ | NNP
        12 | dogs | dog | _ | NNS
    """))  # fmt: skip
    assert corpus.pair("hot", "cold")["distance"] == 5
    assert corpus.examples("hot", "cold")["data"][0]["text"] == "hot don't in dem cold# \" New York < United dogs"
    assert stored_sentences(corpus)[0][-2:] == [("United", None), ("dogs", "dog/NOUN")]


def test_metadata_is_short_values_only(add):
    text = conllu(
        "# newdoc id = d", "# meta::genre = news", "# meta::summary = short", f"# meta::note = {'x' * 200}", "a/NOUN"
    )
    assert add("a.conllu", text).index.documents.describe(0) == {
        "document": "d",
        "file": "a.conllu",
        "metadata": {"genre": "news"},
    }


def test_files_joined_without_a_blank_line_keep_their_sentences(add):
    assert stored_text(add("a.conllu", conllu("a/NOUN b").rstrip() + "\n" + conllu("c d"))) == ["a b", "c d"]


def test_a_few_bad_lines_are_listed_by_file_and_line_across_pieces(add):
    lines = SAMPLE.splitlines()
    lines[300:300] = ["3\tbroken"]
    report = add("a.conllu", "\n".join(lines), piece_bytes=1000).info()["report"]
    assert report["skipped_lines"] == [{"file": "a.conllu", "line": 301, "reason": "2 of 10 tab-separated columns"}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", "", "a.conllu is empty"),
        ("a.conllu", "Just some prose.\n", "a.conllu, line 1: this is not CoNLL-U"),
        ("a.conllu", SAMPLE + "oops\n" * 9, r"a.conllu, line \d+: 1 of 10 .* more than 1%"),
        ("a.conllu", conllu("no content words here"), "no nouns, verbs"),
        ("a.conllu", treebank("1 | Haus | Haus | _ | SUBST\n2 | gut | gut | _ | ADJD"), "--tag-map"),
        (
            "a.vrt",
            "<s>\nHaus\tSUBST\tHaus\ngut\tADJD\tgut\n</s>\n",
            "a.vrt, line 2: cannot tell the tag set.*--tag-map",
        ),
        ("a.vrt", "<s>\nhot\thot\ndays\tday\n</s>\n", "a.vrt, line 2: .*--columns"),
        ("db_news_1990.txt", "1\t2\t3\n4\t5\t6\n", "database form.*wlp"),
        ("text_news_1990.txt", "##123 The day was hot @ @ @ @ and cold .\n", "plain-text form.*wlp"),
        ("a.txt", "Das/ART Haus/SUBST ist/VAFIN gut/ADJD\n", "--tag-map"),
        ("a.xml", '<!DOCTYPE d [<!ENTITY e "x">]><bncDoc><s><w c5="NN1" hw="a">&e;</w></s></bncDoc>', "never expanded"),
        ("a.xml", '<bncDoc>\n<s><w c5="NN1" hw="a">a</w>', "a.xml .*broken XML.*line 2"),
        ("a.xml", "<?xml version='1.0'?><a1><b1>The day is hot.</b1></a1>", "would be read as words"),
        ("a.txt", "Haus\tSUBST\tHaus\n" * 9, "--format vrt"),
        ("a.bin", bytes(range(256)) * 9, "binary"),
    ],
)
def test_bad_input_names_the_cause_and_leaves_nothing(workspace, add, name, content, message):
    with pytest.raises(LexpairError, match=message):
        add(name, content)
    assert not workspace.corpora() and not list(workspace.root.glob("indexes/*"))


def test_tagged_text_is_never_read_as_prose(add):
    with pytest.raises(LexpairError, match="--format tagged"):
        add("a.txt", "The/at day/nn was/bedz hot/jj ./.\n", format="text")


def test_coca_sentences_markers_and_blanked_words(add):
    corpus = add("wlp_spok_1993.txt", rows("""
        ##17 | ~ | ~
        @!HOST | ~ | zz
        " | " | "@
        Hot | hot | jj
        ? | ? | ?
        " | " | "@
        ) | ) | )
        Days | day | nnt2
        . | . | .
        " | " | "@
        Mr. | mr | nnb
        @ | @ | ii
        @ | @ | ii
        cold | ~ | jj_nn1
        @(PAUSE) | ~ | zz
        of | of | rr21
        course | course | rr22
        # | # | #
        up | up | rp
        <p> | ~ | null
        can | can | vm
        q!
    """).encode().replace(b"cold\t", b"cold\t\0") + b"\x1a")  # fmt: skip
    assert stored_text(corpus) == ['" Hot ? " )', "Days .", '" Mr.', "cold", "of course", "up", "can"]
    assert [word for sentence in stored_sentences(corpus) for _, word in sentence if word] == [
        "hot/ADJ",
        "day/NOUN",
        "cold/ADJ",
    ]
    assert corpus.index.documents.describe(0) == {
        "document": "17",
        "file": "wlp_spok_1993.txt",
        "metadata": {"genre": "spok", "year": "1993", "decade": "1990"},
    }


@pytest.mark.usefixtures("any_run_of_lines")
def test_a_new_text_id_starts_a_document_and_mixed_encodings_are_both_read(add):
    corpus = add(
        "wlp_web_01.txt",
        "1\tcafé\tcafé\tnn1\n".encode() + "2\tcafé\tcafé\tnn1\n".encode("cp1252") + b"2\ta\x81\ta\tnn1\n",
    )
    assert stored_text(corpus) == ["café", "café a\ufffd"]
    assert (corpus.info()["documents"], corpus.info()["report"]["replaced_bytes"]) == (2, 3)


def test_vertical_text_with_declared_columns_glue_and_entities(add):
    corpus = add("a.txt", rows("""
        <!-- #vrt positional-attributes: ref lemma pos word -->
        <doc id="d" genre="R&amp;B" n='1'>
        <sentence id="1">
        1 | hot | JJ | Hot
        <g/>
        2 | , | , | ,
        3 | <unknown> | JJ | cold
        4 | &lt; | SYM | &lt;
        <hi>
        5 | a | DT | a
        6 | b | NN | b
        7 | c | NN | c
        </sentence>
    """))  # fmt: skip
    example = corpus.examples("hot", "cold")["data"][0]
    assert (example["text"], example["document"], example["metadata"]) == (
        "Hot, cold < a b c",
        "d",
        {"genre": "R&B", "n": "1"},
    )


def test_a_tag_map(add):
    corpus = add(
        "a.vrt",
        "<s>\nHaus\tNN\tHaus\nBerlin\tNE\tBerlin\ngeht\tVVFIN\tgehen\n</s>\n",
        tag_map="N*=noun, NE=other, VV*=VERB",
    )
    assert stored_sentences(corpus) == [[("Haus", "haus/NOUN"), ("Berlin", None), ("geht", "gehen/VERB")]]


def test_bnc_units_names_and_genre(add, write):
    broken = write("broken.dtd", "<!A DTD that would fail the import if it were loaded")
    corpus = add(
        "A00.xml",
        f"""<!DOCTYPE bncDoc SYSTEM "{broken}"><bncDoc xml:id="A00"><classCode scheme="DLEE">W fict prose</classCode>
        <s><mw c5="AV0"><w c5="PRF" hw="of">Of </w><w c5="NN1" hw="course">course</w></mw><c c5="PUN">, </c>
        <hi><w c5="NP0" hw="bath" pos="SUBST">Bath </w></hi><w c5="AJ0-NN1" hw="cold">colder</w></s></bncDoc>""",
    )
    assert stored_sentences(corpus) == [
        [("Of", None), ("course", None), (",", None), ("Bath", None), ("colder", "cold/ADJ")]
    ]
    assert corpus.index.documents.describe(0)["metadata"] == {"genre": "W fict prose"}


def test_brown_tags_slashes_and_lemmas(add):
    corpus = add("ca01", "\tThe/at nation's/nn$ men/nns-hl ran/vbd 1/2/cd better/jjr Atlanta/np-tl oui/fw-rb ./.\n")
    assert [word for _, word in stored_sentences(corpus)[0]] == [
        None,
        "nation/NOUN",
        "man/NOUN",
        "run/VERB",
        None,
        "good/ADJ",
        None,
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("tagset", "tags", "classes"),
    [
        (tagsets.CLAWS7, "nn1 nnt2 nnu nd1 nn1@_vvg_jj@ nnb nnl1 np1 nn121", "000004444"),
        (tagsets.CLAWS7, "vvgk vbdz vh0 vm jjr #jj% rrq rp rr21 ii32 ppis1 qqq", "111422344445"),
        (tagsets.TREETAGGER, "NNS NP VVZ VHZ MD JJR RB SENT", "04114234"),
        (tagsets.CLAWS5, "NN2 NP0 VVD-VVN VM0 AJC AV0 AVP", "0414234"),
    ],
)
def test_tags_to_classes(tagset, tags, classes):
    assert "".join(str(tagset.class_of(tag)) for tag in tags.split()) == classes

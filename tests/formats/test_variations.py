"""Annotated text in the variations that taggers and corpus builders really write."""

import pickle

import pytest

from helpers import conllu, stored_sentences, stored_text
from lexpair import LexpairError
from lexpair.formats.vrt_columns import UnclearColumnsError


def words(corpus):
    return [word for sentence in stored_sentences(corpus) for _, word in sentence if word]


def layout(corpus):
    return corpus.info()["report"]["layouts"][0]


def documents(corpus):
    return [corpus.index.documents.describe(number) for number in range(corpus.info()["documents"])]


TWO = ["The tea was hot .", "Ice is cold !"]
PENN = "[ The/DT tea/NN ]\n\nwas/VBD hot/JJ ./.\n[ Ice/NN ]\nis/VBZ cold/JJ !/.\n"
RUNNING = "The_DT tea_NN was_VBD hot_JJ ._. Ice_NN\nis_VBZ cold_JJ !_. "


@pytest.mark.parametrize("piece_bytes", [None, 60])
@pytest.mark.parametrize(
    "text",
    [
        PENN,
        f"*x* Copyright (C) 1990 *x*\n\n==========\n\n{PENN}",
        "<s>\nThe_AT tea_NN1\nwas_VBDZ hot_JJ ._.\n</s>\n<s>\nIce_NN1 is_VBZ\ncold_JJ !_!\n</s>\n",
        '<text id="a b">\n<s n="1">The_AT <hi>tea_NN1</hi>\nwas_VBDZ hot_JJ ._.</s>\n'
        "<s>Ice_NN1 is_VBZ cold_JJ !_!</s>\n",
        "^ The_AT tea_NN1 was_VBDZ\nhot_JJ ._.\n^ Ice_NN1 is_VBZ cold_JJ !_!\n",
        RUNNING,
        "\n".join(RUNNING.split()) + "\n",
    ],
)
def test_tagged_text_whose_lines_are_no_sentences(add, text, piece_bytes):
    assert stored_text(add("a.pos", text * 3, piece_bytes=piece_bytes)) == TWO * 3


def test_the_smallest_penn_and_claws_files(add):
    assert stored_text(add("a.pos", "[ The/DT tea/NN ]\nwas/VBD hot/JJ ./.")) == TWO[:1]
    assert stored_text(add("a.txt", "<s>\nThe_AT tea_NN1\nwas_VBDZ hot_JJ ._.\n</s>")) == TWO[:1]


def test_a_line_of_tagged_text_stays_a_sentence_with_or_without_stops(add):
    text = "Hot/JJ tea/NN\nYes/UH !/. Ice/NN is/VBZ <br>/SYM cold/JJ ./.\nIt/PRP is/VBZ ./.\n"
    assert stored_text(add("a.txt", text)) == ["Hot tea", "Yes ! Ice is <br> cold .", "It is ."]


def test_of_several_lemmas_or_tags_the_first_counts(add):
    rows = [
        "Hotter\tJJR\t|hot|",
        "lay\tVVD\tlie|lay",
        "walks\tNNS;VVZ\twalk",
        "cold\t|JJ|\t|",
        "a|b\tNN\ta|b",
        "|\tSYM\t|",
    ]
    corpus = add("a.vrt", "<s>\n" + "\n".join(rows) + "\n</s>\n")
    assert words(corpus) == ["hot/ADJ", "lie/VERB", "walk/NOUN", "cold/ADJ", "a|b/NOUN"]
    assert words(add("a.conllu", conllu("lay/VERB/lie|lay"))) == ["lie/VERB"]


@pytest.mark.parametrize(
    ("columns", "rows"),
    [
        ("ID FORM NORM UPOS LEMMA", "1-2 x _ _ _\n1 Hotter hotter ADJ hot\n2 dayz days NOUN day"),
        ("FORM LEMMA XPOS PARSEME:MWE", "Hotter hot JJR *\ndayz day NNS *"),
        ("ID LEMMA FORM A B C D E F G UPOS", "1 hot Hotter _ _ _ _ _ _ _ ADJ\n2 day dayz _ _ _ _ _ _ _ NOUN"),
    ],
)
def test_declared_columns_are_obeyed(add, columns, rows):
    corpus = add("a.txt", f"# global.columns = {columns}\n# text = a b\n" + (rows.replace(" ", "\t") + "\n\n") * 2)
    assert stored_sentences(corpus) == [[("Hotter", "hot/ADJ"), ("dayz", "day/NOUN")]] * 2


def test_declared_columns_without_tags_are_refused(add):
    with pytest.raises(LexpairError, match=r"line 1: global\.columns must name"):
        add("a.conllu", "# global.columns = ID FORM\n1\thot\n")


def test_english_without_lemmas_is_lemmatised_and_says_so(add):
    treebank = add("a.conllu", conllu("The/DET/_ men/NOUN/_ saw/VERB/_ hotter/ADJ/_ days/NOUN/_"))
    vertical = add("a.vrt", "<s>\nThe\tDT\nmen\tNNS\nsaw\tVBD\nhotter\tJJR\ndays\tNNS\n</s>\n")
    for corpus in (treebank, vertical):
        assert words(corpus) == ["man/NOUN", "see/VERB", "hot/ADJ", "day/NOUN"]
        assert "built-in lemmatiser" in layout(corpus)


def test_another_language_without_lemmas_keeps_its_forms_and_says_so(add):
    forms = ["kleine", "häuser", "stehen", "zwischen", "grünen", "wiesen", "während", "autos", "vorbeifahren"]
    corpus = add("a.conllu", conllu(" ".join(f"{form}/NOUN/_" for form in forms)))
    assert words(corpus) == [f"{form}/NOUN" for form in forms]
    assert "each form counts as a lemma" in layout(corpus)


@pytest.mark.parametrize("outer", ["", '<text id="sitting">\n'])
def test_each_speech_of_parlamint_is_a_document(add, outer):
    tokens = "<p>\n<s>\nHot\tHot\thot\tADJ\t-\n</s>\n</p>\n"
    speech = '<speech id="u{0}" date="2019-01-0{0}" speaker_party="P{0}">\n' + tokens + "</speech>\n"
    corpus = add("a.vert", outer + '<note type="speaker" content="Li"/>\n' + speech.format(1) + speech.format(2))
    assert [(entry["document"], entry["metadata"]["speaker_party"]) for entry in documents(corpus)] == [
        ("u1", "P1"),
        ("u2", "P2"),
    ]


@pytest.mark.parametrize("piece_bytes", [None, 70, 150])
@pytest.mark.parametrize("ids", ["{text}\t{token}", "{token}\t{text}", "{text}"])
def test_wlp_texts_go_by_their_id_column(add, ids, piece_bytes):
    cells = ["Hot\thot\tjj", ".\t.\ty", "Cold\tcold\tjj", "@qwx465100\t\tfo", "days\tday\tnn2", ".\t.\ty"]
    rows = [f"{ids.format(text=100 + n // 6, token=n)}\t{cells[n % 6]}\n" for n in range(180)]
    corpus = add("a.txt", "".join(rows), piece_bytes=piece_bytes)
    assert [entry["document"] for entry in documents(corpus)] == [str(100 + text) for text in range(30)]
    assert stored_text(corpus) == ["Hot .", "Cold", "days ."] * 30


def test_a_wlp_column_that_numbers_tokens_names_no_text(add):
    assert add("a.txt", "".join(f"{n}\thot\thot\tjj\n" for n in range(9))).info()["documents"] == 1


def test_unknown_tags_beside_an_empty_column_show_the_columns(workspace, write):
    path = write("a.vrt", "<s>\n" + "Haus\tSUBST\tHaus\t-\nHäuser\tSUBST\tHaus\t-\ngut\tADJD\tgut\t-\n" + "</s>\n")
    with pytest.raises(UnclearColumnsError, match=r"(?s)--tag-map \".*2: SUBST ADJD\n.*4: -") as refusal:
        workspace.add_corpus("a", path)
    assert "--preview" not in str(refusal.value)
    assert pickle.loads(pickle.dumps(refusal.value)).columns[1:] == [["SUBST", "ADJD"], ["Haus", "gut"], ["-"]]
    assert workspace.add_corpus("a", path, tag_map="SUBST=NOUN,ADJ*=ADJ").info()["tokens"] == 3


@pytest.mark.parametrize("comment", ["# newdoc id = ", "# newdoc_id = ", "# newdoc_id=", "#newdoc id="])
def test_the_spellings_of_newdoc(add, comment):
    corpus = add("a.conllu", "".join(f"{comment}{name}\n{conllu('day/NOUN')}" for name in "ab"))
    assert [entry["document"] for entry in documents(corpus)] == ["a", "b"]


def test_a_column_of_numbers_before_the_words_is_passed_over(add):
    corpus = add("a.vrt", "<s>\n1\tHotter\thot\tJJR\n2\tdays\tday\tNNS\n</s>\n")
    assert stored_sentences(corpus) == [[("Hotter", "hot/ADJ"), ("days", "day/NOUN")]]


def test_spaces_after_a_declared_last_column_change_no_lemma(add):
    assert words(add("a.conllu", "# global.columns = ID FORM UPOS LEMMA \n1\tdays\tNOUN\tday \n")) == ["day/NOUN"]

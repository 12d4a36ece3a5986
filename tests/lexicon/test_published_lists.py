"""Lists in the layouts of well-known benchmarks. The rows are our own."""

import io
import os

import pytest
import xlsxwriter

from lexpair import LexpairError
from lexpair.lexicon.base import Closeness, default_focus
from lexpair.lexicon.list_reader import list_of
from lexpair.lexicon.pair_list import PairList, list_table
from lexpair.settings import Settings

HOT_COLD, CAT_DOG = ["hot", "cold"], ["cat", "dog"]


@pytest.fixture
def read(write):
    def read(content, name="list.txt", **options):
        table = list_of(write(name, content), options)
        return list_table(table, name).to_pandas(), table.notes

    return read


@pytest.mark.parametrize(
    ("content", "options", "expected", "extra"),
    [
        ("hot\tcold\t1\ncat\tdog\t0\n", {}, [["1", ""], ["0", ""]], []),
        (
            "word1\tword2\tPOS\tSimLex999\tconc(w1)\nhot\tcold\tA\t0.5\t4\ncat\tdog\tN\t1.75\t5\n",
            {},
            [["listed", "ADJ"], ["listed", "NOUN"]],
            ["SimLex999", "conc(w1)"],
        ),
        ("hot-j cold-j 33.000000\ncat-n dog-n 41.000000\n", {}, [["listed", "ADJ"], ["listed", "NOUN"]], ["column3"]),
        ("hot cold 33\ncat  dog 41 \n", {}, [["listed", ""], ["listed", ""]], ["column3"]),
        (
            "hot\tcold\tA\t0.5\tANTONYMS\ncat\tdog\tN\t2\tNONE\n",
            {},
            [["ANTONYMS", "ADJ"], ["NONE", "NOUN"]],
            ["column4"],
        ),
        ("WORD1 WORD2 POS SCORE\nhot cold A 1\ncat dog N 2\n", {}, [["listed", "ADJ"], ["listed", "NOUN"]], ["SCORE"]),
        ("Word 1,Word 2,Human (mean)\nhot,cold,7\ncat,dog,8\n", {}, [["listed", ""], ["listed", ""]], ["Human (mean)"]),
        (
            "1,hot,cold,1.0\n2,cat,dog,0.0\n",
            {"columns": "-,word1,word2,relation"},
            [["1.0", ""], ["0.0", ""]],
            ["column1"],
        ),
        ("7,hot,cold,ANT\n8,cat,dog,COH\n", {}, [["ANT", ""], ["COH", ""]], ["column1"]),
        ("hot,cold,A\ncat,dog,S\n", {}, [["A", ""], ["S", ""]], []),
        ("hot/ADJ,cold\ncat,dog\n", {}, [["listed", "ADJ"], ["listed", ""]], []),
        ("word,pos,word,pos\nhot,a,cold,a\ncat,n,dog,n\n", {}, [["listed", "ADJ"], ["listed", "NOUN"]], []),
        (
            "hot-j\theat\tant\tcold-j\ncat-n\tpet\tcoord\tdog-n\n",
            {"columns": "word1,group,relation,word2"},
            [["ANT", "ADJ"], ["coord", "NOUN"]],
            ["group"],
        ),
        (
            "id;cue;target;rt\n1;hot;cold;512\n2;cat;dog;498\n",
            {"columns": "-,word1,word2"},
            [["listed", ""], ["listed", ""]],
            ["id", "rt"],
        ),
    ],
    ids=[
        "AntSynNET",
        "SimLex",
        "MEN",
        "spaces",
        "SimVerb",
        "HyperLex",
        "WordSim",
        "row numbers named",
        "row numbers",
        "A and S",
        "slash",
        "twice",
        "BLESS",
        "titles",
    ],
)
def test_a_list_as_its_authors_publish_it(read, content, options, expected, extra):
    rows, _ = read(content, **options)
    assert rows[["word1", "word2"]].values.tolist() == [HOT_COLD, CAT_DOG]
    assert rows[["relation", "pos"]].values.tolist() == expected
    assert [title.removeprefix("extra:") for title in rows.filter(like="extra:")] == extra
    assert not rows.reason.any()


def test_a_list_without_a_header_says_how_it_was_read(read):
    assert "row 1 was read as word1 “hot”, word2 “cold”, relation “1”" in read("hot\tcold\t1\n")[1][0]
    assert read("hot\tcold\t1\n", columns="word1,word2,relation")[1] == []


def test_a_row_of_totals_does_not_hide_the_labels(read):
    rows, _ = read("hot\tcold\t1.0\ncat\tdog\t0.0\nbig\tsmall\t1.0\nTotal\t\t2.0\n")
    assert rows.relation.tolist()[:3] == ["1.0", "0.0", "1.0"] and rows.reason[3] == "a word is missing"


def test_a_header_that_is_not_ours_is_never_dropped_without_a_word(read):
    assert read("cue,target,rt\nhot,cold,512\n", columns="word1,word2")[1] == [
        "Row 1 was taken for a header: cue, target, rt."
    ]


def test_a_few_words_that_end_in_a_letter_keep_it(read):
    rows, _ = read("word1,word2\nvitamin-a,carrot\nn/a,none\n")
    assert rows.word1.tolist() == ["vitamin-a", "n/a"] and not rows.pos.any()


def test_columns_of_one_title_and_of_none_are_all_kept(read):
    rows, _ = read("word1,word2,note,note,note,,\nhot,cold,a,b,c,,d\n")
    kept = {"extra:note": "a", "extra:note_": "b", "extra:note__": "c", "extra:column7": "d"}
    assert rows.filter(like="extra:").iloc[0].to_dict() == kept


def test_a_second_sheet_of_pairs_is_named_as_left_out(read):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        for title, pair in (("Adjectives", HOT_COLD), ("Nouns", CAT_DOG)):
            sheet = book.add_worksheet(title)
            sheet.write_row(0, 0, ["word1", "word2"])
            sheet.write_row(1, 0, pair)
    rows, notes = read(buffer.getvalue(), "list.xlsx")
    assert rows.word1.tolist() == ["hot"]
    assert notes == ["Only the sheet “Adjectives” was read. Left out: “Nouns”."]


def test_the_encoding_reaches_a_list(workspace, write):
    path = write("list.csv", "word1,word2\nдень,день\nдень,ночь\n".encode("cp1251"))
    assert "--encoding" in workspace.add_lexicon("guessed", path)["notes"][0]
    named = workspace.add_lexicon("named", path, encoding="cp1251")
    assert (named["notes"], named["left_out"][0]["word1"]) == ([], "день")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("first,second,relation\nhot,cold,ANT\n", {}, "no columns word1 and word2, only first, second, relation"),
        ("cue,target,rating\nhot,cold,3.5\n", {}, "--columns"),
        ("hot,cold\n", {"columns": "word1,relation"}, "must name word1 and word2"),
        ("hot,cold\n", {"columns": "word1,word2,relation"}, "names 3 columns, and list.txt has 2"),
        ("hot cold 3\nice cream cone 4\n", {}, "line 2 has 4 parts"),
        ("hot,cold\n", {"encoding": "rot13"}, "rot13"),
        ("It was late, and we left.\nThe day was hot, the night cold.\n", {}, "do not start with two single words"),
        ("hot,cold" + ",x" * 1000, {}, "more than 1,000 columns"),
    ],
    ids=["titles", "numbers", "one word", "too many", "spaces", "encoding", "prose", "wide"],
)
def test_a_list_whose_columns_are_unclear(read, content, options, message):
    with pytest.raises(LexpairError, match=message):
        read(content, **options)


def test_a_study_reports_a_row_across_classes_and_points_to_score(workspace, write, corpus_of):
    corpus = corpus_of("we begin/VERB and end/VERB at the end/NOUN")
    rows = "word1,word2,relation,pos1,pos2\nbegin,end,X,VERB,NOUN\nbegin,end,Y,VERB,VERB\n"
    workspace.add_lexicon("list", write("list.csv", rows))
    study = workspace.run_study(corpus.name, lexicon="list")
    assert study.pairs().relation.tolist() == ["Y"]
    assert [(row["row"], "“score”" in row["reason"]) for row in study.rows("unscored")] == [(2, True)]


@pytest.mark.parametrize(
    ("labels", "focus"),
    [
        ("Synonym Antonym", "Antonym"),
        ("antonyms ANT", "ANT"),
        ("0 1", "1"),
        ("anterior opposite", "opposite"),
        ("b a", "b"),
    ],
)
def test_the_default_focus(labels, focus):
    assert default_focus(labels.split()) == focus


def test_the_findings_of_a_list_of_synonyms_and_antonyms_are_about_the_antonyms(workspace, write, corpus_of):
    workspace.add_lexicon("list", write("list.csv", "big,large,Synonym\nhot,cold,Antonym\n"))
    assert workspace.run_study(corpus_of("a b c hot/ADJ cold/ADJ").name, lexicon="list").settings.focus == "Antonym"


def test_what_a_list_knows_of_two_lemmas_and_of_a_word(write):
    content = "word1,word2,relation,pos\nhot,cold,ANT,ADJ\nwarm,hot,SYN,\nhot,red hot,SYN,ADJ\n"
    lexicon = PairList(list_table(list_of(write("list.csv", content), {}), "list.csv"))
    none, focus = Closeness.NONE, Closeness.FOCUS
    found = lexicon.closeness(["cold", "hot", "cold"], ["hot", "warm", "warm"], Settings())
    assert found.tolist() == [[none, none, focus, none], [Closeness.NO_CLASS] * 4, [none] * 4]
    relatives = {found["word"]: found["left_out"] for found in lexicon.relatives("hot", "ADJ", Settings())}
    assert list(relatives) == ["cold", "red hot", "warm"]
    assert relatives["red hot"] == {"links": ["SYN"], "rule": "a multi-word entry; “score” counts phrases"}


@pytest.mark.parametrize(
    ("content", "relations"),
    [
        ("word1,word2,Type\nhot,cold,antonym\nbig,large,synonym\n", {"antonym": 1, "synonym": 1}),
        ("No.,Word A,Word B,Relation type\n1,hot,cold,A\n2,big,large,S\n", {"A": 1, "S": 1}),
        ("word1,word2,List,Condition\nhot,cold,a,ant\nbig,large,b,filler\n", {"ANT": 1, "filler": 1}),
        ("Word,Antonym\nhot,cold\nbig,small\n", {"Antonym": 2}),
        ("My pairs\nNo.,Target,POS,Opposite\n1,hot,ADJ,cold\n", {"Opposite": 1}),
        ("hot,cold,1\nbig,small,n.a.\nold,new,7\nup,down,see note\nin,out,3\n", {"listed": 5}),
        ("target,goal,SYN\nhot,cold,ANT\n", {"SYN": 1, "ANT": 1}),
        ("goal,target,SYN\nhot,cold,ANT\n", {"SYN": 1, "ANT": 1}),
        ("hot,cold,n.a.\nbig,small,3.5\n", {"listed": 2}),
    ],
)
def test_the_labels_are_found_under_other_titles(workspace, write, content, relations):
    assert workspace.add_lexicon("list", write("list.csv", content))["relations"] == relations


def test_a_column_that_may_hold_the_labels_is_asked_about(workspace, write):
    path = write("list.csv", "word1,word2,Type,rating\nhot,cold,A,3\nbig,large,B,4\n")
    asked = workspace.add_lexicon("asked", path)
    assert asked["relations"] == {"listed": 2} and asked["notes"][0].endswith("set --columns: Type.")
    assert workspace.add_lexicon("named", path, columns="word1,word2")["notes"] == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word1,word2,mine,yours\nhot,cold,ANT,ANT\nbig,large,SYN,HYP\n", "relations in the columns mine, yours"),
        ("Word,Antonym,Synonym\nhot,cold,warm\n", "a column for each of Antonym, Synonym"),
        ("# Mini\tpor\tCC0\n01247240-a\tpor:lemma\tquente\n", "tab format.*WN-LMF"),
        ("01247240-a\tlemma\tquente\n", "tab format"),
    ],
)
def test_a_table_that_is_no_plain_list_is_refused_with_the_cause(workspace, write, content, message):
    with pytest.raises(LexpairError, match=message):
        workspace.add_lexicon("list", write("list.tab", content))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_called_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "63")
    with pytest.raises(LexpairError, match=r"is a pipe.*Save the stream to a file"):
        list_of(tmp_path / "63", {})


def with_a_hidden_sheet(hidden, visible, merged=()):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        old, new = book.add_worksheet("Old"), book.add_worksheet("New")
        for cells in merged:
            new.merge_range(cells, "")
        for sheet, rows in ((old, hidden), (new, visible)):
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        new.activate()
        old.hide()
    return buffer.getvalue()


def test_a_hidden_sheet_is_named_and_not_read(read):
    old = [["word1", "word2"], CAT_DOG]
    rows, notes = read(with_a_hidden_sheet(old, [["word1", "word2"], HOT_COLD]), "list.xlsx")
    assert rows.word1.tolist() == ["hot"] and notes[0].endswith("Left out: “Old [hidden]”.")
    with pytest.raises(LexpairError, match="Unhide the one with the list: Old"):
        read(with_a_hidden_sheet(old, [["Notes"]]), "list.xlsx")


def test_a_cell_merged_over_rows_is_in_each_and_a_merged_title_in_none(read):
    visible = [["relation", "word1", "word2", "rating"], ["", "", "", "mean"], ["ANT", *HOT_COLD], ["", "big", "small"]]
    merged = ["A1:A2", "B1:B2", "C1:C2", "A3:A4"]
    rows, _ = read(with_a_hidden_sheet([], [*visible, ["", *CAT_DOG]], merged), "list.xlsx")
    assert rows.relation.tolist() == ["", "ANT", "ANT", ""] and rows.word1[0] == ""


def test_a_table_of_texts_repeats_a_merged_field_but_not_a_merged_text(workspace, write):
    visible = [["genre", "text", "coder"], ["news", "It was hot.", "a"], ["", "", "b"], ["", "It was cold.", "c"]]
    book = with_a_hidden_sheet([["text"], ["It was warm."]], visible, ["A2:A4", "B2:B3"])
    fields = workspace.add_corpus("texts", write("texts.xlsx", book)).info()["fields"]
    values = {field["name"]: field["values"] for field in fields}
    assert (values["genre"], values["coder"]) == ({"news": 2}, {"a": 1, "c": 1})

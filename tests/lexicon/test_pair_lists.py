import io

import pandas as pd
import pytest
import xlsxwriter

from helpers import as_people_save, assert_same_pairs, shared
from lexpair import LexpairError
from lexpair.errors import ConflictError

ROWS = [
    ["word1", "word2", "relation", "pos", "Item"],
    ["hot", "cold", "opposite", "ADJ", "1"],
    ["null", "nan", "odd", "", "2"],
    ["true", "NA", "odd", "ADJ", "déjà vu, again"],
    ["café", "and/or", "odd", "NOUN", "=1+1"],
]


def delimited(separator=",", rows=ROWS):
    return "".join(separator.join(f'"{cell}"' if separator in cell else cell for cell in row) + "\n" for row in rows)


def workbook():
    with xlsxwriter.Workbook(buffer := io.BytesIO(), {"strings_to_formulas": False}) as book:
        book.add_worksheet("Notes").write(0, 0, "See the next sheet")
        sheet = book.add_worksheet()
        sheet.write(0, 1, "My stimuli")
        for number, row in enumerate(ROWS, 2):
            sheet.write_row(number, 1, [{"true": True, "1": 1, "2": 2}.get(cell, cell) for cell in row])
    return buffer.getvalue()


FORMS = {
    **as_people_save(delimited()),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "title and empty rows": "Stimuli, version 2;;;;\n;;;;\n" + delimited(";").replace("\n", "\n;;;;\n\n"),
    "sep line": "sep=;\n" + delimited(";"),
    "spaces and case": delimited(";")
    .replace(";", " ; ")
    .replace("word1", "Word 1")
    .replace("hot", "HOT")
    .replace("ADJ", "adjective"),
    "xlsx": workbook(),
}


@pytest.fixture
def study_with(workspace, write, corpus_of):
    corpus = corpus_of("hot/ADJ cold/ADJ null/NOUN nan/NOUN x", "true/ADJ NA/ADJ café/NOUN and\\/or/NOUN hot/ADJ")

    def study_with(name, content, **settings):
        workspace.add_lexicon(name, write(name, content))
        return workspace.run_study(corpus.name, name, lexicon=name, **settings)

    return study_with


@pytest.mark.parametrize("form", FORMS)
def test_a_list_as_people_save_it(study_with, form):
    clean = study_with("clean.csv", delimited())
    assert clean.pairs().query("relation != 'UNR'").n.tolist() == [1, 1, 1, 1]
    assert_same_pairs(clean, study_with("saved.xlsx" if form == "xlsx" else "saved.csv", FORMS[form]))


def test_a_list_without_antonyms_takes_its_first_label_and_says_so(study_with):
    study = study_with("list.csv", delimited())
    assert study.settings.focus == "opposite" and "about opposite" in study.details["notes"][0]
    assert study.details["control"] == "other pairings of your words"
    assert not study.rows("derivations") and not [
        box for box in study.rows("distributions") if box["figure"] == "direction"
    ]


def test_a_focus_that_the_list_lacks_gets_its_labels(study_with):
    with pytest.raises(LexpairError, match="opposite, odd"):
        study_with("list.csv", delimited(), focus="ANT")


def test_rows_that_cannot_be_scored_are_reported_and_the_export_has_every_pair(study_with, tmp_path):
    rows = "hot,cold,ANT,\ncold,hot,ant,ADJ\nnull,nan,A,\nnan,null,B,\nhot,hot,A,\n"
    rows += "ice cream,hot,A,\nhot,tepid,A,\nyin,yang,A,\nup,down,A,ADP\n"
    study = study_with("list.csv", "word1,word2,relation,pos\n" + rows, control_pairs=0)
    assert [(row["row"], row["reason"]) for row in study.rows("unscored")] == [
        (3, "listed before; counted once"),
        (4, "listed under more than one relation"),
        (5, "listed under more than one relation"),
        (6, "a word paired with itself"),
        (7, "a multi-word entry; “score” counts phrases"),
        (8, "no kept sentence has “tepid” as ADJ"),
        (9, "no kept sentence has either word"),
        (10, "pos is not NOUN, VERB, ADJ or ADV"),
    ]
    study.export(tmp_path / "pairs.csv")
    assert sorted(pd.read_csv(tmp_path / "pairs.csv")[["v", "n"]].values.tolist()) == [
        ["cold", 1],
        ["tepid", 0],
        ["yin", 0],
    ]


def test_other_columns_reach_the_exports(study_with, tmp_path):
    study_with("list.csv", delimited()).export(tmp_path / "pairs.parquet")
    assert pd.read_parquet(tmp_path / "pairs.parquet").set_index("w").Item.dropna().to_dict() == {
        "hot": "1",
        "nan": "2",
        "na": "déjà vu, again",
        "and/or": "=1+1",
    }


def test_a_list_with_its_own_control_gets_no_drawn_one(study_with):
    pairs = study_with("list.csv", "word1,word2,relation\nnull,nan,unr\nhot,cold,ANT\ntrue,na,ANT\n").pairs()
    assert pairs.query("relation == 'UNR'").w.tolist() == ["nan"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hot\ncold\n", "no row with two words"),
        ("word1,word2,relation\n", "no pair"),
        ('word1,word2,relation\n"a,b,c\nd,e,f\n', "line 2: a quotation mark"),
        ("", "no row with two words"),
    ],
)
def test_a_list_that_cannot_be_read(workspace, write, content, message):
    with pytest.raises(LexpairError, match=message):
        workspace.add_lexicon("list", write("list.csv", content))
    assert len(workspace.lexicons()) == 1


def test_a_lexicon_in_use_stays_and_replacing_it_dates_its_studies(study_with, workspace, write):
    study_with("list.csv", delimited())
    with pytest.raises(ConflictError, match="used by a study"):
        workspace.remove("lexicon", "list.csv")
    workspace.add_lexicon("list.csv", write("new.csv", delimited(rows=ROWS[:2])), replace=True)
    assert workspace.study("list.csv").info()["out_of_date"]


def test_a_german_list_on_the_german_sample(workspace, write):
    workspace.add_corpus("de", shared("samples/de_gsd.conllu"))
    workspace.add_lexicon(
        "de",
        write(
            "de.csv", "word1;word2;relation\ngut;schlecht;ANT\ngroß;klein;ANT\nPreis;Leistung;Nähe\n".encode("cp1252")
        ),
    )
    study = workspace.run_study("de", lexicon="de")
    assert study.pair("klein", "groß")["f_v"] > 0 and study.pair("Preis", "Leistung")["n"] > 0
    assert study.details["relations"] == ["ANT", "Nähe", "UNR"]


def test_a_list_without_classes_has_the_same_classes_in_score_and_in_a_study(workspace, write, corpus_of):
    corpus = corpus_of(
        "we open/VERB and close/VERB it",
        *["it is a close/ADJ thing", "it is an open/ADJ thing", "the open/ADJ road is long"] * 3,
        *["we wug/VERB and dax/VERB on"] * 2,
        *["it is a wug/NOUN here", "it is a dax/NOUN here"] * 3,
        "a wug/NOUN and a dax/NOUN",
        "it is a strong/ADJ economy/NOUN",
    )
    path = write("list.csv", "word1,word2\nopen,close\nwug,dax\nstrong,economy\n")
    workspace.add_lexicon("list", path)
    study = workspace.run_study(corpus.name, "listed", lexicon="list", control_pairs=0)
    assert sorted(study.pairs()[["pos", "n"]].values.tolist()) == [["VERB", 1], ["VERB", 2]]
    assert [(row["row"], "different classes" in row["reason"]) for row in study.rows("unscored")] == [(4, True)]
    for scored in (corpus.score(path), corpus.score(path, study="listed")):
        found = scored[["class1", "class2", "n"]].values.tolist()
        assert found == [["VERB", "VERB", 1], ["VERB", "VERB", 2], ["ADJ", "NOUN", 1]]


def test_a_list_whose_words_never_share_a_class_reports_each_row(study_with):
    study = study_with("list.csv", "word1,word2\nhot,café\n")
    assert study.pairs().empty and [row["row"] for row in study.rows("unscored")] == [2]


@pytest.mark.parametrize(
    ("ratings", "scores", "named"),
    [
        (["1.5", "n.a.", "3", "NA"], {1.5, 3, None}, "(“n.a.”)"),
        (["1,5", "2,25", "3", "see note"], {1.5, 2.25, 3, None}, "(“see note”)"),
        (["1,5", "2.5", "3", "1,250"], {1.5, 2.5, 3, None}, "(“1,250”)"),
    ],
)
def test_a_rating_that_is_no_number_is_left_out_and_named(workspace, write, corpus_of, ratings, scores, named):
    pairs = ["hot;cold", "big;small", "old;new", "wet;dry"]
    corpus = corpus_of(*(f"it is {pair.replace(';', '/ADJ or ')}/ADJ" for pair in pairs))
    rows = "".join(f"{pair};{rating}\n" for pair, rating in zip(pairs, ratings))
    workspace.add_lexicon("list", write("list.csv", "word1;word2;rating\n" + rows))
    compared = workspace.run_study(corpus.name, lexicon="list").beside(column="rating")
    assert {pair["score"] for pair in compared.pairs()} == scores
    (caution,) = compared.wording.cautions()
    assert caution.endswith(f"{named}.") and caution.count("/") == 1

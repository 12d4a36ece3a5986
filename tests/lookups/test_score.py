import csv
import io
from itertools import permutations

import pandas as pd
import pytest
from fastapi.testclient import TestClient
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from helpers import SECRET, conllu
from lexpair import LexpairError, Workspace
from lexpair.errors import ForbiddenError
from lexpair_backend import cli
from lexpair_backend.app import create_app

TEXT = conllu(
    *("# newdoc id = one", "# meta::genre = news"),
    *["it was hot/ADJ and cold/ADJ there"] * 3,
    "a cold/ADJ then very hot/ADJ day/NOUN",
    "we begin/VERB at the end/NOUN",
    "to end/VERB is to begin/VERB at an end/NOUN",
    *["the guilty/NOUN and the innocent/NOUN"] * 2,
    "he is guilty/ADJ or innocent/ADJ",
    *("# newdoc id = two", "# meta::genre = fiction"),
    f"a strong/ADJ economy/NOUN and a {SECRET}/NOUN",
    "tepid/ADJ",
)
LIST = "id,word1,word2,rating\n007,cold,hot,-0.50\n008,hot,ice cream,\n009,Hot,cold,3\n"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("score")
    (folder / "text.conllu").write_text(TEXT, "utf-8")
    workspace = Workspace(folder / "workspace")
    corpus = workspace.add_corpus("text", folder / "text.conllu")
    workspace.run_study("text", "news", where={"genre": "news"})
    return corpus


def score(corpus, *rows, **options):
    frame = pd.DataFrame([[*row.split(","), "", ""][:4] for row in rows], columns=["word1", "word2", "pos1", "pos2"])
    return corpus.score(frame, **options)


def test_a_row_keeps_its_own_order_of_words(corpus):
    scored = score(corpus, "cold,hot", "hot,cold", "cold,hot")
    assert scored[["f1", "f2", "n", "word1_first", "word2_first"]].values.tolist() == [
        [4, 4, 4, 1, 3],
        [4, 4, 4, 3, 1],
        [4, 4, 4, 1, 3],
    ]
    assert scored.distance.tolist() == [2.25] * 3 and scored.expected.tolist() == [1.6] * 3
    assert scored.reason.isna().all()


def test_a_frame_comes_back_with_its_index_and_its_columns_unchanged(corpus):
    columns = {"Word 1": ["hot", None, " COLD"], "word2": ["cold", "hot", "hot"], "n": [1.5, 2, 3], 7: [[1], [2], [3]]}
    frame = pd.DataFrame(columns, index=["b", "a", "b"])
    before = frame.copy()
    scored = corpus.score(frame)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(scored[list(columns)], before)
    assert scored.n_lexpair.tolist() == [4, pd.NA, 4]


@pytest.mark.parametrize(
    ("row", "classes", "n"),
    [
        ("begin,end,VERB,NOUN", ["VERB", "NOUN"], 2),
        ("begin,end,v,v", ["VERB", "VERB"], 1),
        ("begin,end/NOUN", ["VERB", "NOUN"], 2),
        ("end,end,VERB,NOUN", ["VERB", "NOUN"], 1),
        ("begin,end", ["VERB", "VERB"], 1),
        ("guilty,innocent", ["ADJ", "ADJ"], 1),
        ("guilty,innocent,NOUN", ["NOUN", "NOUN"], 2),
        ("strong,economy", ["ADJ", "NOUN"], 1),
        ("hot,economy", ["ADJ", "NOUN"], 0),
    ],
)
def test_the_classes_of_a_row(corpus, row, classes, n):
    assert score(corpus, row)[["class1", "class2", "n"]].values.tolist() == [[*classes, n]]


def test_a_row_without_a_score_stays_with_its_reason(corpus):
    reasons = {
        "hot,": "a word is missing",
        "hot,ice cream": "no kept sentence has the phrase “ice cream”",
        "hot,HOT": "a word paired with itself",
        "hot,cold,ADP": "pos is not NOUN, VERB, ADJ or ADV",
        "hot,tepid": "no kept sentence has “tepid” as ADJ",
        "hot,cold,ADJ,VERB": "the corpus has “cold”, but not as VERB",
        "yin,yang": "the corpus lacks the lemma “yin”; the corpus lacks the lemma “yang”",
        "was hot,was-hot": "a word paired with itself",
        "hot/FORM,hot/ADJ": "a written form paired with its own lemma, which only a lookup counts",
    }
    scored = score(corpus, *reasons)
    assert scored.reason.tolist() == list(reasons.values())
    assert scored.g2.isna().all() and scored.f1.tolist() == [pd.NA, 4, pd.NA, pd.NA, 4, 4, 0, pd.NA, pd.NA]


@pytest.mark.parametrize("rows", [[], ["hot,"]])
def test_a_list_with_nothing_to_count_has_the_same_columns(corpus, rows):
    scored = score(corpus, *rows)
    assert len(scored) == len(rows) and scored.columns.equals(score(corpus, "hot,cold").columns)


def test_a_study_decides_which_sentences_count(corpus):
    scored = score(corpus, "hot,cold", "strong,cold", study="news")
    assert scored.expected[0] == 16 / 9 and scored.reason[1] == "no kept sentence has “strong” as ADJ"


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        (pd.DataFrame({"a": ["hot"], "b": ["cold"]}), {}, "no columns word1 and word2, only a, b"),
        ([("hot", "cold")], {}, "as a DataFrame"),
        ("list.csv.gz", {}, "Give it unpacked"),
        ("absent.csv", {}, "no such file"),
        ("absent.csv", {"colums": "word1,word2"}, "no option 'colums'"),
    ],
)
def test_what_cannot_be_scored(corpus, pairs, options, message):
    with pytest.raises(LexpairError, match=message):
        corpus.score(pairs, **options)


def test_a_public_workspace_scores_nothing_of_a_corpus_that_is_not_shareable(corpus):
    with pytest.raises(ForbiddenError):
        score(Workspace(corpus.workspace.root, public=True).corpus("text"), f"economy,{SECRET}")


def test_the_check_values_on_gum(gum):
    scored = score(gum.corpus, "live,life,VERB,NOUN", "good,well,ADJ,ADV")
    assert scored[["f1", "f2", "n"]].values.tolist() == [[79, 154, 12], [284, 197, 12]]


def test_each_pair_of_a_study_gets_the_studys_scores(gum):
    pairs = gum.pairs()
    scored = gum.corpus.score(pairs[["v", "w", "pos"]].set_axis(["word1", "word2", "pos"], axis=1))
    ours = scored[["f2", "f1", "n", "word2_first", "word1_first", "expected", "g2", "pmi", "distance"]]
    theirs = pairs[["f_w", "f_v", "n", "w_first", "v_first", "expected", "g2", "pmi", "distance"]]
    assert len(pairs) > 5000 and ours.to_numpy(float) == pytest.approx(theirs.to_numpy(float))


def test_lemmas_without_a_class_are_read_as_in_a_lookup(gum):
    rows = list(permutations(["work", "play", "open", "close", "live", "death"], 2))
    scored = gum.corpus.score(pd.DataFrame(rows, columns=["word1", "word2"]))
    for row in scored.itertuples():
        pair = gum.corpus.pair(row.word1, row.word2)
        assert ({pair.w: pair.pos_w, pair.v: pair.pos_v}, pair.n) == (
            {row.word1: row.class1, row.word2: row.class2},
            row.n,
        )


def command(corpus, *arguments):
    arguments = ["score", "text", *map(str, arguments), "--workspace", str(corpus.workspace.root)]
    CliRunner().invoke(cli.app, arguments, catch_exceptions=False)


def test_the_command_writes_each_cell_as_it_was(corpus, write, tmp_path):
    command(corpus, write("list.csv", LIST), "-o", tmp_path / "out.csv")
    rows = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8"))))
    assert [row[:4] for row in rows] == list(csv.reader(io.StringIO(LIST)))
    assert [row[4:7] for row in rows] == [["f1", "f2", "n"], ["4", "4", "4"], ["4", "0", "0"], ["4", "4", "4"]]


def test_formats_with_types_get_numbers_as_numbers(corpus, write, tmp_path):
    for name in ("out.xlsx", "out.parquet"):
        command(corpus, write("list.csv", LIST), "-o", tmp_path / name)
    first = ["007", "cold", "hot", -0.5, 4]
    sheet = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False)
    assert sheet.to_python()[1][:5] == first
    assert pd.read_parquet(tmp_path / "out.parquet").iloc[0].tolist()[:5] == first


@pytest.mark.parametrize(("name", "message"), [("list.csv", "the list itself"), ("out.pdf", r"\.csv, \.xlsx")])
def test_an_output_that_would_lose_something_is_refused(corpus, write, tmp_path, name, message):
    with pytest.raises(LexpairError, match=message):
        command(corpus, write("list.csv", LIST), "-o", tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == [LIST]


@pytest.fixture(scope="module")
def client(corpus):
    with TestClient(create_app(corpus.workspace), base_url="http://127.0.0.1") as client:
        yield client


def upload(client, content):
    return client.post("/api/v1/uploads?kind=lexicon", files={"files": ("list.csv", content)}).json()["id"]


def test_the_api_scores_rows_of_json(client):
    pairs = [{"word1": "cold", "word2": "hot", "item": 1}, {"word1": "yin", "word2": "hot"}]
    answer = client.post("/api/v1/corpora/text/scores", json={"pairs": pairs}).json()
    assert (answer["count"], answer["unscored"]) == (2, 1)
    assert [(row["item"], row["n"], row["pmi"] is None) for row in answer["data"]] == [(1, 4, False), (None, 0, True)]


def test_the_api_pages_an_upload_and_downloads_all_of_it(client):
    address = f"/api/v1/corpora/text/scores/{upload(client, LIST)}?limit=1&offset=2"
    page = client.get(address).json()
    assert (page["count"], [row["id"] for row in page["data"]]) == (3, ["009"])
    assert [line[:3] for line in client.get(address + "&format=csv").text.splitlines()] == ["id,", "007", "008", "009"]
    assert client.get(address + "&study=news").json()["data"][0]["expected"] == 16 / 9


def test_the_page_offers_its_options_when_a_list_cannot_be_read(client):
    address = "/corpora/text/score?upload=" + upload(client, "cue,target,<b>rt</b>\nhot,cold,512\n")
    assert "no columns word1 and word2" in client.get(address).text
    page = client.get(address + "&columns=word1,word2").text
    assert "Scored 1 row." in page and "&lt;b&gt;rt" in page and "<b>rt" not in page


def test_a_public_site_shows_no_upload(client, corpus):
    own = upload(client, LIST)
    public = TestClient(create_app(Workspace(corpus.workspace.root, public=True)), base_url="http://127.0.0.1")
    for address in (f"/api/v1/corpora/text/scores/{own}", f"/corpora/text/score?upload={own}", "/corpora/text/score"):
        assert public.get(address).status_code == 403

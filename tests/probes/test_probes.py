"""Probes from the question to the page, with a stand-in for the model."""

import json
import shutil
import sqlite3
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from answers import differences
from helpers import SECRET, conllu
from lexpair import LexpairError, Workspace
from lexpair.probes.prompts import read_prompts
from lexpair.probes.stored import default_name
from lexpair_backend.app import create_app
from lexpair_backend.cli import app
from lexpair_frontend.report import export_study
from probes.stand_in import Alphabetical, probe_with

TEXT = conllu(
    *[f"it was hot/ADJ and cold/ADJ near the {SECRET}/NOUN"] * 3,
    "a hot/ADJ big/ADJ large/ADJ small/ADJ little/ADJ thing",
    "a little/ADJ happy/ADJ unhappy/ADJ beautiful/ADJ one",
    "that ugly/ADJ beautiful/ADJ old one",
    "a dog/NOUN dog/NOUN is an animal/NOUN here",
    "the dog/NOUN is in the car/NOUN with the wheel/NOUN",
)
LIST = (
    "word1;word2;pos;relation;rating;note;rank_abc\n"
    "hot;cold;ADJ;ANT;9,5;a;x\nbig;small;ADJ;ANT;NA;7;x\nbig;little;ADJ;ANT;0,25;b;x\n"
    "big;large;ADJ;SYN;3;c;x\nugly;beautiful;ADJ;ANT;;d;x\n"
)
MODEL = Alphabetical([(hint, "cold", "hot") for hint in ("pposite", "brings to mind")])


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    """The studies "all", of WordNet, and "mine", of LIST, with the probes "wide" and "abc" drawn from them."""
    folder = tmp_path_factory.mktemp("probed")
    (folder / "text.conllu").write_text(TEXT)
    (folder / "list.csv").write_text(LIST)
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("text", folder / "text.conllu")
    workspace.add_lexicon("list", folder / "list.csv")
    workspace.run_study("text", "all", control_pairs=0)
    workspace.run_study("text", "mine", lexicon="list")
    probe_with(MODEL, workspace, "all", "wide")
    probe_with(MODEL, workspace, "mine")
    return workspace


@pytest.fixture
def copy(probed, tmp_path):
    return Workspace(shutil.copytree(probed.root, tmp_path / "copy"))


@pytest.fixture(scope="module")
def public(probed):
    with TestClient(create_app(Workspace(probed.root, public=True)), base_url="http://127.0.0.1") as client:
        yield client


def answers(workspace, probe):
    return {(row["cue"], row["answer"]): row for row in workspace.probe(probe).answers()}


def test_a_rank_leaves_out_the_cue_and_its_other_right_answers(probed):
    # The candidates are big, cold, hot, large, little, small and ugly.
    found = answers(probed, "abc")
    assert probed.probe("abc").info()["candidates"] == {"ADJ": 7}
    assert found["big", "little"]["ranks"]["ANT"] == found["big", "small"]["ranks"]["ANT"] == 4
    assert found["big", "large"]["ranks"]["SYN"] == 3
    assert found["small", "big"]["ranks"]["ANT"] == 1


def test_every_wording_gives_its_own_ranks_and_the_whole_has_their_median(probed):
    found = answers(probed, "abc")["cold", "hot"]
    assert len(found["wordings"]) >= 8 and found["ranks"] == {"ANT": 1, "SYN": 2, "neutral": 2}
    assert found["wordings"]["definition"]["ranks"] == {"ANT": 1, "SYN": 2, "neutral": 1}
    assert found["wordings"]["term"]["log_probabilities"] == {"ANT": -12, "SYN": -12, "neutral": -12}
    assert found["log_probabilities"]["neutral"] == (10_000 - 7 * 12) / 8
    best = [row["words"][:2] for row in probed.probe("abc").best_answers("Cold")]
    assert best == [["hot", "big"], ["big", "hot"], ["hot", "big"]]


def test_prompts_of_one_wording_are_averaged_and_a_median_may_be_a_half(copy, write):
    rows = ["A,ANT,{cue} opposite {answer}.", "a,ANT,{cue} not {answer}.", "b,ANT,{cue} or {answer}."]
    found = probe_with(
        MODEL, copy, "mine", "two", prompts=write("p.csv", "\n".join(["Wording,relation,prompt", *rows]))
    )
    stored = answers(copy, "two")["cold", "hot"]
    assert stored["wordings"]["a"]["log_probabilities"] == {"ANT": (10_000 - 12) / 2} and stored["ranks"] == {
        "ANT": 1.5
    }
    assert 1.5 in copy.study("mine").table("pairs")["rank_two"].tolist() and "in 2 wordings" in found.wording.model()


def test_the_long_table_has_every_answer_both_ways_with_the_counts(probed):
    table = probed.study("mine").beside("abc").answers().to_pandas().set_index(["wording", "asked", "cue", "answer"])
    stored = [own for one in probed.probe("abc").answers() for own in one["wordings"].values()]
    assert len(table) == sum(len(own["ranks"]) for own in stored) and table.index.is_unique
    one_way, other = table.loc["statement", "ANT", "cold", "hot"], table.loc["statement", "ANT", "hot", "cold"]
    assert one_way[["model", "revision", "rank", "log_probability", "n"]].tolist() == ["maker/abc", "r1", 1, 10_000, 3]
    assert (one_way.f_cue, one_way.f_answer) == (other.f_answer, other.f_cue) == (3, 4)
    assert len(probed.study("mine").rows("models-answers", probe="abc", wording="Term", asked="syn")) == len(stored) / 8
    with pytest.raises(LexpairError, match="There is no wording 'poem'"):
        probed.study("mine").rows("models-answers", wording="poem")


def test_the_workbook_latex_and_the_report_have_the_models_tables(probed, tmp_path):
    for kind in ("xlsx", "tex", "html"):
        export_study(probed.study("mine"), tmp_path / f"mine.{kind}")
    sheets = pd.read_excel(tmp_path / "mine.xlsx", sheet_name=None, engine="openpyxl")
    assert "wording_story" in sheets["Models, success"] and set(sheets["Models, pairs"]["column"].dropna()) == {
        "rating"
    }
    assert "maker/abc (revision r1): Answers among the first ten" in (tmp_path / "mine.tex").read_text()
    assert "abc beside mine" in (tmp_path / "mine.html").read_text("utf-8")


def test_a_probe_that_0_2_0_stored_opens_as_one_wording(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("probe-0.2.0.zip")) as archive:
        archive.extractall(tmp_path)
    workspace, then = Workspace(tmp_path), json.loads((tmp_path / "then.json").read_text())
    found = workspace.study("list").beside("abc")
    now = {"answers": workspace.probe("abc").answers(), **found.results}
    for table, rows in then.items():
        assert all(new == pytest.approx(old, rel=1e-12) for _, old, new in differences(rows, list(now[table])))
    assert workspace.check() == [] and {row["wording"] for row in found.answers()} == {"only"}
    assert "relation, for this wording? The tests do not tell" in found.wording.verdicts()[0]


def test_the_cue_is_the_narrower_word_or_else_the_rarer(probed):
    stored = answers(probed, "wide")
    assert ("dog", "animal") in stored and ("animal", "dog") not in stored
    assert ("hot", "cold") in stored and ("cold", "hot") in stored
    taken = {(pair["cue"], pair["answer"]): pair for pair in probed.study("all").beside("wide").pairs()}
    assert ("cold", "hot") in taken and ("hot", "cold") not in taken
    assert (taken["dog", "animal"]["f_cue"], taken["dog", "animal"]["f_answer"]) == (2, 1)


def test_an_answer_of_several_tokens_is_counted_and_not_scored(probed):
    assert answers(probed, "abc")["ugly", "beautiful"]["ranks"] == {}
    [row] = [row for row in probed.study("mine").beside("abc").success() if row["relation"] == row["asked"] == "ANT"]
    assert (row["pairs"], row["unscored"]) == (4, 1)


def test_the_draw_has_its_size_and_a_larger_one_holds_it(copy):
    drawn = [
        {frozenset([pair["cue"], pair["answer"]]) for pair in found.pairs() if pair["relation"] == "ANT"}
        for found in (probe_with(MODEL, copy, "mine", f"p{size}", pairs=size) for size in (1, 3))
    ]
    assert [len(pairs) for pairs in drawn] == [1, 3] and drawn[0] < drawn[1]


def test_a_probe_outlives_its_study_and_stands_beside_another(copy):
    before = copy.study("mine").beside("abc").pairs()
    copy.run_study("text", "mine")
    assert copy.study("mine").beside("abc").pairs() == before
    copy.remove("study", "mine")
    copy.remove("lexicon", "list")
    assert ("cold", "hot", 1) in [(p["cue"], p["answer"], p["score"]) for p in copy.study("all").beside("abc").pairs()]
    assert copy.check() == []


def test_exports_gain_a_column_of_median_ranks_for_each_probe(probed, tmp_path):
    probed.study("mine").export(tmp_path / "pairs.parquet")
    table = pd.read_parquet(tmp_path / "pairs.parquet").query("relation != 'UNR'").set_index(["w", "v"])
    assert table.rank_abc["hot", "cold"] == table.rank_wide["hot", "cold"] == 1
    assert pd.isna(table.rank_abc["beautiful", "ugly"]) and set(table.rank_abc_list) == {"x"}


def test_a_list_s_numeric_columns_are_read_as_people_write_them(probed):
    study = probed.study("mine")
    scores = {pair["score"] for pair in study.beside(column="rating").pairs()}
    assert scores == {9.5, 0.25, 3, None}
    with pytest.raises(LexpairError, match=r"no numeric column 'note'\. Its numeric columns are: rating\."):
        study.beside(column="note")


def test_a_name_is_replaced_only_on_request_and_can_be_removed(copy):
    with pytest.raises(LexpairError, match="The probe abc exists already"):
        copy.run_probe("mine", "maker/abc")
    probe_with(Alphabetical(), copy, "mine", replace=True)
    assert answers(copy, "abc")["cold", "hot"]["ranks"]["ANT"] == 2
    assert not any(study.row.out_of_date for study in copy.studies())
    folder = copy.folders.indexes / copy.probe("abc").stored.row.folder
    assert CliRunner().invoke(app, ["remove", "probe", "abc", "--workspace", str(copy.root)]).exit_code == 0
    listed = CliRunner().invoke(app, ["list", "--json", "--workspace", str(copy.root)])
    assert [probe["name"] for probe in json.loads(listed.stdout)["probes"]] == ["wide"] and not folder.exists()


def test_check_finds_a_changed_rank_and_a_changed_description(copy):
    file = copy.folders.indexes / copy.probe("abc").stored.row.folder / "answers.json"
    file.write_text(file.read_text().replace('"ANT": 4', '"ANT": 1'))
    with sqlite3.connect(copy.root / "lexpair.sqlite") as database:
        database.execute("UPDATE probes SET details = replace(details, 'r1', 'r2') WHERE name = 'wide'")
    database.close()
    first, second = copy.check()
    assert "probe abc is damaged" in first and "lexpair remove probe wide" in second
    with pytest.raises(LexpairError, match="damaged"):
        copy.study("mine").beside("abc")


def test_a_failure_stores_nothing(copy, monkeypatch):
    class Interrupted(Alphabetical):
        def log_probabilities(self, template, cues, answers):
            raise KeyboardInterrupt

    folders = set(copy.folders.indexes.iterdir())
    with pytest.raises(KeyboardInterrupt):
        probe_with(Interrupted(), copy, "mine", "new")
    with pytest.raises(LexpairError, match="1 or more"):
        probe_with(MODEL, copy, "mine", "new", pairs=0)
    monkeypatch.setitem(sys.modules, "lexpair.probes.loading", None)
    with pytest.raises(LexpairError, match=r'pip install "\.\[lm\]"'):
        copy.run_probe("mine", "new")
    assert copy.names("probe") == ["abc", "wide"] and set(copy.folders.indexes.iterdir()) == folders


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ANT,The opposite is {answer}.", "line 2: the prompt must hold {cue}"),
        ("ANT,{answer} is not {cue}.", "must hold {cue}, and after it {answer}"),
        ("ANT,{cue} is not {answer} at all.", "must end with {answer}"),
        ("ANT,{cue} is not {answer}", "closing punctuation"),
        ("ANT,{cue} is not an {answer}.", "gives away"),
        ("ANT,Not {cue}, but {answer}.", "in quotes"),
        (",Not {cue} but {answer}.", "the relation is missing"),
        ("other,Not {cue} but {answer}.", r"no prompt for the study's relations \(ANT\)"),
        ("", "holds no prompts"),
    ],
)
def test_a_bad_prompt_is_refused_with_its_cause(write, rows, message):
    with pytest.raises(LexpairError, match=message):
        read_prompts(write("prompts.csv", f"relation,prompt\n{rows}\n"), ["ANT"])


def test_a_list_with_other_labels_brings_its_own_prompts(write):
    with pytest.raises(LexpairError, match=r"no built-in prompt for the study's relations \(rhyme\)"):
        read_prompts(None, ["rhyme"])
    file = write("prompts.csv", "\ufeffMy prompts\r\nPrompt;POS;Relation\r\n{cue}, like {answer}!;noun;Rhyme\r\n")
    assert read_prompts(file, ["rhyme"]) == [
        {"wording": "only", "asked": "rhyme", "pos": "NOUN", "text": "{cue}, like {answer}!"}
    ]


@pytest.mark.parametrize(
    ("second", "message"),
    [("b,ANT", "“b” has no prompt for SYN"), (",SYN", "line 4: the wording is missing")],
)
def test_every_wording_needs_every_relation(write, second, message):
    rows = "".join(f"{start},{{cue}} and {{answer}}.\n" for start in ("a,ANT", "a,SYN", second))
    with pytest.raises(LexpairError, match=message):
        read_prompts(write("prompts.csv", f"wording,relation,prompt\n{rows}"), ["ANT", "SYN"])


def test_a_probe_is_named_after_the_last_part_of_its_model():
    assert [default_name(model) for model in ("openai-community/gpt2", "/data/my model/")] == ["gpt2", "my-model"]


@pytest.mark.parametrize(
    ("path", "holds"),
    [
        ("/api/v1/probes", "maker/abc"),
        ("/api/v1/probes/wide", "The opposite of {cue}"),
        ("/api/v1/probes/abc/answers?cue=Cold&format=csv", "ADJ,ANT,cold,hot,"),
        ("/api/v1/probes/wide/best?all=true", '"words":["hot"'),
        ("/api/v1/studies/mine/models/success?probe=abc", '"unscored":1'),
        ("/api/v1/studies/mine/models/correlations?format=csv", ",rating"),
        ("/api/v1/studies/mine/models/advantages?format=csv", "at equal co-occurrence,ADJ,not possible"),
        ("/api/v1/studies/mine/models/pairs?probe=abc&format=csv", "rank_asked_neutral"),
        ("/api/v1/studies/mine/models/figure?column=rating", '"a":"cold","b":"hot"'),
        ("/api/v1/studies/mine/models/answers?format=csv", "abc,maker/abc,r1,story,neutral,cold,hot"),
        ("/studies/mine/models", "Models side by side"),
        ("/studies/mine/models?column=rating", "gets no verdict"),
        ("/studies/mine/models/pairs?probe=abc&pos=ADJ&relation=ANT&asked=SYN", "cold → hot"),
        ("/studies/mine/models/pairs?column=rating", "9.50"),
        ("/corpora/text/pair?a=hot&b=cold&study=all", "<b>hot</b>, big"),
    ],
)
def test_a_public_site_shows_probes_without_text_or_paths(public, probed, path, holds):
    answer = public.get(path)
    assert answer.status_code == 200 and holds in answer.text
    assert SECRET not in answer.text and str(probed.root.parent) not in answer.text


def test_no_request_starts_a_probe_and_a_page_without_one_gives_the_command(copy):
    for name in copy.names("probe"):
        copy.remove("probe", name)
    with TestClient(create_app(copy), base_url="http://127.0.0.1") as client:
        assert "lexpair probe all " in client.get("/studies/all/models").text
        assert client.get("/studies/all/models?probe=abc").status_code == 404
        paths = client.get("/openapi.json").json()["paths"]
    assert {verb for path, verbs in paths.items() if "probe" in path or "model" in path for verb in verbs} == {"get"}

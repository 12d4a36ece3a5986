"""Intervals, groups and constructions, as Python, the figures and the exports give them."""

import zipfile

import openpyxl
import pandas as pd
import pytest
from fastapi.testclient import TestClient

from helpers import ROOT
from lexpair import LexpairError, Workspace
from lexpair.metrics import CLAIMS, METRICS, Metric
from lexpair.output.group_figures import group_figures
from lexpair.studies.cautions import cautions
from lexpair.studies.constructions import Constructions
from lexpair.studies.group_comparison import GroupComparison
from lexpair.studies.methods import methods_paragraph
from lexpair_backend.app import create_app
from lexpair_frontend.report import export_study


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_forest_plot_has_a_line_for_each_comparison_with_its_interval(gum, claim):
    compared = gum.table("comparisons").query("claim == @claim").reset_index()
    figure = gum.figure(claim)
    assert len(figure.layout.yaxis.ticktext) == len(compared)
    drawn = [trace for trace in figure.data if trace.y]
    assert [trace.y[0] for trace in drawn] == compared.index[compared.p.notna()].tolist()
    too_few = [note.y for note in figure.layout.annotations if note.text.startswith("too few pairs")]
    assert too_few == compared.index[compared.p.isna()].tolist()
    for trace in drawn:
        row = compared.loc[trace.y[0]]
        assert (trace.name, trace.x[0]) == (row.relation, row.probability)
        assert (trace.marker.color == "#fff") == (row.outcome == "not separated")
        if row.test == "Brunner-Munzel":
            ends = trace.x[0] - trace.error_x.arrayminus[0], trace.x[0] + trace.error_x.array[0]
            assert ends == pytest.approx((row.probability_low, row.probability_high))


def test_the_workbook_latex_and_the_report_carry_intervals_groups_and_constructions(gum, tmp_path):
    for kind in ("xlsx", "tex", "html"):
        export_study(gum, tmp_path / f"gum.{kind}")
    sheets = pd.read_excel(
        tmp_path / "gum.xlsx", ["Comparisons", "Checks", "Groups", "Constructions"], engine="openpyxl"
    )
    first = sheets["Comparisons"].iloc[0]
    assert first.probability_low < first.probability < first.probability_high
    assert "documents" in set(sheets["Checks"].check)
    fiction = sheets["Groups"].query("group == 'fiction' and relation == 'ANT' and pos.isna()")
    assert fiction.adjusted_pmi.item() == pytest.approx(2.0853, abs=1e-4)
    coordinated = sheets["Constructions"].query("construction == 'coordinated' and relation == 'ANT' and pos.isna()")
    assert coordinated.sentences.item() == 69
    for kind in ("tex", "html"):
        text = (tmp_path / f"gum.{kind}").read_text("utf-8")
        parts = [f"{first.probability_low:.2f} to {first.probability_high:.2f}", "counting each document once"]
        parts += ["Adjusted PMI by genre", "2.09", "Constructions by relation", "Poisson regression", "Jones (2002)"]
        assert [part for part in parts if part not in text] == []


def test_the_sentence_on_groups_claims_nothing_that_cannot_be_tested(gum):
    sentence = GroupComparison(gum.info(), gum.groups("genre"), {"by": "genre"}).sentence()
    assert sentence.startswith("The strength of antonyms cannot be compared by genre")


def test_years_are_a_line_on_which_thin_groups_are_faint():
    ends = {"2000": 1.5, "1990": None, "": 1.5, "1950": 1.5}
    scores = ("rate", "difference", "order_share", "distance")
    rows = [
        {"group": group, "n": 20, **dict.fromkeys(scores, 1.5)}
        | {f"{score}_{side}": end for score in scores for side in ("low", "high")}
        for group, end in ends.items()
    ]
    figures = group_figures(rows, "decade", "hot", "#d55e00", lambda row: {})
    assert list(figures) == ["Rate", "Strength", "Order", "Distance"]
    _, strong, markers = figures["Rate"]["data"]
    assert (strong["x"], strong["y"]) == ([1950, 1990, 2000], [1.5, None, 1.5])
    assert [opacity == 1 for opacity in markers["marker"]["opacity"]] == [True, False, True]


def test_the_pairs_behind_a_cell_add_up_to_it(gum):
    for cell in gum.rows("constructions")[::7]:
        pairs = gum.construction_pairs(cell["pos"], cell["relation"], cell["construction"])
        assert (sum(pair["sentences"] for pair in pairs), len(pairs)) == (cell["sentences"], cell["pairs"])
    for cell in gum.rows("coordination")[:4]:
        assert len(gum.construction_pairs(cell["pos"], cell["relation"], cell["place"], min_votes=8)) == cell["pairs"]


def test_a_sample_is_drawn_across_a_cell_and_a_seed_repeats_it(gum):
    first, again, other = (gum.sample(None, "ANT", "coordinated", 20, seed).to_pandas() for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other) and len(first) == 20 and first.w.nunique() > 5
    assert set(first.construction) == {"coordinated"} and {"text", "genre"} < set(first)


def test_a_study_with_its_own_constructions_shows_them(small):
    study = small.run_study("small", constructions="# salt and pepper\njoined X and Y")
    shown = Constructions(study.results(), None)
    first = shown.table(study.settings.constructions).rows[0][0]
    assert (first.text, first.notes) == ("joined", ["X and Y", "salt and pepper"])
    assert "12 sentences of antonyms, 83.3% are “joined”" in shown.sentence()
    assert not shown.order_table().rows and "our own table" in methods_paragraph(study.results())


def test_each_name_of_a_users_table_is_shown_with_its_patterns(small):
    study = small.run_study("small", constructions="both X and Y\neither X or Y\n  X nor Y")
    shown = Constructions(study.results(), None)
    assert "83.3% are “both” (X and Y)" in shown.sentence()
    assert [row[0].notes for row in shown.table().rows] == [["X and Y"], ["X or Y", "X nor Y"], ()]


def test_compound_is_said_to_mean_adjacent(corpus_of, workspace):
    shown = Constructions(workspace.run_study(corpus_of("a hot/ADJ cold/ADJ kind of day").name).results(), None)
    assert "are “compound” (adjacent or hyphenated)" in shown.sentence()
    assert shown.table().rows[0][0].notes == ["adjacent or hyphenated"]


def test_a_study_says_when_many_sentences_are_repeats(small):
    def notices(study):
        return [caution.text for caution in cautions(study.results()) if "drop_repeats" in caution.with_option()]

    assert notices(small.study("small"))[0].startswith("90% of this corpus's sentences repeat")
    once = small.run_study("small", drop_repeats=True)
    assert notices(once) == [] and "37 sentences that repeated an earlier one" in methods_paragraph(once.results())


def test_every_table_is_a_dataframe_with_its_columns_also_when_it_is_empty(small):
    study = small.study("small")
    assert list(study.table("unscored")) == ["row", "word1", "word2", "relation", "reason"]
    assert study.table("unscored").empty and "adjusted_pmi" in study.groups("genre").to_pandas()
    with pytest.raises(LexpairError, match="The choices are: pairs, summary"):
        study.table("sumary")


def test_python_has_no_cap_on_rows(gum):
    assert len(gum.pairs(limit=2000)) == 2000 and len(gum.pairs(limit=None)) == gum.details["pairs"]


def test_a_study_shows_its_findings_in_jupyter_and_escapes_labels(small, write):
    small.add_lexicon("mine", write("a.csv", "word1,word2,relation\nhot,cold,<i>\n"))
    html = small.run_study("small", lexicon="mine")._repr_html_()
    assert "&lt;i&gt;" in html and "<i>" not in html and "<td>too few pairs</td>" in html


def test_an_export_can_hold_the_pairs_never_observed_or_another_table(small, tmp_path):
    study = small.study("small")
    study.export(tmp_path / "all.parquet", unobserved=True)
    every = pd.read_parquet(tmp_path / "all.parquet")
    assert len(every) == study.summary().listed.sum() and (every.n > 0).sum() == study.details["pairs"]
    study.export(tmp_path / "by.xlsx", table="construction-pairs")
    assert ("ADJ", "ANT", "cold", "hot", "coordinated", 10, 1, 9) in openpyxl.load_workbook(
        tmp_path / "by.xlsx"
    ).active.values
    with pytest.raises(LexpairError, match=r"\.csv, \.xlsx, \.parquet, \.tex\.$"):
        study.export(tmp_path / "by.txt", table="tests")


def test_a_new_metric_reaches_the_page_and_the_api_by_itself(small, monkeypatch):
    monkeypatch.setitem(METRICS, "surprise", Metric("Surprise", "pmi"))
    small.run_study("small")
    with TestClient(create_app(small), base_url="http://127.0.0.1") as client:
        assert "Tests: Surprise" in client.get("/studies/small").text
        assert client.get("/api/v1/studies/small/tests?metric=surprise").json()["count"] > 0


def test_a_study_of_an_earlier_release_shows_what_it_has_and_offers_the_rest(tmp_path):
    zipfile.ZipFile(ROOT / "tests/store/workspace-1.zip").extractall(tmp_path)
    workspace = Workspace(next(tmp_path.rglob("lexpair.sqlite")).parent)
    study = next(study for study in workspace.studies() if study.corpus.has_text)
    pages = [f"/studies/{study.name}{tab}" for tab in ("", "/pairs", "/constructions", "/export")]
    with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
        assert all("Recomputing adds them" in client.get(page).text for page in pages)
        assert "Frames by relation" in client.get(pages[2]).text and study.pairs().documents.isna().all()
        for format in ("xlsx", "tex", "html", "parquet"):
            assert client.get(f"/api/v1/studies/{study.name}/export?format={format}").status_code == 200
        assert "interval" not in methods_paragraph(study.results())
        workspace.run_study(study.row.corpus, study.name)
        assert not any("Recomputing adds them" in client.get(page).text for page in pages)

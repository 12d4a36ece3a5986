import csv
import re
import shutil
import subprocess
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lexpair import LexpairError
from lexpair.analysis.cells import Cells
from lexpair.analysis.distributions import distributions
from lexpair.studies import figures
from lexpair.studies.group_comparison import has_groups_to_test
from lexpair.studies.methods import methods_paragraph

COLUMNS = (
    "pos relation w v broader f_w f_v n expected g2 p significant pmi w_first v_first "
    "order_score order_p order_share distance relative_distance"
)
LABEL = "<b>a&b_$%#{\\}^~ α−é 中"


@pytest.fixture
def hostile(workspace, write, corpus_of):
    corpus = corpus_of("=SUM(A1)/NOUN <script>/NOUN null/NOUN {=1}/NOUN nan/NOUN")
    workspace.add_lexicon(
        "list",
        write("list.tsv", f"word1\tword2\trelation\t=note\n=SUM(A1)\t<script>\t{LABEL}\t@x\nnull\t{{=1}}\t[b]\t-1\n"),
    )
    return workspace.run_study(corpus.name, lexicon="list", control_pairs=0)


def test_csv_and_parquet_hold_the_observed_pairs_with_empty_cells_for_what_is_undefined(small, tmp_path):
    study = small.study("small")
    for name in ("pairs.csv", "pairs.parquet"):
        study.export(tmp_path / name)
    rows = list(csv.DictReader((tmp_path / "pairs.csv").read_text().splitlines()))
    assert list(rows[0])[:20] == COLUMNS.split() and rows[0]["broader"] == ""
    assert [float(row["g2"]) for row in rows] == study.pairs().g2.tolist()
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "pairs.parquet"), study.pairs())


def test_users_text_is_no_formula(hostile, tmp_path):
    for name in ("pairs.csv", "pairs.xlsx"):
        hostile.export(tmp_path / name)
    cells = {cell for row in csv.reader((tmp_path / "pairs.csv").read_text("utf-8").splitlines()) for cell in row}
    assert {"'=sum(a1)", "'=note", "'@x", "null"} <= cells
    book = openpyxl.load_workbook(tmp_path / "pairs.xlsx")
    assert {"Pairs", "Tables", "Tests"} <= set(book.sheetnames)
    written = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {"=sum(a1)", "{=1}"} <= {cell.value for cell in written} and all(cell.data_type != "f" for cell in written)


def test_users_text_is_no_markup_in_a_figure(hostile):
    hovers = "".join(text for trace in hostile.figure("strength").data for text in trace.hovertext or ())
    assert "&lt;script&gt;" in hovers and "<script>" not in hovers and "&lt;b&gt;a&amp;b" in hovers


def compiled(study, folder):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    study.export(folder / "tables.tex")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "tables.tex"], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL
    )
    assert run.returncode == 0, run.stdout[-1500:]
    return (folder / "tables.tex").read_text("ascii")


def test_latex_compiles_with_any_labels(hostile, tmp_path):
    assert r"a\&b\_\$\%\#\{\textbackslash{}\}" in compiled(hostile, tmp_path)


def test_latex_has_the_bold_cells(gum, tmp_path):
    assert r"NOUN & \textbf{27.5} & 9.40" in compiled(gum, tmp_path)


def test_every_figure_is_valid_plotly(gum):
    assert all(gum.figure(name).data for name in figures.TITLES)


def test_a_box_shows_every_value_and_has_whiskers_on_the_scale_shown():
    g2 = [-3, 0, 0.01, 2, 900, 284_167]
    zeros = dict.fromkeys(["w_first", "v_first", "order_score", "direction", "n"], 0)
    pairs = pd.DataFrame(
        {
            "pos": "ADJ",
            "relation": "ANT",
            "w": "a",
            "v": "b",
            "g2": g2,
            "distance": 1.0,
            "observed": True,
            "significant": False,
            **zeros,
        }
    )
    (box,) = distributions(Cells({name: pairs[name].to_numpy() for name in pairs}, ["ANT"]))
    assert box["points"]["value"] == g2
    assert (box["low"], box["high"]) == (-3, 284_167)  # a linear fence would stop at 900
    assert np.isfinite(figures.box_figure("strength", [box], ["ANT"])["data"][1]["y"]).all()


def test_figure_4_is_signed_by_the_broader_word(corpus_of, workspace):
    corpus = corpus_of(
        *["a hand/NOUN has a finger/NOUN"] * 10, *["a finger/NOUN and no more"] * 2, *["x y z z z/NOUN"] * 50
    )
    boxes = {box["figure"]: box["median"] for box in workspace.run_study(corpus.name).rows("distributions")}
    assert (boxes["order"], boxes["direction"]) == (-1, 1)


def test_the_methods_paragraph_has_the_settings(small):
    text = methods_paragraph(
        small.run_study("small", alpha=0.05, min_words=3, seed=7, where={"genre": "news"}).results()
    )
    assert all(
        part in text
        for part in ("lexpair 0.", "level was 0.05", "3 to 200 words", "seed 7", "whose genre is “news”", "WordNet 3.0")
    )


def test_the_methods_paragraph_names_no_test_that_could_not_be_made(small):
    text = methods_paragraph(small.study("small").results())
    assert "too few pairs to compare relations" in text
    assert not [name for name in ("Brunner", "Elteren", "counted once", "jackknife") if name in text]


def test_the_methods_paragraph_names_the_tests_that_were_made(demo):
    text = methods_paragraph(demo.results())
    assert all(name in text for name in ("Each Brunner", "pass a van Elteren", "senses", "counted once", "jackknife"))


@pytest.mark.parametrize(
    ("fiction", "where", "has_groups"), [(10, {}, True), (9, {}, False), (10, {"Genre": ["news"]}, False)]
)
def test_groups_can_be_tested_if_the_study_has_two_of_ten_documents(fiction, where, has_groups):
    corpus = {"fields": [{"name": "genre", "values": {"news": 50, "fiction": fiction}}]}
    assert has_groups_to_test(corpus, where) == has_groups


def test_a_small_corpus_is_told_that_it_is_small(small):
    findings = small.study("small").findings()
    assert set(findings.verdict) == {"too few pairs"} and findings.text.str.contains("too few pairs").all()


def test_an_unknown_suffix_is_refused(small, tmp_path):
    with pytest.raises(LexpairError, match=r"\.csv, \.parquet"):
        small.study("small").export(tmp_path / "pairs.doc")


def test_two_studies_side_by_side(gum):
    other = gum.workspace.run_study("gum", "short", max_words=30)
    result = gum.compare(other)
    tables = [
        study.pairs(min_n=5).assign(key=lambda t: t.pos + t[["w", "v"]].apply(lambda r: str(sorted(r)), axis=1))
        for study in (gum, other)
    ]
    both = tables[0].merge(tables[1], on="key")
    assert result["shared_pairs"] == len(both) > 10
    assert result["rank_correlation"] == pytest.approx(both.pmi_x.corr(both.pmi_y, method="spearman"))
    assert abs(result["differing"][0]["difference"]) == (both.pmi_x - both.pmi_y).abs().max()


def printed(study, folder):
    """The text of the compiled document, and LaTeX's log."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    compiled(study, folder)
    text = subprocess.run(["pdftotext", "tables.pdf", "-"], cwd=folder, capture_output=True, check=True).stdout.decode()
    return unicodedata.normalize("NFC", text), (folder / "tables.log").read_text("latin-1")


def test_latex_numbers_its_tables_as_the_screen_does(gum, tmp_path):
    text, log = printed(gum, tmp_path)
    titles = ["Pairs", "Strength", "Order", "Distance", "Derived", "Partners"]
    assert re.findall(r"Table (\d): (\w+)", text) == [(str(number), title) for number, title in enumerate(titles, 1)]
    assert "Overfull" not in log and "too large" not in log


def test_latex_fits_long_labels_on_the_page_and_keeps_their_letters(small, write, tmp_path):
    labels = ["Erdős–Rényi", "Wałęsa_Ąžuolas_" * 4, *(f"a rather long name for relation {n}" for n in range(5))]
    others = ["cold", "good", "bad", "happy", "green", "short", "red"]
    rows = "".join(f"hot,{other},{label},ADJ\n" for other, label in zip(others, labels))
    small.add_lexicon("mine", write("a.csv", f"word1,word2,relation,pos\n{rows}"))
    text, log = printed(small.run_study("small", "mine", lexicon="mine"), tmp_path)
    assert "Erdős" in text and "Wałęsa" in text and "U+" not in text and "Table 6: Partners" in text
    assert "Overfull" not in log and "too large" not in log


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ({"year": "1945.."}, "documents whose year is at least 1945, we"),
        (
            {"year": "1990..1999", "genre": ["news", "fiction"]},
            "from 1990 to 1999 and whose genre is “news” or “fiction”,",
        ),
    ],
)
def test_the_methods_paragraph_words_a_subcorpus_and_how_the_control_differs(small, where, words):
    text = methods_paragraph(small.run_study("small", where=where).results())
    assert words in text and "in each class, whereas the paper draws 10,000" in text


@pytest.mark.parametrize("most", [100, 2500])
def test_the_scatter_draws_the_same_share_of_every_relation(gum, monkeypatch, most):
    monkeypatch.setattr(figures, "_SCATTER_POINTS", most)
    significant = gum.pairs(significant=True)
    step = -(-len(significant) // most)
    drawn = {(trace.name, link["a"], link["b"]) for trace in gum.figure("scatter").data for link in trace.customdata}
    evenly = significant[step // 2 :: step]
    assert drawn == set(zip(evenly.relation, evenly.w, evenly.v))
    if step == 1:
        assert len(evenly) == len(significant)


def test_latex_holds_a_construction_with_more_patterns_than_a_page_has_lines(small, tmp_path):
    table = "joined X and Y\n" + "".join(f"  X word{number} Y\n" for number in range(45))
    small.run_study("small", constructions=table).export(tmp_path / "tables.tex")
    assert "X word44 Y" in (tmp_path / "tables.tex").read_text()

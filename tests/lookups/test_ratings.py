import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from fastapi.testclient import TestClient
from scipy import stats
from typer.testing import CliRunner

from helpers import conllu
from lexpair import LexpairError, Workspace
from lexpair.lookups import rating_figures
from lexpair.lookups.rating_statistics import correlation_of
from lexpair.lookups.ratings import ratings_of
from lexpair_backend import cli
from lexpair_backend.app import create_app

WORDS = [f"w{first}{second}" for first in "abcde" for second in "abcdef"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    random, folder = np.random.RandomState(1), tmp_path_factory.mktemp("ratings")
    shares = 1 / np.arange(2, len(WORDS) + 2)
    drawn = [random.choice(WORDS, 3, replace=False, p=shares / shares.sum()) for _ in range(600)]
    text = conllu(*(" and then a ".join(f"{word}/NOUN" for word in words) for words in drawn))
    (folder / "text.conllu").write_text(text, "utf-8")
    return Workspace(folder / "workspace").add_corpus("text", folder / "text.conllu")


@pytest.fixture(scope="module")
def scores(corpus):
    pairs = [(a, b) for a in WORDS for b in WORDS if a < b][::3]
    scores = corpus.score(pd.DataFrame(pairs, columns=["word1", "word2"]))
    return scores.assign(signed=np.copysign(scores.g2, scores.n - scores.expected).astype(float))


@pytest.fixture
def rated(scores):
    noise = np.random.RandomState(2).normal(size=len(scores))
    return scores[["word1", "word2"]].assign(rating=(scores.signed.rank() / 40 + noise).round(2))


def only_row(corpus, frame):
    (row,) = corpus.scored(frame).correlation_rows
    return row


def test_the_correlations_are_spearmans_over_all_rows(corpus, scores, rated):
    row = only_row(corpus, rated)
    assert row["never_meet"] == (scores.n == 0).sum() > 0
    assert (row["rows"], row["verdict"]) == (len(rated), "rises")
    matrix = stats.spearmanr(np.array([rated.rating, scores.signed, scores.f1, scores.f2], float).T).statistic
    inverse = np.linalg.inv(matrix)
    assert row["correlation"] == pytest.approx(matrix[0, 1])
    assert row["partial"] == pytest.approx(-inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1]))
    margin = stats.norm.ppf(0.995) / np.sqrt(len(rated) - 3)
    assert row["correlation_low"] == pytest.approx(np.tanh(np.arctanh(matrix[0, 1]) - margin))


def test_the_sign_of_g2_does_not_depend_on_the_setting(scores, rated):
    signed, unsigned = (
        ratings_of(rated[["rating"]], scores.assign(g2=g2))["rating"] for g2 in (scores.signed, scores.signed.abs())
    )
    assert correlation_of(signed, 0.01) == correlation_of(unsigned, 0.01)


def test_repeating_a_pair_in_either_order_adds_no_evidence(corpus, rated):
    turned = rated.rename(columns={"word1": "word2", "word2": "word1"})
    twice = pd.concat([rated.assign(rating=rated.rating + 1), turned.assign(rating=rated.rating - 1)])
    assert only_row(corpus, twice) == pytest.approx(only_row(corpus, rated) | {"rows": len(twice)})


def test_tiny_values_keep_their_order(corpus, rated):
    assert only_row(corpus, rated.assign(rating=rated.rating * 1e-20)) == only_row(corpus, rated)


def test_numbers_are_read_as_written_and_rows_left_out_are_counted(corpus, rated):
    written = rated.assign(rating=[f"{value:.2f}".replace(".", ",") for value in rated.rating])
    written.loc[[0, 1], "rating"] = ["NA", "about 3"]
    written.loc[2, "word1"] = "unheard"
    assert only_row(corpus, written) == only_row(corpus, rated[3:]) | {"unscored": 1, "without_number": 2}
    assert "left out 1 without a score and 2 without a clear number" in corpus.scored(written).sentences()[0][1]


def test_a_column_that_cannot_be_tested_says_why(corpus, scores, rated):
    running, rare = np.arange(len(rated)), (rated.index < 3).astype(int)
    columns = {"k": running, "itemID": running % 7, "same": 4, "rare": rare, "rank": running, "note": "text"}
    scored = corpus.scored(rated.assign(**columns, frequency=scores.f1))
    verdicts = scored.correlations().set_index("column")
    assert verdicts.verdict[["k", "itemID", "same", "rare"]].tolist() == ["id", "id", "constant", "too few"]
    assert verdicts.partial_verdict["frequency"] == "constant"
    assert scored.drawn_columns == ["rating", "rare", "rank", "frequency"]
    assert only_row(corpus, rated[:9])["verdict"] == only_row(corpus, rated.assign(word1="no"))["verdict"] == "too few"


def test_shuffled_ratings_get_a_claim_in_about_alpha_of_the_cases(scores, rated):
    random = np.random.RandomState(3)
    shuffled = pd.DataFrame({place: random.permutation(rated.rating) for place in range(400)})
    verdicts = [correlation_of(one, 0.1)["verdict"] for one in ratings_of(shuffled, scores).values()]
    assert 0.06 < 1 - verdicts.count("unclear") / len(verdicts) < 0.14


def test_the_figure_has_few_enough_points_and_each_names_its_pair(corpus, rated, monkeypatch):
    monkeypatch.setattr(rating_figures, "MOST_POINTS", 50)
    scored = corpus.scored(rated)
    points = scored.figure().data[0]
    assert len(points.x) == 50 and points.customdata[0]["a"].endswith("/NOUN")
    with pytest.raises(LexpairError, match="Choose one of: rating"):
        scored.figure("other")


def arguments(corpus, frame, folder):
    frame.to_csv(folder / "list.csv", index=False)
    files = [str(folder / "list.csv"), "-o", str(folder / "out.csv")]
    return ["score", "text", *files, "--workspace", str(corpus.workspace.root)]


def test_the_command_tells_the_finding_and_writes_the_figure(corpus, rated, tmp_path):
    command = [*arguments(corpus, rated, tmp_path), "--figure"]
    with pytest.raises(LexpairError, match=r"\.html"):
        CliRunner().invoke(cli.app, [*command, str(tmp_path / "figure.png")], catch_exceptions=False)
    assert not (tmp_path / "out.csv").exists()
    result = CliRunner().invoke(cli.app, [*command, str(tmp_path / "figure.html")], catch_exceptions=False)
    assert "“rating” rises with co-occurrence" in result.stderr and not result.stdout
    assert 'data-figure="' in (tmp_path / "figure.html").read_text("utf-8")


def test_a_list_without_numbers_does_not_load_scipys_statistics(corpus, rated, tmp_path):
    command = arguments(corpus, rated.assign(rating="high"), tmp_path)
    code = f"import sys; from lexpair_backend import cli; cli.app({command}, standalone_mode=False); "
    subprocess.run([sys.executable, "-c", code + "assert 'scipy.stats' not in sys.modules"], check=True)


def test_the_api_and_the_page_correlate_the_rows_of_all_pages(corpus, rated):
    frame = rated.assign(**{"<b>rt": -rated.rating})
    expected = corpus.scored(frame).correlation_rows
    with TestClient(create_app(corpus.workspace), base_url="http://127.0.0.1") as client:
        posted = client.post("/api/v1/corpora/text/scores", json={"pairs": frame.to_dict("records")}).json()
        files = {"files": ("list.csv", frame.to_csv(index=False))}
        upload = client.post("/api/v1/uploads?kind=lexicon", files=files).json()["id"]
        paged = client.get(f"/api/v1/corpora/text/scores/{upload}?limit=1").json()
        page = client.get("/corpora/text/score", params={"upload": upload, "figure": "<b>rt"}).text
    assert posted["correlations"] == paged["correlations"] == expected
    assert "“&lt;b&gt;rt” falls with" in page and "“&lt;b&gt;rt” against" in page and "<b>rt" not in page

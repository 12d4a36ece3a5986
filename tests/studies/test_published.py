import functools
import http.server
import threading
from collections import Counter

import pandas as pd
import pytest
from fastapi.testclient import TestClient

from helpers import shared
from lexpair import LexpairError, Workspace
from lexpair.errors import ConflictError
from lexpair.settings import Settings
from lexpair.studies import paper, published
from lexpair.studies.comparison import differences_table
from lexpair_backend.app import create_app

FILE = "published/co-occurrence-features.csv"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("published")).add_published(shared(FILE))


def test_every_published_g2_comes_back(study):
    theirs = pd.read_csv(shared(FILE), keep_default_na=False).rename(columns={"target": "w", "relatum": "v"})
    both = study.pairs().merge(theirs, on=["pos", "w", "v"])
    assert len(both) == 31_522
    assert (both.g2.abs() - both.g_square).abs().max() < 1e-6
    assert both.w_first.isna().equals(both.n < 8)


def test_the_papers_reading(study):
    unsigned = study.workspace.run_study("coca-published", "unsigned", signed=False)
    antonyms = unsigned.summary().query("relation == 'ANT'")
    assert antonyms.pairs.tolist() == [66, 74, 192, 20]
    assert antonyms.mean_g2.round(1).tolist() == [12_724.8, 915.4, 2308.8, 1470.7]
    assert antonyms.mean_distance.round(2).tolist() == [15.29, 18.43, 14.16, 11.22]
    assert antonyms.mean_order_score.round(3).tolist() == [0.137, 0.090, 0.082, 0.177]
    assert antonyms.preferred_order_share.round(2).tolist() == [0.49, 0.37, 0.40, 0.37]
    derived = unsigned.derivations()
    assert (derived.pairs.sum(), derived.significant.sum()) == (328, 281)
    assert derived.query("derived_pos == 'ADV' and relation == derived_relation == 'ANT'")[
        ["pairs", "significant"]
    ].values.tolist() == [[13, 12]]
    hypernyms = unsigned.summary().query("relation == 'HYP'")
    assert hypernyms.pairs.sum() / hypernyms.distinct_w.sum() == pytest.approx(6.15, abs=0.005)


def test_ten_findings_hold_under_the_papers_tests_and_its_totals_come_back(study):
    results = study.corpus.paper_results()
    assert paper.findings_sentence(results) == (
        "Under the tests that the paper describes, 10 of its 12 findings hold. "
        "The signed G², which is lexpair’s default, loses “closer” for verbs."
    )
    counts, *_, partners = paper.side_by_side(study.corpus.info()["report"]["published"], results)
    assert [cell.text for cell in counts.recomputed.rows[-1]] == ["Total", "352", "628", "17,903", "2,639", "10,000"]
    assert [cell.text for cell in partners.recomputed.rows[-1]] == ["Average", "1.04", "1.87", "6.70", "1.69", "2.17"]


def test_the_authors_counts_have_only_the_settings_that_apply_to_them(study, small):
    assert study.info()["settings"] == {
        "alpha": 0.01,
        "min_cooccurrences": 1,
        "signed": True,
        "focus": "ANT",
        "min_sense_share": 0,
    }
    table = differences_table(small.run_study("small", max_words=50, alpha=0.05).info(), study.info())
    assert [[cell.text for cell in row] for row in table.rows] == [
        ["corpus", "small", "coca-published"],
        ["alpha", "0.05", "0.01"],
        ["max_words", "50", "does not apply"],
    ]
    assert table.caption.endswith("sentences and pairs do not apply to the authors’ counts.")


def test_nine_findings_hold_with_the_signed_g2(study):
    lean = study.summary().query("relation == 'ANT'")[["lean_w_first", "lean_v_first"]]
    assert lean.values.tolist() == [[46, 16], [46, 15], [114, 53], [15, 3]]
    others = study.findings().query("verdict != 'holds'")
    assert others[["claim", "pos"]].values.tolist() == [["first", "NOUN"], ["first", "ADV"], ["closer", "VERB"]]
    assert set(others.verdict) == {"not separated"}
    assert set(study.checks().query("check not in ['frequency', 'senses']").verdict) == {"not possible"}


def test_antonyms_stay_stronger_at_equal_sense_share(study):
    medians = study.pairs(pos="ADJ").groupby("relation").sense_share.median()
    assert medians[["ANT", "SYN"]].round(2).tolist() == [0.77, 0.46] and pd.isna(medians["UNR"])
    against = study.table("checks", check="senses").query("relation == 'SYN'")
    assert against.probability.tolist() == pytest.approx([0.855, 0.781, 0.828, 0.976], abs=5e-4)
    checks = study.rows("check-verdicts", check="senses")
    assert {row["verdict"] for row in checks} == {"holds"}
    assert "Pairs used: 129 against 186 for synonyms." in checks[2]["text"]
    assert [row["word"] for row in study.corpus.senses("rural", "urban")] == ["rural", "urban"]


def test_the_least_sense_share_drops_related_pairs_and_keeps_the_control(study):
    table = published.stored_counts(study.corpus.workspace, study.corpus.row)
    relations = published.study_published(table, Settings(min_sense_share=0.5)).pairs["relation"]
    assert Counter(relations) == {"ANT": 221, "HOL": 301, "HYP": 5310, "SYN": 881, "UNR": 10_000}


def test_the_evidence_for_the_differences(study):
    evidence = study.corpus.info()["report"]["published"]
    assert (evidence["order_p_depends_on_n_alone"], evidence["repelled_significant"], evidence["related_pairs"]) == (
        31_522,
        727,
        21_522,
    )
    pair = study.corpus.pair("rural", "urban")
    assert (pair["w_first"], pair["v_first"], pair["order_score"]) == (1285, 1287, 0)


@pytest.mark.parametrize("settings", [{"min_words": 3}, {"alpha": 0.05}, {"where": {"genre": "news"}}])
def test_settings_that_need_the_text_are_refused(study, settings):
    with pytest.raises(ConflictError, match=r"only counts|word order"):
        study.workspace.run_study("coca-published", "other", settings)


def test_sentences_are_refused(study):
    with pytest.raises(ConflictError, match="only counts"):
        study.corpus.examples("good", "evil")


def test_every_page_and_export_answers_or_says_that_there_is_no_text(study):
    pages = ["", "/pairs?sort=order_share", "/derivations", "/compare?with=coca-published", "/export", "/settings"]
    exports = [f"/export?format={format}" for format in ("csv", "parquet", "xlsx", "tex", "html", "methods")]
    with TestClient(create_app(study.workspace), base_url="http://127.0.0.1") as client:

        def statuses(start, endings):
            return {client.get(f"{start}/coca-published{ending}").status_code for ending in endings}

        assert statuses("/studies", pages) == statuses("/api/v1/studies", [*exports, "/pairs", "/checks"]) == {200}
        assert statuses("/corpora", ["", "/pair", "/pair?a=purple&b=agreed", "/new-study"]) == {200}
        assert statuses("/api/v1/studies", ["/frames", "/groups?by=genre"]) == {409}
        assert statuses("/api/v1/corpora", ["/pair/examples?a=man&b=woman", "/words?q=a", "/partners?word=man"]) == {
            409
        }


def test_the_download_is_verified(workspace, monkeypatch):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=shared("published"))
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name, message in (("LICENSE", "checksum"), ("missing", "download failed")):
            monkeypatch.setattr(published, "URL", f"http://127.0.0.1:{server.server_port}/{name}")
            with pytest.raises(LexpairError, match=message):
                workspace.add_published()
            assert not workspace.corpora()
        monkeypatch.setattr(published, "URL", f"http://127.0.0.1:{server.server_port}/co-occurrence-features.csv")
        assert workspace.add_published().info()["pairs"] == 31_522
        server.shutdown()


def test_another_file_is_refused(workspace, write):
    with pytest.raises(LexpairError, match="not the authors'"):
        workspace.add_published(write("other.csv", "a,b\n1,2\n"))

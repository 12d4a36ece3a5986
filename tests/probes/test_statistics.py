"""Scores beside co-occurrence, on simulated pairs whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from lexpair.probes.score_rows import AT_EQUAL, OVERALL
from lexpair.probes.statistics import bands_of, compare_scores, partial_correlation
from lexpair.settings import Settings

PROBE = {"probe": "p", "column": None}
LARGE = 10**7


def beside(relations, answers, g2, ranks, sentences=LARGE, origin=PROBE, alpha=0.01):
    counts = np.random.default_rng(0).integers(1, 1000, (2, len(g2)))
    pairs = [
        origin
        | {"pos": "NOUN", "relation": relation, "cue": f"c{cue}", "answer": f"a{answer}", "g2": strength}
        | {"f_cue": counts[0, cue], "f_answer": counts[1, answer], "score": rank, "ranks": {relation: rank}}
        | {"tested": False}
        for cue, (relation, answer, strength, rank) in enumerate(zip(relations, answers, g2, ranks))
    ]
    probe = {"candidates": {"NOUN": 1000}} if origin["probe"] else None
    return compare_scores(origin, probe, pairs, Settings(alpha=alpha), sentences)


def verdicts(results):
    return {row["check"]: row["verdict"] for row in results["advantages"]}


def two_relations(bonus, **options):
    """Antonyms co-occur more, and ranks follow co-occurrence; with a `bonus`, the relation too."""
    random, is_antonym = np.random.default_rng(1), np.arange(400) < 200
    strength = random.normal(np.where(is_antonym, 7, 5), 2)
    ranks = stats.rankdata(-random.normal(strength + np.where(is_antonym, bonus, 0), 2))
    return beside(np.where(is_antonym, "ANT", "SYN").tolist(), range(400), 2**strength, ranks, **options)


def test_an_advantage_that_co_occurrence_explains_vanishes_within_bands():
    results = two_relations(bonus=0)
    assert verdicts(results) == {OVERALL: "holds", AT_EQUAL: "not separated"}
    assert all(row["correlation_low"] > 0.4 for row in results["correlations"])
    assert verdicts(two_relations(bonus=2))[AT_EQUAL] == "holds"


def test_a_small_corpus_gives_no_verdict_at_equal_co_occurrence():
    at_equal = two_relations(bonus=2, sentences=4_999_999)["advantages"][1]
    assert (at_equal["verdict"], at_equal["comparisons"]) == ("not possible", [])


def test_a_column_s_high_values_count_as_a_probe_s_low_ranks():
    of_probe, of_column = two_relations(0), two_relations(0, origin={"probe": None, "column": "rating"})
    assert of_column["correlations"][0]["correlation"] == pytest.approx(-of_probe["correlations"][0]["correlation"])
    assert verdicts(of_column)[OVERALL] == "reversed" and of_column["success"] == []


def test_the_share_among_ten_is_of_one_pair_for_each_answer():
    answers = [*range(20), *[0] * 30]
    [row] = beside(["ANT"] * 50, answers, np.arange(50), [answer + 6 for answer in answers], alpha=0.05)["success"]
    assert (row["pairs"], row["tested"], row["among_ten"], row["share"]) == (50, 20, 5, 0.25)
    assert (row["share_low"], row["share_high"]) == pytest.approx((0.1119, 0.4687), abs=1e-4)


def test_a_liking_for_some_answers_is_not_taken_for_a_link():
    random, rejected = np.random.default_rng(2), []
    for _ in range(100):
        answers = random.zipf(1.4, 200) % 100
        g2, ranks = (random.normal(size=100)[answers] + random.normal(0, 0.2, 200) for _ in range(2))
        rejected.append(beside(["HYP"] * 200, answers, g2, ranks, alpha=0.05)["correlations"][0]["p"] < 0.05)
    assert 1 <= sum(rejected) <= 11


def test_the_partial_correlation_is_that_of_the_inverted_matrix_of_rank_correlations():
    random = np.random.default_rng(3)
    x, y, *held = np.round(random.normal(size=(4, 80)) + random.normal(size=80), 1)
    inverse = np.linalg.inv(stats.spearmanr(np.transpose([x, y, *held])).statistic)
    value, low, high, _ = partial_correlation(x, y, held, 0.05)
    assert value == pytest.approx(-inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])) and low < value < high
    assert partial_correlation(held[0], y, held, 0.05) is None


def test_bands_double_on_both_sides_of_zero():
    assert bands_of(np.array([-7, -0.5, 0, 0.9, 1, 2.9, 3, 1000])).tolist() == [-3, 0, 0, 0, 1, 1, 2, 9]

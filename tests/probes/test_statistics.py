"""Scores beside co-occurrence, on simulated pairs whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from lexpair.analysis.correlation import partial_correlation
from lexpair.probes.pooling import Pooled
from lexpair.probes.score_rows import AT_EQUAL, OVERALL
from lexpair.probes.statistics import bands_of, compare_scores
from lexpair.settings import Settings

PROBE = {"probe": "p", "column": None}
LARGE = 10**7


def beside(relations, answers, g2, ranks, sentences=LARGE, origin=PROBE, alpha=0.01):
    """`ranks` may have a row for each of several wordings."""
    counts, ranks = np.random.default_rng(0).integers(1, 1000, (2, len(g2))), np.atleast_2d(ranks)
    pairs = [
        origin
        | {"pos": "NOUN", "relation": relation, "cue": f"c{cue}", "answer": f"a{answer}", "g2": strength}
        | {"f_cue": counts[0, cue], "f_answer": counts[1, answer], "score": own[0], "ranks": {relation: own[0]}}
        | {"tested": False, "wording_ranks": {f"w{n}": {relation: rank} for n, rank in enumerate(own)}}
        for cue, (relation, answer, strength, own) in enumerate(zip(relations, answers, g2, ranks.T.tolist()))
    ]
    probe = {"candidates": {"NOUN": 1000}, "prompts": [{"wording": f"w{n}"} for n in range(len(ranks))]}
    return compare_scores(origin, probe if origin["probe"] else None, pairs, Settings(alpha=alpha), sentences)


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
    assert np.tanh(partial_correlation(x, y, held).z) == pytest.approx(
        -inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])
    )
    assert partial_correlation(held[0], y, held) is None


def test_every_rated_pair_counts():
    results = beside(["ANT"] * 40, [0, 1] * 20, np.arange(40), np.arange(40) % 7, origin={"probe": None, "column": "r"})
    assert results["correlations"][0]["tested"] == 40


def worded(random, probability, spread, wordings=8, size=100, alpha=0.05):
    """Each wording has its own probability that an antonym is ahead. A pair's ease is mostly the same in all."""
    is_antonym, chances = (
        np.arange(2 * size) < size,
        np.clip(random.normal(probability, spread, (wordings, 1)), 0.01, 0.99),
    )
    ease = 0.8 * random.normal(size=2 * size) + 0.6 * random.normal(size=(wordings, 2 * size))
    ranks = stats.rankdata(-(ease + is_antonym * stats.norm.ppf(chances) * 2**0.5), axis=1)
    relations = np.where(is_antonym, "ANT", "SYN").tolist()
    return beside(relations, range(2 * size), 2 ** random.normal(5, 1.5, 2 * size), ranks, alpha=alpha)


def test_wordings_that_favour_relations_at_random_give_no_verdict_where_one_wording_would():
    random = np.random.default_rng(4)
    of_eight, of_one = ([verdicts(worded(random, 0.5, 0.15, wordings)) for _ in range(80)] for wordings in (8, 1))
    for check in (OVERALL, AT_EQUAL):
        assert sum(one[check] in ("holds", "reversed") for one in of_eight) <= 7
        assert sum(one[check] == "depends on wording" for one in of_eight) > 60
        assert sum(one[check] in ("holds", "reversed") for one in of_one) > 30


def test_a_real_advantage_holds_though_the_wordings_differ():
    random = np.random.default_rng(5)
    found = [worded(random, 0.75, 0.07, alpha=0.01)["advantages"][0] for _ in range(30)]
    assert sum(row["verdict"] == "holds" for row in found) >= 27
    assert verdicts(worded(random, 0.5, 0))[OVERALL] == "not separated"
    (one,) = found[0]["comparisons"]
    assert one["probability"] == pytest.approx(np.mean(list(one["estimates"].values())))
    assert (one["wordings_for"], one["wordings_against"]) == (8, 0)


def test_the_pooled_variance_and_its_degrees_of_freedom():
    pooled = Pooled.of([0.4, 0.6, 0.8], [0.03, 0.04, 0.05])
    between, within = 0.04 / 3, 0.005 / 3
    assert (pooled.estimate, pooled.variance) == pytest.approx((0.6, between + within))
    assert pooled.freedom == pytest.approx((between + within) ** 2 / (between**2 / 2))
    assert pooled.p_alike == pytest.approx(stats.chi2.sf(0.08 / within, 2))


def test_bands_double_on_both_sides_of_zero():
    assert bands_of(np.array([-7, -0.5, 0, 0.9, 1, 2.9, 3, 1000])).tolist() == [-3, 0, 0, 0, 1, 1, 2, 9]

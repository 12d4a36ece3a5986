import numpy as np
import pytest
from scipy import stats

from lexpair.analysis import ranks
from lexpair.analysis.ranks import compare_within

RANDOM = np.random.default_rng(0)


def compare(a, b, alpha=0.05):
    return ranks.compare(a, b, alpha)


def test_overlapping_groups_get_scipys_brunner_munzel():
    a, b = RANDOM.normal(0.5, 1, 30).round(1), RANDOM.normal(0, 3, 200).round(1)
    test, expected = compare(a, b), stats.brunnermunzel(a, b)
    assert (test["test"], test["statistic"], test["p"]) == (
        "Brunner-Munzel",
        pytest.approx(expected.statistic),
        pytest.approx(expected.pvalue),
    )
    assert test["probability"] == pytest.approx(np.mean((a[:, None] > b) + 0.5 * (a[:, None] == b)))


@pytest.mark.parametrize(
    ("a", "b"), [(np.arange(10) + 20, np.arange(12)), (np.zeros(20), np.r_[np.zeros(960), np.ones(40)])]
)
def test_groups_that_are_apart_or_constant_get_mann_whitney(a, b):
    test = compare(a, b)
    assert (test["test"], test["probability_low"]) == ("Mann-Whitney", None)
    assert (test["statistic"], test["p"]) == pytest.approx(tuple(stats.mannwhitneyu(a, b, method="asymptotic")))


def test_the_interval_of_brunner_and_munzels_own_example():
    first, second = np.array([1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 1, 1]), np.array([3, 3, 4, 3, 1, 2, 3, 1, 1, 5, 4])
    for test in compare(second, first), ranks.swapped(compare(first, second)):
        found = [test[name] for name in ("probability", "probability_low", "probability_high")]
        assert found == pytest.approx([0.788961, 0.595217, 0.982705], abs=1e-6)


def test_an_interval_leaves_out_one_half_just_when_the_test_rejects():
    for shift in np.linspace(0, 3, 40):
        test = compare(RANDOM.normal(shift, 1, 15), RANDOM.normal(0, 2, 30), alpha=0.01)
        assert 0 <= test["probability_low"] < test["probability"] < test["probability_high"] <= 1
        assert (test["p"] < 0.01) != (test["probability_low"] < 0.5 < test["probability_high"])


@pytest.mark.parametrize(
    ("a", "b"),
    [(np.arange(9), np.arange(99)), ([], []), (np.zeros(50), np.zeros(50)), (np.r_[1, np.zeros(19)], np.zeros(2000))],
)
def test_too_few_pairs_is_a_result_and_no_nan(a, b):
    assert compare(np.array(a), np.array(b)) == {
        "n_a": len(a),
        "n_b": len(b),
        "test": "too few pairs",
        "statistic": None,
        "p": None,
        "probability": None,
        "probability_low": None,
        "probability_high": None,
    }


def test_scores_that_differ_by_rounding_error_are_ties():
    assert compare(np.arange(20) * 0.1 + 1e-13, np.arange(20) / 10)["probability"] == 0.5


def test_van_elteren_in_one_band_is_mann_whitney():
    a, b = RANDOM.poisson(2, 40), RANDOM.poisson(1, 60)
    expected = stats.mannwhitneyu(a, b, method="asymptotic", use_continuity=False)
    assert compare_within(a, a * 0, b, b * 0)["p"] == pytest.approx(expected.pvalue)


def test_van_elteren_is_not_fooled_by_bands_and_drops_those_with_one_group():
    bands_a, bands_b = np.repeat([0, 1, 2], [10, 90, 5]), np.repeat([0, 1], [90, 10])
    a, b = (bands * 10 + np.arange(len(bands)) % 10 for bands in (bands_a, bands_b))
    test = compare_within(a, bands_a, b, bands_b)
    assert compare(a, b)["p"] < 1e-9
    assert (test["n_a"], test["probability"], test["p"]) == (100, pytest.approx(0.5), pytest.approx(1))

import numpy as np
import pytest
from scipy import stats

from lexpair.analysis.ranks import compare, compare_within

RANDOM = np.random.default_rng(0)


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
    assert (test["test"], test["p"]) == (
        "Mann-Whitney",
        pytest.approx(stats.mannwhitneyu(a, b, method="asymptotic").pvalue),
    )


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

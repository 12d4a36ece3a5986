"""Rank tests between two groups of scores."""

from typing import NamedTuple

import numpy as np
from scipy import special

from lexpair.analysis.rows import TOO_FEW, RankTest
from lexpair.metrics import MIN_PAIRS, SMALLEST_P
from lexpair.native.arrays import Array

DECIMALS = 10
"""Scores are rounded to this many decimals before ranking, so that floating-point errors break no ties."""
_NO_VARIANCE = 1e-12


class Measured(NamedTuple):
    """A test, with the standard error of its probability and that error's degrees of freedom."""

    test: RankTest
    error: float = np.nan
    freedom: float = np.inf


def compare(a: Array, b: Array, alpha: float) -> RankTest:
    return measure(a, b, alpha).test


def compare_within(a: Array, bands_a: Array, b: Array, bands_b: Array) -> RankTest:
    return measure_within(a, bands_a, b, bands_b).test


def measure(a: Array, b: Array, alpha: float) -> Measured:
    """Brunner-Munzel, with an interval at the level 1 - `alpha`; Mann-Whitney where that is undefined or too bold."""
    a, b = _rounded(a), _rounded(b)
    if _too_few(a, b):
        return Measured(_untested(a, b))
    constant, apart = a[0] == a[-1] or b[0] == b[-1], a[0] > b[-1] or b[0] > a[-1]
    return _mann_whitney(a, b) if constant or apart else _brunner_munzel(a, b, alpha)


def _brunner_munzel(a: Array, b: Array, alpha: float) -> Measured:
    """The Brunner-Munzel test. Its statistic is negative when a tends to be higher, as in SciPy and R."""
    over_b, over_a = _placements(a, b), _placements(b, a)
    probability = over_b.sum() / (len(a) * len(b))
    from_a, from_b = np.var(over_b / len(b), ddof=1) / len(a), np.var(over_a / len(a), ddof=1) / len(b)
    error = np.sqrt(from_a + from_b)
    freedom = (from_a + from_b) ** 2 / (from_a**2 / (len(a) - 1) + from_b**2 / (len(b) - 1))
    statistic = (0.5 - probability) / error
    test = _tested(a, b, "Brunner-Munzel", statistic, 2 * special.stdtr(freedom, -abs(statistic)), probability)
    reach = -special.stdtrit(freedom, alpha / 2) * error
    test["probability_low"], test["probability_high"] = np.clip(
        [probability - reach, probability + reach], 0, 1
    ).tolist()
    return Measured(test, error, freedom)


def _mann_whitney(a: Array, b: Array) -> Measured:
    """The asymptotic Mann-Whitney test, with the correction for continuity."""
    wins, meetings = _placements(a, b).sum(), len(a) * len(b)
    spread = np.sqrt(_variance_of_wins(a, b))
    z = (abs(wins - meetings / 2) - 0.5) / spread
    return Measured(
        _tested(a, b, "Mann-Whitney", wins, min(2 * special.ndtr(-z), 1), wins / meetings), spread / meetings
    )


def measure_within(a: Array, bands_a: Array, b: Array, bands_b: Array) -> Measured:
    """Van Elteren's stratified rank test with tie correction, over the bands that hold both groups.

    Its standard error, like Mann-Whitney's, is that of two groups that do not differ.
    """
    shared = np.intersect1d(bands_a, bands_b)
    bands = [(_rounded(a[bands_a == band]), _rounded(b[bands_b == band])) for band in shared]
    a, b = _rounded(a[np.isin(bands_a, shared)]), _rounded(b[np.isin(bands_b, shared)])
    if _too_few(a, b):
        return Measured(_untested(a, b))
    wins = meetings = variance = 0.0
    for own, other in bands:
        weight = 1 / (len(own) + len(other) + 1)
        wins += weight * _placements(own, other).sum()
        meetings += weight * (len(own) * len(other))
        variance += _variance_of_wins(own, other, weight)
    z = (wins - meetings / 2) / np.sqrt(variance) if variance > _NO_VARIANCE else 0.0
    test = _tested(a, b, "van Elteren", z, 2 * special.ndtr(-abs(z)), wins / meetings)
    return Measured(test, np.sqrt(variance) / meetings)


def swapped(test: RankTest) -> RankTest:
    """The same test with a and b exchanged. Its statistic is left as it is."""
    result = test.copy()
    result["n_a"], result["n_b"] = test["n_b"], test["n_a"]
    result["probability"] = _complement(test["probability"])
    result["probability_low"] = _complement(test["probability_high"])
    result["probability_high"] = _complement(test["probability_low"])
    return result


def _complement(probability: float | None) -> float | None:
    return None if probability is None else 1 - probability


def _rounded(scores: Array) -> Array:
    return np.sort(np.round(np.asarray(scores, float), DECIMALS))


def _placements(a: Array, ordered_b: Array) -> Array:
    """How many of b each score of a exceeds, ties counting one half. Their sum is a's wins."""
    return (np.searchsorted(ordered_b, a) + np.searchsorted(ordered_b, a, "right")) / 2


def _variance_of_wins(a: Array, b: Array, weight: float = 1.0) -> float:
    """The variance of the Mann-Whitney U if both groups come from one distribution, with the correction for ties."""
    size, ties = len(a) + len(b), np.unique(np.concatenate([a, b]), return_counts=True)[1].astype(float)
    return float(weight**2 * (len(a) * len(b)) / 12 * (size + 1 - (ties**3 - ties).sum() / (size * (size - 1))))


def _too_few(a: Array, b: Array) -> bool:
    if min(len(a), len(b)) < MIN_PAIRS:
        return True
    counts = np.unique(np.concatenate([a, b]), return_counts=True)[1]
    return bool(counts.sum() - counts.max() < MIN_PAIRS)


def _untested(a: Array, b: Array) -> RankTest:
    return RankTest(
        n_a=len(a),
        n_b=len(b),
        test=TOO_FEW,
        statistic=None,
        p=None,
        probability=None,
        probability_low=None,
        probability_high=None,
    )


def _tested(a: Array, b: Array, name: str, statistic: float, p: float, probability: float) -> RankTest:
    return RankTest(
        n_a=len(a),
        n_b=len(b),
        test=name,
        statistic=float(statistic),
        p=max(float(p), SMALLEST_P),
        probability=float(probability),
        probability_low=None,
        probability_high=None,
    )

"""Rank tests between two groups of scores."""

from typing import Any

import numpy as np
from scipy import special

from lexpair.analysis.scores import SMALLEST_P
from lexpair.native.arrays import Array

MIN_PAIRS = 10
TOO_FEW = "too few pairs"

Test = dict[str, Any]
"""`n_a`, `n_b`, the name of the `test`, its `statistic` and `p`, and the `probability` that a outscores b."""


def compare(a: Array, b: Array) -> Test:
    """Brunner-Munzel, or Mann-Whitney where that is undefined or rejects wrongly."""
    from scipy import stats

    a, b = _rounded(a), _rounded(b)
    if _too_few(a, b):
        return _untested(a, b)
    constant, apart = a[0] == a[-1] or b[0] == b[-1], a[0] > b[-1] or b[0] > a[-1]
    if constant or apart:
        name, result = "Mann-Whitney", stats.mannwhitneyu(a, b, method="asymptotic")
    else:
        name, result = "Brunner-Munzel", stats.brunnermunzel(a, b)
    return _tested(a, b, name, result.statistic, result.pvalue, _wins(a, b) / (len(a) * len(b)))


def compare_within(a: Array, bands_a: Array, b: Array, bands_b: Array) -> Test:
    """Van Elteren's stratified rank test with tie correction, over the bands that hold both groups."""
    shared = np.intersect1d(bands_a, bands_b)
    bands = [(_rounded(a[bands_a == band]), _rounded(b[bands_b == band])) for band in shared]
    a, b = _rounded(a[np.isin(bands_a, shared)]), _rounded(b[np.isin(bands_b, shared)])
    if _too_few(a, b):
        return _untested(a, b)
    wins = meetings = variance = 0.0
    for own, other in bands:
        product, size = len(own) * len(other), len(own) + len(other)
        weight = 1 / (size + 1)
        ties = np.unique(np.concatenate([own, other]), return_counts=True)[1].astype(float)
        wins += weight * _wins(own, other)
        meetings += weight * product
        variance += weight**2 * product / 12 * (size + 1 - (ties**3 - ties).sum() / (size * (size - 1)))
    z = (wins - meetings / 2) / np.sqrt(variance) if variance > 1e-12 else 0.0
    return _tested(a, b, "van Elteren", z, 2 * special.ndtr(-abs(z)), wins / meetings)


def _rounded(scores: Array) -> Array:
    return np.sort(np.round(np.asarray(scores, float), 10))


def _wins(a: Array, ordered_b: Array) -> float:
    """In how many of all meetings a outscores b, ties counting one half."""
    return float(np.searchsorted(ordered_b, a).sum() + np.searchsorted(ordered_b, a, "right").sum()) / 2


def _too_few(a: Array, b: Array) -> bool:
    if min(len(a), len(b)) < MIN_PAIRS:
        return True
    counts = np.unique(np.concatenate([a, b]), return_counts=True)[1]
    return bool(counts.sum() - counts.max() < MIN_PAIRS)


def _untested(a: Array, b: Array) -> Test:
    return {"n_a": len(a), "n_b": len(b), "test": TOO_FEW, "statistic": None, "p": None, "probability": None}


def _tested(a: Array, b: Array, name: str, statistic: float, p: float, probability: float) -> Test:
    result = {"statistic": float(statistic), "p": max(float(p), SMALLEST_P), "probability": float(probability)}
    return {"n_a": len(a), "n_b": len(b), "test": name, **result}

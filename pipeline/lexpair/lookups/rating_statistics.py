"""How a list's numeric column follows signed G², over all of its pairs."""

from math import erfc, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from lexpair.lookups.rating_rows import RatingCorrelation, Trend
from lexpair.lookups.ratings import Ratings
from lexpair.metrics import MIN_PAIRS, SMALLEST_P
from lexpair.native.arrays import Array

_DIGITS = 12


class _Tested(NamedTuple):
    verdict: Trend
    value: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None


def correlation_of(ratings: Ratings, alpha: float) -> RatingCorrelation:
    values, g2, f1, f2 = (ratings.pairs[name].to_numpy(float) for name in ("value", "g2", "f1", "f2"))
    values, g2 = _levels(values), _levels(g2)
    if obstacle := "id" if ratings.is_id else _obstacle(values, g2):
        plain = partial = _Tested(obstacle)
    else:
        plain, partial = _tested(values, g2, [], alpha), _tested(values, g2, [f1, f2], alpha)
    return RatingCorrelation(
        column=ratings.column,
        rows=int(ratings.pairs.rows.sum()),
        pairs=len(ratings.pairs),
        never_meet=int((ratings.pairs.n == 0).sum()),
        unscored=ratings.unscored,
        without_number=ratings.without_number,
        correlation=plain.value,
        correlation_low=plain.low,
        correlation_high=plain.high,
        p=plain.p,
        verdict=plain.verdict,
        partial=partial.value,
        partial_low=partial.low,
        partial_high=partial.high,
        partial_p=partial.p,
        partial_verdict=partial.verdict,
    )


def _levels(values: Array) -> Array:
    """Each value's place among the distinct ones. Rounding is relative, since a column may hold tiny probabilities."""
    fractions, exponents = np.frexp(values)
    return np.unique(np.ldexp(fractions.round(_DIGITS), exponents), return_inverse=True)[1]


def _obstacle(values: Array, g2: Array) -> Trend | None:
    if len(values) < MIN_PAIRS:
        return "too few"
    if not values.any():
        return "constant"
    differing = min(len(levels) - np.bincount(levels).max() for levels in (values, g2))
    return "too few" if differing < MIN_PAIRS else None


def _tested(values: Array, g2: Array, held: list[Array], alpha: float) -> _Tested:
    from lexpair.analysis.correlation import partial_correlation

    if not (found := partial_correlation(values, g2, held)):
        return _Tested("constant")
    margin = -NormalDist().inv_cdf(alpha / 2) * found.error
    p = max(erfc(abs(found.z) / found.error / sqrt(2)), SMALLEST_P)
    value, low, high = np.tanh([found.z, found.z - margin, found.z + margin]).tolist()
    return _Tested("unclear" if p >= alpha else "rises" if value > 0 else "falls", value, low, high, p)

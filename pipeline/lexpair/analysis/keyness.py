"""Whether a pair is commoner in some documents than in others, or rises with a number. docs/compare.md has the method.

The document is the unit, and what is expected of each, e, allows for the lengths of its sentences.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from lexpair.analysis.scores import ratio
from lexpair.metrics import SMALLEST_P
from lexpair.native.arrays import Array

_ONE_DOCUMENT = 1e-9
"""A group's H is within this of 1 if one document holds all that is expected of it."""


class Sums(NamedTuple):
    """For each pair, sums over documents of its sentences n and their expectation e, each times some weight."""

    documents: Array
    """Of 1 for each document that holds the pair."""
    n: Array
    e: Array
    nn: Array
    ne: Array
    ee: Array

    @classmethod
    def by_group(cls, n: Array, e: Array, groups: Array, size: int) -> "Sums":
        """Of one pair, for each of `size` groups in place of each pair. The arrays are by document."""
        return cls(*(np.bincount(groups, terms, size) for terms in (n > 0, n, e, n * n, n * e, e * e)))

    def take(self, pairs: Array) -> "Sums":
        return Sums(*(column[pairs] for column in self))

    def rest(self) -> "Sums":
        """For each group, the sums over all the others."""
        return Sums(*(column.sum() - column for column in self))

    @property
    def squared_residuals(self) -> Array:
        return np.asarray(self.nn - 2 * self.ne + self.ee)


class KeyTest(NamedTuple):
    p: Array
    """NaN where a pair cannot be tested."""
    dispersion: Array
    df: Array


def key_test(first: Sums, second: Sums) -> KeyTest:
    a, b, n = first.n, second.n, first.n + second.n
    m = ratio(first.e, n)
    (r1, h1), (r0, h0) = _spread(first), _spread(second)
    weighted = ratio((1 - m) ** 2 * r1 + m**2 * r0, (1 - m) ** 2 * a + m**2 * b)
    dispersion = np.maximum(1, np.maximum(ratio(r1 + r0, n), weighted))
    df = 1 / np.maximum(h1, h0) - 1
    p = 2 * special.stdtr(df, -_binomial_z(a / dispersion, b / dispersion, m))
    return KeyTest(np.maximum(p, SMALLEST_P), dispersion, df)


def _spread(group: Sums) -> tuple[Array, Array]:
    """r, the spread about the group's own rate, and H. Both are NaN if fewer than two documents could hold the pair."""
    h = ratio(group.ee, group.e**2)
    h = np.where(h < 1 - _ONE_DOCUMENT, h, np.nan)
    return (group.nn - 2 * group.n * ratio(group.ne, group.e) + group.n**2 * h) / (1 - h), h


def _binomial_z(a: Array, b: Array, m: Array) -> Array:
    """The normal deviate whose two tails are twice the smaller tail of a binomial."""
    at_least = np.where(a > 0, special.betainc(a, b + 1, m), 1)
    at_most = np.where(b > 0, special.betainc(b, a + 1, 1 - m), 1)
    tail = np.minimum(np.minimum(at_least, at_most), 0.5)
    # Where the tail is too small for a float, the root of the deviance is the same deviate to three digits.
    deviance = 2 * (special.rel_entr(a, (a + b) * m) + special.rel_entr(b, (a + b) * (1 - m)))
    return np.where(tail < SMALLEST_P, np.sqrt(np.abs(deviance)), -special.ndtri(tail))


def log_ratios(n1: Array, n0: Array, sentences1: Array, sentences0: Array, test: KeyTest, alpha: float) -> Array:
    """Mantel and Haenszel's log₂ ratio of two groups' rates, and the two ends of its interval; NaN for an infinite one.

    The counts are by pair and band, and the groups' sentences by band.
    """
    share = ratio(sentences1, sentences1 + sentences0, 0.0)
    above, below = n1 @ (1 - share), n0 @ share
    slack = special.stdtrit(test.df, 1 - alpha / 2) ** 2 * test.dispersion * overlap(n1 + n0, sentences1, sentences0)
    with np.errstate(all="ignore"):
        larger = 2 * above * below + slack + np.sqrt(slack**2 + 4 * above * below * slack)
        logs = np.log2([above / below, 2 * above**2 / larger, larger / (2 * below**2)])
    return np.where(np.isfinite(logs), logs, np.nan)


def overlap(n: Array, sentences1: Array, sentences0: Array) -> Array:
    """W. It is 0 for a pair whose sentences all have lengths that only one of the groups has."""
    share = ratio(sentences1, sentences1 + sentences0, 0.0)
    return np.asarray((n * share * (1 - share)).sum(axis=-1))


def trend_test(plain: Sums, by_x: Sums, by_x_squared: Sums) -> tuple[Array, Array]:
    """z, which is positive for a pair that rises with x, and its p. The sums are weighted by 1, x and x²."""
    n, m = plain.n, ratio(by_x.e, plain.n)
    spread = by_x_squared.e - m * by_x.e
    spread = np.where(spread > _ONE_DOCUMENT * by_x_squared.e, spread, np.nan)
    weighted = by_x_squared.squared_residuals - 2 * m * by_x.squared_residuals + m**2 * plain.squared_residuals
    overall = ratio(plain.squared_residuals, n - ratio(plain.ee, n))
    z = (by_x.n - by_x.e) / np.sqrt(np.maximum(1, np.maximum(overall, weighted / spread)) * spread)
    return z, np.maximum(2 * special.ndtr(-np.abs(z)), SMALLEST_P)


def false_discovery_rates(p: Array) -> Array:
    """Benjamini and Hochberg's q. SciPy's own would import all of `scipy.stats`, which takes half a second."""
    order, q = np.argsort(-p), np.empty(len(p))
    p = np.where(p > SMALLEST_P, p, 0)  # SMALLEST_P is only a bound, and a multiple of it would pass for a value
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return np.maximum(q, SMALLEST_P)

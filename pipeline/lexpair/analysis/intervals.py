"""Intervals for one pair. Sentences of one document are not independent, so the document is the unit."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import special

from lexpair.analysis.pair_rows import Intervals
from lexpair.metrics import MIN_INTERVAL_DOCUMENTS, RATE_PER
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel

_Bounds = tuple[float | None, float | None]
_NO_BOUNDS = (None, None)
_NO_VARIANCE = 1e-20
_NEIGHBOURS = 1.0
"""The least distance that two words can have."""
_SUMS = 5
_N, _W_FIRST, _V_FIRST, _DISTANCES, _SQUARED = range(_SUMS)


class DocumentCounts(NamedTuple):
    """One pair's counts in each document."""

    sentences: Array
    f_w: Array
    f_v: Array
    n: Array
    w_first: Array
    v_first: Array
    distances: Array
    squared_distances: Array
    times: Array
    """How many documents the row stands for. Only a row with neither word may stand for more than one."""

    @classmethod
    def of(
        cls,
        sentences: Array,
        f_w: Array,
        f_v: Array,
        documents: Array,
        votes: Array,
        distances: Array,
        times: Array | None = None,
    ) -> "DocumentCounts":
        """`documents`, `votes` (for w) and `distances` are by shared sentence; the other arguments are by row."""
        sums = np.zeros((len(sentences), _SUMS))
        _sum_by_document(documents, votes, distances, sums)
        n, w_first, v_first, summed, squared = sums.T
        times = np.ones(len(sentences)) if times is None else times
        return cls(sentences, f_w, f_v, n, w_first, v_first, summed, squared, times)

    def take(self, documents: Array) -> "DocumentCounts":
        return DocumentCounts(*(column[documents].astype(float) for column in self))


@kernel
def _sum_by_document(documents: Array, votes: Array, distances: Array, sums: Array) -> None:
    for hit in range(len(documents)):
        row, vote, distance = sums[documents[hit]], votes[hit], distances[hit]
        row[_N] += 1
        row[_W_FIRST] += vote > 0
        row[_V_FIRST] += vote < 0
        row[_DISTANCES] += distance
        row[_SQUARED] += distance**2


def pair_intervals(counts: DocumentCounts, alpha: float) -> Intervals:
    """A pair's intervals at the level 1 - `alpha`. They are None if it is in fewer than MIN_INTERVAL_DOCUMENTS.

    The sums of a whole relation have no `f_w` and `f_v`, and get no interval of `pmi`.
    """
    pmi: _Bounds = _NO_BOUNDS
    order = distance = pmi
    holding = counts.take(np.flatnonzero(counts.n))
    if len(holding.n) >= MIN_INTERVAL_DOCUMENTS:
        t = -special.stdtrit(len(holding.n) - 1, alpha / 2)
        if counts.f_w.any():
            pmi = _pmi(counts.take(np.flatnonzero(counts.sentences)), t)
        order = _order_share(holding.take(np.flatnonzero(holding.w_first + holding.v_first)), t)
        distance = _distance(holding, t)
    return Intervals(
        pmi_low=pmi[0],
        pmi_high=pmi[1],
        order_share_low=order[0],
        order_share_high=order[1],
        distance_low=distance[0],
        distance_high=distance[1],
    )


def rate_columns(n: Array, sentences: Array, alpha: float) -> dict[str, float | None]:
    """Shared sentences in RATE_PER, with their interval, from the counts of each document or block of them."""
    rate, holding = float(RATE_PER * n.sum() / max(sentences.sum(), 1)), np.count_nonzero(n)
    if holding < MIN_INTERVAL_DOCUMENTS:
        return {"rate": rate, "rate_low": None, "rate_high": None}
    share, variance = _ratio_of_sums(n[sentences > 0], sentences[sentences > 0])
    reach = _log_reach(-special.stdtrit(holding - 1, alpha / 2), max(variance / share**2, 1 / n.sum()))
    return {"rate": rate, "rate_low": rate / reach, "rate_high": rate * reach}


def _log_reach(t: float, relative_variance: float) -> float:
    """The factor by which an interval on the logarithmic scale reaches each way. JSON cannot say an infinite one."""
    return float(np.exp(min(t * np.sqrt(relative_variance), np.log(np.finfo(float).max) / 2)))


def intervals_by_group(counts: DocumentCounts, group_of_document: Array, groups: int, alpha: float) -> list[Intervals]:
    order = np.argsort(group_of_document, kind="stable")
    ends = offsets_of(np.bincount(group_of_document, minlength=groups))
    return [pair_intervals(counts.take(order[start:end]), alpha) for start, end in pairwise(ends)]


def _jackknife_variance(estimate: float, without_each: Array, times: Array) -> float:
    documents = times.sum()
    return float((documents - 1) / documents * np.sum(times * (without_each - estimate) ** 2))


def _ratio_of_sums(above: Array, below: Array) -> tuple[float, float]:
    """`above.sum() / below.sum()`, and its jackknife variance over documents."""
    estimate, without_each = float(above.sum() / below.sum()), (above.sum() - above) / (below.sum() - below)
    return estimate, _jackknife_variance(estimate, without_each, np.ones(len(above)))


def _pmi(counts: DocumentCounts, t: float) -> _Bounds:
    n, f_w, f_v, total = counts.n.sum(), counts.f_w.sum(), counts.f_v.sum(), counts.sentences @ counts.times
    estimate = np.log(n * total / (f_w * f_v))
    without_each = np.log((n - counts.n) * (total - counts.sentences) / ((f_w - counts.f_w) * (f_v - counts.f_v)))
    if_independent = 1 / n - 1 / f_w - 1 / f_v + 2 * n / (f_w * f_v) - 1 / total
    if n == total:  # every sentence holds both words
        return _NO_BOUNDS
    reach = t * np.sqrt(max(_jackknife_variance(estimate, without_each, counts.times), if_independent))
    return float((estimate - reach) / np.log(2)), float((estimate + reach) / np.log(2))


def _distance(counts: DocumentCounts, t: float) -> _Bounds:
    mean, variance = _ratio_of_sums(counts.distances, counts.n)
    n = counts.n.sum()
    if_independent = (counts.squared_distances.sum() - n * mean**2) / (n - 1) / n
    if if_independent < _NO_VARIANCE:  # every sentence has the same distance, which tells nothing of how it varies
        return _NO_BOUNDS
    reach = _log_reach(t, max(variance, if_independent) / mean**2)
    return max(_NEIGHBOURS, mean / reach), mean * reach


def _order_share(counts: DocumentCounts, t: float) -> _Bounds:
    """Wilson's interval for the share of votes for w, using the effective sample size given the documents."""
    votes = counts.w_first + counts.v_first
    if len(votes) < 2:
        return _NO_BOUNDS
    share, variance = _ratio_of_sums(counts.w_first, votes)
    if variance > _NO_VARIANCE:
        size = min(votes.sum(), share * (1 - share) / variance)
    else:
        size = votes.sum() ** 2 / np.sum(votes**2)
    return wilson(share, size, t)


def wilson(share: float, size: float, t: float) -> tuple[float, float]:
    """Wilson's interval for a share of `size` independent cases, with the critical value `t`."""
    centre = (size * share + t**2 / 2) / (size + t**2)
    reach = t * np.sqrt(size * share * (1 - share) + t**2 / 4) / (size + t**2)
    return max(0.0, min(share, float(centre - reach))), min(1.0, max(share, float(centre + reach)))

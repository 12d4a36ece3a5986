"""Spearman's rank correlation, with other columns partialled out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from lexpair.analysis.ranks import DECIMALS
from lexpair.metrics import MIN_PAIRS
from lexpair.native.arrays import Array

_NO_VARIANCE = 1e-9
_ALMOST_ONE = 1 - 1e-12


class FisherZ(NamedTuple):
    """A correlation after Fisher's transformation, which `np.tanh` undoes. It is about normal."""

    z: float
    error: float


def partial_correlation(x: Array, y: Array, held: Sequence[Array]) -> FisherZ | None:
    """None if there are too few values, or nothing is left of one column."""
    if len(x) < MIN_PAIRS:
        return None
    ranks = stats.rankdata(np.round([x, y, *held], DECIMALS), axis=1).T
    both, others = np.hsplit(ranks - ranks.mean(axis=0), [2])
    rest_x, rest_y = (both - others @ np.linalg.lstsq(others, both)[0]).T
    if min(rest_x.var(), rest_y.var()) < _NO_VARIANCE:
        return None
    correlation = np.clip(np.corrcoef(rest_x, rest_y)[0, 1], -_ALMOST_ONE, _ALMOST_ONE)
    return FisherZ(float(np.arctanh(correlation)), float(1 / np.sqrt(len(x) - 3 - len(held))))

"""Whether a group's strength differs from the whole's, like for like, or follows a trend: docs/compare.md."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from lexpair.analysis.adjusting import fitted_effects
from lexpair.analysis.scores import ratio
from lexpair.metrics import MIN_GROUP_DOCUMENTS, MIN_GROUP_SENTENCES, MIN_TREND_VALUES, SMALLEST_P
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel

MOST_BLOCKS = 30
_ROUNDING = 1e-9
_STRATA_AT_ONCE = 2048  # whose rates stay in the processor's cache


class Blocks(NamedTuple):
    """Each group's documents, dealt at random into the blocks that the jackknife leaves out in turn."""

    of_document: Array
    starts: Array
    """The number of each group's first block."""
    documents: Array
    """How many documents each group has; or how many units, where those stand for them."""

    @classmethod
    def dealt(cls, groups: Array, size: int, units: Array) -> "Blocks":
        """Documents of one group and unit stay together. Those whose unit is -1 are empty, and are not counted."""
        present = np.flatnonzero(units >= 0)
        keys, of_present = np.unique(groups[present] * np.int64(len(units)) + units[present], return_inverse=True)
        own = keys // len(units)
        documents = np.bincount(own, minlength=size)
        blocks = np.where(documents >= MIN_GROUP_DOCUMENTS, np.minimum(documents, MOST_BLOCKS), 1)
        # RandomState's stream is frozen, so the blocks are the same in every release of NumPy.
        places = np.argsort(np.lexsort((np.random.RandomState(0).permutation(len(keys)), own)))
        starts = offsets_of(blocks)
        of_document = starts[groups]
        of_document[present] += (places % blocks[own])[of_present]
        return cls(of_document.astype(np.int32), starts, documents)

    def of(self, group: int) -> slice:
        return slice(int(self.starts[group]), int(self.starts[group + 1]))


class Strata(NamedTuple):
    """Each is one pair of words in one band of lengths."""

    band: Array
    w: Array
    v: Array


class LeftOver(NamedTuple):
    """One group's counts. The last axis says which of its blocks is left out."""

    frequency: Array
    """By band and word."""
    sentences: Array
    """By band."""
    lost: Array
    """By stratum, the shared sentences of that block."""

    @classmethod
    def of(cls, frequency: Array, sentences: Array, n: Array) -> "LeftOver":
        """From the same counts of each block, whose number is the first axis."""
        left = (own.sum(axis=0, dtype=np.result_type(own, np.uint32)) - own for own in (frequency, sentences))
        return cls(*(np.ascontiguousarray(np.moveaxis(counts, 0, -1)) for counts in (*left, n)))


class Contrasts:
    """The tests of one relation or pair. Give each of its `groups` to `leave_out_blocks`, and then read `columns`."""

    def __init__(self, n: Array | sparse.sparray, expected: Array | sparse.sparray, documents: Array, x: Array) -> None:
        """`n` and `expected` are by group and stratum. `x` is each group's number, or NaN."""
        self._size, n, expected = len(x), sparse.csr_array(n, dtype=float), sparse.csr_array(expected, dtype=float)
        groups = np.flatnonzero((documents >= MIN_GROUP_DOCUMENTS) & (n.sum(axis=1) >= MIN_GROUP_SENTENCES))
        effects, is_comparable = fitted_effects(n[groups], expected[groups])
        while not is_comparable.all():
            groups = groups[is_comparable]
            effects, is_comparable = fitted_effects(n[groups], expected[groups])
        self.groups: list[int] = groups.tolist()
        self._effects, self._x = effects, x[groups]
        self._n, self._by_stratum = n[groups].sum(axis=1), n[groups].sum(axis=0)
        self._fitted = expected[groups].toarray() * effects[:, None]
        self._totals = self._fitted.sum(axis=0)

        shares = ratio(self._fitted, self._totals, 0.0)
        self._information = np.diag(self._n) - (shares * self._by_stratum) @ shares.T
        self._weights = np.vstack([np.eye(len(groups)) - ratio(self._n, self._n.sum()), _slope_weights(self._x)])
        # The information is singular along a common factor of all effects, which no contrast sees.
        self._by_score = self._weights @ np.linalg.pinv(self._information + self._n.sum() / max(len(groups), 1) ** 2)
        self._variances, self._df = np.zeros(self._weights.shape), np.ones(len(groups))

    def leave_out_blocks(self, group: int, left: LeftOver, strata: Strata, own_strata: Array) -> None:
        """Fit the effects again without each block, by one step of Newton's method from the whole's fit.

        `own_strata` has the places of this relation's strata among the `strata`.
        """
        place, blocks = self.groups.index(group), left.lost.shape[1]
        others = self._totals - self._fitted[place]
        others[others < _ROUNDING * self._totals] = 0
        rates, (fitted, information, lost) = np.empty((_STRATA_AT_ONCE, blocks)), np.zeros((3, blocks))
        scores = np.repeat(self._n[:, None], blocks, axis=1)
        for start in range(0, len(own_strata), _STRATA_AT_ONCE):
            some = slice(start, start + _STRATA_AT_ONCE)
            fit = self._effects[place], others[some], self._by_stratum[some]
            _refit_strata(left, strata, own_strata[some], *fit, rates, fitted, information, lost)
            scores -= self._fitted[:, some] @ rates[: len(own_strata[some])]
        scores[place] = self._n[place] - lost - fitted
        steps = self._by_score @ scores * ratio(self._information[place, place], information)
        jackknife = (blocks - 1) * steps.var(axis=1)
        self._variances[:, place] = np.maximum(jackknife, self._weights[:, place] ** 2 / self._n[place])
        self._df[place] = blocks - 1

    def columns(self, alpha: float) -> dict[str, Array]:
        """By group, in bits, with NaN for one that is not tested. The slope is that of all, for a step of 1 in x."""
        logs, variance = np.log2(self._effects), self._variances.sum(axis=1)
        estimate, error = self._weights @ logs, np.sqrt(variance) / np.log(2)
        df = ratio(variance**2, (self._variances**2 / self._df).sum(axis=1))
        p = np.maximum(2 * special.stdtr(df, -np.abs(ratio(estimate, error))), SMALLEST_P)
        reach = special.stdtrit(df, 1 - alpha / 2) * error
        tested = {
            "difference": estimate,
            "difference_low": estimate - reach,
            "difference_high": estimate + reach,
            "difference_p": p,
        }
        columns = {name: np.full(self._size, np.nan) for name in tested}
        for name, values in tested.items():
            columns[name][self.groups] = np.where(np.isnan(p), np.nan, values)[:-1]
        slope_p = np.maximum(p[-1], _least_squares_p(self._x, logs, estimate[-1]))
        slope = np.where(np.isnan(slope_p), np.nan, estimate[-1])
        return columns | {"slope": np.full(self._size, slope), "slope_p": np.full(self._size, slope_p)}


def _slope_weights(x: Array) -> Array:
    """The contrast that is the slope of least squares; all 0 if too few groups have a number."""
    has_x = ~np.isnan(x)
    if len(set(x[has_x])) < MIN_TREND_VALUES:
        return np.zeros(len(x))
    centred = np.where(has_x, x - x[has_x].mean(), 0)
    return np.asarray(centred / (centred @ centred))


def _least_squares_p(x: Array, y: Array, slope: float) -> float:
    """The slope's p against the scatter of the groups about their line, which the jackknife within them cannot see."""
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    if len(set(x)) < MIN_TREND_VALUES:
        return np.nan
    x, y, df = x - x.mean(), y - y.mean(), len(x) - 2
    error = np.sqrt(((y - slope * x) ** 2).sum() / df / (x @ x))
    return float(2 * special.stdtr(df, -abs(slope) / max(error, np.finfo(float).eps)))


@kernel
def _refit_strata(
    left: LeftOver, strata: Strata, own_strata: Array, effect: float, others: Array, by_stratum: Array,
    rates: Array, fitted: Array, information: Array, lost: Array,
) -> None:  # fmt: skip
    """Without each block: every stratum's rate, and the group's fitted sentences, its information and what it lost."""
    for place, stratum in enumerate(own_strata):
        band = strata.band[stratum]
        f_w, f_v = left.frequency[band, strata.w[stratum]], left.frequency[band, strata.v[stratum]]
        for block in range(len(lost)):
            own = effect * f_w[block] * f_v[block] / max(left.sentences[band, block], 1.0)
            inverse = 1 / (own + others[place]) if own + others[place] > 0 else 0.0
            rate = rates[place, block] = (by_stratum[place] - left.lost[stratum, block]) * inverse
            fitted[block] += rate * own
            information[block] += rate * own * others[place] * inverse
            lost[block] += left.lost[stratum, block]

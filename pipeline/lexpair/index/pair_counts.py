"""From the totals of two words, a and b, to the counts of a pair, whose w is the word in more sentences."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lexpair.index.occurrences import UNIT
from lexpair.index.totals import CHANCE_STEPS, LINK_STEPS, SENTENCES
from lexpair.native.arrays import Array


def a_is_w(f_a: Array | int, f_b: Array | int, a_sorts_first: Array | bool) -> Array:
    """Whether a is the pair's w, the word in more sentences. On a tie, w is the first by code point."""
    return np.where(f_a == f_b, a_sorts_first, f_a > f_b)


def oriented_counts(totals: Array, f_a: Array, f_b: Array, w_is_a: Array | bool) -> dict[str, Array]:
    """Convert `index.totals.TOTAL` records to the counts by w and v that the scores and the checks take."""
    counts = {name: totals[name].astype(np.int64) for name in totals.dtype.names or ()}
    f_w, f_v = oriented(f_a, f_b, w_is_a)
    w_first, v_first = oriented(counts.pop("a_first"), counts.pop("b_first"), w_is_a)
    w_documents, v_documents = oriented(counts.pop("a_first_documents"), counts.pop("b_first_documents"), w_is_a)
    return counts | {
        "f_w": f_w,
        "f_v": f_v,
        "w_first": w_first,
        "v_first": v_first,
        "w_first_documents": w_documents,
        "v_first_documents": v_documents,
        "chances": counts["chances"] / UNIT,
        "leans": np.where(w_is_a, counts["leans"], -counts["leans"]) / UNIT,
    }


def tree_counts(by_link: Array) -> dict[str, Array]:
    """What the scores and the checks take of each pair's counts by link; nothing for a corpus without trees."""
    if not by_link.shape[1]:
        return {}
    sums = by_link.sum(axis=1)
    return {
        "tree_sentences": sums[:, SENTENCES],
        "steps": sums[:, LINK_STEPS],
        "chance_steps": sums[:, CHANCE_STEPS] / UNIT,
    }


def oriented(of_a: Array, of_b: Array, w_is_a: Array | bool) -> tuple[Array, Array]:
    """Reorder values of a and b into values of w and v."""
    return np.where(w_is_a, of_a, of_b), np.where(w_is_a, of_b, of_a)


def records(columns: Mapping[str, ArrayLike]) -> list[dict[str, Any]]:
    """Columns as rows of plain values, with None for NaN."""
    lists = [[_none_for_nan(value) for value in np.asarray(values).tolist()] for values in columns.values()]
    return [dict(zip(columns, row)) for row in zip(*lists)]


def _none_for_nan(value: object) -> object:
    return None if isinstance(value, float) and math.isnan(value) else value

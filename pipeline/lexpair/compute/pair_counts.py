"""From the totals of two words, a and b, to the counts of a pair, whose w is the word in more sentences."""

from typing import Any

import numpy as np

from lexpair.index.occurrences import A_FIRST, B_FIRST, CHANCE_UNIT, CHANCES, DISTANCES, N
from lexpair.native.arrays import Array


def a_is_w(f_a: Any, f_b: Any, a_sorts_first: Any) -> Any:
    """On a tie, w is the first by code point."""
    return (f_a > f_b) | ((f_a == f_b) & a_sorts_first)


def counts_of(totals: Array, f_a: Array, f_b: Array, keep: Any) -> dict[str, Array]:
    """What `analysis.scores.score` takes. Where `keep` is false, b is w."""
    return {
        "f_w": np.where(keep, f_a, f_b),
        "f_v": np.where(keep, f_b, f_a),
        "n": totals[:, N],
        "w_first": np.where(keep, totals[:, A_FIRST], totals[:, B_FIRST]),
        "v_first": np.where(keep, totals[:, B_FIRST], totals[:, A_FIRST]),
        "distances": totals[:, DISTANCES],
        "chances": totals[:, CHANCES] / CHANCE_UNIT,
    }


def records(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """Columns as rows of plain values, with None for NaN."""
    lists = [
        [None if value != value else value for value in np.asarray(values).tolist()] for values in columns.values()
    ]
    return [dict(zip(columns, row)) for row in zip(*lists)]

"""From the totals of two words, a and b, to the counts of a pair, whose w is the word in more sentences."""

from typing import Any

import numpy as np

from lexpair.index.occurrences import A_FIRST, B_FIRST, CHANCE_UNIT, CHANCES, DISTANCES, UNIT, N
from lexpair.native.arrays import Array


def a_is_w(f_a: Any, f_b: Any, a_sorts_first: Any) -> Any:
    """On a tie, w is the first by code point."""
    return (f_a > f_b) | ((f_a == f_b) & a_sorts_first)


def oriented_counts(totals: Array, f_a: Array, f_b: Array, w_is_a: Array | bool) -> dict[str, Array]:
    """What `analysis.scores.score` and the checks take, from `index.totals.TOTAL`s."""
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


def oriented(of_a: Array, of_b: Array, w_is_a: Array | bool) -> tuple[Array, Array]:
    """The same as w's and v's."""
    return np.where(w_is_a, of_a, of_b), np.where(w_is_a, of_b, of_a)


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

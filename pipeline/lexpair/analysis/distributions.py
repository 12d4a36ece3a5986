"""What Figures 1 to 4 draw: a box for each class and relation, and named points."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lexpair.analysis.cells import METRICS, Cells
from lexpair.native.arrays import Array

POINTS = 120
"""A cell with more pairs shows its extremes, and pairs at even steps of rank between them."""
_EXTREMES = 10


def signed_log(values: Any) -> Array:
    """A logarithmic scale that also has room for zero and for negative values."""
    return np.asarray(np.sign(values) * np.log10(1 + np.abs(values)))


SCALES: dict[str, Callable[[Any], Array]] = {
    "strength": signed_log,
    "order": np.asarray,
    "distance": np.log10,
    "direction": np.asarray,
}


def distributions(cells: Cells) -> list[dict[str, Any]]:
    boxes = []
    for pos, relation, cell in cells:
        drawn = {name: (cell[METRICS[name].score], cell[METRICS[name].over]) for name in SCALES if name in METRICS}
        if cell["direction"].any():  # Figure 4: +1 means that the broader word comes first
            drawn["direction"] = (
                cell["order_score"] * cell["direction"] + 0.0,
                cell["counted"] & (cell["direction"] != 0),
            )
        for figure, (values, over) in drawn.items():
            if over.any():
                box = _box(cells, values[over], cell["row"][over], SCALES[figure])
                boxes.append({"figure": figure, "pos": pos, "relation": relation} | box)
    return boxes


def _box(cells: Cells, values: Array, rows: Array, scale: Callable[[Any], Array]) -> dict[str, Any]:
    order = np.argsort(values, kind="stable")
    values, rows = values[order], rows[order]
    q1, median, q3 = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
    reach = 1.5 * (scale(q3) - scale(q1))  # on the scale shown, or a log axis would have lopsided whiskers
    inside = values[(scale(values) >= scale(q1) - reach) & (scale(values) <= scale(q3) + reach)]
    ranks = np.arange(len(values))
    steps = np.linspace(0, len(values) - 1, POINTS - 2 * _EXTREMES).astype(int)
    shown = ranks if len(values) <= POINTS else np.unique([*ranks[:_EXTREMES], *steps, *ranks[-_EXTREMES:]])
    points = {name: np.asarray(cells.pairs[name].array.take(rows[shown])).tolist() for name in ("w", "v", "n", "g2")}
    return {
        "pairs": len(values),
        "low": float(inside.min(initial=q1)),
        "q1": q1,
        "median": median,
        "q3": q3,
        "high": float(inside.max(initial=q3)),
        "points": points | {"value": values[shown].tolist()},
    }

"""What Figures 1 to 4 draw: a box for each class and relation, and named points."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from lexpair.analysis.cells import Cells, Columns, taking_part
from lexpair.analysis.rows import Distribution, Points, RelationCell
from lexpair.metrics import BOX_POINTS, METRICS
from lexpair.native.arrays import Array

_EXTREMES = 10
_WHISKER_REACH = 1.5
"""How far a whisker may reach from its box, in interquartile ranges."""


def signed_log(values: ArrayLike) -> Array:
    """A logarithmic scale that also has room for zero and for negative values."""
    return np.asarray(np.sign(values) * np.log10(1 + np.abs(values)))


SCALES: dict[str, Callable[[ArrayLike], Array]] = {
    "strength": signed_log,
    "order": np.asarray,
    "distance": np.log10,
    "direction": np.asarray,
}


def distributions(cells: Cells) -> list[Distribution]:
    return [
        _box(cells, figure, RelationCell(pos=pos, relation=relation), values[drawn], cell["row"][drawn])
        for pos, relation, cell in cells
        for figure, values, drawn in _figures(cell)
        if drawn.any()
    ]


def _figures(cell: Columns) -> Iterator[tuple[str, Array, Array]]:
    """Each figure's name, every pair's value in it, and which pairs it draws."""
    for name, metric in METRICS.items():
        if name in SCALES:
            yield name, cell[metric.score], taking_part(cell, metric)
    broader_first = cell["order_score"] * cell["direction"] + 0.0  # adding 0 turns -0.0 into 0.0
    yield "direction", broader_first, taking_part(cell, METRICS["order"]) & (cell["direction"] != 0)


def _box(cells: Cells, figure: str, cell: RelationCell, values: Array, rows: Array) -> Distribution:
    order, scale = np.argsort(values, kind="stable"), SCALES[figure]
    values, rows = values[order], rows[order]
    q1, median, q3 = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
    reach = _WHISKER_REACH * (scale(q3) - scale(q1))  # on the scale shown, or a log axis would have lopsided whiskers
    inside = values[(scale(values) >= scale(q1) - reach) & (scale(values) <= scale(q3) + reach)]
    shown = _shown_ranks(len(values))
    w, v, n, g2 = (cells.pairs[name][rows[shown]].tolist() for name in ("w", "v", "n", "g2"))
    return Distribution(
        figure=figure,
        **cell,
        pairs=len(values),
        low=float(inside.min(initial=q1)),
        q1=q1,
        median=median,
        q3=q3,
        high=float(inside.max(initial=q3)),
        points=Points(w=w, v=v, n=n, g2=g2, value=values[shown].tolist()),
    )


def _shown_ranks(pairs: int) -> Array:
    ranks = np.arange(pairs)
    if pairs <= BOX_POINTS:
        return ranks
    steps = np.linspace(0, pairs - 1, BOX_POINTS - 2 * _EXTREMES).astype(int)
    return np.unique([*ranks[:_EXTREMES], *steps, *ranks[-_EXTREMES:]])

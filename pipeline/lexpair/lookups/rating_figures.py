"""A list's numeric column against signed G²."""

import numpy as np
import pandas as pd

from lexpair.analysis.distributions import signed_log
from lexpair.lookups.ratings import Ratings
from lexpair.metrics import MIN_PAIRS
from lexpair.output import numbers, plotting
from lexpair.output.plotting import Figure, PairPoint
from lexpair.studies.figures import line_of_medians, strength_axis

MOST_POINTS = 2500
_MOST_PARTS = 8


def ratings_figure(ratings: Ratings) -> Figure:
    pairs = ratings.pairs.assign(x=signed_log(ratings.pairs.g2.to_numpy()).round(4)).sort_values("g2", kind="stable")
    traces = [_points(pairs, ratings.column)] if len(pairs) else []
    if len(pairs) >= 2 * MIN_PAIRS:
        traces.append(line_of_medians(zip(pairs.x, pairs.value), _MOST_PARTS, plotting.INK, width=2))
    return plotting.figure(traces, strength_axis(), plotting.titled(ratings.column), showlegend=False)


def ratings_caption(ratings: Ratings) -> str:
    total = len(ratings.pairs)
    caption = "A point is a pair. Left of 0, its words meet less often than chance gives."
    if total > MOST_POINTS:
        caption += f" Of {total:,} pairs, {MOST_POINTS:,} are drawn, at even steps in the order of G²."
    if total >= 2 * MIN_PAIRS:
        caption += " The line joins the medians of equal parts of all pairs, from the weakest to the strongest."
    return caption


def _points(pairs: pd.DataFrame, column: str) -> Figure:
    drawn = pairs.iloc[np.linspace(0, len(pairs) - 1, min(len(pairs), MOST_POINTS)).round().astype(int)]
    points, links = [], []
    for pair in drawn.to_dict("records"):
        mean = f" (mean of {pair['rows']:,} rows)" if pair["rows"] > 1 else ""
        note = f"{column} {pair['value']:g}{mean}, G² {numbers.size(pair['g2'])}"
        classes = ", ".join(dict.fromkeys([pair["class1"], pair["class2"]]))
        points.append(PairPoint(pair["x"], pair["value"], pair["counted1"], pair["counted2"], classes, note))
        links.append({"a": f"{pair['counted1']}/{pair['class1']}", "b": f"{pair['counted2']}/{pair['class2']}"})
    return plotting.pair_markers(column, points, plotting.BLUE, size=6) | {"customdata": links}

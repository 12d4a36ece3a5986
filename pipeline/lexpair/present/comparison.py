"""Two studies side by side."""

import math

from lexpair.present import plotting
from lexpair.present.numbers import fixed
from lexpair.present.plotting import Figure, PairPoint
from lexpair.results.studies import SideBySide

NOTE = "G² grows with the size of a corpus, so two studies are compared by PMI, which does not."


def comparison_figure(comparison: SideBySide) -> Figure:
    first, second = comparison["studies"]
    columns = comparison["points"]
    points: dict[str, list[PairPoint]] = {relation: [] for relation in first["relations"]}
    for relation, x, y, w, v, pos in zip(
        *(columns[name] for name in ("relation", "pmi", "pmi_other", "w", "v", "pos"))
    ):
        points[relation].append(PairPoint(x, y, w, v, pos, f"PMI {fixed(x)} against {fixed(y)}"))
    palette = plotting.colours(first["relations"])
    traces = [
        plotting.pair_markers(relation, own, palette[relation], size=6, opacity=0.6)
        for relation, own in points.items()
        if own
    ]
    values = [*columns["pmi"], *columns["pmi_other"]]
    low, high = math.floor(min(values, default=0)), math.ceil(max(values, default=1))
    diagonal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high, "line": plotting.DOTTED}
    xaxis, yaxis = (plotting.titled(f"PMI in {study['name']}") for study in (first, second))
    return plotting.figure(plotting.first_on_top(traces), xaxis, yaxis, shapes=[diagonal], height=480)

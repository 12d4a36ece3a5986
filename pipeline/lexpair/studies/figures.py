"""The paper's four figures, and strength against distance."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from lexpair.analysis.distributions import SCALES
from lexpair.analysis.rows import Distribution
from lexpair.errors import NotFoundError, listing
from lexpair.metrics import CLAIMS, MIN_PAIRS
from lexpair.output import numbers, plotting
from lexpair.output.labels import CLASS_WORDS
from lexpair.output.plotting import Figure, PairPoint, colours, escaped
from lexpair.studies.intervals import forest_figure
from lexpair.studies.results import StudyResults

TITLES = {
    "strength": "Figure 1. G² of the observed pairs",
    "order": "Figure 2. Order scores of the significant pairs",
    "distance": "Figure 3. Distances of the significant pairs",
    "direction": "Figure 4. Order in hypernym and holonym pairs",
    "scatter": "Strength against distance",
    **{name: f"{claim.title}: how sure is it?" for name, claim in CLAIMS.items()},
}
"""A claim's figure is its forest plot."""
_GAP_BETWEEN_CLASSES = 0.7
_SCATTER_POINTS = 2500
_JITTER = 0.5
_GOLDEN_RATIO = 0.618  # its multiples spread evenly over [0, 1), so points do not hide each other


@dataclass(frozen=True)
class _Scale:
    name: str
    title: str
    ticks: Sequence[float]
    range: Sequence[float] = ()

    def place(self, value: float) -> float:
        return float(SCALES[self.name](np.float64(value)).round(5))

    def axis(self) -> Figure:
        labels = [f"{tick:,}".replace("-", "−") for tick in self.ticks]
        axis = plotting.titled(self.title, tickvals=list(map(self.place, self.ticks)), ticktext=labels)
        return axis | {"range": self.range} if self.range else axis


_ORDER_TICKS, _ORDER_RANGE = [-1, -0.5, 0, 0.5, 1], [-1.1, 1.1]
_STRENGTH_TICKS = [0, *(sign * 10**power for sign in (1, -1) for power in range(1, 10))]
_DISTANCE_TICKS = [step * 10**power for power in range(5) for step in (1, 2, 5)]
_SCALES = {
    scale.name: scale
    for scale in (
        _Scale("strength", "G² (logarithmic on both sides of 0)", _STRENGTH_TICKS),
        _Scale("order", "Order score (+1: more frequent word first)", _ORDER_TICKS, _ORDER_RANGE),
        _Scale("distance", "Mean distance in tokens (logarithmic)", _DISTANCE_TICKS),
        _Scale("direction", "Order score (+1: broader word first)", _ORDER_TICKS, _ORDER_RANGE),
    )
}


def strength_axis() -> Figure:
    return _SCALES["strength"].axis()


def line_of_medians(points: Iterable[tuple[float, float]], most_parts: int, colour: str, width: int) -> Figure:
    """It joins the medians of equal parts of the points, from left to right. A part has at least MIN_PAIRS."""
    ordered = np.array(sorted(points, key=lambda point: point[0]))
    parts = np.array_split(ordered, min(most_parts, len(ordered) // MIN_PAIRS))
    x, y = np.transpose([np.median(part, axis=0) for part in parts]).tolist()
    line = {"color": colour, "width": width}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "showlegend": False, "hoverinfo": "skip"}


def study_figure(results: StudyResults, name: str, significant: Callable[[int], Iterable[Mapping[str, Any]]]) -> Figure:
    """`significant(step)` gives one in `step` of the significant pairs, in the order of falling G²."""
    if name not in TITLES:
        raise NotFoundError(f"There is no figure {name!r}. The figures are: {listing(TITLES)}.")
    info = results.info
    if name in CLAIMS:
        figure = forest_figure(info, name)
    elif name == "scatter":
        figure = _scatter(significant(_scatter_step(results)), info["relations"])
    else:
        figure = box_figure(name, [box for box in results.distributions if box["figure"] == name], info["relations"])
    return plotting.stamped(figure, "Out of date") if info["out_of_date"] else figure


def box_figure(name: str, boxes: Sequence[Distribution], relations: Sequence[str]) -> Figure:
    """A box and its points for each relation, class beside class."""
    scale, palette = _SCALES[name], colours(relations)
    classes = list(dict.fromkeys(box["pos"] for box in boxes))
    placed = [(place + _GAP_BETWEEN_CLASSES * classes.index(box["pos"]), box) for place, box in enumerate(boxes)]
    traces = []
    for relation in relations:
        if own := [(x, box) for x, box in placed if box["relation"] == relation]:
            points = (point for x, box in own for point in _jittered(x, box, scale))
            traces.append(_boxes(relation, own, scale, palette[relation]))
            traces.append(plotting.pair_markers(relation, points, palette[relation], size=4.5))
    headings = [
        {
            "x": fmean(x for x, box in placed if box["pos"] == pos),
            "y": 1,
            "yref": "paper",
            "yanchor": "bottom",
            "showarrow": False,
            "text": f"<b>{CLASS_WORDS[pos].title()}</b>",
        }
        for pos in classes
    ]
    xaxis = {
        "tickvals": [x for x, _ in placed],
        "ticktext": [escaped(box["relation"]) for box in boxes],
        "showgrid": False,
        "zeroline": False,
    }
    return plotting.figure(traces, xaxis, scale.axis(), annotations=headings, showlegend=False)


def _boxes(relation: str, placed: Sequence[tuple[float, Distribution]], scale: _Scale, colour: str) -> Figure:
    boxes = [box for _, box in placed]
    return {
        "type": "box",
        "name": escaped(relation),
        "x": [x for x, _ in placed],
        "lowerfence": [scale.place(box["low"]) for box in boxes],
        "q1": [scale.place(box["q1"]) for box in boxes],
        "median": [scale.place(box["median"]) for box in boxes],
        "q3": [scale.place(box["q3"]) for box in boxes],
        "upperfence": [scale.place(box["high"]) for box in boxes],
        "line": {"color": colour, "width": 1.6},
        "fillcolor": plotting.faint(colour),
        "width": 0.72,
        "hoverinfo": "skip",
    }


def _jittered(x: float, box: Distribution, scale: _Scale) -> Iterator[PairPoint]:
    points = box["points"]
    for number, (w, v, n, value) in enumerate(zip(points["w"], points["v"], points["n"], points["value"])):
        offset = _JITTER * (number * _GOLDEN_RATIO % 1 - 0.5)
        note = f"{box['relation']}: {numbers.size(value)} in {numbers.plural(n, 'sentence')}"
        yield PairPoint(round(x + offset, 3), scale.place(value), w, v, box["pos"], note)


def _scatter_step(results: StudyResults) -> int:
    """The scatter draws one in this many of the significant pairs, whatever their relation, so that it favours none."""
    return max(1, math.ceil(sum(row["significant"] for row in results.summary) / _SCATTER_POINTS))


def scatter_caption(results: StudyResults) -> str:
    step, pairs = (
        _scatter_step(results),
        numbers.plural(sum(row["significant"] for row in results.summary), "significant pair"),
    )
    drawn = (
        f"All {pairs}"
        if step == 1
        else f"One in {step} of the {pairs}, at even steps of G² and whatever their relation"
    )
    return f"{drawn}. Strong, close pairs lie at the upper left."


def _scatter(pairs: Iterable[Mapping[str, Any]], relations: Sequence[str]) -> Figure:
    across, up = _SCALES["distance"], _SCALES["strength"]
    points: dict[str, list[PairPoint]] = {relation: [] for relation in relations}
    for pair in pairs:
        note = (
            f"{pair['relation']}: G² {numbers.size(pair['g2'])}, distance {numbers.fixed(pair['distance'], 1)}, "
            f"{numbers.plural(pair['n'], 'sentence')}"
        )
        x, y = across.place(pair["distance"]), up.place(pair["g2"])
        points[pair["relation"]].append(PairPoint(x, y, pair["w"], pair["v"], pair["pos"], note))
    return plotting.figure(plotting.pairs_by_relation(points, relations), across.axis(), up.axis())

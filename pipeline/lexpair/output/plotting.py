"""What every figure shares. A figure is Plotly's, as a plain dictionary, for the pages, the report and notebooks."""

import html
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

Figure = dict[str, Any]
"""A figure, or a part of one: a trace, an axis or a shape."""

# Okabe and Ito's palette, which colour-blind readers can tell apart.
RED, BLUE, GREEN, PINK, ORANGE, SKY = "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
GREY, QUIET, INK = "#8a8f98", "#5b616b", "#22262b"
_OF_RELATIONS = {"ANT": RED, "HOL": GREEN, "HYP": BLUE, "SYN": PINK, "COH": ORANGE, "UNR": GREY}
_SPARE = (RED, BLUE, GREEN, PINK, ORANGE, SKY, "#6b4c9a", "#8c6d31")
_AXIS = {"gridcolor": "#e9e6df", "zerolinecolor": "#bdb9af", "automargin": True}
DOTTED = {"color": GREY, "width": 1, "dash": "dot"}


class PairPoint(NamedTuple):
    x: float
    y: float
    w: str
    v: str
    pos: str
    note: str


def colours(relations: Sequence[str]) -> dict[str, str]:
    """One colour for each relation, the same everywhere."""
    taken = {_OF_RELATIONS.get(relation) for relation in relations}
    spare = [colour for colour in _SPARE if colour not in taken]
    own = [relation for relation in relations if relation not in _OF_RELATIONS]
    return _OF_RELATIONS | dict(zip(own, cycle(spare)))


def faint(colour: str, opacity: float = 0.14) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


def escaped(text: str) -> str:
    """Plotly reads labels as HTML."""
    return html.escape(text, quote=False)


def titled(text: str, **more: Any) -> Figure:
    """An axis."""
    return {"title": {"text": escaped(text)}} | more


def pair_markers(relation: str, points: Iterable[PairPoint], colour: str, size: float) -> Figure:
    """Points that name their pair when hovered over, and carry it for a click."""
    points = list(points)
    return {
        "type": "scatter",
        "mode": "markers",
        "name": escaped(relation),
        "x": [point.x for point in points],
        "y": [point.y for point in points],
        "marker": {"color": colour, "size": size, "opacity": 0.55},
        "hovertext": [
            f"<b>{escaped(point.w)} – {escaped(point.v)}</b> ({point.pos})<br>{escaped(point.note)}" for point in points
        ],
        "hoverinfo": "text",
        "customdata": [{"a": point.w, "b": point.v, "pos": point.pos} for point in points],
    }


def pairs_by_relation(points: Mapping[str, Sequence[PairPoint]], relations: Sequence[str]) -> list[Figure]:
    """The relation with the fewest points is drawn on top, where the others do not hide it."""
    palette = colours(relations)
    return [
        pair_markers(relation, points[relation], palette[relation], size=6) | {"legendrank": relations.index(relation)}
        for relation in sorted(points, key=lambda relation: -len(points[relation]))
        if points[relation]
    ]


def figure(traces: list[Figure], xaxis: Figure, yaxis: Figure, **more: Any) -> Figure:
    layout = {
        "xaxis": _AXIS | xaxis | {"title": {"standoff": 10, **xaxis.get("title", {})}},
        "yaxis": _AXIS | yaxis,
        "height": 400,
        "margin": {"l": 72, "r": 16, "t": 40, "b": 56},
        "font": {"family": "Inter, system-ui, sans-serif", "size": 12, "color": INK},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hovermode": "closest",
        "paper_bgcolor": "#fff",
        "plot_bgcolor": "#fff",
    }
    if not traces:
        hidden = {"visible": False}
        note = {"text": "No pairs to draw", "showarrow": False, "xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5}
        more |= {"annotations": [note], "xaxis": hidden, "yaxis": hidden, "height": 120, "shapes": []}
    return {"data": traces, "layout": layout | more}


def error_bars(values: Iterable[tuple[float | None, float | None, float | None]], colour: str) -> Figure:
    """From each value with its lower and upper bound. A value without bounds gets no bar."""
    above: list[float | None] = []
    below: list[float | None] = []
    for value, low, high in values:
        above.append(None if value is None or high is None else high - value)
        below.append(None if value is None or low is None else value - low)
    return {"type": "data", "symmetric": False, "array": above, "arrayminus": below, "color": colour, "width": 0}


def stamped(drawn: Figure, warning: str) -> Figure:
    """A figure with a warning that stays on it when it is saved as an image."""
    title = {"text": escaped(warning), "x": 0.99, "y": 0.01, "yanchor": "bottom", "font": {"size": 12, "color": RED}}
    return drawn | {"layout": drawn["layout"] | {"title": title}}

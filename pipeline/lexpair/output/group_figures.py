"""A score by group of documents, for a study's relations or for one pair. Years and decades are drawn as a line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lexpair.metrics import FAINT_BELOW
from lexpair.output import plotting
from lexpair.output.plotting import Figure, escaped

_FAINT = 0.28


@dataclass(frozen=True)
class GroupPoint:
    group: str
    value: float | None
    sentences: int
    """How many the value rests on. With few, it is drawn faintly."""
    note: str
    """Shown on pointing at it."""
    interval: tuple[float, float] | None = None
    link: Mapping[str, str] | None = None
    """What a click adds to the query of the figure's link."""


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    points: Sequence[GroupPoint]
    secondary: bool = False
    """Drawn with hollow points and a dotted line."""


def group_name(value: str) -> str:
    return value or "(none)"


def is_timeline(groups: Sequence[str]) -> bool:
    """Whether the groups are years or decades, apart from that of the documents without one."""
    named = [group for group in groups if group]
    return len(set(named)) > 1 and all(group.isascii() and group.isdigit() and len(group) in (3, 4) for group in named)


def group_figure(series: Sequence[Series], by: str, score: str, height: int = 400) -> Figure:
    yaxis = plotting.titled(score)
    if is_timeline([point.group for one in series for point in one.points]):
        traces = [trace for one in series for trace in _line(one)]
        return plotting.figure(traces, plotting.titled(by, tickformat="d"), yaxis, height=height)
    traces = [
        _markers(one, one.points, [escaped(group_name(point.group)) for point in one.points], 9) for one in series
    ]
    xaxis = plotting.titled(by, type="category", tickson="boundaries", showgrid=True)
    return plotting.figure(traces, xaxis, yaxis, height=height, scattermode="group", scattergap=0.45)


def _line(series: Series) -> list[Figure]:
    """A faint line through all the points, under a strong one that joins only neighbours with enough sentences."""
    points = sorted((point for point in series.points if point.group), key=lambda point: int(point.group))
    years = [int(point.group) for point in points]
    line = {"type": "scatter", "mode": "lines", "x": years, "legendgroup": series.name, "showlegend": False}
    line |= {"hoverinfo": "skip"}
    style = {"width": 1.2, "dash": "dot"} if series.secondary else {"width": 2}
    every = [point.value for point in points]
    firm = [point.value if point.sentences >= FAINT_BELOW else None for point in points]
    return [
        line | {"y": every, "line": style | {"color": plotting.faint(series.colour, _FAINT)}},
        line | {"y": firm, "line": style | {"color": series.colour}},
        _markers(series, points, years, 6),
    ]


def _markers(series: Series, points: Sequence[GroupPoint], x: Sequence[str | int], size: int) -> Figure:
    trace: Figure = {
        "type": "scatter",
        "mode": "markers",
        "name": escaped(series.name),
        "legendgroup": series.name,
        "x": x,
        "y": [point.value for point in points],
        "marker": {
            "color": series.colour,
            "size": size,
            "symbol": "circle-open" if series.secondary else "circle",
            "opacity": [1 if point.sentences >= FAINT_BELOW else _FAINT for point in points],
        },
        "hovertext": [escaped(point.note) for point in points],
        "hoverinfo": "text",
        "customdata": [point.link for point in points],
    }
    if any(point.interval for point in points):
        bounds = (point.interval or (None, None) for point in points)
        values = [(point.value, low, high) for point, (low, high) in zip(points, bounds)]
        trace["error_y"] = plotting.error_bars(values, plotting.faint(series.colour, 0.6))
    return trace

"""Scores by group of documents, for a study's relation or for one pair. Years and decades are drawn as a line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from lexpair.metrics import RATE_PER
from lexpair.output import numbers, plotting
from lexpair.output.plotting import DOTTED, Figure, escaped
from lexpair.output.spreadsheets import Row

_FAINT = 0.28
_HEIGHT = 320
_DISTANCE_TICKS = [1, 2, 5, 10, 20, 50, 100, 200, 500]


@dataclass(frozen=True)
class _Point:
    group: str
    value: float | None
    note: str
    """Shown on pointing at it."""
    low: float | None
    high: float | None
    link: Mapping[str, str]
    """What a click adds to the query of the figure's link."""


def group_name(value: str) -> str:
    return value or "(none)"


def is_timeline(groups: Sequence[str]) -> bool:
    """Whether the groups are years or decades, apart from that of the documents without one."""
    named = [group for group in groups if group]
    return len(set(named)) > 1 and all(group.isascii() and group.isdigit() and len(group) in (3, 4) for group in named)


def group_figures(
    rows: Sequence[Row], by: str, first: str, colour: str, link: Callable[[Row], Mapping[str, str]]
) -> dict[str, Figure]:
    """The rate, strength, order and distance, with their intervals. The rows' order is that of the word `first`.

    Strength is each group's difference from the whole. If no group has one, a pair has its plain PMI instead.
    """

    def drawn(column: str, title: str, line_at: float | None = None, **yaxis: object) -> Figure:
        figure = _figure([_point(row, column, link(row)) for row in rows], colour, by, title)
        figure["layout"]["yaxis"] |= yaxis
        if line_at is not None:
            line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": line_at, "y1": line_at, "line": DOTTED}
            figure["layout"]["shapes"] = [line]
        return figure

    figures = {"Rate": drawn("rate", f"In {RATE_PER:,} sentences", rangemode="tozero")}
    if any(row["difference"] is not None for row in rows):
        figures["Strength"] = drawn("difference", "Bits above the whole", 0)
    elif "pmi_low" in rows[0]:
        figures["PMI"] = drawn("pmi", "PMI")
    return figures | {
        "Order": drawn("order_share", f"Share with {first} first", 0.5, range=[-0.05, 1.05], tickformat=".0%"),
        "Distance": drawn("distance", "Tokens (logarithmic)", type="log", tickvals=_DISTANCE_TICKS),
    }


def _point(row: Row, column: str, link: Mapping[str, str]) -> _Point:
    value, low, high = row[column], row[f"{column}_low"], row[f"{column}_high"]
    bounds = "" if low is None else f" ({numbers.fixed(low)} to {numbers.fixed(high)})"
    note = f"{group_name(row['group'])}: {numbers.fixed(value)}{bounds}, from {numbers.plural(row['n'], 'sentence')}"
    return _Point(row["group"], value, note, low, high, link)


def _figure(points: Sequence[_Point], colour: str, by: str, score: str) -> Figure:
    if is_timeline([point.group for point in points]):
        traces, xaxis = _line(points, colour), plotting.titled(by, tickformat="d")
    else:
        traces = [_markers(points, colour, [escaped(group_name(point.group)) for point in points], 9)]
        xaxis = plotting.titled(by, type="category", tickson="boundaries", showgrid=True)
    return plotting.figure(traces, xaxis, plotting.titled(score), height=_HEIGHT, showlegend=False)


def _line(points: Sequence[_Point], colour: str) -> list[Figure]:
    """A faint line through all the points, under a strong one that joins only neighbours that have intervals."""
    points = sorted((point for point in points if point.group), key=lambda point: int(point.group))
    years = [int(point.group) for point in points]
    line = {"type": "scatter", "mode": "lines", "x": years, "hoverinfo": "skip"}
    every = [point.value for point in points]
    firm = [None if point.low is None else point.value for point in points]
    return [
        line | {"y": every, "line": {"width": 2, "color": plotting.faint(colour, _FAINT)}},
        line | {"y": firm, "line": {"width": 2, "color": colour}},
        _markers(points, colour, years, 6),
    ]


def _markers(points: Sequence[_Point], colour: str, x: Sequence[str | int], size: int) -> Figure:
    opacity = [_FAINT if point.low is None else 1 for point in points]
    bounds = [(point.value, point.low, point.high) for point in points]
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": [point.value for point in points],
        "marker": {"color": colour, "size": size, "opacity": opacity},
        "error_y": plotting.error_bars(bounds, plotting.faint(colour, 0.6)),
        "hovertext": [escaped(point.note) for point in points],
        "hoverinfo": "text",
        "customdata": [point.link for point in points],
    }

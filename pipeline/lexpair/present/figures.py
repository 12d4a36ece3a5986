"""Plotly figures, as plain dictionaries. The pages, the report and notebooks all show these."""

import html
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lexpair.analysis.distributions import SCALES
from lexpair.errors import NotFoundError, listing
from lexpair.present import numbers
from lexpair.present.wording import CLASS_WORDS

if TYPE_CHECKING:
    from lexpair.study import Study

Figure = dict[str, Any]
Row = Mapping[str, Any]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = {"ANT": "#d55e00", "HOL": "#009e73", "HYP": "#0072b2", "SYN": "#cc79a7", "COH": "#e69f00", "UNR": "#8a8f98"}
_SPARE = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b4c9a", "#8c6d31")
_INK, _GRID = "#22262b", "#e9e6df"

TITLES = {
    "strength": "Figure 1. G² of the observed pairs",
    "order": "Figure 2. Order scores of the significant pairs",
    "distance": "Figure 3. Distances of the significant pairs",
    "direction": "Figure 4. Order in hypernym and holonym pairs",
    "scatter": "Strength against distance",
}
_AXES = {
    "strength": "G² (logarithmic on both sides of 0)",
    "order": "Order score (+1: more frequent word first)",
    "distance": "Mean distance in tokens (logarithmic)",
    "direction": "Order score (+1: broader word first)",
}
_TICKS = {
    "strength": [0, *(sign * 10**power for sign in (1, -1) for power in range(1, 10))],
    "distance": [step * 10**power for power in range(5) for step in (1, 2, 5)],
    "order": [-1, -0.5, 0, 0.5, 1],
    "direction": [-1, -0.5, 0, 0.5, 1],
}


def colours(relations: Sequence[str]) -> dict[str, str]:
    """One colour for each relation, the same everywhere."""
    taken = {_COLOURS.get(relation) for relation in relations}
    spare = [colour for colour in _SPARE if colour not in taken]
    own = [relation for relation in relations if relation not in _COLOURS]
    return _COLOURS | {relation: spare[place % len(spare)] for place, relation in enumerate(own)}


def study_figure(study: "Study", name: str) -> Figure:
    if name not in TITLES:
        raise NotFoundError(f"There is no figure {name!r}. The figures are: {listing(TITLES)}.")
    boxes = [box for box in study.rows("distributions") if box["figure"] == ("distance" if name == "scatter" else name)]
    relations = [label for label in study.details["relations"] if any(box["relation"] == label for box in boxes)]
    palette = colours(study.details["relations"])
    return _scatter(boxes, relations, palette) if name == "scatter" else _boxes(name, boxes, relations, palette)


def _boxes(name: str, boxes: list[dict[str, Any]], relations: list[str], palette: Mapping[str, str]) -> Figure:
    classes = list(dict.fromkeys(box["pos"] for box in boxes))
    boxes = [box | {"x": place + 0.7 * classes.index(box["pos"])} for place, box in enumerate(boxes)]
    scale, traces = _scaler(name), []
    for relation in relations:
        own, colour = [box for box in boxes if box["relation"] == relation], palette[relation]
        edges = {"lowerfence": "low", "q1": "q1", "median": "median", "q3": "q3", "upperfence": "high"}
        style = {
            "line": {"color": colour, "width": 1.6},
            "fillcolor": _faint(colour),
            "width": 0.72,
            "hoverinfo": "skip",
        }
        drawn = {key: scale([box[edge] for box in own]) for key, edge in edges.items()}
        traces.append({"type": "box", "name": _text(relation), "x": [box["x"] for box in own], **drawn, **style})
        x = [round(box["x"] + 0.5 * (n * 0.618 % 1 - 0.5), 3) for box in own for n in range(len(box["points"]["w"]))]
        traces.append(_points(own, relation, colour, x, scale(_column(own, "value")), 4.5))
    middles = {pos: np.mean([box["x"] for box in boxes if box["pos"] == pos]).item() for pos in classes}
    headings = [
        {
            "x": x,
            "y": 1,
            "yref": "paper",
            "yanchor": "bottom",
            "showarrow": False,
            "text": f"<b>{CLASS_WORDS[pos].title()}</b>",
        }
        for pos, x in middles.items()
    ]
    ticks = {"tickvals": [box["x"] for box in boxes], "ticktext": [_text(box["relation"]) for box in boxes]}
    return _figure(
        traces, ticks | {"showgrid": False, "zeroline": False}, _axis(name), annotations=headings, showlegend=False
    )


def _scatter(boxes: list[dict[str, Any]], relations: list[str], palette: Mapping[str, str]) -> Figure:
    traces = []
    for relation in reversed(relations):  # the first relation is drawn last, on top
        own = [box for box in boxes if box["relation"] == relation]
        x, y = _scaler("distance")(_column(own, "value")), _scaler("strength")(_column(own, "g2"))
        traces.append(_points(own, relation, palette[relation], x, y, 6) | {"legendrank": relations.index(relation)})
    return _figure(traces, _axis("distance"), _axis("strength"))


def _points(
    boxes: list[dict[str, Any]], relation: str, colour: str, x: list[float], y: list[float], size: float
) -> Figure:
    pairs = [(w, v, box["pos"]) for box in boxes for w, v in zip(box["points"]["w"], box["points"]["v"])]
    scores = zip(_column(boxes, "value"), _column(boxes, "n"))
    notes = [f"{_text(relation)}: {numbers.size(value)} in {numbers.plural(n, 'sentence')}" for value, n in scores]
    return _markers(_text(relation), x, y, pairs, notes, {"color": colour, "size": size, "opacity": 0.55})


def _markers(
    name: str, x: Any, y: Any, pairs: Sequence[tuple[str, str, str]], notes: Iterable[str], marker: Row
) -> Figure:
    """Points that name their pair when hovered over, and carry it for a click."""
    text = [f"<b>{_text(w)} – {_text(v)}</b> ({pos})<br>{note}" for (w, v, pos), note in zip(pairs, notes)]
    links = [{"a": w, "b": v, "pos": pos} for w, v, pos in pairs]
    trace = {"type": "scatter", "mode": "markers", "name": name, "x": x, "y": y, "marker": marker}
    return trace | {"hovertext": text, "hoverinfo": "text", "customdata": links}


def histogram_figure(pair: Row, farthest: int) -> Figure:
    """Sentences by signed distance. Each bar carries the filter that lists its sentences."""
    sides = {-1: ("v_first", f"{pair['v']} first", "#e69f00"), 0: ("both", "both orders", "#8a8f98")}
    sides[1] = ("w_first", f"{pair['w']} first", "#0072b2")
    traces = []
    for sign, (order, name, colour) in sides.items():
        bins = [
            (abs(bar["distance"]), bar["sentences"]) for bar in pair["histogram"] if np.sign(bar["distance"]) == sign
        ]
        links = [
            {"order": order} | ({"min_distance" if gap == farthest else "distance": gap} if gap else {})
            for gap, _ in bins
        ]
        apart = [f", {gap}{' or more' * (gap == farthest)} apart" if gap else "" for gap, _ in bins]
        text = [f"{_text(name)}{gap}: {numbers.plural(n, 'sentence')}" for gap, (_, n) in zip(apart, bins)]
        bars = {
            "x": [sign * gap for gap, _ in bins],
            "y": [n for _, n in bins],
            "width": 0.85,
            "marker": {"color": colour},
        }
        traces.append(
            {"type": "bar", "name": _text(name), **bars, "hovertext": text, "hoverinfo": "text", "customdata": links}
        )
    ticks = list(range(-farthest, farthest + 1, 5))
    labels = [f"{abs(tick)}{'+' * (abs(tick) == farthest)}" if tick else "both" for tick in ticks]
    xaxis = {
        "title": {"text": "Distance in tokens"},
        "tickvals": ticks,
        "ticktext": labels,
        "showgrid": False,
        "zeroline": False,
    }
    yaxis = {"title": {"text": "Sentences"}} | ({"dtick": 1} if pair["n"] < 12 else {})
    return _figure(traces, xaxis | {"range": [-farthest - 1, farthest + 1]}, yaxis, barmode="overlay", height=300)


def groups_figure(rows: Sequence[Row], by: str, relations: Sequence[str]) -> Figure:
    palette, groups = colours(relations), list(dict.fromkeys(row["group"] for row in rows))
    ordered = all(group.isdigit() for group in groups)
    traces = []
    for relation in dict.fromkeys(row["relation"] for row in rows):
        own = [row for row in rows if row["relation"] == relation]
        notes = [
            f"{_text(relation)}, {_text(row['group'])}: PMI {numbers.fixed(row['pmi'])}, n = {row['n']:,}"
            for row in own
        ]
        points = {"x": [_text(row["group"] or "(none)") for row in own], "y": [row["pmi"] for row in own]}
        style = {
            "mode": "lines+markers" if ordered else "markers",
            "marker": {"color": palette[relation], "size": 6 if ordered else 10},
        }
        traces.append(
            {"type": "scatter", "name": _text(relation), **points, **style, "hovertext": notes, "hoverinfo": "text"}
        )
    return _figure(
        traces, {"title": {"text": _text(by)}, "type": "category"}, {"title": {"text": "PMI"}, "rangemode": "tozero"}
    )


def comparison_figure(comparison: Row) -> Figure:
    first, second = comparison["studies"]
    points = [dict(zip(comparison["points"], values)) for values in zip(*comparison["points"].values())]
    palette, traces = colours(first["relations"]), []
    for relation in reversed(first["relations"]):
        if own := [point for point in points if point["relation"] == relation]:
            x, y = [point["pmi"] for point in own], [point["pmi_other"] for point in own]
            notes = [f"PMI {numbers.fixed(a)} against {numbers.fixed(b)}" for a, b in zip(x, y)]
            pairs, marker = (
                [(p["w"], p["v"], p["pos"]) for p in own],
                {"color": palette[relation], "size": 6, "opacity": 0.6},
            )
            traces.append(
                _markers(_text(relation), x, y, pairs, notes, marker)
                | {"legendrank": first["relations"].index(relation)}
            )
    values = [point[key] for point in points for key in ("pmi", "pmi_other")]
    low, high = math.floor(min(values, default=0)), math.ceil(max(values, default=1))
    diagonal = {
        "type": "line",
        "x0": low,
        "y0": low,
        "x1": high,
        "y1": high,
        "line": {"color": "#8a8f98", "width": 1, "dash": "dot"},
    }
    axes = ({"title": {"text": f"PMI in {study['name']}"}} for study in (first, second))
    return _figure(traces, next(axes), next(axes), shapes=[diagonal], height=480)


def _figure(traces: list[Figure], xaxis: Row, yaxis: Row, **more: Any) -> Figure:
    axis = {"gridcolor": _GRID, "zerolinecolor": "#bdb9af", "automargin": True}
    layout = {
        "xaxis": axis | dict(xaxis) | {"title": {"standoff": 10, **xaxis.get("title", {})}},
        "yaxis": axis | dict(yaxis),
        "height": 400,
        "margin": {"l": 72, "r": 16, "t": 40, "b": 56},
        "font": {"family": "Inter, system-ui, sans-serif", "size": 12, "color": _INK},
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


def _axis(name: str) -> Figure:
    labels = [f"{tick:,}".replace("-", "−") for tick in _TICKS[name]]
    axis = {"title": {"text": _AXES[name]}, "tickvals": _scaler(name)(_TICKS[name]), "ticktext": labels}
    return axis | ({"range": [-1.1, 1.1]} if name in ("order", "direction") else {})


def _scaler(name: str) -> Callable[[Sequence[float]], list[float]]:
    return lambda values: SCALES[name](np.array(values, float)).round(5).tolist()


def _column(boxes: list[dict[str, Any]], name: str) -> list[Any]:
    return [value for box in boxes for value in box["points"][name]]


def _faint(colour: str) -> str:
    return f"rgba({int(colour[1:3], 16)},{int(colour[3:5], 16)},{int(colour[5:], 16)},0.14)"


def _text(text: str) -> str:
    """Plotly reads labels as HTML."""
    return html.escape(text, quote=False)

"""One pair in figures."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexpair.lookups.rows import FARTHEST_BIN, PairResult
from lexpair.lookups.sides import sides_of
from lexpair.output import numbers
from lexpair.output.group_figures import GroupPoint, Series, group_figure, group_name
from lexpair.output.plotting import BLUE, DOTTED, GREY, ORANGE, RED, Figure, escaped, figure

_TICK_STEP = 5
_FEW_SENTENCES = 12
"""Below this, Plotly would put ticks at halves of a sentence."""
_HEIGHT = 320
_DISTANCE_TICKS = [1, 2, 5, 10, 20, 50, 100, 200, 500]


def histogram_figure(pair: PairResult) -> Figure:
    """Sentences by signed distance. Each bar carries the filter that lists its sentences."""
    first, second = sides_of(pair)
    sign = 1 if first.letter == "w" else -1
    sentences = {sign * bar["distance"]: bar["sentences"] for bar in pair["histogram"]}
    sides = [
        (second.order, f"{second.name} first", ORANGE, [gap for gap in sentences if gap < 0]),
        ("both", "both orders", GREY, [gap for gap in sentences if gap == 0]),
        (first.order, f"{first.name} first", BLUE, [gap for gap in sentences if gap > 0]),
    ]
    traces = [
        {
            "type": "bar",
            "name": escaped(name),
            "x": gaps,
            "y": [sentences[gap] for gap in gaps],
            "width": 0.85,
            "marker": {"color": colour},
            "hovertext": [
                f"{escaped(name)}{_apart(abs(gap))}: {numbers.plural(sentences[gap], 'sentence')}" for gap in gaps
            ],
            "hoverinfo": "text",
            "customdata": [{"order": order} | _distance_filter(abs(gap)) for gap in gaps],
        }
        for order, name, colour, gaps in sides
    ]
    ticks = list(range(-FARTHEST_BIN, FARTHEST_BIN + 1, _TICK_STEP))
    special = {0: "both", FARTHEST_BIN: f"{FARTHEST_BIN}+"}
    xaxis = {
        "title": {"text": "Distance in tokens"},
        "tickvals": ticks,
        "ticktext": [special.get(abs(tick), str(abs(tick))) for tick in ticks],
        "showgrid": False,
        "zeroline": False,
        "range": [-FARTHEST_BIN - 1, FARTHEST_BIN + 1],
    }
    yaxis: Figure = {"title": {"text": "Sentences"}}
    if pair["n"] < _FEW_SENTENCES:
        yaxis["dtick"] = 1
    return figure(traces, xaxis, yaxis, barmode="overlay", height=300)


def _apart(gap: int) -> str:
    if not gap:
        return ""
    return f", {gap} or more apart" if gap == FARTHEST_BIN else f", {gap} apart"


def _distance_filter(gap: int) -> dict[str, int]:
    if not gap:
        return {}
    return {"min_distance": gap} if gap == FARTHEST_BIN else {"distance": gap}


def group_figures(rows: Sequence[Mapping[str, Any]], by: str, first: str) -> dict[str, Figure]:
    """Strength, order and distance by group, with their intervals. The rows' order is that of the word `first`."""
    strength = [_series(rows, "pmi", "PMI", RED)]
    if any(row["adjusted_pmi"] is not None for row in rows):
        strength = [
            _series(rows, "adjusted_pmi", "Adjusted PMI", RED),
            _series(rows, "pmi", "PMI", GREY, secondary=True),
        ]
    share = f"Share with {first} first"
    order = group_figure([_series(rows, "order_share", share, BLUE)], by, share, _HEIGHT)
    order["layout"]["yaxis"] |= {"range": [-0.05, 1.05], "tickformat": ".0%"}
    order["layout"]["shapes"] = [
        {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": 0.5, "y1": 0.5, "line": DOTTED}
    ]
    distance = group_figure([_series(rows, "distance", "Distance", BLUE)], by, "Tokens (logarithmic)", _HEIGHT)
    distance["layout"]["yaxis"] |= {"type": "log", "tickvals": _DISTANCE_TICKS}
    return {
        "strength": group_figure(strength, by, "PMI", _HEIGHT),
        "order": order,
        "distance": distance,
    }


def _series(rows: Sequence[Mapping[str, Any]], column: str, name: str, colour: str, secondary: bool = False) -> Series:
    points = []
    for row in rows:
        value, low, high = row[column], row.get(f"{column}_low"), row.get(f"{column}_high")
        interval = None if low is None or high is None else (low, high)
        bounds = f" ({numbers.fixed(low)} to {numbers.fixed(high)})" if interval else ""
        size = f"{numbers.plural(row['n'], 'sentence')} in {numbers.plural(row['documents'], 'document')}"
        note = f"{group_name(row['group'])}: {name} {numbers.fixed(value)}{bounds}, from {size}"
        points.append(GroupPoint(row["group"], value, row["n"], note, interval))
    return Series(name, colour, points, secondary)

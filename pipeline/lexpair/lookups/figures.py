"""One pair in figures."""

from lexpair.lookups.rows import FARTHEST_BIN, PairResult
from lexpair.lookups.sides import sides_of
from lexpair.output import numbers
from lexpair.output.plotting import BLUE, GREY, ORANGE, Figure, escaped, figure

_TICK_STEP = 5
_FEW_SENTENCES = 12
"""Below this, Plotly would put ticks at halves of a sentence."""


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

"""One pair in sentences and in a figure."""

from collections.abc import Mapping
from typing import Any

from lexpair.present import numbers
from lexpair.present.numbers import joined
from lexpair.present.plotting import BLUE, GREY, ORANGE, Figure, escaped, figure
from lexpair.present.wording import RELATIONS, capitalised

Row = Mapping[str, Any]
_TICK_STEP = 5
_FEW_SENTENCES = 12
"""Below this, Plotly would put ticks at halves of a sentence."""


def pair_sentence(pair: Row) -> str:
    """What one pair does."""
    w, v, n = f"“{pair['w']}”", f"“{pair['v']}”", pair["n"]
    if not pair["f_v"]:
        return f"No kept sentence has {v} in this class, so the pair cannot be scored."
    chance = f"chance would give {numbers.small(pair['expected'])}"
    if not n:
        return f"{w} and {v} never share a sentence; {chance}."
    if pair["p"] >= pair["alpha"]:
        strength = "not a significant difference"
    else:
        strength = "significantly more" if n > pair["expected"] else "significantly fewer"
    text = (
        f"{w} and {v} share {numbers.plural(n, 'sentence')} where {chance}: {strength} ({numbers.p_clause(pair['p'])})."
    )
    if pair["order_score"]:
        first, share = (w, pair["order_share"]) if pair["order_score"] > 0 else (v, 1 - pair["order_share"])
        text += f" {first} tends to come first ({numbers.percent(share)} of the votes)."
    else:
        text += " They show no significant preference for one order."
    return f"{text} On average they stand {numbers.fixed(pair['distance'], 1)} tokens apart."


def left_out_sentence(left_out: Row) -> str:
    links = [RELATIONS.get(link, link) for link in left_out["links"] if link != "other"]
    return (
        f"The lexicon links them as {joined(links)}, but {left_out['rule']}."
        if links
        else f"{capitalised(left_out['rule'])}."
    )


def histogram_figure(pair: Row, farthest: int) -> Figure:
    """Sentences by signed distance. Each bar carries the filter that lists its sentences."""
    sentences = {bar["distance"]: bar["sentences"] for bar in pair["histogram"]}
    sides = [
        ("v_first", f"{pair['v']} first", ORANGE, [gap for gap in sentences if gap < 0]),
        ("both", "both orders", GREY, [gap for gap in sentences if gap == 0]),
        ("w_first", f"{pair['w']} first", BLUE, [gap for gap in sentences if gap > 0]),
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
                f"{escaped(name)}{_apart(abs(gap), farthest)}: {numbers.plural(sentences[gap], 'sentence')}"
                for gap in gaps
            ],
            "hoverinfo": "text",
            "customdata": [{"order": order} | _distance_filter(abs(gap), farthest) for gap in gaps],
        }
        for order, name, colour, gaps in sides
    ]
    ticks = list(range(-farthest, farthest + 1, _TICK_STEP))
    special = {0: "both", farthest: f"{farthest}+"}
    xaxis = {
        "title": {"text": "Distance in tokens"},
        "tickvals": ticks,
        "ticktext": [special.get(abs(tick), str(abs(tick))) for tick in ticks],
        "showgrid": False,
        "zeroline": False,
        "range": [-farthest - 1, farthest + 1],
    }
    yaxis: Figure = {"title": {"text": "Sentences"}}
    if pair["n"] < _FEW_SENTENCES:
        yaxis["dtick"] = 1
    return figure(traces, xaxis, yaxis, barmode="overlay", height=300)


def _apart(gap: int, farthest: int) -> str:
    if not gap:
        return ""
    return f", {gap} or more apart" if gap == farthest else f", {gap} apart"


def _distance_filter(gap: int, farthest: int) -> dict[str, int]:
    if not gap:
        return {}
    return {"min_distance": gap} if gap == farthest else {"distance": gap}

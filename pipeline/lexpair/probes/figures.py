"""A probe's ranks, or a column's values: against G², and relation against relation."""

import math

from lexpair.analysis.distributions import signed_log
from lexpair.metrics import MIN_PAIRS
from lexpair.output import numbers, plotting
from lexpair.output.plotting import Figure, PairPoint
from lexpair.probes.rows import TOP
from lexpair.probes.score_rows import OVERALL, ComparedScores, ScoredPair
from lexpair.store.details import StudyInfo
from lexpair.studies.figures import line_of_medians, strength_axis
from lexpair.studies.intervals import ForestGroup, forest

MOST_POINTS = 2500
_STEPS = 5
"""A relation's line joins the medians of this many equal parts of its pairs."""
_RANK_TICKS = [step * 10**power for power in range(6) for step in (1, 3)]


def scores_figure(study: StudyInfo, results: ComparedScores, pos: str) -> Figure:
    column, palette = results["origin"]["column"], plotting.colours(study["relations"])
    points: dict[str, list[PairPoint]] = {}
    for pair in results["pairs"]:
        if pair["pos"] == pos and pair["score"] is not None:
            points.setdefault(pair["relation"], []).append(_point(pair, pair["score"], column or "rank"))
    step = max(1, math.ceil(sum(map(len, points.values())) / MOST_POINTS))
    traces = plotting.pairs_by_relation({label: own[::step] for label, own in points.items()}, study["relations"])
    for label, own in points.items():
        if len(own) >= 2 * MIN_PAIRS:
            traces.append(line_of_medians(((point.x, point.y) for point in own), _STEPS, palette[label], width=3))
    if column:
        figure = plotting.figure(traces, strength_axis(), plotting.titled(column), height=460)
    else:
        ranks = plotting.titled("The answer’s rank", type="log", autorange="reversed", tickvals=_RANK_TICKS)
        tenth = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": TOP, "y1": TOP, "line": plotting.DOTTED}
        figure = plotting.figure(traces, strength_axis(), ranks, height=460, shapes=[tenth])
    return plotting.stamped(figure, "Out of date") if study["out_of_date"] else figure


def _point(pair: ScoredPair, score: float, name: str) -> PairPoint:
    note = f"{pair['relation']}: {name} {score:g}, G² {numbers.size(pair['g2'])}"
    return PairPoint(float(signed_log(pair["g2"]).round(4)), score, pair["cue"], pair["answer"], pair["pos"], note)


def advantages_figure(study: StudyInfo, results: ComparedScores) -> Figure:
    """A line for each comparison with the whole's interval, and on it a tick for each wording's estimate."""
    rows = sorted(results["advantages"], key=lambda row: row["check"] != OVERALL)
    groups = [
        ForestGroup(f"{row['pos']} vs {{}}" + ("" if row["check"] == OVERALL else ", equal G²"), row["comparisons"])
        for row in rows
    ]
    figure = forest(study, groups, ("← behind", "ahead →"))
    comparisons = [one for row in rows for one in row["comparisons"]]
    ticks = [(value, place, name) for place, one in enumerate(comparisons) for name, value in one["estimates"].items()]
    if len(ticks) > len(comparisons):
        trace = {
            "type": "scatter",
            "mode": "markers",
            "x": [value for value, _, _ in ticks],
            "y": [place for _, place, _ in ticks],
            "marker": {"symbol": "line-ns", "size": 12, "line": {"color": plotting.QUIET, "width": 1}},
            "hovertext": [plotting.escaped(f"{name}: {numbers.fixed(value)}") for value, _, name in ticks],
            "hoverinfo": "text",
        }
        figure["data"].insert(0, trace)
    return plotting.stamped(figure, "Out of date") if study["out_of_date"] else figure

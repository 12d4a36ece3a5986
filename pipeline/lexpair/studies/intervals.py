"""The comparisons behind a finding or a check with their intervals, as a table and as a forest plot."""

from collections.abc import Sequence
from typing import NamedTuple

from lexpair.analysis.rows import HOLDS, REVERSED, CheckResult, Comparison, Finding
from lexpair.metrics import CLAIMS, MIN_PAIRS, NO_DIFFERENCE
from lexpair.output import numbers, plotting
from lexpair.output.labels import CLASS_WORDS, capitalised
from lexpair.output.numbers import count, fixed
from lexpair.output.plotting import Figure, escaped
from lexpair.output.printed import Cell, Table, number_cell
from lexpair.store.details import StudyInfo
from lexpair.studies.results import StudyResults
from lexpair.studies.verdicts import EVERY_CHECK
from lexpair.studies.wording import Wording

_ROW_HEIGHT, _MARGINS = 24, 112


def comparison_tables(results: StudyResults) -> list[Table]:
    """One for each finding, and after it one for each of its checks."""
    checks = [*results.checks, *results.construction_checks]
    tables = []
    for name, claim in CLAIMS.items():
        findings = [row for row in results.info["findings"] if row["claim"] == name]
        tables.append(_table(results.info, f"Finding: {claim.title}", findings))
        for key, check in EVERY_CHECK.items():
            if check.claim == name:
                rows = [row for row in checks if row["check"] == key]
                tables.append(_table(results.info, f"Check: {check.title}", rows))
    return [table for table in tables if table.rows]


def probability_cells(one: Comparison) -> list[Cell]:
    """The probability, its interval and the p-value."""
    return [
        number_cell(one["probability"], fixed),
        Cell(numbers.interval(one.get("probability_low"), one.get("probability_high"))),
        Cell(numbers.p_value(one["p"]), one["p"], bold=one["outcome"] in (HOLDS, REVERSED)),
    ]


def _table(info: StudyInfo, title: str, judged: Sequence[Finding | CheckResult]) -> Table:
    wording = Wording(info)
    rows = [
        [
            *map(Cell, (row["pos"], row["verdict"], one["relation"])),
            number_cell(one["focus_pairs"], count),
            number_cell(one["pairs"], count),
            *probability_cells(one),
        ]
        for row in judged
        for one in row["comparisons"]
    ]
    focus = info["settings"]["focus"]
    return Table(
        title,
        f"The probability that a pair of {wording.focus} bears the claim out against a pair of the other relation; "
        f"{NO_DIFFERENCE} is no difference. Only a Brunner-Munzel test has an interval. Bold: significant.",
        [
            "Class",
            "Verdict",
            "Against",
            f"{focus} pairs",
            "Other pairs",
            "Probability",
            f"{wording.level} interval",
            "p",
        ],
        rows,
        labels=3,
    )


def forest_figure(info: StudyInfo, claim: str) -> Figure:
    groups = [
        ForestGroup(f"{capitalised(CLASS_WORDS[row['pos']])}, against {{}}", row["comparisons"])
        for row in info["findings"]
        if row["claim"] == claim
    ]
    return forest(info, groups, ("← reversed", "as claimed →"))


class ForestGroup(NamedTuple):
    label: str
    """That of a line, with {} for its relation."""
    comparisons: Sequence[Comparison]


def forest(info: StudyInfo, groups: Sequence[ForestGroup], sides: tuple[str, str]) -> Figure:
    """A line for each comparison, with a rule between two groups. `sides` says what lies left and right of 0.5."""
    wording, palette = Wording(info), plotting.colours(info["relations"])
    labels: list[str] = []
    traces, notes, rules = [], [], []
    for label, comparisons in groups:
        if labels and comparisons:
            rules.append(_rule_above(len(labels)))
        for one in comparisons:
            place = len(labels)
            labels.append(escaped(label.format(one["relation"])))
            if one["p"] is None:
                notes.append(_too_few(one, place))
            else:
                traces.append(_estimate(one, place, palette[one["relation"]], wording))
    if notes and not traces:  # the lines still say how few the pairs are
        traces.append({"type": "scatter", "x": [], "y": []})
    xaxis = plotting.titled("Probability", range=[-0.02, 1.02], tickvals=[0, 0.25, 0.5, 0.75, 1], zeroline=False)
    yaxis = {"tickvals": list(range(len(labels))), "ticktext": labels, "range": [len(labels) - 0.5, -0.5]}
    middle = {"type": "line", "x0": NO_DIFFERENCE, "x1": NO_DIFFERENCE, "yref": "paper", "y0": 0, "y1": 1}
    return plotting.figure(
        traces,
        xaxis,
        yaxis | {"showgrid": False, "zeroline": False},
        height=_MARGINS + _ROW_HEIGHT * len(labels),
        shapes=[middle | {"line": {"color": plotting.INK, "width": 1}, "layer": "between"}, *rules],
        annotations=[*notes, *map(_side, sides, ("right", "left"))],
        showlegend=False,
        margin={"l": 72, "r": 16, "t": 52, "b": 56},
    )


def _estimate(one: Comparison, place: int, colour: str, wording: Wording) -> Figure:
    bounds = one["probability"], one.get("probability_low"), one.get("probability_high")
    fill = colour if one["outcome"] in (HOLDS, REVERSED) else "#fff"
    return {
        "type": "scatter",
        "mode": "markers",
        "name": escaped(one["relation"]),
        "x": [one["probability"]],
        "y": [place],
        "error_x": plotting.error_bars([bounds], colour),
        "marker": {"color": fill, "size": 9, "line": {"color": colour, "width": 2}},
        "hovertext": [f"{escaped(wording.tested(one))}<br>{one['focus_pairs']:,} against {one['pairs']:,} pairs"],
        "hoverinfo": "text",
    }


def _too_few(one: Comparison, place: int) -> Figure:
    text = f"too few pairs: {one['focus_pairs']:,} and {one['pairs']:,}"
    if min(one["focus_pairs"], one["pairs"]) >= MIN_PAIRS:
        text = "too few pairs that differ"
    font = {"size": 11, "color": plotting.QUIET}
    return {"x": NO_DIFFERENCE, "y": place, "text": text, "showarrow": False, "font": font, "bgcolor": "#fff"}


def _side(text: str, anchor: str) -> Figure:
    place = {"x": NO_DIFFERENCE, "xanchor": anchor, "yref": "paper", "y": 1, "yanchor": "bottom", "borderpad": 5}
    return place | {"text": text, "showarrow": False, "font": {"size": 11, "color": plotting.QUIET}}


def _rule_above(place: int) -> Figure:
    ends = {"xref": "paper", "x0": 0, "x1": 1, "y0": place - 0.5, "y1": place - 0.5}
    return {"type": "line", "line": plotting.DOTTED, **ends}

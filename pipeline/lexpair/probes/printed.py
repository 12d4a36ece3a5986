"""A probe's results, or a column's, as tables. A cell leads to its pairs."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexpair.metrics import FAINT_BELOW
from lexpair.output import numbers
from lexpair.output.labels import capitalised
from lexpair.output.numbers import BLANK
from lexpair.output.printed import Cell, Table, grid
from lexpair.probes.rows import NEUTRAL, TOP
from lexpair.probes.score_rows import OVERALL, ComparedScores, Correlation, Success
from lexpair.probes.wording import ScoreWording
from lexpair.studies.intervals import probability_cells
from lexpair.words import CLASSES


def tables(results: ComparedScores, wording: ScoreWording) -> dict[str, Table]:
    """`link` and `advantages`, and for a probe `bias` and `shortcut`."""
    relations, level = sorted({row["relation"] for row in results["correlations"]}), wording.words.level
    good = "a better rank" if results["probe"] else "a higher value"
    of = f"of one seeded pair for each answer, {wording.over_wordings}" if results["probe"] else "of every rated pair"
    link = grid(
        "Rank correlation with G²",
        f"With both words’ frequencies partialled out, {of}, and its {level} interval. "
        f"Positive: a higher G² goes with {good}.",
        results["correlations"],
        relations,
        _correlation_cell,
    )
    link.source, link.query = "models/correlations", results["origin"]
    if not results["probe"]:
        return {"advantages": _advantages(results, wording), "link": link}
    bias = grid(
        "Answers among the first ten",
        f"The share {of}, and its {level} interval. A pair whose answer is more than one token is not scored.",
        [row for row in results["success"] if row["asked"] == row["relation"]],
        relations,
        _bias_cell,
    )
    bias.source, bias.query = "models/success", results["origin"]
    return {"advantages": _advantages(results, wording), "bias": bias, "link": link, "shortcut": _shortcut(results)}


def side_by_side(probes: Sequence[ComparedScores]) -> Table:
    caption = (
        "Answers among the first ten, and the rank correlation with G². Models differ in which words are one token, "
        "and so in their candidates and scored pairs."
    )
    names = [one["origin"]["probe"] or "" for one in probes]
    table = Table("Models side by side", caption, ["Class", "Relation", *names], labels=2, source="models/success")
    cells: dict[tuple[str, str], list[Cell]] = {}
    for place, one in enumerate(probes):
        correlations = {(row["pos"], row["relation"]): row["correlation"] for row in one["correlations"]}
        for row in one["success"]:
            if row["asked"] == row["relation"]:
                key, cell = (row["pos"], row["relation"]), _share_cell(row)
                cell.notes = [f"of {row['tested']:,}", f"correlation {numbers.fixed(correlations[key])}"]
                cells.setdefault(key, [Cell(BLANK) for _ in probes])[place] = cell
    for pos, relation in sorted(cells, key=lambda key: (CLASSES.index(key[0]), key[1])):
        table.rows.append([Cell(pos), Cell(relation), *cells[pos, relation]])
    return table


def _advantages(results: ComparedScores, wording: ScoreWording) -> Table:
    words, has_wordings = wording.words, bool(results["probe"])
    columns = ["Compared", "Class", "Against", "Outcome", "Probability", f"{words.level} interval", "p"]
    table = Table(
        f"{capitalised(words.focus)} against the other relations",
        f"The probability that a pair of {words.focus} {'ranks better' if has_wordings else 'scores higher'} than a "
        f"pair of the other relation{f', {wording.over_wordings}' * has_wordings}; 0.5 is no difference. "
        "Bold: significant.",
        [*columns, "Wordings for : against"] if has_wordings else columns,
        labels=4,
        source="models/advantages",
        query=results["origin"],
    )
    for row in sorted(results["advantages"], key=lambda row: row["check"] != OVERALL):
        for one in row["comparisons"]:
            cells = [
                *map(Cell, (row["check"], row["pos"], one["relation"], one["outcome"])),
                *probability_cells(one),
                Cell(f"{one['wordings_for']} : {one['wordings_against']}"),
            ]
            table.rows.append(cells[: len(table.columns)])
    return table


def _shortcut(results: ComparedScores) -> Table:
    questions = sorted({row["asked"] for row in results["success"]}, key=lambda label: (label == NEUTRAL, label))
    table = Table(
        "What was asked, and what was answered",
        "How often a relation’s answer (row) is among the first ten when the prompts ask for a relation, or for none "
        "(column). Bold: its own relation was asked for.",
        ["Class", "Answer", *questions, "By chance"],
        labels=2,
        source="models/success",
        query=results["origin"],
    )
    rows: dict[tuple[str, str, int], dict[str, Cell]] = {}
    for row in results["success"]:
        cell = _share_cell(row)
        cell.bold = row["asked"] == row["relation"]
        rows.setdefault((row["pos"], row["relation"], row["candidates"]), {})[row["asked"]] = cell
    for (pos, relation, candidates), cells in rows.items():
        chance = Cell(numbers.fine_percent(TOP / max(candidates, TOP)))
        table.rows.append([Cell(pos), Cell(relation), *(cells.get(asked, Cell(BLANK)) for asked in questions), chance])
    return table


def _cell(row: Mapping[str, Any], text: str, value: float | None) -> Cell:
    pairs = {key: row.get(key) for key in ("probe", "column", "pos", "relation", "asked")}
    return Cell(text, value, link=pairs, faint=row["tested"] < FAINT_BELOW)


def _share_cell(row: Success) -> Cell:
    return _cell(row, numbers.percent(row["share"]), row["share"])


def _bias_cell(row: Success) -> Cell:
    cell, notes = _share_cell(row), [f"{numbers.percent(row['unscored'] / row['pairs'])} not scored"]
    if row["tested"]:
        interval = f"{numbers.percent(row['share_low'])} to {numbers.percent(row['share_high'])}"
        notes = [interval, numbers.plural(row["tested"], "pair"), *notes]
    cell.notes = notes
    return cell


def _correlation_cell(row: Correlation) -> Cell:
    cell = _cell(row, numbers.fixed(row["correlation"]), row["correlation"])
    interval = [] if row["p"] is None else [numbers.interval(row["correlation_low"], row["correlation_high"])]
    cell.notes = [*interval, numbers.plural(row["tested"], "pair")]
    if interval and len(row["estimates"]) > 1:
        cell.notes.append(f"{row['wordings_for']} of {len(row['estimates'])} positive")
    return cell

"""Scores by group of documents as a table, for a study's relation or for one pair."""

from collections.abc import Callable, Sequence
from functools import partial

from lexpair.metrics import MIN_GROUP_DOCUMENTS, MIN_GROUP_SENTENCES, RATE_PER
from lexpair.output.group_figures import group_name
from lexpair.output.numbers import count, fixed, percent, size
from lexpair.output.printed import Cell, Link, Table, number_cell
from lexpair.output.spreadsheets import Row

_SCORES: dict[str, Callable[[float | None], str]] = {
    "rate": size,
    "difference": fixed,
    "pmi": fixed,
    "order_share": percent,
    "distance": partial(fixed, places=1),
}


def group_table(title: str, rows: Sequence[Row], by: str, first: str, link: Callable[[Row], Link | None]) -> Table:
    """The rows' order is that of the word `first`."""
    caption = (
        f"Rate: shared sentences in {RATE_PER:,}. Strength: bits above the whole, in sentences of the same lengths; "
        f"it needs {MIN_GROUP_DOCUMENTS} documents and {MIN_GROUP_SENTENCES} shared sentences. Intervals are below."
    )
    titles = dict(zip(_SCORES, ["Rate", "Strength", "PMI", f"{first} first", "Distance"]))
    scores = [name for name in _SCORES if all(f"{name}_low" in row for row in rows)]
    columns = [by, "Shared sentences", *(titles[name] for name in scores), "Mean length"]
    table = Table(title, caption, columns, minor=columns[4:])
    for row in rows:
        table.rows.append(
            [
                Cell(group_name(row["group"])),
                number_cell(row["n"], count, link(row) if row["n"] else None),
                *(_with_interval(row, name, _SCORES[name]) for name in scores),
                Cell(fixed(row["mean_length"], 1), row["mean_length"]),
            ]
        )
    return table


def _with_interval(row: Row, column: str, write: Callable[[float | None], str]) -> Cell:
    low, high = row[f"{column}_low"], row[f"{column}_high"]
    return Cell(write(row[column]), row[column], [] if low is None else [f"{write(low)} to {write(high)}"])

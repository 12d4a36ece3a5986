"""A table as it is printed. The terminal, the pages, LaTeX and xlsx all draw this one model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from lexpair.output.numbers import BLANK
from lexpair.words import CLASSES

Link = Mapping[str, Any]
"""The parameters of an address."""
CellRow = TypeVar("CellRow", bound=Mapping[str, Any])
ALL_CLASSES = "all"
"""As a filter's `pos`, the rows that cover all four classes."""


@dataclass
class Cell:
    text: str
    value: float | None = None
    notes: Sequence[str] = ()
    """Further lines, set smaller."""
    bold: bool = False
    link: Link | None = None
    """The filters that list the pairs behind the cell, or with `a` and `b` the query of one pair's page."""
    faint: bool = False
    """Whether the value rests on so little that it is set in italics, and on a page in grey."""


@dataclass
class Table:
    title: str
    caption: str
    columns: list[str]
    rows: list[list[Cell]] = field(default_factory=list)
    labels: int = 1
    """How many of the first columns hold words, not numbers."""
    source: str = "summary"
    """The API route that holds its numbers."""
    query: Link = field(default_factory=dict)
    """The filters that make that route give the rows of this table."""
    minor: Sequence[str] = ()
    """The titles of the columns of numbers that give way on a narrow screen."""


def number_cell(value: float | None, write: Callable[[float | None], str], link: Link | None = None) -> Cell:
    return Cell(write(value), value, link=link)


def grid(
    title: str, caption: str, rows: Iterable[CellRow], relations: Sequence[str], draw: Callable[[CellRow], Cell]
) -> Table:
    """A class a row and a relation a column, as in the paper."""
    cells: dict[tuple[str, str], Cell] = {(row["pos"], row["relation"]): draw(row) for row in rows}
    table = Table(title, caption, ["Class", *relations])
    for pos in CLASSES:
        if any((pos, relation) in cells for relation in relations):
            table.rows.append([Cell(pos), *(cells.get((pos, relation), Cell(BLANK)) for relation in relations)])
    return table

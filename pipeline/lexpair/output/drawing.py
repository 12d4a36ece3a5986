"""The default drawing of a table: its columns' titles, and its values as text."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, get_type_hints

from lexpair.output import numbers
from lexpair.output.printed import Cell, Link
from lexpair.output.spreadsheets import Row, Sheet

_PAIR = ("w", "v")
_TITLES = {"pos": "Class", "f_w": "With the first", "f_v": "With the second", "g2": "G²", "pmi": "PMI"}
_IN_WORDS = {"w": "more frequent word", "v": "rarer word", "votes": "sentences with an order"}


@dataclass(frozen=True)
class Column:
    """How a field is drawn, as in `Annotated[float, Column("PMI", numbers.fixed)]`."""

    title: str
    write: Callable[[Any], str] = numbers.any_value


def draw(
    sheet: Sheet, row_type: type, without: Collection[str], link: Callable[[Row], Link | None]
) -> tuple[list[str], list[list[Cell]], int]:
    """The titles, the cells, and how many of the first columns hold words. `w` and `v` become the first, "Pair"."""
    rows = [dict(zip(sheet.columns, values)) for values in sheet.rows]
    has_pair = set(_PAIR) <= set(sheet.columns)
    names = [name for name in sheet.columns if name not in without and not (has_pair and name in _PAIR)]
    words = [name for name in names if not any(isinstance(row[name], int | float) for row in rows)]
    names = words + [name for name in names if name not in words]
    declared = _declared_columns(row_type)
    columns = [declared.get(name) or Column(_title(name)) for name in names]

    def cells(row: Row) -> list[Cell]:
        drawn = [
            Cell(column.write(row[name]), row[name] if _is_number(row[name]) else None)
            for name, column in zip(names, columns)
        ]
        if has_pair:
            drawn.insert(0, Cell(f"{row['w']} – {row['v']}"))
        drawn[0].link = link(row)
        return drawn

    titles = ["Pair"] * has_pair + [column.title for column in columns]
    return titles, list(map(cells, rows)), max(1, has_pair + len(words))


def _declared_columns(row_type: type) -> dict[str, Column]:
    hints = get_type_hints(row_type, include_extras=True)
    return {
        name: note
        for name, hint in hints.items()
        for note in getattr(hint, "__metadata__", ())
        if isinstance(note, Column)
    }


def _title(name: str) -> str:
    """A short name like n or p is a symbol, and stays as it is."""
    words = " ".join(_IN_WORDS.get(word, word) for word in name.split("_"))
    return _TITLES.get(name) or (words.capitalize() if len(words) > 3 else name)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)

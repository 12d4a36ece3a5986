"""CSV and xlsx, in which a user's text never becomes a formula."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from types import NoneType
from typing import Any

from pydantic_core import to_json

from lexpair.errors import LexpairError
from lexpair.output.printed import Table

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[-+]?([0-9]+|[0-9]*[.,][0-9]+)([eE][-+]?[0-9]+)?")
_SHEET_ROWS = 1_048_575
_CELL_LENGTH = 32_767  # in UTF-16 code units
_ROWS_A_CHUNK = 500
_COLUMN_WIDTH = 14

Row = Mapping[str, Any]
"""A row of any table. Its keys are those of the table's own TypedDict."""


@dataclass(frozen=True)
class Sheet:
    """A header and its rows, which may be read only once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]
    types: Mapping[str, type] = field(default_factory=dict)
    """Columns' types, for a sheet whose DataFrame must have them also when it is empty. The rest are then text."""

    @classmethod
    def of(cls, columns: Sequence[str], records: Iterable[Row]) -> "Sheet":
        """A sheet of these columns of the records. A column that a record lacks is empty there."""
        return cls(columns, ([record.get(column) for column in columns] for record in records))

    def marked_out_of_date(self) -> "Sheet":
        """With a last column that says so, since a note above the header would break every reader."""
        types = {**self.types, "out_of_date": bool} if self.types else {}
        return Sheet([*self.columns, "out_of_date"], ([*row, True] for row in self.rows), types)


def columns_of(row_type: type, without: Iterable[str] = ()) -> list[str]:
    """The keys of a TypedDict, in their order."""
    left_out = set(without)
    return [name for name in row_type.__annotations__ if name not in left_out]


def spread(rows: Iterable[Row], key: str, columns: Sequence[str]) -> list[Row]:
    """A row of these columns for each item of the list that a row holds under `key`. An empty list keeps its row."""
    merged = ({**row, **item} for row in rows for item in row[key] or [{}])
    return [{name: row[name] for name in columns if name in row} for row in merged]


def write_csv(path: Path, sheet: Sheet) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(csv_chunks(sheet.columns, sheet.rows))


def csv_chunks(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    rows, batch = iter(rows), [columns]
    while batch:
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\r\n").writerows(zip(*map(_csv_cells, zip(*batch, strict=True))))
        yield buffer.getvalue()
        batch = list(islice(rows, _ROWS_A_CHUNK))


def _csv_cells(column: Sequence[Any]) -> Sequence[Any]:
    """Pydantic spells a column of numbers many times as fast as Python does, and to the same digits."""
    if set(map(type, column)) <= {int, float, NoneType}:
        return to_json(column, inf_nan_mode="null").decode().strip("[]").replace("null", "").split(",")
    return list(map(_guarded, column))


def _guarded(value: Any) -> Any:
    """A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe goes first."""
    if not isinstance(value, str):
        return _plain(value)
    return "'" + value if value.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(value) else value


def _plain(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, (dict, list)) else value


def write_workbook(path: Path, sheets: Mapping[str, Sheet | Sequence[Table]], *, is_small: bool = False) -> None:
    """Each sheet holds either rows of data, or tables as they are printed. A small book is made in memory."""
    with _workbook(path, "in_memory" if is_small else "constant_memory") as book:
        bold, italic = book.add_format({"bold": True}), book.add_format({"italic": True})
        for name, content in sheets.items():
            worksheet = book.add_worksheet(name)
            widest = len(content.columns) if isinstance(content, Sheet) else max(len(one.columns) for one in content)
            worksheet.set_column(0, max(widest - 1, 0), _COLUMN_WIDTH)
            worksheet.add_write_handler(str, _write_text)
            if isinstance(content, Sheet):
                _write_rows(worksheet, content, bold)
            else:
                _write_tables(worksheet, content, bold, italic)


@contextmanager
def _workbook(path: Path, mode: str) -> Iterator[Any]:
    """After a failure, XlsxWriter leaves its temporary files and an open archive, and hides the `OSError`."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(archive := io.BytesIO(), {mode: True, "tmpdir": folder})
        try:
            with book:
                yield book
        except FileCreateError as error:
            raise error.args[0] from None
    path.write_bytes(archive.getbuffer())


def _write_text(worksheet: Any, row: int, column: int, text: str, *style: Any) -> Any:
    """Left to itself, XlsxWriter makes formulas and links of text, and ends a row at a cell that is too long."""
    if 2 * len(text) > _CELL_LENGTH and len(units := text.encode("utf-16-le", "replace")) > 2 * _CELL_LENGTH:
        text = units[: 2 * (_CELL_LENGTH - 1)].decode("utf-16-le", "ignore") + "…"
    if text.startswith("<r>") and text.endswith("</r>"):  # whole, it would pass into the file as XML
        return worksheet.write_rich_string(row, column, "<", "r", text.removeprefix("<r"), *filter(None, style))
    return worksheet.write_string(row, column, text, *style)


def _write_rows(worksheet: Any, sheet: Sheet, bold: Any) -> None:
    worksheet.write_row(0, 0, sheet.columns, bold)
    worksheet.freeze_panes(1, 0)
    for number, row in enumerate(sheet.rows, 1):
        if number > _SHEET_ROWS:
            raise LexpairError(f"An xlsx sheet holds {_SHEET_ROWS:,} rows, and this table has more. Choose CSV.")
        for column, value in enumerate(row):
            if type(value) in (int, float):  # most cells, which this spares the search for their type
                worksheet.write_number(number, column, value)
            elif type(value) is str:
                _write_text(worksheet, number, column, value)
            elif value is not None:
                worksheet.write(number, column, _plain(value))


def _write_tables(worksheet: Any, tables: Iterable[Table], bold: Any, italic: Any) -> None:
    line = 0
    for table in tables:
        worksheet.write(line, 0, table.title, bold)
        worksheet.write(line + 1, 0, table.caption)
        worksheet.write_row(line + 2, 0, table.columns, bold)
        line += 3
        for row in table.rows:
            for column, cell in enumerate(row):
                value = cell.text if cell.value is None else cell.value
                worksheet.write(line, column, value, bold if cell.bold else italic if cell.faint else None)
            for note in range(max(len(cell.notes) for cell in row)):
                line += 1
                worksheet.write_row(line, 0, [cell.notes[note] if note < len(cell.notes) else None for cell in row])
            line += 1
        line += 1


MakeSheet = Callable[[Iterable[Any]], Sheet]

"""CSV and xlsx, in which a user's text never becomes a formula."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from lexpair.errors import LexpairError
from lexpair.present.tables import Table

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SHEET_ROWS = 1_048_575


def _plain(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def _guarded(value: Any) -> Any:
    """A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe goes first."""
    return "'" + value if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else _plain(value)


def csv_chunks(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\r\n")
    for row in chain([header], rows):
        writer.writerow([value if isinstance(value, float | int) else _guarded(value) for value in row])
        if buffer.tell() > 1 << 16:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def tabulated(records: Iterable[Mapping[str, Any]]) -> tuple[list[str], Iterator[Iterable[Any]]]:
    """Records that have the same keys, as a header and rows."""
    rest = iter(records)
    first = next(rest, None)
    return list(first or ()), (record.values() for record in chain([first] if first else [], rest))


def write_workbook(
    path: Path, sheets: Mapping[str, tuple[Sequence[str], Iterable[Iterable[Any]]]], tables: Iterable[Table]
) -> None:
    import xlsxwriter

    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with path.open("wb") as file, xlsxwriter.Workbook(file, options) as book:
        bold = book.add_format({"bold": True})
        for name, (header, rows) in sheets.items():
            sheet = _sheet(book, name)
            sheet.write_row(0, 0, header, bold)
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(rows, 1):
                if number > _SHEET_ROWS:
                    raise LexpairError(
                        f"A sheet holds {_SHEET_ROWS:,} rows, and this study has more. Export .parquet or .csv."
                    )
                sheet.write_row(number, 0, list(map(_plain, row)))
            if name == "Pairs":
                _write_tables(_sheet(book, "Tables"), tables, bold)


def _sheet(book: Any, name: str) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, 30, 14)
    # XlsxWriter takes {=…} for a formula whatever its options say.
    sheet.add_write_handler(str, lambda own, row, column, text, *style: own.write_string(row, column, text, *style))
    return sheet


def _write_tables(sheet: Any, tables: Iterable[Table], bold: Any) -> None:
    line = 0
    for table in tables:
        sheet.write(line, 0, table.title, bold)
        sheet.write(line + 1, 0, table.caption)
        sheet.write_row(line + 2, 0, table.columns, bold)
        line += 3
        for row in table.rows:
            for column, cell in enumerate(row):
                sheet.write(line, column, cell.text if cell.value is None else cell.value, bold if cell.bold else None)
            for note in range(max(len(cell.notes) for cell in row)):
                line += 1
                sheet.write_row(line, 0, [cell.notes[note] if note < len(cell.notes) else None for cell in row])
            line += 1
        line += 1

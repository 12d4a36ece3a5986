"""Tables as people type and save them: CSV, TSV or a spreadsheet, with whatever stands above the header."""

import _csv
import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from importlib.util import module_from_spec
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from lexpair.errors import LexpairError
from lexpair.files.addresses import refuse_address
from lexpair.files.encoding import decode
from lexpair.files.faults import UnreadableError
from lexpair.files.isolation import call_in_child
from lexpair.files.members import check_expansion
from lexpair.files.sources import suffix_of

MAX_BYTES = 512 << 20
SEPARATORS = "\t,;|"
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
HIDDEN = " [hidden]"
"""Ends the title of a hidden sheet. No sheet's own title may have square brackets."""
_PREAMBLE = 30
_HEAD_CHARS = 1 << 20
_BLANKS = "\0\t\n\r \xa0\u2009\u200b\u202f\u3000\ufeff"

Row = tuple[int, list[str]]
"""A row's number as its editor shows it, and its cells."""
Sheet = tuple[str, Iterator[Row]]
IsHeader = Callable[[list[str]], bool]


class _Merge(NamedTuple):
    """A cell that is merged over several rows: its column's place, and the numbers of its first and last row."""

    column: int
    top: int
    bottom: int


def _csv_without_cell_limit() -> Any:
    """A second instance of the standard library's CSV module, which reads cells of any length.

    The limit on a cell belongs to the module, so raising that of `csv` would change it for the whole program.
    """
    spec: Any = _csv.__spec__
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2**31 - 1)
    return module


_long_csv = _csv_without_cell_limit()


def column_name(cell: str) -> str:
    """A header cell without the case, spaces and punctuation in which people differ."""
    return re.sub(r"[\W_]+", "", cell.lower())


def has_two_cells(cells: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in cells) >= 2


def find_header(text: str, is_header: IsHeader, separators: str = SEPARATORS) -> tuple[str, int] | None:
    """The separator under which one of a text's first rows is the header, and how many rows stand above it."""
    found = []
    for separator in separators:
        rows = islice(_long_csv.reader(io.StringIO(text, newline=""), delimiter=separator), _PREAMBLE)
        for above, cells in enumerate(rows):
            if is_header(cells):
                found.append((sum(map(bool, cells)), -above, separator))
                break
    best = max(found, default=None, key=lambda entry: entry[:2])
    return (best[2], -best[1]) if best else None


def read_sheets(
    path: Path, name: str, is_header: IsHeader, encoding: str | None = None, separators: str = SEPARATORS
) -> Iterator[Sheet]:
    return sheets_in(table_bytes(path, name), name, is_header, encoding, separators)


def table_bytes(path: Path, name: str) -> bytes:
    refuse_address(path)
    if not path.exists():
        raise LexpairError(f"{name}: no such file. Check the path.")
    if path.is_dir():
        raise LexpairError(f"{name} is a folder. Give the table's file.")
    if not path.is_file():
        raise LexpairError(f"{path} is a pipe or a device, not a regular file. Save the stream to a file first.")
    if path.stat().st_size > MAX_BYTES:
        raise LexpairError(f"{name} is over the limit of {MAX_BYTES >> 20} MB for a table. Split it.")
    return path.read_bytes()


def sheets_in(
    data: bytes,
    name: str,
    is_header: IsHeader,
    encoding: str | None = None,
    separators: str = SEPARATORS,
    text_column: str | None = None,
) -> Iterator[Sheet]:
    """Each sheet that holds anything, with its rows from the first that `is_header` accepts; none if it accepts none.

    Cells are stripped, and empty rows left out. A text file is one sheet without a title, and a hidden sheet has no
    rows. A cell that is merged over several rows is in each, except in `text_column`, where it would be counted twice.
    """
    if suffix_of(name) in SPREADSHEETS:
        sheets = _spreadsheet(data, name, is_header, text_column)
    else:
        sheets = iter([("", _delimited(decode(data, encoding), name, is_header, separators))])
    for title, rows in sheets:
        stripped = ((number, [cell.strip(_BLANKS) for cell in cells]) for number, cells in rows)
        yield title, (row for row in stripped if any(row[1]))


def _delimited(text: str, name: str, is_header: IsHeader, separators: str) -> Iterator[Row]:
    head = text[:_HEAD_CHARS]
    if found := find_header(head, is_header, separators):
        separator, above = found
        yield from islice(delimited_rows(io.StringIO(text, newline=""), separator, head, name), above, None)


def delimited_rows(lines: Iterable[str], separator: str, head: str, name: str) -> Iterator[Row]:
    """Each row with the line that it starts on."""
    taken: list[str] = []
    exhausted = False

    def watched() -> Iterator[str]:
        nonlocal exhausted
        for text in lines:
            taken.append(text)
            yield text
        exhausted = True

    quoting = csv.QUOTE_NONE if separator == "\t" and _has_loose_quotes(head, separator) else csv.QUOTE_MINIMAL
    line = 1
    for cells in _long_csv.reader(watched(), delimiter=separator, quoting=quoting, skipinitialspace=True):
        # A row of several lines that ends in a loose quotation mark has swallowed the rows between.
        if exhausted or (len(taken) > 1 and _has_loose_quotes("".join(taken), separator)):
            raise LexpairError(f"{name}, line {line}: a quotation mark is opened and never closed. Close or double it.")
        yield line, cells
        line += len(taken)
        taken.clear()


def _has_loose_quotes(text: str, separator: str) -> bool:
    """Whether a quoted cell goes on after its closing mark, as no spreadsheet writes it."""
    unpadded = io.StringIO(re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text), newline="")
    try:
        list(_long_csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except _long_csv.Error as error:
        return "expected after" in str(error)
    return False


def _spreadsheet(data: bytes, name: str, is_header: IsHeader, text_column: str | None) -> Iterator[Sheet]:
    try:
        book = call_in_child(_filled_rows, data)  # one cell far from the rest can make its library fill the memory
    except UnreadableError as error:
        raise LexpairError(f"{name} is {error}.") from None
    for title, rows, merges in book:
        above = next((place for place, (_, cells) in enumerate(rows[:_PREAMBLE]) if is_header(cells)), len(rows))
        if table := rows[above:]:
            names = [column_name(cell) for cell in table[0][1]]
            texts = [place for place, own in enumerate(names) if text_column and own == column_name(text_column)]
            _fill_merged(table[1:], [merge for merge in merges if merge.column not in texts])
        yield title, iter(table)


def _fill_merged(rows: list[Row], merges: list[_Merge]) -> None:
    """Copy each merged cell that starts in one of the rows into the others that it spans."""
    numbers = [number for number, _ in rows]
    for column, top, bottom in merges:
        first, end = bisect_left(numbers, top), bisect_left(numbers, bottom + 1)
        if first < end and numbers[first] == top and column < len(rows[first][1]):
            for _, cells in rows[first + 1 : end]:
                cells[column] = rows[first][1][column]


def _filled_rows(data: bytes) -> list[tuple[str, list[Row], list[_Merge]]]:
    """The title, the non-empty rows and the merged cells of each sheet of a workbook that is hidden or not empty."""
    from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

    if data.startswith(b"PK"):
        check_expansion(data)
    sheets: list[tuple[str, list[Row], list[_Merge]]] = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                sheets.append((about.name + HIDDEN, [], []))
                continue
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                ranges = sheet.merged_cell_ranges
            except MergedCellsNotSupported:  # in ods
                sheet, ranges = book.get_sheet_by_name(about.name, load_merged_cells=False), []
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            if filled := [(number, list(map(cell_text, row))) for number, row in rows if row.count("") < len(row)]:
                merges = [_Merge(left, top + 1, bottom + 1) for (top, left), (bottom, _) in ranges if bottom > top]
                sheets.append((about.name, filled, merges))
    except CalamineError as error:
        raise UnreadableError(f"not a spreadsheet that can be read ({error}). Save it as CSV") from None
    return sheets


def cell_text(value: object) -> str:
    """A cell's value as its author typed it: 1990 rather than 1990.0, and "true" rather than "True"."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)

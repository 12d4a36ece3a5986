"""Tables as people type and save them: CSV, TSV or a spreadsheet, with whatever stands above the header."""

import _csv
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from importlib.util import module_from_spec
from itertools import islice
from pathlib import Path
from typing import Any

from lexpair.errors import LexpairError
from lexpair.files.encoding import decode
from lexpair.files.isolation import call_in_child
from lexpair.files.sources import UnreadableError, check_expansion, suffix_of

MAX_BYTES = 512 << 20
SEPARATORS = "\t,;|"
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_PREAMBLE = 30
_HEAD_CHARS = 1 << 20
_BLANKS = "\0\t\n\r \xa0\u2009\u200b\u202f\u3000\ufeff"

Row = tuple[int, list[str]]
"""A row's number as its editor shows it, and its cells."""
Sheet = tuple[str, Iterator[Row]]
IsHeader = Callable[[list[str]], bool]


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
    if not path.is_file():
        raise LexpairError(f"{name}: no such file. Check the path.")
    if path.stat().st_size > MAX_BYTES:
        raise LexpairError(f"{name} is over the limit of {MAX_BYTES >> 20} MB for a table. Split it.")
    return path.read_bytes()


def sheets_in(
    data: bytes, name: str, is_header: IsHeader, encoding: str | None = None, separators: str = SEPARATORS
) -> Iterator[Sheet]:
    """Each sheet that holds anything, with its rows from the first that `is_header` accepts; none if it accepts none.

    Cells are stripped, and empty rows left out. A text file is one sheet without a title.
    """
    if suffix_of(name) in SPREADSHEETS:
        sheets = _spreadsheet(data, name, is_header)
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


def _spreadsheet(data: bytes, name: str, is_header: IsHeader) -> Iterator[Sheet]:
    try:
        book = call_in_child(_filled_rows, data)  # one cell far from the rest can make its library fill the memory
    except UnreadableError as error:
        raise LexpairError(f"{name} is {error}.") from None
    for title, rows in book:
        above = next((place for place, (_, cells) in enumerate(rows[:_PREAMBLE]) if is_header(cells)), len(rows))
        yield title, islice(rows, above, None)


def _filled_rows(data: bytes) -> list[tuple[str, list[Row]]]:
    """The title and the non-empty rows of each non-empty sheet of a workbook."""
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(b"PK"):
        check_expansion(data)
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in book.sheet_names:
            rows = book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False)
            filled = ((number, row) for number, row in enumerate(rows, 1) if row.count("") < len(row))
            sheets.append((title, [(number, list(map(cell_text, row))) for number, row in filled]))
    except CalamineError as error:
        raise UnreadableError(f"not a spreadsheet that can be read ({error}). Save it as CSV") from None
    return [(title, rows) for title, rows in sheets if rows]


def cell_text(value: object) -> str:
    """A cell's value as its author typed it: 1990 rather than 1990.0, and "true" rather than "True"."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)

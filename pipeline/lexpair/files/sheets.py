"""Tables as people type and save them: CSV, TSV or a spreadsheet, with whatever stands above the header."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from lexpair.errors import LexpairError
from lexpair.files.encoding import decode

MAX_BYTES = 512 << 20
SEPARATORS = "\t,;|"
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_PREAMBLE = 30
_BLANKS = "\0\t\n\r \xa0\u2009\u200b\u202f\u3000\ufeff"

Row = tuple[int, list[str]]
"""A row's number as its editor shows it, and its cells."""

csv.field_size_limit(2**31 - 1)


def column_name(cell: str) -> str:
    """A header cell without the case, spaces and punctuation in which people differ."""
    return re.sub(r"[\W_]+", "", cell.lower())


def find_header(text: str, is_header: Callable[[list[str]], bool]) -> tuple[str, int] | None:
    """The separator under which one of a text's first rows is the header, and how many rows stand above it."""
    found = []
    for separator in SEPARATORS:
        rows = islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator), _PREAMBLE)
        for above, cells in enumerate(rows):
            if is_header(cells):
                found.append((sum(map(bool, cells)), -above, separator))
                break
    best = max(found, default=None, key=lambda entry: entry[:2])
    return (best[2], -best[1]) if best else None


def read_table(path: Path, name: str, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    """The rows that hold anything, stripped, from the first that `is_header` accepts; none if it accepts none."""
    if not path.is_file():
        raise LexpairError(f"{name}: no such file. Check the path.")
    if path.stat().st_size > MAX_BYTES:
        raise LexpairError(f"{name} is over the limit of {MAX_BYTES >> 20} MB for a table. Split it.")
    if name.lower().endswith(_SPREADSHEETS):
        rows = _spreadsheet(path, name, is_header)
    else:
        rows = _delimited(decode(path.read_bytes(), name), name, is_header)
    stripped = ((number, [cell.strip(_BLANKS) for cell in cells]) for number, cells in rows)
    return (row for row in stripped if any(row[1]))


def _delimited(text: str, name: str, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    if found := find_header(text[: 1 << 20], is_header):
        separator, above = found
        yield from islice(delimited_rows(io.StringIO(text, newline=""), separator, text[: 1 << 20], name), above, None)


def delimited_rows(lines: Iterable[str], separator: str, head: str, name: str) -> Iterator[Row]:
    """Each row with the line that it starts on."""
    plain = separator == "\t" and _has_loose_quotes(head)
    exhausted = False

    def watched() -> Iterator[str]:
        nonlocal exhausted
        yield from lines
        exhausted = True

    quoting = csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL
    reader = csv.reader(watched(), delimiter=separator, quoting=quoting, skipinitialspace=True)  # type: ignore[arg-type]
    line = 1
    for cells in reader:
        if exhausted:
            raise LexpairError(f"{name}, line {line}: a quotation mark is opened and never closed. Close or double it.")
        yield line, cells
        line = reader.line_num + 1


def _has_loose_quotes(tab_separated: str) -> bool:
    """In a tab-separated file that no spreadsheet wrote, a quotation mark is an ordinary character."""
    try:
        list(csv.reader(io.StringIO(tab_separated, newline=""), delimiter="\t", strict=True))
    except csv.Error as error:
        return "expected after" in str(error)
    return False


def _spreadsheet(path: Path, name: str, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        for title in book.sheet_names:
            rows = [_texts(row) for row in book.get_sheet_by_name(title).to_python(skip_empty_area=False)]
            for above, cells in enumerate(rows[:_PREAMBLE]):
                if is_header(cells):
                    return islice(enumerate(rows, 1), above, None)
    except CalamineError as error:
        raise LexpairError(f"{name} is not a spreadsheet that can be read ({error}). Save it as CSV.") from None
    return iter(())


def _texts(cells: Sequence[object]) -> list[str]:
    return [cell_text(cell) for cell in cells]


def cell_text(value: object) -> str:
    """A typed value as it was typed: 1990, not 1990.0, and true, which is a word."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)

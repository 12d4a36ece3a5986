"""`--metadata FILE`: a table of document ids and their fields."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from lexpair.errors import LexpairError, listing
from lexpair.files import sheets
from lexpair.files.sources import stem_of
from lexpair.tokens.batch import short_fields

_COCA_SOURCES = ["id", "year", "genre", "subgenre", "source", "title"]
_NOW_SOURCES = ["id", "words", "date", "country", "source", "url", "title"]
_SHORT_DATE = re.compile(r"\d\d-\d\d-\d\d")
_ID_NAMES = re.compile(r"(doc(ument)?|text|file)?(id|name)?")


@dataclass
class MetadataTable:
    name: str
    rows: dict[str, dict[str, str]]

    def fields_of(self, document: str, file: str) -> dict[str, str] | None:
        """A row may give a document's id, or its file's path or name."""
        if document in self.rows:
            return self.rows[document]
        parts = PurePosixPath(file).parts
        for key in (*("/".join(parts[start:]) for start in range(len(parts))), stem_of(file)):
            if key in self.rows:
                return self.rows[key]
        return None

    def no_match(self, documents: list[str]) -> LexpairError:
        return LexpairError(
            f"{self.name}: none of its ids ({listing(self.rows, 3)}) is that of a document ({listing(documents, 3)}). "
            "Put the documents' ids or file names in its first column."
        )


def read_metadata(path: Path, encoding: str | None = None) -> MetadataTable:
    # A header that names its id column is sure. Failing that, it is the first row with two cells.
    rows = list(sheets.read_table(path, path.name, _names_an_id, encoding)) or list(
        sheets.read_table(path, path.name, _has_two_cells, encoding)
    )
    if not rows:
        raise LexpairError(f"{path.name} is not a table of a document id and further columns. Check its separator.")
    header = rows[0][1]
    if _is_now_row(header):
        header = _NOW_SOURCES
    elif _is_coca_row(header):
        header = _COCA_SOURCES
    elif header[0].isdigit():
        raise LexpairError(f"{path.name} has no header row. Add one that names its columns, such as id,year,genre.")
    else:
        rows = rows[1:]
    titles = [sheets.column_name(name) for name in header]
    first = titles.index("id") if "id" in titles else next(column for column, name in enumerate(header) if name)
    names = [name.lower() if column != first else "" for column, name in enumerate(header)]
    table: dict[str, dict[str, str]] = {}
    for number, cells in rows:
        key = re.sub(r"^(##|@@)", "", cells[first]) if first < len(cells) else ""
        fields = short_fields(zip(names, cells))
        if header is _NOW_SOURCES and _SHORT_DATE.fullmatch(fields.get("date", "")):
            fields["date"] = f"20{fields['date']}"  # the corpus starts in 2010
        if key and table.setdefault(key, fields) != fields:
            raise LexpairError(f"{path.name}, row {number}: the id {key} is listed before with other values. Keep one.")
    return MetadataTable(path.name, table)


def _is_coca_row(cells: list[str]) -> bool:
    return re.match(r"\d+\t(18|19|20)\d\d\t[A-Za-z]", "\t".join(map(str.strip, cells))) is not None


def _is_now_row(cells: list[str]) -> bool:
    return re.match(r"\d+\t\d+\t(\d\d)?\d\d-\d\d-\d\d\t", "\t".join(map(str.strip, cells))) is not None


def _has_two_cells(cells: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in cells) >= 2


def _names_an_id(cells: list[str]) -> bool:
    first = sheets.column_name(next((cell for cell in cells if cell.strip()), ""))
    return _has_two_cells(cells) and (
        _is_coca_row(cells) or _is_now_row(cells) or bool(first and _ID_NAMES.fullmatch(first))
    )

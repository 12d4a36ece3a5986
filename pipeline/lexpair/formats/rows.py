"""Raw text in which a row is a document, with its text in one field and its metadata in the others."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from lexpair.errors import listing
from lexpair.files import sheets
from lexpair.files.sources import stem_of
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.raw import Raw, parts_of, tidy
from lexpair.tokens.batch import MAX_BAD_SHARE, Document, Lines, one_line, short_fields
from lexpair.tokens.pieces import Piece, Text

MAX_WHOLE_BYTES = 512 << 20
"""For what cannot be read as a stream: one JSON value, a workbook, and Parquet inside an archive."""
_ID_FIELDS, _MAX_ID_CHARS = ("id", "ID", "Id"), 300
_MAX_DEPTH = 4
_ROWS_JUDGED = 50

Fields = Mapping[str, Any]
Row = tuple[int, Fields | str]
"""The line that a row starts on, and its fields or why it has none."""


@dataclass(frozen=True)
class Rows(Raw):
    field: str

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Rows":
        return cls(options.annotator, options.text_field, lines=options.lines)

    @abstractmethod
    def rows(self, file: File) -> Iterator[Row]: ...

    def describe(self) -> str:
        return f"a document a row; text in “{self.field}”"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        piece, start, stem = Piece(file.name, [], 0), 0, stem_of(file.name)
        for line, row in self.rows(file):
            piece.lines.read = line - start
            found = row if isinstance(row, str) else self._text_and_fields(row)
            if isinstance(found, str):
                piece.lines.reject(line - start, found)
                continue
            text, fields = found
            own_id = next((fields.pop(name) for name in _ID_FIELDS if name in fields), "")
            name, metadata = one_line(own_id or f"{stem}:{line}")[:_MAX_ID_CHARS], short_fields(fields.items())
            text, lines = tidy(text, self.lines, piece)
            if lines:
                piece.count(lines)
            is_whole = len(text) < size
            for number, part in enumerate([text] if is_whole else parts_of([text], size)):
                if piece.content and piece.size + len(part) > size:
                    piece.lines.read = line - 1 - start
                    yield self._judged(piece)
                    piece, start = Piece(file.name, [], 0, first=False, lines=Lines(read=1)), line - 1
                document = Document(0, name, file.name, metadata, number > 0)
                piece.content.append(Text(document, line - start, part, is_whole))
                piece.size += len(part) + 1
        if piece.first and piece.lines.bad > MAX_BAD_SHARE * piece.lines.read:
            raise piece.lines.too_many_bad(file.name)
        yield self._judged(piece)

    def _judged(self, piece: Piece) -> Piece:
        """A file that starts in another language is not read. A later row in one is a bad line."""
        if piece.first and piece.content:
            opening = piece.content[:_ROWS_JUDGED]
            self.require_english(" ".join(text.text for text in opening), piece.file, opening[0].line)
        return piece

    def _text_and_fields(self, row: Fields) -> tuple[str, dict[str, str]] | str:
        """Or why the row has no text."""
        values = flat(row)
        key = self.field if self.field in values else self._key(values)
        if key is None or not isinstance(values[key], str | None):
            return self._lacking(values)
        text = values.pop(key) or ""
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return text, {name: cell for name, value in values.items() if (cell := _scalar(value))}

    def _key(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if sheets.column_name(name) == sheets.column_name(self.field)), None)

    def _is_header(self, cells: list[str]) -> bool:
        return self._key(cells) is not None

    def _lacking(self, names: Iterable[str]) -> str:
        return f"no text in a field “{self.field}” (the fields are: {listing(names)}; name one with --text-field)"


def flat(row: Fields, depth: int = 0) -> dict[str, Any]:
    """A nested field is named by its path, as in meta.source."""
    fields = {}
    for name, value in row.items():
        if type(value) is dict and depth < _MAX_DEPTH:
            fields.update({f"{name}.{inner}": item for inner, item in flat(value, depth + 1).items()})
        else:
            fields[name] = value
    return fields


def _scalar(value: object) -> str:
    if isinstance(value, str):
        return value
    is_missing = value != value  # NaN
    return sheets.cell_text(value) if isinstance(value, int | float | date) and not is_missing else ""

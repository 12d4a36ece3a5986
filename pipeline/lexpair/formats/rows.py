"""Raw text in which a row is a document, with its text in one field and its metadata in the others."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from operator import itemgetter
from typing import Any

from lexpair.errors import listing
from lexpair.files import sheets
from lexpair.files.sources import stem_of
from lexpair.formats.base import File, ReadOptions, plain_newlines
from lexpair.formats.raw import Raw, may_need_tidying, parts_of, tidy
from lexpair.tokens.batch import MAX_BAD_SHARE, one_line_each, short_columns
from lexpair.tokens.documents import MOST_COLUMNS, DocumentTable, names_in
from lexpair.tokens.pieces import Piece, Texts

MAX_WHOLE_BYTES = 512 << 20
"""For what cannot be read as a stream: one JSON value, a workbook, and Parquet inside an archive."""
_ID_FIELDS, _MAX_ID_CHARS = ("id", "ID", "Id"), 300
_MAX_DEPTH = 4
_ROWS_JUDGED = 50
_PART_SIZE = 5

Fields = dict[str, Any]
Row = tuple[int, Fields | str]
"""The line that a row starts on, and its fields or why it has none."""
_Part = tuple[int, Fields, str, bool, bool]
"""A row's line and fields, its text or a part of it, whether that is the whole, and whether an earlier part exists."""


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
        piece, start, line = Piece(file.name, None, 0), 0, 0
        parts: list[_Part] = []
        for line, row in self.rows(file):
            text = None if isinstance(row, str) else self._take_text(row)
            if isinstance(row, str) or text is None:
                piece.lines.reject(line - start, row if isinstance(row, str) else self._lacking(flat(row)))
                continue
            if may_need_tidying(text):
                text = self._tidied(text, piece)
            is_whole, continued = len(text) < size, False
            for part in (text,) if is_whole else parts_of([text], size):
                if parts and piece.size + len(part) > size:
                    piece.lines.read = line - 1 - start
                    yield self._filled(piece, parts, start)
                    piece, start, parts = Piece(file.name, None, 0, first=False), line - 1, []
                parts.append((line, row, part, is_whole, continued))
                piece.size += len(part) + 1
                continued = True
        piece.lines.read = line - start
        if piece.first and piece.lines.bad > MAX_BAD_SHARE * piece.lines.read:
            raise piece.lines.too_many_bad(file.name)
        yield self._filled(piece, parts, start)

    def _take_text(self, row: Fields) -> str | None:
        """Remove the text from among the row's fields. None if it has none."""
        if type(row.get(self.field)) is str:
            return row.pop(self.field)
        fields = flat(row)
        key = self.field if self.field in fields else self._key(fields)
        if key is None or not isinstance(fields[key], str | None):
            return None
        text = fields.pop(key)
        row.clear()
        row.update(fields)
        return text or ""

    def _tidied(self, text: str, piece: Piece) -> str:
        text, lines = tidy(plain_newlines(text), self.lines, piece)
        if lines:
            piece.count(lines)
        return text

    def _filled(self, piece: Piece, parts: list[_Part], start: int) -> Piece:
        """Rows may be many and short, so their fields are cleaned a column at a time."""
        lines, rows, texts, are_whole, continued = (list(map(itemgetter(place), parts)) for place in range(_PART_SIZE))
        columns, stem = _columns(rows), stem_of(piece.file)
        ids = one_line_each(next((columns.pop(name) for name in _ID_FIELDS if name in columns), [""] * len(rows)))
        if not all(ids) or max(map(len, ids), default=0) > _MAX_ID_CHARS:
            ids = [own[:_MAX_ID_CHARS] or f"{stem}:{line}" for own, line in zip(ids, lines)]
        documents = DocumentTable([0] * len(rows), ids, [piece.file] * len(rows), short_columns(columns), continued)
        piece.content = Texts(documents, texts, [line - start for line in lines], are_whole)
        if (
            piece.first and texts
        ):  # a file that starts in another language is not read; a later row in one is a bad line
            self.require_english(" ".join(texts[:_ROWS_JUDGED]), piece.file, lines[0])
        return piece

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


def _columns(rows: Sequence[Fields], depth: int = 0) -> dict[str, list[str]]:
    """Each field's values as text, empty where a row has none."""
    columns: dict[str, list[str]] = {}
    for name in names_in(rows):
        values = [row.get(name) for row in rows]
        kinds = set(map(type, values))
        if dict in kinds and depth < _MAX_DEPTH and len(columns) < MOST_COLUMNS:
            inner = _columns([value if type(value) is dict else {} for value in values], depth + 1)
            columns |= {f"{name}.{inner_name}": column for inner_name, column in inner.items()}
        columns[name] = list(map(str if kinds in ({str}, {int}) else _scalar, values))
    return columns


def _scalar(value: object) -> str:
    if isinstance(value, str):
        return value
    is_missing = value != value  # NaN
    return sheets.cell_text(value) if isinstance(value, int | float | date) and not is_missing else ""

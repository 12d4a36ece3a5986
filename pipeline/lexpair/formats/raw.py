"""Raw text: plain files, and the rows of JSON Lines, CSV and Parquet. An annotator makes the batches."""

import io
import json
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any

from lexpair.errors import LexpairError, listing
from lexpair.files import sheets
from lexpair.files.sources import stem_of, suffix_of
from lexpair.formats.base import File, Format, ReadOptions
from lexpair.formats.tagged import looks_tagged
from lexpair.tokens.batch import Document, Lines, one_line, short_fields
from lexpair.tokens.pieces import Piece, Reader, Text

MAX_PACKED_PARQUET_BYTES = 512 << 20

# Where a long text may be cut, best first: between paragraphs, between sentences, between words.
_CUTS = [re.compile(cut, re.DOTALL) for cut in (r".*\n[^\S\n]*\n", r".*[a-z]{4}[.!?]\s+(?=[A-Z])", r".*\s")]

_ID_FIELDS, _MAX_ID_CHARS = ("id", "ID", "Id"), 300
_parse_json = json.JSONDecoder(strict=False).decode

Row = tuple[int, Mapping[str, Any] | str]
"""The line that a row starts on, and its fields or why it has none."""


@dataclass(frozen=True)
class Raw(Format):
    piece_bytes = 4 << 20
    is_raw = True

    annotator: str

    @property
    def holds_gil(self) -> bool:
        return self.annotator != "builtin"

    def reads_like(self, other: Format) -> bool:
        return isinstance(other, Raw) and other.annotator == self.annotator

    def reader(self) -> Reader:
        from lexpair.annotate.annotators import annotator

        return annotator(self.annotator)

    def as_prose(self, piece: Piece, text: str, fields: dict[str, str]) -> Piece:
        """A piece that is one whole document, whose paragraphs are separated by blank lines."""
        return Piece(piece.file, [Text(piece.whole_file(fields), 1, text)], len(text), lines=Lines(read=1))


@dataclass(frozen=True)
class PlainText(Raw):
    name = "text"

    @classmethod
    def recognises(cls, file: File) -> bool:
        return True

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "PlainText":
        if looks_tagged(file.head):
            raise LexpairError(f"{file.name} is tagged text, whose tags would be read as words. Use --format tagged.")
        if not options.format and sum(map(_is_token_row, file.sample)) > max(2, len(file.sample) / 2):
            raise LexpairError(
                f"{file.name} has a word a line with further columns, which would be read as words. "
                "Name its format and columns, e.g. --format vrt --columns word,tag,lemma"
            )
        return cls(options.annotator)

    def describe(self) -> str:
        return "a document a file"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        for number, part in enumerate(_parts(file.chunks(), size)):
            document = Document(0, stem_of(file.name), file.name, {}, number > 0)
            yield Piece(file.name, [Text(document, 1, part)], len(part), number == 0, number > 0, Lines(read=1))


@dataclass(frozen=True)
class Rows(Raw):
    """A row is a document."""

    field: str

    @abstractmethod
    def rows(self, file: File) -> Iterator[Row]: ...

    def describe(self) -> str:
        return f"a document a row; text in “{self.field}”"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        piece, start, stem = Piece(file.name, [], 0), 0, stem_of(file.name)
        for line, row in self.rows(file):
            piece.lines.read = line - start
            key = None if isinstance(row, str) else self._key(row)
            if isinstance(row, str) or key is None or not isinstance(row[key], str | None):
                piece.lines.reject(line - start, row if isinstance(row, str) else self._lacking(row))
                continue
            fields = {name: text for name, value in row.items() if name != key and (text := _scalar(value))}
            own = next((fields.pop(name) for name in _ID_FIELDS if name in fields), "")
            name = one_line(own or f"{stem}:{line}")[:_MAX_ID_CHARS]
            metadata, text = short_fields(fields.items()), row[key] or ""
            if "\r" in text:
                text = text.replace("\r\n", "\n").replace("\r", "\n")
            for number, part in enumerate([text] if len(text) < size else _parts([text], size)):
                if piece.content and piece.size + len(part) > size:
                    piece.lines.read = line - 1 - start
                    yield piece
                    piece, start = Piece(file.name, [], 0, first=False, lines=Lines(read=1)), line - 1
                document = Document(0, name, file.name, metadata, number > 0)
                piece.content.append(Text(document, line - start, part, len(text) < size))
                piece.size += len(part) + 1
        yield piece

    def _key(self, row: Mapping[str, Any]) -> str | None:
        if self.field in row:
            return self.field
        return next((name for name in row if sheets.column_name(name) == sheets.column_name(self.field)), None)

    def _lacking(self, names: Any) -> str:
        return f"no text in a field “{self.field}” (the fields are: {listing(names)}; name one with --text-field)"


@dataclass(frozen=True)
class JsonLines(Rows):
    name = "jsonl"

    @classmethod
    def recognises(cls, file: File) -> bool:
        return suffix_of(file.name) in (".jsonl", ".ndjson", ".json") or re.match(r'\s*\{\s*"', file.head) is not None

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "JsonLines":
        if re.match(r"\s*(\[|\{\s*\n)", file.head):
            raise LexpairError(f"{file.name}, line 1: this is one JSON value, not JSON Lines. Write an object a line.")
        return cls(options.annotator, options.text_field)

    def rows(self, file: File) -> Iterator[Row]:
        for number, line in enumerate(file.lines(), 1):
            if line.isspace():
                continue
            try:
                row = _parse_json(line.removeprefix("\ufeff"))
            except (ValueError, RecursionError) as error:
                row = f"broken JSON ({getattr(error, 'msg', 'too deep or too long')}); write one whole object a line"
            else:
                row = row if isinstance(row, dict) else "not a JSON object; write one object a line"
            yield number, row


@dataclass(frozen=True)
class Csv(Rows):
    name = "csv"

    separator: str
    above: int

    @classmethod
    def recognises(cls, file: File) -> bool:
        if suffix_of(file.name) in (".csv", ".tsv"):
            return True
        cells = re.split("[,;\t]", file.head.partition("\n")[0])
        return len(cells) > 1 and not any(" " in cell for cell in cells) and "text" in map(sheets.column_name, cells)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Csv":
        wanted = sheets.column_name(options.text_field)
        found = sheets.find_header(file.head, lambda cells: wanted in map(sheets.column_name, cells))
        if found is None:
            raise LexpairError(
                f"{file.name}, line 1: no column is called “{options.text_field}” "
                f"(the first row is: {''.join(file.sample[:1])[:80] or 'empty'}). Name the text's column with "
                "--text-field."
            )
        return cls(options.annotator, options.text_field, *found)

    def rows(self, file: File) -> Iterator[Row]:
        rows = sheets.delimited_rows(file.lines(), self.separator, file.head, file.name)
        header = [name.strip() for name in next(islice(rows, self.above, None))[1]]
        for line, cells in rows:
            if any(map(str.strip, cells[len(header) :])):
                yield line, f"{len(cells)} cells under a header of {len(header)}; put the text in double quotes"
            elif any(map(str.strip, cells)) and cells != header:
                yield line, dict(zip(header, cells))


@dataclass(frozen=True)
class Parquet(Rows):
    name = "parquet"
    is_binary = True

    @classmethod
    def recognises(cls, file: File) -> bool:
        return file.member.head.startswith(b"PAR1\x15")

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Parquet":
        return cls(options.annotator, options.text_field)

    def rows(self, file: File) -> Iterator[Row]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        source: Any = file.member.path
        if source is None:  # Parquet is read from its end, so inside an archive it has to be held whole
            source = pa.BufferReader(io.BufferedReader(file.member.content()).read(MAX_PACKED_PARQUET_BYTES + 1))
            if source.size() > MAX_PACKED_PARQUET_BYTES:
                raise LexpairError(
                    f"{file.name} is over {MAX_PACKED_PARQUET_BYTES >> 20} MB and packed. Unpack it first."
                )
        try:
            with pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False) as table:
                names = [field.name for field in table.schema_arrow if not pa.types.is_nested(field.type)]
                if self._key(dict.fromkeys(names)) is None:
                    raise LexpairError(f"{file.name}, row 1: {self._lacking(names)}.")
                batches = table.iter_batches(256, columns=names, use_threads=False)
                yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
        except pa.ArrowException as error:
            raise LexpairError(f"{file.name} is not Parquet that can be read ({error}). Copy it again.") from None


def _is_token_row(line: str) -> bool:
    return "\t" in line.strip() and " " not in line.strip()


def _scalar(value: Any) -> str:
    if isinstance(value, str):
        return value
    return sheets.cell_text(value) if isinstance(value, int | float | date) and value == value else ""


def _parts(chunks: Iterable[str], size: int) -> Iterator[str]:
    """A text in parts of at most `size` characters."""
    waiting, length = [], 0
    for chunk in chunks:
        waiting.append(chunk)
        length += len(chunk)
        if length < size:
            continue
        text, start = "".join(waiting), 0
        while len(text) - start >= size:
            ends = (found.end() for cut in _CUTS if (found := cut.match(text, start + size // 2, start + size)))
            end = next(ends, start + size)
            if not text[start:end].isspace():  # an empty first part would leave the rest without a document
                yield text[start:end]
            start = end
        waiting, length = [text[start:]], len(text) - start
    yield "".join(waiting)

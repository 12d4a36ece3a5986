"""What the formats with a token a line have in common."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.formats import scanner
from lexpair.formats.base import Format
from lexpair.formats.scanner import BAD, CLOSER, DOCUMENT, MAX_LINE_BYTES, QUOTE, STOP, TOKEN
from lexpair.native.arrays import Array, Growing
from lexpair.native.interner import Interner
from lexpair.native.kernels import WINDOW
from lexpair.native.strings import Strings
from lexpair.tokens.batch import Batch, Document, Types, short_fields
from lexpair.tokens.pieces import Piece, PieceReader
from lexpair.words import OTHER

_STOP = re.compile(r"\.|[!?]+")
_PUNCTUATION = {'"': QUOTE, **dict.fromkeys([")", "]", "}", "”", "’", "»", "'", "''", "-RRB-"], CLOSER)}

Token = tuple[str, str, str, int, int]
"""Form, lemma, tag, class and role."""


def marker(role: int) -> Token:
    return "", "", "", OTHER, role


def role_by_punctuation(form: str) -> int:
    """Where sentences are not marked, one ends after a stop and takes along closing quotes and brackets."""
    return STOP if _STOP.fullmatch(form) else _PUNCTUATION.get(form, TOKEN)


class Span(NamedTuple):
    """The columns that the scanner takes from a row of at least `width` cells."""

    first: int
    last: int
    width: int
    ids: int = scanner.ANYTHING


class Columns(Format):
    piece_bytes = 64 << 20

    @property
    @abstractmethod
    def span(self) -> Span: ...

    @abstractmethod
    def token(self, cells: list[str]) -> Token:
        """What the wanted cells of a row mean."""

    @abstractmethod
    def markup(self, first_word: str) -> int:
        """The role of a line that is no token row. A blank line's first word is empty."""

    @abstractmethod
    def fields(self, line: str) -> list[tuple[str, str]]:
        """What a DOCUMENT or FIELD line says, the document's "id" included."""

    def file_fields(self, name: str) -> dict[str, str]:
        return {}

    def reader(self) -> "ColumnReader":
        return ColumnReader(self)


class ColumnReader(PieceReader):
    def __init__(self, layout: Columns) -> None:
        self.types = Types()
        self._layout, self._keys, self._roles = layout, Interner(), Growing(np.uint8)

    def read_piece(self, piece: Piece) -> Batch:
        data, line_starts = piece.content, np.empty(piece.size // 12 + 2 * WINDOW, np.int32)
        while (lines := scanner.find_lines(data, piece.size, line_starts)) + WINDOW >= len(line_starts):
            line_starts = np.empty(lines + 2 * WINDOW, np.int32)
        key_starts, key_lengths, tokens, sentences = np.empty((4, lines + 1), np.int32)
        seen, spaces = np.empty((2, lines), np.uint8)
        scanner.scan(data, *self._layout.span, line_starts, key_starts, key_lengths, seen)
        keys = self._keys.add_spans(data, key_starts[:lines], key_lengths[:lines])
        self._describe_new_keys()
        events = np.empty((lines, 3), np.int32)
        count, sentence_count, noted = scanner.assemble(
            keys, seen, self._roles.values, tokens, spaces, sentences, events
        )
        piece.lines.read = lines
        documents = self._documents(piece, events[:noted], line_starts)
        return Batch(self.types, tokens[:count], spaces[:count], sentences[: sentence_count + 1], documents)

    def _describe_new_keys(self) -> None:
        if self._keys.size == len(self.types):
            return
        layout = self._layout
        described: Sequence[Token] = [
            layout.token(key.split("\t")) if "\t" in key else marker(layout.markup(key))
            for key in self._keys.strings.since(len(self.types)).to_list()
        ]
        forms, lemmas, tags, classes, roles = zip(*described)
        self.types.extend(Strings.of(forms), Strings.of(lemmas), Strings.of(tags), np.array(classes))
        self._roles.extend(roles)

    def _documents(self, piece: Piece, events: Array, line_starts: Array) -> list[Document]:
        from_name = self._layout.file_fields(piece.file)
        documents = [piece.whole_file(dict(from_name))]
        data, named = piece.content.data, False
        spans = zip(line_starts[events[:, 0]].tolist(), line_starts[events[:, 0] + 1].tolist())
        for (line, role, sentence), (start, end) in zip(events.tolist(), spans):
            if role == BAD:
                piece.lines.reject(line + 1, self._fault(bytes(data[start : min(end, start + 4096)]), end - start))
                continue
            fields = self._layout.fields(str(data[start:end], "utf-8").rstrip("\r\n"))
            if role == DOCUMENT:
                early = documents[-1].metadata if not named and sentence == 0 else from_name
                name = next((value.strip() for key, value in fields if key == "id"), "")
                documents.append(Document(sentence, name, piece.file, dict(early)))
                named = True
            documents[-1].metadata.update(short_fields(field for field in fields if field[0] != "id"))
        return documents

    def _fault(self, line: bytes, length: int) -> str:
        if length > MAX_LINE_BYTES:
            return f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MB"
        cells, width = line.count(b"\t") + 1, self._layout.span.width
        return f"{cells} of {width} tab-separated columns" if cells < width else "the row has no word, or no valid id"

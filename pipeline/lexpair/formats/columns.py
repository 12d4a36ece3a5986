"""What the formats with a token a line have in common."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexpair.formats import scanner
from lexpair.formats.assembly import BAD, DOCUMENT, Assembler, Token, Tokens, marker
from lexpair.formats.base import Format
from lexpair.formats.neighbours import MultiwordTokens, TextIds
from lexpair.formats.runs import line_runs
from lexpair.formats.scanner import MAX_LINE_BYTES
from lexpair.formats.shapes import shapes_of
from lexpair.formats.tree_cells import ScannedRun, TreeColumns
from lexpair.formats.tree_reader import TreeReader
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.kernels import PADDING, WINDOW
from lexpair.native.strings import Strings
from lexpair.tokens.batch import Batch, short_columns
from lexpair.tokens.documents import DocumentTable
from lexpair.tokens.pieces import Piece

_SHORT_LINE_BYTES = 12  # few files have shorter lines on average, so their starts are found in one pass
_RUN_BYTES = 4 << 20
_MOST_KEPT_SHARE = 0.05
"""Lines with new keys are kept until the piece ends. If they exceed this share of a run, they are described at once."""
_EXAMINED_BYTES = 4096  # of a bad line


class Span(NamedTuple):
    """The columns that the scanner takes from a row of at least `width` cells."""

    first: int
    last: int
    width: int
    is_treebank: bool = False
    """Whether the first column numbers the words of a sentence, as in CoNLL-U."""


class Columns(Format):
    piece_bytes = 64 << 20

    @property
    @abstractmethod
    def span(self) -> Span: ...

    @property
    def word_cells(self) -> tuple[int, int] | None:
        """The indices of form and lemma among the span's cells; None if `token` may alter a plain word."""
        return None

    @property
    def tree_columns(self) -> TreeColumns | None:
        return None

    @abstractmethod
    def token(self, cells: list[str]) -> Token:
        """The token, or marker, for the span's cells of one row."""

    @abstractmethod
    def markup(self, first_word: str) -> int:
        """The role of a line that is no token row. A blank line's first word is empty."""

    @abstractmethod
    def fields(self, lines: list[str]) -> dict[str, list[str]]:
        """Parse DOCUMENT and FIELD lines. Returns each field, "id" included, with a value or "" for each line."""

    def neighbours(self, piece: Piece) -> MultiwordTokens | TextIds | None:
        """An object that sets the flags which depend on earlier rows, if the format has such flags."""
        return None

    def file_fields(self, name: str) -> dict[str, str]:
        return {}

    def reader(self) -> "ColumnReader":
        return ColumnReader(self)


class _Scanned(NamedTuple):
    keys: Array
    """The number of each line's key."""
    flags: Array
    kept: Array
    """The numbers of the lines that may be events."""
    texts: Strings
    """The `kept` lines."""


class ColumnReader(Assembler):
    def __init__(self, layout: Columns) -> None:
        super().__init__()
        self._layout, self._keys, self._labels = layout, Interner(), Interner()

    def read_piece(self, piece: Piece) -> Batch:
        columns = self._layout.tree_columns
        trees = TreeReader(columns, self._labels, piece.size) if columns else None
        *numbers, texts = zip(*self._scan(piece, trees))
        keys, flags, kept = map(np.concatenate, numbers)
        self._describe_new_keys()
        if trees and self.has_bad(keys[kept], flags[kept]):
            trees.drop_bad_lines(keys, flags, self._roles.values)
        tokens, spaces, sentences, events = self.assemble(keys, flags)
        lines = Strings.join(texts).take(kept.searchsorted(events[:, 0]))
        is_bad = events[:, 1] == BAD
        for event in np.flatnonzero(is_bad).tolist():
            piece.lines.reject(int(events[event, 0]) + 1, self._fault(lines, event))
        documents = self._documents(piece, events[~is_bad], lines.take(np.flatnonzero(~is_bad)))
        return Batch(self.types, tokens, spaces, sentences, documents, trees.arcs(sentences) if trees else None)

    def _scan(self, piece: Piece, trees: TreeReader | None) -> Iterator[_Scanned]:
        span, neighbours = self._layout.span, self._layout.neighbours(piece)
        for data in line_runs(piece, _RUN_BYTES):
            line_starts = _line_starts(data)
            count = len(line_starts) - 1
            (starts, lengths), flags = np.empty((2, count), np.int32), np.empty(count, np.uint8)
            scanner.scan(data, *span, line_starts, starts, lengths, flags)
            if neighbours:
                neighbours.flag(data, line_starts, flags)
            if trees:
                trees.read(ScannedRun(data, line_starts, starts, lengths, flags))
            keys = self._keys.add_spans(data, starts, lengths)
            kept = self.possible_events(keys, flags)
            if len(kept) > count * _MOST_KEPT_SHARE:
                self._describe_new_keys()
                kept = self.possible_events(keys, flags)
            texts = Strings.of_spans(data, line_starts[kept], line_starts[kept + 1] - line_starts[kept] - 1)
            yield _Scanned(keys, flags, kept + piece.lines.read, texts)
            piece.lines.read += count

    def _describe_new_keys(self) -> None:
        if self._keys.size > len(self.types):
            self.add(self._meanings(self._keys.strings.since(len(self.types))))

    def _meanings(self, keys: Strings) -> Tokens:
        if self._layout.word_cells is None:
            return Tokens.of(list(map(self._meaning, keys.to_list())))
        shapes, plain, forms, lemmas = shapes_of(keys, *self._layout.word_cells)
        distinct = Interner()
        numbers = distinct.add_strings(shapes)
        tokens = Tokens.of(list(map(self._meaning, distinct.strings.to_list()))).take(numbers)
        return tokens._replace(forms=tokens.forms.put(plain, forms), lemmas=tokens.lemmas.put(plain, lemmas))

    def _meaning(self, key: str) -> Token:
        return self._layout.token(key.split("\t")) if "\t" in key else marker(self._layout.markup(key))

    def _documents(self, piece: Piece, events: Array, lines: Strings) -> DocumentTable:
        """The piece's documents: the one that it starts with, and another for each DOCUMENT line."""
        _, roles, sentences = events.T
        is_start, whole = roles == DOCUMENT, piece.whole_file(self._layout.file_fields(piece.file))
        first_sentences, owners = [0, *sentences[is_start].tolist()], np.cumsum(is_start)
        size = len(first_sentences)
        if size > 1 and first_sentences[1] == 0:
            owners = np.maximum(owners, 1)  # fields that stand above a file's first document belong to it

        distinct = Interner()  # documents share most of their lines, so each is parsed once
        numbers = distinct.add_strings(lines)
        said = self._layout.fields(distinct.strings.to_list())
        names = said.pop("id", [""] * distinct.size)
        ids = [whole.id, *(names[number].strip() for number in numbers[is_start].tolist())]

        fields = {name: np.full(size, value, object) for name, value in whole.metadata.items()}
        for name, column in short_columns(said).items():
            values = np.array(column, object)[numbers]
            is_given = values.astype(bool)
            fields.setdefault(name, np.full(size, "", object))[owners[is_given]] = values[is_given]
        columns = {name: values.tolist() for name, values in fields.items()}
        continued = [whole.continued] + [False] * (size - 1)
        return DocumentTable(first_sentences, ids, [piece.file] * size, columns, continued)

    def _fault(self, lines: Strings, number: int) -> str:
        line = lines.heap[lines.offsets[number] : lines.offsets[number + 1]]
        if len(line) > MAX_LINE_BYTES:
            return f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MB"
        cells, width = bytes(line[:_EXAMINED_BYTES]).count(b"\t") + 1, self._layout.span.width
        return f"{cells} of {width} tab-separated columns" if cells < width else "the row has no word, or no valid id"


def _line_starts(data: Array) -> Array:
    """Where each line starts, and where the last one ends."""
    size = len(data) - PADDING
    starts = np.empty(size // _SHORT_LINE_BYTES + 2 * WINDOW, np.int32)
    lines = scanner.find_lines(data, size, starts)
    if lines + WINDOW >= len(starts):
        starts = np.empty(lines + 2 * WINDOW, np.int32)
        scanner.find_lines(data, size, starts)
    return starts[: lines + 1]

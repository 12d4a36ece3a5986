"""Raw text in which a row is a document, with its text in one field and its metadata in the others."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from lexpair.errors import listing
from lexpair.files import sheets
from lexpair.files.sources import stem_of
from lexpair.formats.base import File, ReadOptions, plain_newlines
from lexpair.formats.markdown_marks import without_quoted_lines
from lexpair.formats.raw import Raw, in_need_of_tidying, parts_of, tidy
from lexpair.formats.transcripts.timed_rows import recordings, timed_columns
from lexpair.tokens.batch import MAX_BAD_SHARE, one_line_each, short_columns
from lexpair.tokens.documents import MOST_COLUMNS, DocumentTable, names_in
from lexpair.tokens.pieces import Piece, Texts

MAX_WHOLE_BYTES = 512 << 20
"""The size limit for what cannot be streamed: one JSON value, a workbook, and Parquet inside an archive."""
_ID_FIELDS, _MAX_ID_CHARS = ("id", "ID", "Id"), 300
_MAX_DEPTH = 4
_RUN_CHARS = 1 << 18
_GUESSED_CHARS = 1 << 12  # the size assumed for a row whose text is not directly under the field's name

Fields = dict[str, Any]
Row = tuple[int, Fields | str]
"""The line that a row starts on, and its fields or why it has none."""


class Run(NamedTuple):
    """Consecutive rows with their line numbers, few enough to stay in the processor's cache while they are handled."""

    lines: Sequence[int]
    rows: Sequence[Any]


@dataclass(frozen=True)
class RowFormat(Raw):
    field: str

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "RowFormat":
        return cls(options.annotator, options.text_field, lines=options.lines, keep_labels=options.keep_labels)

    @abstractmethod
    def runs(self, file: File) -> Iterator[Run]: ...

    def in_runs(self, rows: Iterable[Row]) -> Iterator[Run]:
        run, size = [], 0
        for line, row in rows:
            run.append((line, row))
            text = None if isinstance(row, str) else row.get(self.field)
            size += len(text) + 1 if isinstance(text, str) else _GUESSED_CHARS
            if size >= _RUN_CHARS:
                yield Run(*zip(*run))
                run, size = [], 0
        if run:
            yield Run(*zip(*run))

    def describe(self) -> str:
        return f"a document a row; text in “{self.field}”"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        piece, start, line = Piece(file.name, None, 0), 0, 0
        waiting: list[Texts] = []

        def count(what: str, times: int) -> None:
            piece.count(what, times)  # on whichever piece is being filled

        for run in self._document_runs(file, count):
            line = run.lines[-1]
            texts = self._without_long_foreign(self._texts_of(run, piece, start), size, piece, start)
            for part, chars in _at_most(size, texts):
                if waiting and piece.size + chars > size:
                    piece.lines.read = part.lines[0] - 1 - start
                    yield self._filled(piece, waiting, start)
                    piece, start, waiting = Piece(file.name, None, 0, first=False), part.lines[0] - 1, []
                waiting.append(part)
                piece.size += chars
        piece.lines.read = line - start
        if piece.first and piece.lines.bad > MAX_BAD_SHARE * piece.lines.read:
            raise piece.lines.too_many_bad(file.name)
        yield self._filled(piece, waiting, start)

    def _document_runs(self, file: File, count: Callable[[str, int], None]) -> Iterator[Run]:
        """The file's runs, in which the rows of a transcript are joined into one."""
        runs = self.runs(file)
        if not (first := next(runs, None)):
            return runs
        runs = chain([first], runs)
        if self.keep_labels or not (columns := timed_columns(first.rows, self._key)):
            return runs
        rows = (row for run in runs for row in zip(*run))
        return self.in_runs(recordings(rows, columns, stem_of(file.name), count))

    def _texts_of(self, run: Run, piece: Piece, start: int) -> Texts:
        """A run's texts and documents. Bad rows and tidying are noted on `piece`, which begins after line `start`."""
        plain = _plain_texts(run.rows, self.field)
        (lines, rows), texts = (run, plain) if plain else self._good_rows(run, piece, start)
        if self.sample:
            kept = self.sample.kept_among(texts)
            piece.lines.passed_over += len(texts) - len(kept)
            lines, rows, texts = [lines[at] for at in kept], [rows[at] for at in kept], [texts[at] for at in kept]
        for place in in_need_of_tidying(texts):
            texts[place] = self._tidied(texts[place], piece)

        columns, count = _columns(rows, without=self.field), len(texts)
        ids = one_line_each(next((columns.pop(name) for name in _ID_FIELDS if name in columns), [""] * count))
        if not all(ids) or max(map(len, ids), default=0) > _MAX_ID_CHARS:
            stem = stem_of(piece.file)
            ids = [own[:_MAX_ID_CHARS] or f"{stem}:{line}" for own, line in zip(ids, lines)]
        documents = DocumentTable([0] * count, ids, [piece.file] * count, short_columns(columns), [False] * count)
        return Texts(documents, texts, list(lines), [True] * count)

    def _without_long_foreign(self, run: Texts, size: int, piece: Piece, start: int) -> Texts:
        """The annotator judges rows, but never sees all of one that is longer than a piece. That is judged here."""
        if max(map(len, run.texts), default=0) < size:
            return run
        kept = []
        for place, (text, line) in enumerate(zip(run.texts, run.lines)):
            if len(text) >= size and self.is_foreign(text):
                piece.lines.leave_out(line - start, "foreign")
            else:
                kept.append(place)
        texts, lines = [run.texts[place] for place in kept], [run.lines[place] for place in kept]
        return Texts(run.documents.take(kept), texts, lines, [True] * len(kept))

    def _good_rows(self, run: Run, piece: Piece, start: int) -> tuple[Run, list[str]]:
        lines, rows, texts = [], [], []
        for line, row in zip(*run):
            text = None if isinstance(row, str) else self._take_text(row)
            if text is None:
                piece.lines.reject(line - start, row if isinstance(row, str) else self._lacking(flat(row)))
            else:
                lines.append(line)
                rows.append(row)
                texts.append(text)
        return Run(lines, rows), texts

    def _take_text(self, row: Fields) -> str | None:
        """Remove the text from a row's fields and return it, or return None if the row has none."""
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
        text, lines = tidy(without_quoted_lines(plain_newlines(text), piece), self.lines, piece, self.keep_labels)
        if lines:
            piece.count(lines)
        return text

    def _filled(self, piece: Piece, parts: list[Texts], start: int) -> Piece:
        whole = Texts.join(parts)
        piece.content = whole._replace(lines=[line - start for line in whole.lines])
        return piece

    def _key(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if sheets.column_name(name) == sheets.column_name(self.field)), None)

    def _lacking(self, names: Iterable[str]) -> str:
        return f"no text in a field “{self.field}” (the fields are: {listing(names)}; name one with --text-field)"


def _plain_texts(rows: Sequence[Any], field: str) -> list[str] | None:
    """The rows' texts if each is a string under exactly this field name, which is the fast path; otherwise None."""
    try:
        texts = list(map(itemgetter(field), rows))
    except (KeyError, TypeError):
        return None
    return texts if set(map(type, texts)) == {str} else None


def _at_most(size: int, run: Texts) -> Iterator[tuple[Texts, int]]:
    """Yield the run whole if it fits in `size`, or else row by row, splitting long rows. Each comes with its size."""
    chars = sum(map(len, run.texts)) + len(run.texts)
    if 0 < chars <= size:
        yield run, chars
        return
    for place, (text, line) in enumerate(zip(run.texts, run.lines)):
        document, is_whole = run.documents.between(place, place + 1), len(text) < size
        for number, part in enumerate([text] if is_whole else parts_of([text], size)):
            yield Texts(replace(document, continued=[number > 0]), [part], [line], [is_whole]), len(part) + 1


def flat(row: Fields, depth: int = 0) -> dict[str, Any]:
    """A row with its nested objects flattened. A nested field is named by its path, as in meta.source."""
    fields = {}
    for name, value in row.items():
        if type(value) is dict and depth < _MAX_DEPTH:
            fields.update({f"{name}.{inner}": item for inner, item in flat(value, depth + 1).items()})
        else:
            fields[name] = value
    return fields


def _columns(rows: Sequence[Fields], without: str | None = None, depth: int = 0) -> dict[str, list[str]]:
    """Each field's values as text, empty where a row has none."""
    columns: dict[str, list[str]] = {}
    for name in names_in(rows):
        if name == without:
            continue
        values: list[Any] = list(map(dict.get, rows, repeat(name)))
        kinds = set(map(type, values))
        if dict in kinds and depth < _MAX_DEPTH and len(columns) < MOST_COLUMNS:
            inner = _columns([value if type(value) is dict else {} for value in values], depth=depth + 1)
            columns |= {f"{name}.{inner_name}": column for inner_name, column in inner.items()}
        columns[name] = values if kinds == {str} else list(map(str if kinds == {int} else _scalar, values))
    return columns


def _scalar(value: object) -> str:
    if isinstance(value, str):
        return value
    is_missing = value != value  # NaN
    return sheets.cell_text(value) if isinstance(value, int | float | date) and not is_missing else ""

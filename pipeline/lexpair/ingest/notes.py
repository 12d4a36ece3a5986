"""What one block of input adds to the import report."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexpair.errors import LexpairError
from lexpair.files.encoding import Strays
from lexpair.files.faults import UnreadableError
from lexpair.formats.base import Format
from lexpair.formats.sample import Sample
from lexpair.index.forms import count_types
from lexpair.ingest.known_files import FileMark
from lexpair.ingest.rows import Outcome
from lexpair.native.arrays import among
from lexpair.tokens.batch import LEFT_OUT_REASONS, UNKNOWN, Batch, Lines
from lexpair.words import CLASS_NAMES, OTHER

# In tokens, punctuation included. A study keeps sentences of 5 to 200 words unless it is told otherwise.
SHORT_BELOW, LONG_ABOVE = 5, 250
_TAG_CHARS = 30


class PieceNote(NamedTuple):
    file: str
    first: bool
    layout: Format
    encoding: str | None
    size: int
    lines: Lines


class Skip(Exception):
    """A file that is no part of the corpus."""

    def __init__(self, reason: str, outcome: Outcome = "skipped") -> None:
        super().__init__(reason)
        self.outcome: Outcome = outcome


class Skipped(NamedTuple):
    file: str
    reason: str
    outcome: Outcome = "skipped"
    error: LexpairError | None = None
    """For a file that may hold texts of the corpus, the error to raise if no other file can be read."""
    doubtful_bytes: int = 0
    """The file's size if an option might make it readable, and otherwise 0."""
    part: str = ""
    """What is missing of a file that is `partly read`, such as a sheet or some pages."""

    @classmethod
    def parts_of(cls, file: str, parts: Iterable[tuple[str, str]]) -> list["Skipped"]:
        return [cls(file, reason, "partly read", part=part) for part, reason in parts]

    @classmethod
    def because(cls, file: str, error: Skip | LexpairError, size: int) -> "Skipped":
        if isinstance(error, Skip):
            return cls(file, str(error), error.outcome)
        if isinstance(error, UnreadableError):
            return cls(file, str(error), "unread", LexpairError(f"{file} is {error}."))
        error.__traceback__ = error.__context__ = None  # they hold the file's content
        reason = str(error).removeprefix(file).lstrip(",: ").removeprefix("is ").removesuffix(".")
        return cls(file, reason, "unread", error, size)


@dataclass
class Notes:
    pieces: list[PieceNote] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    files_with_text: set[str] = field(default_factory=set)
    marks: dict[FileMark, str] = field(default_factory=dict)
    """Those of the files that were begun, each with the file's name."""
    annotator: str | None = None
    sample: Sample | None = None
    strays: Strays = field(default_factory=Strays)
    counts: Counter[str] = field(default_factory=Counter)
    tally: Counter[str] = field(default_factory=Counter)
    """The sum of `Piece.tally` over the block's pieces."""
    tokens_by_format: Counter[str] = field(default_factory=Counter)
    unknown_tags: Counter[str] = field(default_factory=Counter)

    def extend(self, later: "Notes") -> None:
        self.pieces += later.pieces
        self.skipped += later.skipped
        self.files_with_text |= later.files_with_text
        self.marks |= later.marks
        self.annotator = self.annotator or later.annotator
        self.sample = self.sample or later.sample
        self.strays.add(later.strays)
        self.counts.update(later.counts)
        self.tally.update(later.tally)
        self.tokens_by_format.update(later.tokens_by_format)
        self.unknown_tags.update(later.unknown_tags)

    def rows_left_out(self) -> dict[str, int]:
        counts = {why: sum(piece.lines.left_out.get(why, 0) for piece in self.pieces) for why in LEFT_OUT_REASONS}
        return {why: count for why, count in counts.items() if count}

    def observe(self, batch: Batch) -> None:
        self.files_with_text.update(batch.documents.files)
        types = batch.types
        uses = count_types(batch.tokens, len(types))
        used = np.flatnonzero(uses > 0)
        uses, classes = uses.take(used), types.pos.values.take(used)
        by_class = np.bincount(np.minimum(classes, OTHER), uses, OTHER + 1)
        self.counts.update(dict(zip(CLASS_NAMES, map(int, by_class))))
        is_unknown = classes == UNKNOWN
        for tag, count in zip(types.tag.values[used[is_unknown]].tolist(), uses[is_unknown].tolist()):
            self.unknown_tags[types.tags.strings.get(tag)[:_TAG_CHARS]] += count
        lengths = np.diff(batch.sentences)
        self.counts.update(
            tokens=len(batch.tokens),
            sentences=len(lengths),
            documents=batch.documents.continued.count(False),
            masked=int(uses[among(types.form.values.take(used), np.array(types.masked))].sum()),
            in_short=int(lengths[lengths < SHORT_BELOW].sum()),
            in_long=int(lengths[lengths > LONG_ABOVE].sum()),
        )
        if batch.arcs:
            self.counts.update(trees=batch.arcs.trees, broken_trees=batch.arcs.broken)
        self._count_formats(batch)

    def _count_formats(self, batch: Batch) -> None:
        formats = {piece.file: piece.layout.name for piece in self.pieces}
        if len(set(formats.values())) == 1:
            self.tokens_by_format[self.pieces[0].layout.name] += len(batch.tokens)
            return
        starts = batch.sentences[[*batch.documents.first_sentences, -1]]
        for file, size in zip(batch.documents.files, np.diff(starts).tolist()):
            self.tokens_by_format[formats[file]] += size

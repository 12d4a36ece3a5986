"""Blocks, the units of reading: how files are cut and packed into them, and how one is read."""

import threading
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from typing import Any, NamedTuple, TypeVar

from lexpair.errors import LexpairError
from lexpair.files.faults import InputError
from lexpair.files.members import Member
from lexpair.files.sources import Source
from lexpair.formats.base import File, Format
from lexpair.formats.raw import Raw
from lexpair.formats.sample import Sample
from lexpair.ingest.known_files import FileMark
from lexpair.ingest.notes import Notes, PieceNote, Skip, Skipped
from lexpair.ingest.planning import Plan, Planned
from lexpair.tokens.batch import Batch
from lexpair.tokens.pieces import Piece, Reader

MAX_CACHED_TYPES = 600_000
"""A reader is replaced once it has met this many types, which bounds its memory."""
FULL, OVERFULL = 0.75, 1.25
"""The sizes between which a block is closed, as shares of the size of a piece."""
FIRST_BLOCK = "000000-000000"

Result = TypeVar("Result")
Action = Callable[[Batch, str], Result]
"""What to do with a block's batch. The string is unique to the block, and sorts in the order of the input."""
Done = tuple[str, Notes, Any]


class Cut(NamedTuple):
    """A piece, and what is known of its file."""

    piece: Piece
    layout: Format
    encoding: str | None


@dataclass
class Block:
    """Pieces that one reader serves."""

    name: str
    cuts: list[Cut] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    filled: float = 0
    position: int = 0
    """How many bytes of its group of files had been read when the block was complete, for reporting progress."""

    @property
    def layout(self) -> Format | None:
        return self.cuts[0].layout if self.cuts else None

    def has_room_for(self, layout: Format, share: float) -> bool:
        return self.layout is None or (self.layout.reads_like(layout) and self.filled + share <= OVERFULL)


def blocks(number: int, group: Planned, piece_bytes: int | None = None) -> Generator[Block, None, None]:
    """A group's pieces, packed into blocks."""
    names = (f"{number:06}-{place:06}" for place in count())
    block, finished = Block(next(names)), 0
    for source, plan in group:
        with plan.screen.opened(source) as (members, position):
            for member in members:
                if not (begun := begin(source, member, plan, piece_bytes, block.notes)):
                    continue
                file, layout, size, pieces = begun
                for piece in pieces:
                    if not block.has_room_for(layout, piece.size / size):
                        yield block
                        block = Block(next(names))
                    block.cuts.append(Cut(piece, layout, None if layout.is_binary else file.read_as))
                    file.move_strays(block.notes.strays)
                    block.filled += piece.size / size
                    block.position = finished + position()
                    if block.filled >= FULL:
                        yield block
                        block = Block(next(names))
        finished += source.size
    block.position = finished
    yield block


def begin(
    source: Source, member: Member, plan: Plan, piece_bytes: int | None, notes: Notes
) -> tuple[File, Format, int, Iterator[Piece]] | None:
    """Open a member and cut its first piece. A fault up to here skips the file; a later one fails the import."""
    try:
        file, layout = plan.layout_of(member)
        if sample := plan.options.sampling:
            layout = _sampled(layout, sample, member.name)
        mark = FileMark.of(source, member)
        if plan.known.has(member.name, mark):
            notes.counts["known_files"] += 1
            return None
        size = piece_bytes or plan.options.piece_bytes or layout.piece_bytes
        pieces = layout.pieces(file, size)
        first = list(islice(pieces, 1))
    except InputError:
        raise
    except (Skip, LexpairError) as reason:
        notes.skipped.append(Skipped.because(member.name, reason, len(member.head)))
        return None
    notes.sample = sample
    notes.marks[mark] = member.name
    notes.skipped += Skipped.parts_of(file.name, file.parts_left_out)
    return file, layout, size, chain(first, pieces)


def _sampled(layout: Format, sample: Sample, file: str) -> Raw:
    """The plan's own layouts have no sample, so that it finds the same twins for every share."""
    if not isinstance(layout, Raw):
        raise InputError(
            f"{file} is annotated ({layout.name}), and --sample takes only raw text. Leave out --sample; "
            "to read a part of it, name some files with --include or --exclude."
        )
    return replace(layout, sample=sample)


class Readers:
    """A cache of readers between blocks: one for each thread, or one for all if the reader `serves_threads`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[int | None, tuple[Format, Reader]] = {}

    def read(self, layout: Format, pieces: list[Piece]) -> tuple[Reader, Batch]:
        with self._lock:
            reader = self._kept_for(layout) or layout.reader()
            user = None if reader.serves_threads else threading.get_ident()
            self._kept[user] = layout, reader
        try:
            return reader, reader.read(pieces)
        except BaseException:
            self._kept.pop(user, None)  # the failure may have left its tables inconsistent
            raise

    def _kept_for(self, layout: Format) -> Reader | None:
        for kept, reader in filter(None, map(self._kept.get, (threading.get_ident(), None))):
            if kept.reads_like(layout) and reader.remembered() <= MAX_CACHED_TYPES:
                return reader
        return None


_OF_THIS_PROCESS = Readers()


def read_block(block: Block, action: Action[Result], readers: Readers = _OF_THIS_PROCESS) -> Done:
    batch = _batch_of(block, readers)
    block.cuts.clear()
    return block.name, block.notes, action(batch, block.name) if batch and len(batch.tokens) else None


def _batch_of(block: Block, readers: Readers) -> Batch | None:
    notes, pieces = block.notes, []
    for packed, layout, encoding in block.cuts:
        try:
            piece = layout.unpacked(packed)
        except LexpairError as error:
            notes.skipped.append(Skipped.because(packed.file, error, packed.size))
            continue
        if not piece.lines.passed_over or piece.content.texts:
            pieces.append(piece)
        notes.pieces.append(PieceNote(piece.file, piece.first, layout, encoding, packed.size, piece.lines))
        notes.tally.update(piece.tally)
        notes.skipped += Skipped.parts_of(piece.file, piece.parts_left_out)
    if block.layout is None or not pieces:
        return None
    reader, batch = readers.read(block.layout, pieces)
    for piece in pieces:
        notes.strays.add(piece.strays)
    notes.annotator = getattr(reader, "name", None)
    notes.observe(batch)
    return batch

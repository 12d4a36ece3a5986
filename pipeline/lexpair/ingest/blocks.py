"""Blocks, the units of reading: how files are cut and packed into them, and how one is read."""

import threading
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from lexpair.files.sources import Source, opened
from lexpair.formats.base import Format
from lexpair.ingest.recognise import Plan, Skip
from lexpair.ingest.report import Notes, PieceNote
from lexpair.tokens.batch import Batch
from lexpair.tokens.pieces import Piece, Reader

MAX_CACHED_TYPES = 600_000
"""A reader is replaced once it has met this many types, which bounds its memory."""

FIRST_BLOCK = "000000-000000"

Result = TypeVar("Result")
Action = Callable[[Batch, str], Result]
"""What to do with a block's batch. The string is unique to the block, and sorts in the order of the input."""
Planned = Sequence[tuple[Source, Plan]]
Done = tuple[str, Notes, Any]


@dataclass
class Block:
    name: str
    layout: Format | None = None
    pieces: list[Piece] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    size: int = 0
    position: int = 0
    """How many bytes of its group of files had been read when it was complete."""


def blocks(number: int, group: Planned, piece_bytes: int | None = None) -> Generator[Block, None, None]:
    """A group's pieces, packed into blocks of one layout each."""
    names = (f"{number:06}-{count:06}" for count in range(10**6))
    block, finished = Block(next(names)), 0
    for source, plan in group:
        with opened(source) as (members, position):
            for member in members:
                try:
                    file, layout = plan.layout_of(member)
                except Skip as reason:
                    block.notes.skipped.append((member.name, str(reason)))
                    continue
                size = piece_bytes or plan.options.piece_bytes or layout.piece_bytes
                for piece in layout.pieces(file, size):
                    if block.pieces and (layout != block.layout or block.size + piece.size > size * 5 // 4):
                        yield block
                        block = Block(next(names))
                    encoding = None if layout.is_binary else file.read_as
                    block.notes.strays.add(file.take_strays())
                    note = PieceNote(file.name, piece.first, layout.name, layout.describe(), encoding, piece.lines)
                    block.layout, block.size, block.position = layout, block.size + piece.size, finished + position()
                    block.pieces.append(piece)
                    block.notes.pieces.append(note)
                    if block.size >= size * 3 // 4:
                        yield block
                        block = Block(next(names))
        finished += source.size
    block.position = finished
    yield block


class Readers:
    """Keeps readers from one block to the next: one a thread, or one for all where it allows that."""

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
            self._kept.pop(user, None)  # it may have stopped between two tables that must agree
            raise

    def _kept_for(self, layout: Format) -> Reader | None:
        for kept, reader in filter(None, map(self._kept.get, (threading.get_ident(), None))):
            if kept.reads_like(layout) and reader.remembered() <= MAX_CACHED_TYPES:
                return reader
        return None


_OF_THIS_PROCESS = Readers()


def read_block(block: Block, action: Action[Result], readers: Readers = _OF_THIS_PROCESS) -> Done:
    if block.layout is None:
        return block.name, block.notes, None
    reader, batch = readers.read(block.layout, [block.layout.unpacked(piece) for piece in block.pieces])
    block.pieces.clear()
    block.notes.annotator = getattr(reader, "name", None)
    block.notes.observe(batch)
    return block.name, block.notes, action(batch, block.name) if len(batch.tokens) else None

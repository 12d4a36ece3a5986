"""Reading the input on every core: files are cut into blocks, and one function is mapped over the blocks."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from lexpair.formats.base import Format, Piece, Reader
from lexpair.formats.batch import Batch
from lexpair.formats.recognise import Plan, Skip
from lexpair.formats.report import Notes, PieceNote, make_report
from lexpair.formats.sources import Source, opened
from lexpair.parallel import Compute, processes
from lexpair.progress import Progress

MAX_CACHED_TYPES = 600_000
"""A worker forgets the types that it has met once they are this many, which bounds its memory."""

Result = TypeVar("Result")
Action = Callable[[Batch, str], Result]
"""What to do with a block's batch. The string is unique to the block, and sorts in the order of the input."""
Planned = Sequence[tuple[Source, Plan]]
Done = tuple[str, Notes, Any]

_worker = threading.local()


@dataclass
class Block:
    name: str
    layout: Format | None = None
    pieces: list[Piece] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    size: int = 0
    position: int = 0
    """How many bytes of its group of files had been read when it was complete."""


def read_all(
    planned: Planned, action: Action[Result], output: Path, compute: Compute, progress: Progress
) -> tuple[list[Result], dict[str, Any]]:
    """The action's results in the order of the input, and the report. Neither depends on the workers."""
    groups = list(enumerate(_groups(planned)))
    if compute.scheduler:
        done = []
        with compute.pool([output, *(source.path for source, _ in planned)]) as pool:
            for number, part in enumerate(pool.in_order(_read_group, ((group, action) for group in groups)), 1):
                done += part
                progress("Reading", number / len(groups))
    else:
        done = _Feed(groups).run(action, compute.cores, progress)
    done.sort(key=lambda entry: entry[0])
    return [result for _, _, result in done if result is not None], make_report(notes for _, notes, _ in done)


def _groups(planned: Planned) -> Iterator[Planned]:
    """Consecutive files that are read by one stream, so that small ones can share a shard."""
    start = size = 0
    for end, (source, plan) in enumerate(planned, 1):
        size += source.size
        if size >= (plan.options.piece_bytes or plan.kind.piece_bytes) * 3 // 4 or end == len(planned):
            yield planned[start:end]
            start, size = end, 0


def _size(group: Planned) -> int:
    return sum(source.size for source, _ in group)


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
                    encoding = file.encoding.replace("_", "-")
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


def read_block(block: Block, action: Action[Result]) -> Done:
    if block.layout is None:
        return block.name, block.notes, None
    reader = _reader_for(block.layout)
    try:
        batch = Batch.join([reader.read(piece) for piece in block.pieces])
    except BaseException:
        _worker.layout = None  # it may have stopped between two tables that must agree
        raise
    block.pieces.clear()
    block.notes.annotator = getattr(reader, "name", None)
    block.notes.observe(batch)
    return block.name, block.notes, action(batch, block.name) if len(batch.tokens) else None


def _reader_for(layout: Format) -> Reader:
    if getattr(_worker, "layout", None) != layout or len(_worker.reader.types) > MAX_CACHED_TYPES:
        _worker.layout = _worker.reader = None
        _worker.reader, _worker.layout = layout.reader(), layout
    reader: Reader = _worker.reader
    return reader


def _read_group(group: tuple[int, Planned], action: Action[Result]) -> list[Done]:
    return [read_block(block, action) for block in blocks(*group)]


class _Stopped(Exception):
    """Another thread failed, and its error is the one to report."""


class _Stream:
    """The blocks of one group. Any thread may take the next."""

    def __init__(self, number: int, group: Planned) -> None:
        self.blocks, self.lock, self.position = blocks(number, group), threading.Lock(), 0


class _Feed:
    """Each thread reads a group of its own while any is left, and then helps with those still open."""

    def __init__(self, groups: list[tuple[int, Planned]]) -> None:
        self._waiting = groups[::-1]
        self._bytes = self._bytes_waiting = max(1, sum(_size(group) for _, group in groups))
        self._handed_over: list[int] = []
        self._open: list[_Stream] = []
        self._streams: list[_Stream] = []
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._processes: Executor | None = None
        self._resources = ExitStack()

    def run(self, action: Action[Any], workers: int, progress: Progress) -> list[Done]:
        with ThreadPoolExecutor(workers) as threads, self._resources:
            running = [threads.submit(self._work, action, workers) for _ in range(workers)]
            try:
                while wait(running, timeout=0.2).not_done:
                    positions = [*self._handed_over, *(stream.position for stream in self._streams)]
                    progress("Reading", sum(positions) / self._bytes)
            finally:
                self._stop.set()
        for stream in self._streams:
            stream.blocks.close()
        return [done for thread in running for done in thread.result()]

    def _work(self, action: Action[Any], workers: int) -> list[Done]:
        done = []
        try:
            while group := self._next_light_group(workers):
                done += self._pool(workers).submit(_read_group, group, action).result()
                self._handed_over.append(_size(group[1]))
            while stream := self._next_stream():
                while block := self._next_block(stream):
                    # A process is worth starting only for a block that keeps it busy for longer than that takes.
                    if (
                        block.layout
                        and block.layout.holds_gil
                        and workers > 1
                        and (self._processes or block.size > 2 << 20)
                    ):
                        done.append(self._pool(workers).submit(read_block, block, action).result())
                    else:
                        done.append(read_block(block, action))
                    stream.position = max(stream.position, block.position)
        except _Stopped:
            pass
        except BaseException:
            self._stop.set()
            raise
        return done

    def _next_light_group(self, workers: int) -> tuple[int, Planned] | None:
        """A group for a process to read by itself, which spares sending it the text, while plenty is left."""
        with self._lock:
            if workers == 1 or self._stop.is_set() or not self._waiting:
                return None
            group = self._waiting[-1][1]
            if not all(plan.kind.holds_gil for _, plan in group) or _size(group) * 2 * workers > self._bytes_waiting:
                return None
            self._bytes_waiting -= _size(group)
            return self._waiting.pop()

    def _next_stream(self) -> _Stream | None:
        with self._lock:
            if self._stop.is_set():
                return None
            if self._waiting:
                self._streams.append(_Stream(*self._waiting.pop()))
                self._open.append(self._streams[-1])
            elif self._open:
                self._open.append(self._open.pop(0))
            return self._open[-1] if self._open else None

    def _next_block(self, stream: _Stream) -> Block | None:
        with stream.lock:
            block = None if self._stop.is_set() else next(stream.blocks, None)
        with self._lock:
            if block is None and stream in self._open:
                self._open.remove(stream)
        return block

    def _pool(self, workers: int) -> Executor:
        with self._lock:
            if self._stop.is_set():
                raise _Stopped
            self._processes = self._processes or self._resources.enter_context(processes(workers))
            return self._processes

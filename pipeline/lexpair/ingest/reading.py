"""Reading the input on every core: files are cut into blocks, and one function is mapped over the blocks."""

import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from lexpair.formats.effort import Effort
from lexpair.ingest.blocks import Action, Block, Done, Planned, Readers, Result, blocks, read_block
from lexpair.ingest.report import make_report
from lexpair.parallel import Compute, processes
from lexpair.progress import Progress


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
        done = _Feed(groups, compute.cores).run(action, progress)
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


def _read_group(group: tuple[int, Planned], action: Action[Result]) -> list[Done]:
    return [read_block(block, action) for block in blocks(*group)]


class _Stopped(Exception):
    """Another thread failed, and its error is the one to report."""


class _Stream:
    """The blocks of one group. Any thread may take the next."""

    def __init__(self, number: int, group: Planned) -> None:
        self.blocks, self.lock, self.position = blocks(number, group), threading.Lock(), 0


class _Feed:
    """Each thread reads a group of its own while any is left, and then helps with those still open.

    Once the blocks seen so far show that it pays, the threads pass their work on to processes.
    """

    def __init__(self, groups: list[tuple[int, Planned]], workers: int) -> None:
        self._waiting, self._workers = groups[::-1], workers
        self._bytes = self._bytes_waiting = max(1, sum(_size(group) for _, group in groups))
        self._bytes_seen = self._bytes_handed_over = 0
        self._effort_seen, self._readers = Effort(), Readers()
        self._open: list[_Stream] = []
        self._streams: list[_Stream] = []
        self._lock, self._stop = threading.RLock(), threading.Event()
        self._processes: Executor | None = None
        self._resources = ExitStack()

    def run(self, action: Action[Any], progress: Progress) -> list[Done]:
        with ThreadPoolExecutor(self._workers) as threads, self._resources:
            running = [threads.submit(self._work, action) for _ in range(self._workers)]
            try:
                while wait(running, timeout=0.2).not_done:
                    progress("Reading", (self._bytes_seen + self._bytes_handed_over) / self._bytes)
            finally:
                self._stop.set()
        for stream in self._streams:
            stream.blocks.close()
        return [done for thread in running for done in thread.result()]

    def _work(self, action: Action[Any]) -> list[Done]:
        done: list[Done] = []
        try:
            while True:
                if group := self._next_whole_group():
                    done += self._pool().submit(_read_group, group, action).result()
                    with self._lock:
                        self._bytes_handed_over += _size(group[1])
                elif stream := self._next_stream():
                    done += (self._read(block, action) for block in iter(partial(self._next_block, stream), None))
                else:
                    return done
        except _Stopped:
            return done
        except BaseException:
            self._stop.set()
            raise

    def _read(self, block: Block, action: Action[Any]) -> Done:
        if self._needs_processes(they_cut=False):
            return self._pool().submit(read_block, block, action).result()
        return read_block(block, action, self._readers)

    def _needs_processes(self, they_cut: bool) -> bool:
        with self._lock:
            expected = self._effort_seen * (self._bytes / max(self._bytes_seen, 1))
        return expected.needs_processes(self._workers, they_cut)

    def _next_whole_group(self) -> tuple[int, Planned] | None:
        """A group for a process to open and cut by itself, unless it is so large that the others would wait for it."""
        with self._lock:
            if self._stop.is_set() or not self._waiting or not self._needs_processes(they_cut=True):
                return None
            if _size(self._waiting[-1][1]) * self._workers > self._bytes_waiting:
                return None
            return self._next_group()

    def _next_group(self) -> tuple[int, Planned]:
        self._bytes_waiting -= _size(self._waiting[-1][1])
        return self._waiting.pop()

    def _next_stream(self) -> _Stream | None:
        with self._lock:
            if self._stop.is_set():
                return None
            if self._waiting:
                self._streams.append(_Stream(*self._next_group()))
                self._open.append(self._streams[-1])
            elif self._open:
                self._open.append(self._open.pop(0))
            return self._open[-1] if self._open else None

    def _next_block(self, stream: _Stream) -> Block | None:
        with stream.lock:
            block = None if self._stop.is_set() else next(stream.blocks, None)
        with self._lock:
            if block:
                self._effort_seen += block.effort()
                self._bytes_seen += max(block.position - stream.position, 0)
                stream.position = max(stream.position, block.position)
            elif stream in self._open:
                self._open.remove(stream)
        return block

    def _pool(self) -> Executor:
        with self._lock:
            if self._stop.is_set():
                raise _Stopped
            self._processes = self._processes or self._resources.enter_context(processes(self._workers))
            return self._processes

"""Reading the input on every core: files are cut into blocks, and one function is mapped over the blocks."""

import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cache
from itertools import chain
from pathlib import Path

from lexpair.files.isolation import Children
from lexpair.ingest.blocks import FIRST_BLOCK, FULL, Action, Block, Done, Readers, Result, blocks, read_block
from lexpair.ingest.notes import Notes
from lexpair.ingest.planning import Planned
from lexpair.parallel import Compute, processes
from lexpair.progress import Progress

_PROGRESS_SECONDS = 0.2


def read_all(
    planned: Planned, action: Action[Result], output: Path, compute: Compute, progress: Progress
) -> tuple[list[Result], Notes]:
    """Run `action` on every batch. Returns its results in input order and its notes, the same for any workers."""
    groups = list(_groups(planned))
    if compute.scheduler:
        done, tasks = [], ((number, group, action) for number, group in enumerate(groups))
        on_disk = [source.path for source, _ in planned if isinstance(source.path, Path)]
        with compute.pool([output, *on_disk]) as pool:
            for number, part in enumerate(pool.in_order(_read_group, tasks), 1):
                done += part
                progress("Reading", number / len(groups))
    else:
        done = _read_on_cores(groups, action, compute.cores, progress)
    done.sort(key=lambda entry: entry[0])
    whole = Notes()
    for _, notes, _ in done:
        whole.extend(notes)
    return [result for _, _, result in done if result is not None], whole


def _groups(planned: Planned) -> Iterator[Planned]:
    """Consecutive files that are read by one stream, so that small ones can share a shard."""
    start = size = 0
    for end, (source, plan) in enumerate(planned, 1):
        size += int(source.size * (plan.options.sample or 1))
        if size >= (plan.options.piece_bytes or plan.kind.piece_bytes) * FULL or end == len(planned):
            yield planned[start:end]
            start, size = end, 0


def _read_group(number: int, group: Planned, action: Action[Result]) -> list[Done]:
    return [read_block(block, action) for block in blocks(number, group)]


class _Stream:
    """The blocks of one group. Any thread may take the next."""

    def __init__(self, number: int, group: Planned) -> None:
        self.position = 0
        self._blocks, self._lock = blocks(number, group), threading.Lock()

    def take(self) -> Block | None:
        with self._lock:
            block = next(self._blocks, None)
            if block:
                self.position = max(self.position, block.position)
            return block

    def close(self) -> None:
        self._blocks.close()


def _read_on_cores(groups: list[Planned], action: Action[Result], cores: int, progress: Progress) -> list[Done]:
    """Read all groups in threads. Each takes a group of its own while any is left, and then helps with the others."""
    streams = [_Stream(number, group) for number, group in enumerate(groups)]
    unclaimed, readers, stop = iter(streams), Readers(), threading.Event()
    children, submitting = Children(), threading.Lock()
    total = max(1, sum(source.size for group in groups for source, _ in group))

    def read(block: Block) -> Done:
        # The first block is read here in any case, so that a small input starts no process.
        is_apart = cores > 1 and block.layout and block.layout.holds_gil and block.name != FIRST_BLOCK
        with submitting:
            if stop.is_set():  # it was cut while another thread failed; no process may start now
                raise CancelledError
            submitted = pool().submit(read_block, block, action) if is_apart else None
        return submitted.result() if submitted else read_block(block, action, readers)

    def work() -> list[Done]:
        done = []
        for stream in chain(unclaimed, streams):
            while not stop.is_set() and (block := stream.take()):
                done.append(read(block))
        return done

    # On leaving, the processes are ended first, then the threads are awaited, and then the files are closed.
    with ExitStack() as files, ThreadPoolExecutor(cores, initializer=children.adopt) as threads, ExitStack() as started:
        for stream in streams:
            files.callback(stream.close)
        pool = cache(lambda: started.enter_context(processes(cores)))
        try:
            running = [threads.submit(work) for _ in range(cores)]
            while True:
                finished, busy = wait(running, _PROGRESS_SECONDS, FIRST_EXCEPTION)
                done = [entry for thread in finished for entry in thread.result()]
                if not busy:
                    return done
                progress("Reading", sum(stream.position for stream in streams) / total)
        finally:
            with submitting:
                stop.set()
            children.end()

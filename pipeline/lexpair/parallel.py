"""Where work runs: threads, processes or a Dask cluster, all behind `concurrent.futures`."""

import gc
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from lexpair import __version__
from lexpair.errors import LexpairError

Result = TypeVar("Result")


def once(load: Callable[[], Result]) -> Callable[[], Result]:
    """Like `functools.cache`, but threads that ask together wait for one answer."""
    cached, lock = cache(load), threading.Lock()

    def shared() -> Result:
        with lock:
            return cached()

    return shared


@dataclass(frozen=True)
class Compute:
    workers: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise LexpairError(f"--workers must be at least 1, not {self.workers}.")

    @property
    def cores(self) -> int:
        return self.workers or (
            len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        )

    @contextmanager
    def pool(self, shared: Sequence[Path]) -> Iterator["Pool"]:
        """Threads here, or the cluster once each of its workers is known to see the `shared` paths."""
        if self.scheduler:
            with _cluster(self.scheduler, shared) as pool:
                yield pool
            return
        threads = ThreadPoolExecutor(self.cores)
        try:
            yield Pool(threads, self.cores)
        finally:
            threads.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Pool:
    executor: Executor
    width: int
    share: Callable[[Any], Any] = lambda value: value
    """Wraps a large argument that many tasks take, so that it travels to a worker once."""

    def in_order(self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
        """Results in the order of the tasks. A task is drawn only when there is room, so few results wait."""
        running: deque[Future[Result]] = deque()
        for arguments in tasks:
            running.append(self.executor.submit(function, *arguments))
            if len(running) > 2 * self.width:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def processes(workers: int) -> Iterator[Executor]:
    """Processes for work that holds the GIL. Unlike multiprocessing, loky does not run the user's script again."""
    from loky import ProcessPoolExecutor

    # loky would restart a worker that grows by 300 MB, taking for a leak what is a cache with a bound of its own.
    environment = {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
    executor = ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=gc.get_threshold(), env=environment)
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _follow_parent(*gc_thresholds: int) -> None:
    """Collect garbage as the parent does, leave Ctrl-C to it, and end when it does, however it ends."""
    import signal

    gc.set_threshold(*gc_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(os.getppid())


def end_with(pid: int) -> None:
    """Make this process exit soon after another does."""
    import time

    import psutil

    def watch(other: psutil.Process) -> None:
        try:
            while other.is_running() and other.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    threading.Thread(target=watch, args=(psutil.Process(pid),), daemon=True).start()


@contextmanager
def _cluster(address: str, shared: Sequence[Path]) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise LexpairError('--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexpairError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`."
        ) from None
    with client:
        _check_workers(client, [str(path.resolve()) for path in shared])
        width = sum(client.nthreads().values())
        # A submitted value, unlike a scattered one, is made again if the worker that held it dies.
        yield Pool(client.get_executor(pure=False), width, lambda value: client.submit(_itself, value, pure=False))


def _itself(value: Result) -> Result:
    return value


def _check_workers(client: Any, paths: list[str]) -> None:
    def look() -> tuple[str | None, list[str]]:  # local, so that it travels by value to a worker without lexpair
        try:
            from lexpair import __version__ as version
        except ImportError:
            return None, []
        return version, [path for path in paths if not Path(path).exists()]

    answers = client.run(look)
    if not answers:
        raise LexpairError("The Dask scheduler has no workers. Start some with `dask worker ADDRESS`.")
    for worker, (version, unseen) in answers.items():
        if version != __version__:
            found = f"lexpair {version}" if version else "no lexpair"
            raise LexpairError(f"The Dask worker {worker} has {found}. Install lexpair {__version__} there.")
        if unseen:
            raise LexpairError(
                f"The Dask worker {worker} cannot see {unseen[0]}. Keep the workspace and the input "
                "on a file system that every worker mounts at the same path."
            )

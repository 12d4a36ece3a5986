"""Where work runs: threads, processes or a Dask cluster, all behind `concurrent.futures`."""

import gc
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lexpair.errors import LexpairError
from lexpair.version import __version__

if TYPE_CHECKING:
    from distributed import Client

Result = TypeVar("Result")

SECONDS_BETWEEN_LOOKS = 1.0
"""How often a cluster is asked which workers it has."""
SECONDS_WITHOUT_WORKERS = 30
"""How long a cluster may have none; Dask starts one that died again within seconds."""
_SCHEDULER_IS_GONE = "The Dask scheduler no longer answers. Start it, and try again."


def once(load: Callable[[], Result]) -> Callable[[], Result]:
    """Like `functools.cache`, but threads that ask together wait for one answer."""
    cached, lock = cache(load), threading.Lock()

    def shared() -> Result:
        with lock:
            return cached()

    return shared


def tune_collector() -> None:
    """Only for a process that lexpair started: the library leaves its caller's interpreter alone."""
    # Importing and reading make many objects and few cycles. This saves a tenth of a study of 14M tokens.
    gc.set_threshold(1_000_000, 20, 20)


@cache
def _usable_cores() -> int:
    """Within a container's quota and a batch job's share, too."""
    from loky import cpu_count

    return int(cpu_count())


@dataclass(frozen=True)
class Compute:
    workers: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise LexpairError(f"--workers must be at least 1, not {self.workers}.")

    @property
    def cores(self) -> int:
        return self.workers or _usable_cores()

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


class Pool:
    def __init__(self, executor: Executor, width: int) -> None:
        self._executor, self.width = executor, width

    def share(self, value: Result) -> Result:
        """Stands for a large argument that many tasks take, so that it travels to a worker once."""
        return value

    def in_order(self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
        """Results in the order of the tasks. A task is drawn only when there is room, so few results wait."""
        running: deque[Future[Result]] = deque()
        for arguments in tasks:
            running.append(self._executor.submit(function, *arguments))
            while len(running) > 2 * self.width:
                if self._has_ended(running[0]):
                    yield running.popleft().result()
        while running:
            if self._has_ended(running[0]):
                yield running.popleft().result()

    def _has_ended(self, task: Future[Result]) -> bool:
        """Waits for the task. A pool whose width can change may give up early, so that more tasks are drawn."""
        wait([task])
        return True


@contextmanager
def processes(workers: int) -> Iterator[Executor]:
    """Processes for work that holds the GIL. Unlike multiprocessing, loky does not run the user's script again."""
    from loky import ProcessPoolExecutor

    # loky would restart a worker that grows by 300 MB, taking for a leak what is a cache with a bound of its own.
    environment = {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
    executor = ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),), env=environment)
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """Set up a worker, which leaves Ctrl-C to its parent, and ends when that does, however it ends."""
    import signal

    tune_collector()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)


def end_with(pid: int) -> None:
    """Make this process exit soon after another does."""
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
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    except ImportError:
        raise LexpairError('--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexpairError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`."
        ) from None
    with client:
        try:
            pool = _ClusterPool(client, [str(path.resolve()) for path in shared])
            yield pool
            pool.look_at_workers()  # one that joined at the last moment may have had a task too
        except KilledWorker:
            raise LexpairError(
                "One task killed every Dask worker that tried it, perhaps for lack of memory. See the workers' logs."
            ) from None
        except (CancelledError, CommClosedError, ClosedClientError):
            raise LexpairError(_SCHEDULER_IS_GONE) from None


class _ClusterPool(Pool):
    """A pool on a Dask cluster, whose width follows the workers as they come and go."""

    def __init__(self, client: "Client", paths: list[str]) -> None:
        super().__init__(client.get_executor(pure=False), 0)
        self._client, self._paths = client, paths
        self._checked: set[str] = set()
        self._looked_at = self._had_workers_at = time.monotonic()
        self.look_at_workers()
        if not self.width:
            raise LexpairError("The Dask scheduler has no workers. Start some with `dask worker ADDRESS`.")

    def share(self, value: Result) -> Any:
        # A submitted value, unlike a scattered one, is made again if the worker that held it dies.
        return self._client.submit(_itself, value, pure=False)

    def _has_ended(self, task: Future[Result]) -> bool:
        wait([task], SECONDS_BETWEEN_LOOKS)
        if time.monotonic() - self._looked_at >= SECONDS_BETWEEN_LOOKS:
            self.look_at_workers()
            if self._looked_at - self._had_workers_at > SECONDS_WITHOUT_WORKERS:
                raise LexpairError(
                    f"The last Dask worker is gone, and none has joined in {SECONDS_WITHOUT_WORKERS} seconds. "
                    "See the workers' logs, start some, and try again."
                )
        return task.done()

    def look_at_workers(self) -> None:
        try:
            threads = self._client.nthreads()
        except OSError:
            raise LexpairError(_SCHEDULER_IS_GONE) from None
        self._looked_at = time.monotonic()
        if threads:
            self.width, self._had_workers_at = sum(threads.values()), self._looked_at
        if new := [worker for worker in threads if worker not in self._checked]:
            self._checked |= _check_workers(self._client, new, self._paths)


def _itself(value: Result) -> Result:
    return value


def _check_workers(client: "Client", workers: list[str], paths: list[str]) -> set[str]:
    """Check each worker's version and paths, and give those that answered; one may have died meanwhile."""

    def look() -> tuple[str | None, list[str]]:  # local, so that it travels by value to a worker without lexpair
        try:
            version = import_module("lexpair").__version__
        except ImportError:
            return None, []
        return version, [path for path in paths if not Path(path).exists()]

    answers = client.run(look, workers=workers, on_error="ignore")
    for worker, (version, unseen) in answers.items():
        if version != __version__:
            found = f"lexpair {version}" if version else "no lexpair"
            raise LexpairError(f"The Dask worker {worker} has {found}. Install lexpair {__version__} there.")
        if unseen:
            raise LexpairError(
                f"The Dask worker {worker} cannot see {unseen[0]}. Keep the workspace and the input "
                "on a file system that every worker mounts at the same path."
            )
    return set(answers)

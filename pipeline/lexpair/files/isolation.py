"""Reading in a child process, so that a library that crashes, hangs or fills the memory costs only that file.

Each thread has a child of its own, which also lets documents be read on every core: their readers hold the GIL,
and pdfium must not be used by two threads. It is a plain subprocess, since a Dask worker may start no other kind.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, TypeVar

from lexpair.errors import LexpairError
from lexpair.files.faults import UnreadableError
from lexpair.parallel import end_with

Result = TypeVar("Result")

SECONDS, SECONDS_A_MEGABYTE = 60, 20
MEMORY_BYTES = 4 << 30

_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(int(sys.argv[1]))"
_of_thread = threading.local()


class Children:
    """The child processes of a pool of threads, which another thread can end together."""

    def __init__(self) -> None:
        self._lock, self._ended = threading.Lock(), False
        self._living: weakref.WeakSet[_Child] = weakref.WeakSet()

    def adopt(self) -> None:
        """Register the calling thread, so that the child processes it starts from now on belong to this set."""
        _of_thread.children = self

    def start(self) -> "_Child":
        with self._lock:
            if self._ended:
                raise CancelledError
            self._living.add(child := _Child())
            return child

    def end(self) -> None:
        """Kill the children. A thread that then asks for another gets `CancelledError`."""
        with self._lock:
            self._ended = True
            for child in self._living:
                child.process.kill()


def call_in_child(function: Callable[..., Result], content: bytes | str, *more: Any) -> Result:
    """Call `function(content, *more)` in this thread's child process, with a time limit that grows with `content`."""
    # The child is in no local variable, which the traceback of an error would keep alive.
    if not hasattr(_of_thread, "child") or _of_thread.child.process.poll() is not None:
        _of_thread.child = getattr(_of_thread, "children", Children()).start()
    answer: Result | Exception = _of_thread.child.ask(
        (function, content, *more), SECONDS + SECONDS_A_MEGABYTE * (len(content) >> 20)
    )
    if isinstance(answer, Exception):
        raise answer
    return answer


class _Child:
    """A child process that runs calls one at a time. It is killed when its thread or this process ends."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, str(os.getpid()), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._end = weakref.finalize(self, _end, self.process)

    def ask(self, call: tuple[Any, ...], seconds: float) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((call, seconds), self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            return UnreadableError("a file on which its reader crashed, or ran out of time or memory. Save it again")
        except BaseException:
            self._end()  # otherwise its late answer would be taken for the next file's
            raise


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:  # leaving closes its pipes and waits for it
        pass


def serve(parent: int) -> None:
    """The child's main loop: run each pickled call, until the parent closes the pipe or exits."""
    end_with(parent)
    _limit_memory()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        (function, *arguments), seconds = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)  # this works while a library holds the GIL
        try:
            answer = function(*arguments)
        except (LexpairError, ImportError) as error:
            answer = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # not on Windows, nor where a lower limit is set
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

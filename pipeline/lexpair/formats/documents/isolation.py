"""Reading in a child process, so that a library that crashes, hangs or fills the memory costs only that file.

Each thread has a child of its own, which also lets documents be read on every core: their readers hold the GIL,
and pdfium must not be used by two threads. It is a plain subprocess, since a Dask worker may start no other kind.
"""

import faulthandler
import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress

from lexpair.formats.documents.readers import read
from lexpair.formats.documents.running_text import RunningText, UnreadableError

SECONDS, SECONDS_A_MEGABYTE = 60, 20
MEMORY_BYTES = 4 << 30

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_of_thread = threading.local()


def read_apart(kind: str, content: bytes | str) -> RunningText:
    # The child is in no local variable, which the traceback of an error would keep alive.
    if not hasattr(_of_thread, "child") or _of_thread.child.process.poll() is not None:
        _of_thread.child = _Child()
    answer: RunningText | Exception = _of_thread.child.ask(
        (kind, content), SECONDS + SECONDS_A_MEGABYTE * (len(content) >> 20)
    )
    if isinstance(answer, Exception):
        raise answer
    return answer


class _Child:
    """It ends with the thread that holds it, or with this process."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._end = weakref.finalize(self, _end, self.process)

    def ask(self, arguments: tuple[str, bytes | str], seconds: float) -> RunningText | Exception:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((arguments, seconds), self.process.stdin)
            self.process.stdin.flush()
            answer: RunningText | Exception = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            return UnreadableError("a file on which its reader crashed, or ran out of time or memory. Save it again")
        except BaseException:
            self._end()  # or its answer would be taken for that of the next file
            raise
        return answer


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError), process:  # leaving closes its pipes and waits for it
        pass


def serve() -> None:
    """The child's work: answer until the parent closes the pipe."""
    _limit_memory()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while sys.stdin.buffer.peek():  # type: ignore[attr-defined]
        arguments, seconds = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)  # this works while a library holds the GIL
        answer: RunningText | Exception
        try:
            answer = read(*arguments)
        except (UnreadableError, ImportError) as error:
            answer = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # not on Windows, nor where a lower limit is set
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

"""What a process of ours needs around its work: streams, a progress bar, and errors put into words."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lexpair.errors import LexpairError, printable
from lexpair.parallel import tune_collector
from lexpair.progress import Progress

if TYPE_CHECKING:
    from rich.console import Console

_BROKEN_PIPE = 141
"""The status that a shell reports for a program that SIGPIPE ended."""


@contextmanager
def standard_streams() -> Iterator[None]:
    """Let a command print to streams that are closed, full or without a reader, and end without a traceback."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        getattr(sys, name).reconfigure(errors="replace")
    try:
        try:
            yield
        finally:
            _flush()
    except (BrokenPipeError, SystemExit) as ending:
        # Rich and Typer turn a broken pipe into the status 1, which would say that the work failed.
        if isinstance(ending, BrokenPipeError) or isinstance(ending.__context__, BrokenPipeError):
            sys.exit(_BROKEN_PIPE)
        raise


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python tries again as it exits
            raise


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    return Console(stderr=stderr, highlight=False, width=None if stream.isatty() else 120)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal. In a log, only the news that the command is waiting."""
    if not sys.stderr.isatty():
        told: set[str] = set()

        def log(stage: str, done: float) -> None:
            if stage.startswith("Waiting") and stage not in told:
                told.add(stage)
                tell(f"{stage}…")

        yield log
        return
    from rich.progress import Progress as Bar

    with Bar(console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, done: bar.update(task, description=stage, completed=min(done, 0.999))


def explain(error: LexpairError | OSError) -> str:
    if isinstance(error, LexpairError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full, and nothing was changed. Free some space, or keep the workspace on another disk."
    place = f"{error.filename2 or error.filename}: " if error.filename else ""
    return f"{place}{error.strerror or error}. Check the path and its permissions."


def tune_process() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no linear algebra here, and its idle threads slow the start
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # the search for them reads every installed package
    tune_collector()

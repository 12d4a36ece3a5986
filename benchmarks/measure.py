"""Timing whole processes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

LEXPAIR = [sys.executable, "-m", "lexpair_backend"]
Rows = list[list[str]]


class Run(NamedTuple):
    seconds: float
    gibibytes: float
    """The peak of resident memory, summed over the process and its children, mapped files aside."""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gibibytes:.2f} GiB"

    def then(self, other: "Run") -> "Run":
        return Run(self.seconds + other.seconds, max(self.gibibytes, other.gibibytes))


def run(*command: Any, one_core: bool = False) -> Run:
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([str(part) for part in command], stdout=log, stderr=log)
        if one_core:
            pin(process, 1)
        while process.poll() is None:
            with suppress(psutil.Error):
                memory = [one.memory_info() for one in (process, *process.children(recursive=True))]
                peak = max(peak, sum(info.rss - getattr(info, "shared", 0) for info in memory))
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.25)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read().decode()}")
    print(
        f"{seconds:7.2f} s {peak / 2**30:5.2f} GiB  {' '.join(Path(str(part)).name for part in command[1:])[:110]}",
        flush=True,
    )
    return Run(seconds, peak / 2**30)


def pin(process: psutil.Process, cores: int) -> None:
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[:cores])


def best_of(times: int, *command: Any) -> Run:
    return min(run(*command) for _ in range(times))


def median_run(runs: Sequence[Run]) -> Run:
    """The median time, with the highest peak of memory."""
    return Run(statistics.median(one.seconds for one in runs), max(one.gibibytes for one in runs))


def ratio(above: Run, below: Run) -> str:
    return f"{above.seconds / below.seconds:.2f}×"


def warm(path: Path) -> None:
    """Bring files into the page cache, so that no contestant pays for the disk."""
    buffer = bytearray(1 << 24)
    if hasattr(os, "sync"):
        os.sync()
    for file in {file.stat().st_ino: file for file in ([path] if path.is_file() else path.iterdir())}.values():
        with file.open("rb", buffering=0) as content:
            while content.readinto(buffer):
                pass


def markdown(header: list[str], rows: Rows) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)

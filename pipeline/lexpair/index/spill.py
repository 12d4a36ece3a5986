"""Keys that are too many for memory, set aside on the disk and read back one range of keys at a time."""

import os
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np

from lexpair.errors import LexpairError
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, step

_ENTRY_BYTES = 12
_HALF, _LOWER_HALF = 32, 0xFFFFFFFF
_ON_DISK = "/var/tmp"  # /tmp is often held in memory


class Spill:
    """Keys of 64 bits, each with a place of 32. All ranges share one file, so their number meets no limit of files."""

    def __init__(self, preferred: Path, ranges: int) -> None:
        self._file, self._folder = _temporary_file(preferred)
        self._ranges, self._lock = ranges, threading.Lock()

    def close(self) -> None:
        with self._lock:  # after an error, other threads may still be writing
            self._file.close()

    def write(self, keys: Array, places: Array) -> Array:
        """Store keys by range, in their order within each. Returns where each range starts, and where the last ends."""
        bounds = np.zeros(self._ranges + 1, np.int64)
        by_range = np.empty_like(keys), np.empty_like(places)
        _sort_by_range(keys, places, bounds, np.empty(self._ranges, np.int64), *by_range)
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            for first, end in zip(bounds.tolist(), bounds[1:].tolist()):
                for column in by_range:
                    self._append(column[first:end].view(np.uint8).data)
        return start + _ENTRY_BYTES * bounds

    def read(self, bounds: Array, number: int) -> tuple[Array, Array]:
        """The keys and places in one range, of those for which `write` returned these bounds."""
        count = int(bounds[number + 1] - bounds[number]) // _ENTRY_BYTES
        data = np.empty(_ENTRY_BYTES * count, np.uint8)
        rest = data.data
        with self._lock:
            self._file.seek(bounds[number])
            while rest:
                if not (size := self._file.readinto(rest)):  # type: ignore[attr-defined]
                    raise LexpairError(f"A temporary file in {self._folder} was cut short. Try again.")
                rest = rest[size:]
        return data[: 8 * count].view(np.uint64), data[8 * count :].view(np.uint32)

    def _append(self, data: memoryview) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise LexpairError(
                f"Finding repeated sentences takes {_ENTRY_BYTES} bytes of disk for each sentence, and {self._folder} "
                f"cannot hold them ({error.strerror}). Free some space there, and try again."
            ) from None


def _temporary_file(preferred: Path) -> tuple[IO[bytes], str]:
    """A file and its folder. It has no name, so the system removes it however the process ends."""
    for folder in (str(preferred), os.environ.get("TMPDIR") or _ON_DISK):
        with suppress(OSError):  # such as a read-only workspace
            return tempfile.TemporaryFile(buffering=0, dir=folder), folder
    try:
        return tempfile.TemporaryFile(buffering=0), tempfile.gettempdir()
    except OSError:
        raise LexpairError(
            "Finding repeated sentences in so large a corpus needs a temporary file, and no folder can be written to. "
            "Name one in the environment variable TMPDIR."
        ) from None


@step
def _range_of(key: np.uint64, ranges: int) -> int:
    """By a key's lower half, since hash tables go by the upper."""
    return int(np.int64((key & np.uint64(_LOWER_HALF)) * np.uint64(ranges) >> np.uint64(_HALF)))


@kernel
def _sort_by_range(keys: Array, places: Array, bounds: Array, ends: Array, new_keys: Array, new_places: Array) -> None:
    """A stable counting sort."""
    for key in keys:
        bounds[_range_of(key, len(ends)) + 1] += 1
    for number in range(len(ends)):
        ends[number] = bounds[number]
        bounds[number + 1] += bounds[number]
    for at, key in enumerate(keys):
        number = _range_of(key, len(ends))
        new_keys[ends[number]], new_places[ends[number]] = key, places[at]
        ends[number] += 1

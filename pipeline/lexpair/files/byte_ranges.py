"""Ranges of bytes in a file or in memory. A range of a plain file is read from the disk only when it is needed."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, NamedTuple, Protocol

import pyarrow as pa

from lexpair.files.faults import InputError
from lexpair.files.streams import Chunks, fill


class DiskFile(NamedTuple):
    """A file's path, size and modification time when it was cut into pieces, to detect later changes."""

    path: Path
    name: str
    size: int
    changed: int

    @classmethod
    def of(cls, path: Path, name: str, opened: IO[bytes]) -> "DiskFile":
        status = os.fstat(opened.fileno())
        return cls(path, name, status.st_size, status.st_mtime_ns)


@dataclass(frozen=True)
class ByteRange:
    source: DiskFile | memoryview
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, part: slice) -> "ByteRange":
        start, end, _ = part.indices(len(self))
        return replace(self, start=self.start + start, end=self.start + end)

    @contextmanager
    def open(self) -> Iterator[io.RawIOBase]:
        """A stream positioned at the start of the range. It may continue past the end."""
        if isinstance(self.source, memoryview):
            yield Chunks([self.source[self.start : self.end]])
            return
        with self.source.path.open("rb", buffering=0) as file:
            file.seek(self.start)
            yield file
            is_unchanged = DiskFile.of(self.source.path, self.source.name, file) == self.source
        if not is_unchanged:
            raise InputError(f"{self.source.name} changed while it was being read. Add it again once it is complete.")

    def read(self) -> bytearray:
        data = bytearray(len(self))
        with self.open() as stream:
            fill(stream, memoryview(data))
        return data


class Supply(Protocol):
    """Content that is consumed from the front: `ahead` peeks, and `take` advances."""

    def ahead(self, size: int) -> ByteRange:
        """The next `size` bytes, without consuming them. Fewer are returned only at the end."""

    def take(self, size: int) -> None: ...


class FromDisk:
    def __init__(self, file: DiskFile, start: int, reached: Callable[[int], object]) -> None:
        """`reached` is called with the offset in the file after each `take`, for reporting progress."""
        self._left, self._reached = ByteRange(file, start, file.size), reached

    def ahead(self, size: int) -> ByteRange:
        return self._left[:size]

    def take(self, size: int) -> None:
        self._left = self._left[size:]
        self._reached(self._left.start)


class FromStream:
    def __init__(self, stream: io.RawIOBase) -> None:
        self._stream, self._held = stream, memoryview(b"")

    def ahead(self, size: int) -> ByteRange:
        # Arrow's pool hands out memory that earlier pieces have freed, which the system need not clear again.
        buffer, held = memoryview(pa.allocate_buffer(size)).cast("B"), len(self._held)
        buffer[:held] = self._held
        self._held = buffer[: held + fill(self._stream, buffer[held:])]
        return ByteRange(self._held, 0, len(self._held))

    def take(self, size: int) -> None:
        self._held = memoryview(bytes(self._held[size:]))

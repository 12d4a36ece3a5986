"""Adapters between byte streams."""

import io
from collections.abc import Callable, Iterable
from typing import IO, Any

from lexpair.errors import LexpairError


class Chunks(io.RawIOBase):
    """Some chunks of bytes, then the rest of another stream, as one stream."""

    def __init__(
        self, chunks: Iterable[Any], rest: IO[bytes] | None = None, meter: Callable[[int], None] | None = None
    ):
        self._chunks, self._rest, self._meter = iter(chunks), rest, meter
        self._waiting = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._waiting and (chunk := next(self._chunks, None)) is not None:
            self._waiting = memoryview(chunk)
        if self._waiting or self._rest is None:
            size = min(len(buffer), len(self._waiting))
            buffer[:size], self._waiting = self._waiting[:size], self._waiting[size:]
        else:
            # Decompressors make a copy as large as the buffer; a megabyte stays in the processor's cache.
            on_disk = isinstance(getattr(self._rest, "raw", None), io.FileIO)
            size = self._rest.readinto(memoryview(buffer)[: None if on_disk else 1 << 20])  # type: ignore[attr-defined]
        if self._meter:
            self._meter(size)
        return size


class Decompressed(io.RawIOBase):
    """A decompressor's output. Each library has an exception of its own for damage; here all are `OSError`."""

    def __init__(self, decompressor: Any) -> None:
        self._decompressor = decompressor

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return int(self._decompressor.readinto(buffer))
        except (OSError, LexpairError, MemoryError):
            raise
        except Exception as error:
            raise OSError(str(error)) from None


def fill(stream: io.RawIOBase, buffer: memoryview) -> int:
    """Read until the buffer is full or the stream ends."""
    filled = 0
    while filled < len(buffer) and (size := stream.readinto(buffer[filled:])):
        filled += size
    return filled

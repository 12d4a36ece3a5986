"""A piece of lines as the kernels take it: a run of lines at a time, as valid UTF-8."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from lexpair.files.encoding import mended
from lexpair.files.streams import fill
from lexpair.native.arrays import Array
from lexpair.native.kernels import PADDING, padded
from lexpair.native.strings import NEWLINE
from lexpair.tokens.pieces import Piece


def line_runs(piece: Piece, size: int) -> Iterator[Array]:
    """Padded buffers of about `size` bytes that end in a newline. Each is overwritten by the next.

    One small buffer stays in the processor's cache, where fresh memory would first be cleared by the system.
    """
    buffer, begun, unread = bytearray(min(size, piece.size) + PADDING + 1), b"", piece.size
    with piece.content.open() as stream:
        while unread:
            wanted = min(unread, max(size - len(begun), len(begun)))
            end, unread = len(begun) + wanted, unread - wanted
            if end + PADDING >= len(buffer):
                buffer = bytearray(end + PADDING + 1)
            buffer[: len(begun)] = begun
            if fill(stream, memoryview(buffer)[len(begun) : end]) < wanted:
                return  # the file has shrunk, which is reported as it is closed
            if not unread and buffer[end - 1] != NEWLINE:
                buffer[end], end = NEWLINE, end + 1
            whole = buffer.rfind(NEWLINE, 0, end) + 1
            begun = bytes(buffer[whole:end])
            if whole:
                yield _valid(piece, np.frombuffer(buffer, np.uint8), whole)


def _valid(piece: Piece, buffer: Array, size: int) -> Array:
    if not _is_utf8(buffer[:size]):
        return padded(mended(buffer[:size].tobytes(), piece.strays))
    buffer[size : size + PADDING] = 0
    return buffer[: size + PADDING]


def _is_utf8(data: Array) -> bool:
    """Arrow tells this fifty times as fast as decoding does."""
    buffers = [None, pa.py_buffer(np.array([0, len(data)], np.int64)), pa.py_buffer(data)]
    try:
        pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True

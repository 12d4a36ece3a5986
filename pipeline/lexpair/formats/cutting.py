"""Cutting a file of lines into pieces: between documents where possible, else between sentences."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from lexpair.errors import LexpairError
from lexpair.files.sources import HEAD_BYTES
from lexpair.files.streams import fill
from lexpair.formats.base import File
from lexpair.native.arrays import Array
from lexpair.native.kernels import PADDING, padded
from lexpair.native.strings import NEWLINE
from lexpair.tokens.pieces import Piece

MAX_SENTENCE_BYTES = 16 << 20
_WINDOW, _LONGEST_MATCH = 1 << 18, 1024
_MOST_GROWTH = 3  # a byte of another encoding takes at most so many in UTF-8

Pattern = re.Pattern[bytes]


def cut_lines(file: File, size: int, document: Pattern | None, sentence: Pattern) -> Iterator[Piece]:
    """Pieces of about `size` bytes of valid UTF-8, each ending in a newline and padded for the scanner.

    A piece may start just after the newline with which `document` begins, or at the end of a match of `sentence`.
    """
    if len(file.member.head) < HEAD_BYTES:  # the head is the whole file, which needs no larger buffer
        size = min(size, _MOST_GROWTH * len(file.member.head) + 1)
    stream, carried = file.utf8(), np.empty(0, np.uint8)
    first, continues = True, False
    while True:
        room = max(size, 2 * len(carried))
        buffer = np.empty(room + PADDING + 1, np.uint8)
        buffer[: len(carried)] = carried
        end = len(carried) + fill(stream, buffer.data[len(carried) : room])
        is_last = end < room
        cut, inside_document = (end, True) if is_last else _place_to_cut(buffer, end, document, sentence, continues)
        if inside_document and end - cut > MAX_SENTENCE_BYTES:
            raise LexpairError(
                f"{file.name} has a line or a sentence of more than {MAX_SENTENCE_BYTES >> 20} MB, which is the limit. "
                "Check --format, and that its sentences are marked."
            )
        carried = buffer[cut:end].copy()
        if cut:
            content = _finished(file, buffer, cut)
            yield Piece(file.name, content, len(content) - PADDING, first, continues)
            first, continues = False, inside_document
        if is_last:
            return


def _place_to_cut(
    buffer: Array, end: int, document: Pattern | None, sentence: Pattern, continues: bool
) -> tuple[int, bool]:
    """The place, or 0 if there is none, and whether it lies inside a document."""
    # A file that has shown no document for a whole piece is searched for one only near the end.
    start = max(0, end - _WINDOW) if continues else 0
    if document and (found := _last(document, buffer, start, end)):
        return found.start() + 1, False
    found = _last(sentence, buffer, 0, end)
    return found.end() if found else 0, True


def _finished(file: File, buffer: Array, size: int) -> Array:
    if buffer[size - 1] != NEWLINE:
        buffer[size] = NEWLINE
        size += 1
    if not _is_utf8(buffer[:size]):
        return padded(file.mend(buffer[:size].tobytes()))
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


def _last(pattern: Pattern, buffer: Array, start: int, end: int) -> re.Match[bytes] | None:
    for stop in range(end, start, -_WINDOW):
        if matches := list(pattern.finditer(buffer.data, max(start, stop - _WINDOW), min(end, stop + _LONGEST_MATCH))):
            return matches[-1]
    return None

"""Flags that depend on earlier rows: that a row starts a text, or is part of a multi-word token."""

import numpy as np

from lexpair.formats.assembly import GLUED, NO_TOKEN, STARTS_TEXT
from lexpair.formats.scanner import MAX_LINE_BYTES, NO_ROW, RANGE, cell_of
from lexpair.native.arrays import Array
from lexpair.native.kernels import PADDING, copy_bytes, kernel, same_bytes

_NO_ID = -1


class TextIds:
    """Flags each row whose text id differs from the previous row's. It keeps its state across the runs of a piece."""

    def __init__(self, column: int, continues: bool) -> None:
        self._column, self._continues = column, continues
        self._last, self._length = np.zeros(MAX_LINE_BYTES + PADDING, np.uint8), _NO_ID

    def flag(self, data: Array, line_starts: Array, flags: Array) -> None:
        self._length = _flag_texts(data, line_starts, flags, self._column, self._continues, self._last, self._length)


class MultiwordTokens:
    """Flags as glued the words of a multi-word token, such as "do" and "n't". Its state lasts across a piece's runs."""

    def __init__(self, column: int) -> None:
        self._column, self._whole, self._state = column, np.zeros(MAX_LINE_BYTES + PADDING, np.uint8), (0, 0, 0)

    def flag(self, data: Array, line_starts: Array, flags: Array) -> None:
        spelt, size, _ = self._state
        if spelt < size or flags.max() >= RANGE:
            self._state = _glue_words(data, line_starts, flags, self._column, self._whole, *self._state)


@kernel
def _flag_texts(
    data: Array, line_starts: Array, seen: Array, column: int, continues: bool, last: Array, last_length: int
) -> int:
    for line in range(len(seen)):
        if seen[line] & NO_ROW:
            continue
        start, length = cell_of(data, line_starts, line, column)
        if length != last_length or not same_bytes(data, start, last, 0, length):
            if last_length != _NO_ID or not continues:
                seen[line] |= STARTS_TEXT
            copy_bytes(last, 0, data, start, length)
            last_length = length
    return last_length


@kernel
def _glue_words(
    data: Array, line_starts: Array, seen: Array, column: int, whole: Array, spelt: int, size: int, is_glued: int
) -> tuple[int, int, int]:
    """`whole` holds the latest multi-word token, of which `spelt` bytes have been seen as words."""
    for line, flags in enumerate(seen):
        if not flags & RANGE and (spelt == size or flags & (NO_ROW | NO_TOKEN)):
            continue
        start, length = cell_of(data, line_starts, line, column)
        if flags & RANGE:
            copy_bytes(whole, 0, data, start, length)
            spelt, size, is_glued = 0, length, int(flags & GLUED)
        elif length <= size - spelt and same_bytes(data, start, whole, spelt, length):
            spelt += length
            seen[line] |= GLUED if spelt < size else is_glued
        else:  # the words do not spell it, as "in dem" for "im", so they stand apart
            spelt = size
    return spelt, size, is_glued

"""Text with a sentence a line, split at white space. Tagged text and the annotator both start here."""

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel

_NEWLINE, _SPACE = b"\n "


def find_chunks(data: Array, size: int) -> tuple[Array, Array, Array]:
    """Each chunk's start and length, and each line's first chunk, as offsets. The data ends in a newline."""
    starts, lengths = np.empty((2, size // 2 + 1), np.int32)
    line_starts = np.zeros(np.count_nonzero(data[:size] == _NEWLINE) + 1, np.int32)
    count = _split(data, size, starts, lengths, line_starts)
    return starts[:count], lengths[:count], line_starts


@kernel
def _split(data: Array, size: int, starts: Array, lengths: Array, line_starts: Array) -> int:
    count = line = start = 0
    for at in range(size):
        # No processor can predict spaces, so arithmetic on a boolean stands in for a branch:
        # a chunk is written at every byte, and kept where it ends.
        is_space = data[at] <= _SPACE
        starts[count], lengths[count] = start, at - start
        count += int(is_space & (at > start))
        start = at + 1 if is_space else start
        if data[at] == _NEWLINE:
            line += 1
            line_starts[line] = count
    return count

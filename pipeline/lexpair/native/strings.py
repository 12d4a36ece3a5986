"""Many short strings in one array, and what can be done to all of them without a Python loop."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array, distinct, offsets_of
from lexpair.native.kernels import PADDING, copy_bytes, kernel, padded, prefetch, same_bytes

NEWLINE = ord("\n")
EDGE_BYTES = 7
"""The most bytes that fit in a positive 64-bit integer."""
_LAST_ASCII = 127
_AHEAD = 16  # how many strings ahead the source is prefetched


class Strings(NamedTuple):
    """String i is `heap[offsets[i]:offsets[i + 1] - 1]`, in UTF-8; a newline follows each."""

    heap: Array
    offsets: Array

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Strings":
        return cls.of_lines("\n".join(texts) + "\n" if texts else "")

    @classmethod
    def of_lines(cls, text: str) -> "Strings":
        """The lines of a text that is empty or ends in a newline."""
        return cls.of_bytes(text.encode())

    @classmethod
    def of_bytes(cls, lines: bytes | Array) -> "Strings":
        heap = padded(lines)
        return cls(heap, np.concatenate(([0], np.flatnonzero(heap == NEWLINE) + 1)))

    @classmethod
    def of_spans(cls, data: Array, starts: Array, lengths: Array) -> "Strings":
        offsets = offsets_of(lengths + 1)
        heap = np.empty(offsets[-1] + PADDING, np.uint8)
        _gather(data, starts.astype(np.int64, copy=False), heap, offsets)
        return cls(heap, offsets)

    @classmethod
    def join(cls, parts: Sequence["Strings"]) -> "Strings":
        heap = np.concatenate([*(part.data for part in parts), np.zeros(PADDING, np.uint8)])
        return cls(heap, offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])))

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets) - 1

    @property
    def data(self) -> Array:
        """The bytes of all the strings, as lines."""
        return self.heap[self.offsets[0] : self.offsets[-1]]

    def get(self, number: int) -> str:
        return self.heap[self.offsets[number] : self.offsets[number + 1] - 1].tobytes().decode(errors="replace")

    def text(self, errors: str = "replace") -> str:
        return str(self.data.data, "utf-8", errors)

    def to_list(self, errors: str = "replace") -> list[str]:
        return self.text(errors).split("\n")[:-1]

    def since(self, first: int) -> "Strings":
        return Strings(self.heap, self.offsets[first:])

    def take(self, numbers: Array) -> "Strings":
        starts = self.offsets.take(numbers)
        return Strings.of_spans(self.heap, starts, self.offsets[1:].take(numbers) - starts - 1)

    def put(self, numbers: Array, others: "Strings") -> "Strings":
        """A copy in which the strings at `numbers` are replaced by `others`."""
        if not len(numbers):
            return self
        order = np.arange(self.size)
        order[numbers] = np.arange(self.size, self.size + others.size)
        return Strings.join([self, others]).take(order)

    def equal(self, others: "Strings") -> Array:
        """A mask of the strings that equal the one at the same index in `others`. Both heaps must be padded."""
        same = np.empty(self.size, bool)
        _compare(*self, *others, same)
        return same

    def holding(self, marked: Array) -> Array:
        """The numbers of the strings that contain a marked byte. `marked` is a mask over `data`."""
        return distinct(self.offsets.searchsorted(np.flatnonzero(marked) + self.offsets[0], "right") - 1)

    def map(self, change: Callable[[str], str]) -> "Strings":
        """Apply `change` to all the strings at once, as the lines of one text. It must treat each line separately.

        Python handles pure ASCII ten times as fast, so the other strings are given to the function apart.
        """
        wide = self.holding(self.data > _LAST_ASCII)
        narrow = Strings.of_lines(change(str(np.minimum(self.data, _LAST_ASCII).data, "ascii")))
        return narrow.put(wide, Strings.of_lines(change(self.take(wide).text())))

    def edges(self) -> tuple[Array, Array]:
        """Each string's first and last `EDGE_BYTES` bytes, as two integers whose lowest byte is the outermost."""
        heads, tails = np.zeros((2, self.size), np.int64)
        _edges(self.heap, self.offsets, heads, tails)
        return heads, tails


def outermost(edges: Array, count: int) -> Array:
    """Keep only the first (or last) `count` bytes of the integers that `Strings.edges` returns."""
    return edges & (256**count - 1)


@kernel
def _gather(source: Array, starts: Array, heap: Array, offsets: Array) -> None:
    for number in range(len(starts)):
        prefetch(source, starts[min(number + _AHEAD, len(starts) - 1)])
        copy_bytes(heap, offsets[number], source, starts[number], offsets[number + 1] - offsets[number] - 1)
        heap[offsets[number + 1] - 1] = NEWLINE
    for place in range(offsets[-1], len(heap)):
        heap[place] = 0


@kernel
def _compare(heap: Array, offsets: Array, other_heap: Array, other_offsets: Array, same: Array) -> None:
    for number in range(len(same)):
        at, other_at = offsets[number], other_offsets[number]
        size = offsets[number + 1] - at
        same[number] = other_offsets[number + 1] - other_at == size and same_bytes(heap, at, other_heap, other_at, size)


@kernel
def _edges(heap: Array, offsets: Array, heads: Array, tails: Array) -> None:
    for number in range(len(heads)):
        start, end = offsets[number], offsets[number + 1] - 1
        for place in range(min(end - start, EDGE_BYTES)):
            heads[number] |= np.int64(heap[start + place]) << 8 * place
            tails[number] |= np.int64(heap[end - 1 - place]) << 8 * place

"""Byte strings to dense numbers, in order of first appearance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.arrays import Array, offsets_of
from lexpair.kernels import PADDING, eight_bytes, kernel, padded, step

_STRIDE = 24  # bytes hashed and compared at a time; most keys take one stride, so the loops predict well
_LOW = np.array([(1 << 8 * min(max(size, 0), 8)) - 1 for size in range(-16, _STRIDE + 1)], np.uint64)
_ODD = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_HALF = np.uint64(32)


class Strings(NamedTuple):
    """String i is `heap[offsets[i]:offsets[i + 1] - 1]`; a newline follows each."""

    heap: Array
    offsets: Array

    @classmethod
    def of_lines(cls, text: str) -> "Strings":
        """The lines of a text that is empty or ends in a newline."""
        data = text.encode()
        heap = padded(data)
        return cls(heap, np.concatenate(([0], np.flatnonzero(heap[: len(data)] == 10) + 1)))

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def get(self, number: int) -> str:
        return self.heap[self.offsets[number] : self.offsets[number + 1] - 1].tobytes().decode(errors="replace")

    def to_list(self, start: int = 0, errors: str = "replace") -> list[str]:
        return self.heap[self.offsets[start] : self.offsets[-1]].tobytes().decode(errors=errors).split("\n")[:-1]

    def take(self, numbers: Array) -> "Strings":
        offsets = offsets_of(self.offsets[1:][numbers] - self.offsets[numbers])
        heap = np.zeros(offsets[-1] + PADDING, np.uint8)
        _gather(self.heap, self.offsets[numbers].astype(np.int64), heap, offsets)
        return Strings(heap, offsets)


def lines(texts: Sequence[str]) -> str:
    return "\n".join(texts) + "\n" if texts else ""


class Interner:
    """An open-addressing hash table. A hit is always confirmed by comparing the bytes."""

    def __init__(self) -> None:
        self.size = 0
        self._slots = np.zeros(1 << 12, np.uint64)  # the hash's high half, then the string's number plus one
        self._offsets = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._heap = np.zeros(1 << 16, np.uint8)

    @property
    def strings(self) -> Strings:
        return Strings(self._heap, self._offsets[: self.size + 1])

    def add_spans(self, data: Array, starts: Array, lengths: Array) -> Array:
        """The number of each span of a padded buffer."""
        starts, lengths = starts.astype(np.int32, copy=False), lengths.astype(np.int32, copy=False)
        numbers = np.empty(len(starts), np.int32)
        done = 0
        while True:
            table = (self._slots, self._offsets, self._heap)
            done, self.size = _intern(*table, self.size, data, starts, lengths, numbers, done)
            if done == len(starts):
                return numbers
            self._grow(int(lengths[done]))

    def add_strings(self, strings: Strings) -> Array:
        return self.add_spans(strings.heap, strings.offsets[:-1], np.diff(strings.offsets) - 1)

    def add_numbers(self, values: Array) -> Array:
        """Number integers, or rows of them, by their bytes."""
        width = values.nbytes // max(len(values), 1)
        data = np.pad(np.ascontiguousarray(values).view(np.uint8).ravel(), (0, PADDING))
        return self.add_spans(
            data, np.arange(len(values), dtype=np.int32) * width, np.full(len(values), width, np.int32)
        )

    def add(self, texts: Sequence[str]) -> Array:
        return self.add_strings(Strings.of_lines(lines(texts)))

    def _grow(self, length: int) -> None:
        if self.size + 1 < len(self._offsets):
            self._heap = np.pad(self._heap, (0, len(self._heap) + length))
            return
        slots = np.zeros(2 * len(self._slots), np.uint64)
        _rehash(self._slots, slots)
        self._slots, self._offsets = slots, np.pad(self._offsets, (0, self.size))


def hashes(strings: Strings) -> Array:
    """A 64-bit hash of each string. Shards store these, so the function is part of the index format."""
    result = np.empty(strings.size, np.uint64)
    _hash_each(strings.heap, strings.offsets, result)
    return result


@step
def _part(data: Array, at: int, left: int) -> np.uint64:
    """Eight bytes, zeroed beyond the `left` that belong to the string."""
    return eight_bytes(data, at) & _LOW[min(left, 8) + 16]


@step
def _hash(data: Array, start: int, length: int) -> np.uint64:
    value = np.uint64(length)
    for done in range(0, length, _STRIDE):
        for part in range(3):
            value = (value ^ _part(data, start + done + 8 * part, length - done - 8 * part)) * _ODD[part]
            value ^= value >> _HALF
    return value


@step
def _same(data: Array, start: int, other: Array, other_start: int, length: int) -> bool:
    difference = np.uint64(0)
    for done in range(0, length, _STRIDE):
        for at in (done, done + 8, done + 16):
            difference |= _part(data, start + at, length - at) ^ _part(other, other_start + at, length - at)
    return difference == 0


@kernel
def _intern(
    slots: Array, offsets: Array, heap: Array, size: int,
    data: Array, starts: Array, lengths: Array, numbers: Array, first: int,
) -> tuple[int, int]:  # fmt: skip
    """Number the spans from `first` on, until done or out of room. Returns how far it got, and the table's size."""
    mask = len(slots) - 1
    for span in range(first, len(starts)):
        start, length = int(starts[span]), int(lengths[span])
        tag = _hash(data, start, length) >> _HALF
        slot = int(np.int64(tag)) & mask
        while slots[slot]:
            if slots[slot] >> _HALF == tag:
                number = int(np.int64(slots[slot] & np.uint64(0xFFFFFFFF))) - 1
                at = offsets[number]
                if offsets[number + 1] - at - 1 == length and _same(data, start, heap, at, length):
                    break
            slot = (slot + 1) & mask
        else:
            number, at = size, offsets[size]
            if size + 1 == len(offsets) or at + length + PADDING >= len(heap):
                return span, size
            for place in range(length):
                heap[at + place] = data[start + place]
            heap[at + length] = 10
            size += 1
            offsets[size] = at + length + 1
            slots[slot] = tag << _HALF | np.uint64(size)
        numbers[span] = number
    return len(starts), size


@kernel
def _rehash(old: Array, new: Array) -> None:
    for entry in old:
        if entry:
            slot = np.int64(entry >> _HALF) & (len(new) - 1)
            while new[slot]:
                slot = (slot + 1) & (len(new) - 1)
            new[slot] = entry


@kernel
def _hash_each(heap: Array, offsets: Array, result: Array) -> None:
    for number in range(len(result)):
        result[number] = _hash(heap, offsets[number], offsets[number + 1] - offsets[number] - 1)


@kernel
def _gather(source: Array, starts: Array, heap: Array, offsets: Array) -> None:
    for number in range(len(starts)):
        for place in range(offsets[number + 1] - offsets[number]):
            heap[offsets[number] + place] = source[starts[number] + place]

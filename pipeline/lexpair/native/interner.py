"""Interning: each distinct byte string gets a number, counting from 0 in order of first appearance."""

from collections.abc import Sequence

import numpy as np

from lexpair.native.arrays import Array, grown
from lexpair.native.kernels import (
    MULTIPLIERS,
    PADDING,
    STRIDE,
    WINDOW,
    copy_bytes,
    kernel,
    mixed_stride,
    prefetch,
    same_bytes,
    step,
)
from lexpair.native.strings import NEWLINE, Strings

ABSENT = -1

_MIXING_SHIFT, _MULTIPLIER = np.uint64(29), np.uint64(MULTIPLIERS[0])
_HALF, _LOW_HALF = np.uint64(32), 0xFFFFFFFF
_ROUND = 128  # spans looked up together
_FIRST_SLOTS, _FIRST_HEAP_BYTES = 1 << 12, 1 << 16


class Interner:
    """An open-addressing hash table. A hit is always confirmed by comparing the bytes."""

    def __init__(self) -> None:
        self.size = 0
        self._slots = np.zeros(_FIRST_SLOTS, np.uint64)  # the hash's high half, then the string's number plus one
        self._offsets = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._heap = np.zeros(_FIRST_HEAP_BYTES, np.uint8)

    @property
    def strings(self) -> Strings:
        return Strings(self._heap, self._offsets[: self.size + 1])

    def add_spans(self, data: Array, starts: Array, lengths: Array) -> Array:
        """The number of each span of a padded buffer. A string not seen before is added."""
        return self._number(data, starts, lengths, True)

    def find_spans(self, data: Array, starts: Array, lengths: Array) -> Array:
        """The number of each span, or ABSENT if it is unknown. Nothing is added, so threads may share the table."""
        return self._number(data, starts, lengths, False)

    def add_strings(self, strings: Strings) -> Array:
        return self.add_spans(strings.heap, strings.offsets[:-1], strings.lengths)

    def find_strings(self, strings: Strings) -> Array:
        return self.find_spans(strings.heap, strings.offsets[:-1], strings.lengths)

    def add(self, texts: Sequence[str]) -> Array:
        return self.add_strings(Strings.of(texts))

    def _number(self, data: Array, starts: Array, lengths: Array, adding: bool) -> Array:
        starts, lengths = starts.astype(np.int32, copy=False), lengths.astype(np.int32, copy=False)
        numbers, tags, done = np.empty(len(starts), np.int32), np.empty(_ROUND, np.uint32), 0
        while True:
            table = (self._slots, self._offsets, self._heap, self.size)
            done, self.size = _intern(*table, adding, data, starts, lengths, numbers, done, tags)
            if done == len(starts):
                return numbers
            self._grow(int(lengths[done]))

    def _grow(self, length: int) -> None:
        """Make room for one more string: in the heap, or else in the slots, of which at most half are used."""
        if self.size + 1 < len(self._offsets):
            self._heap = grown(self._heap, 2 * len(self._heap) + length)
            return
        slots = np.zeros(2 * len(self._slots), np.uint64)
        _rehash(self._slots, slots)
        self._slots, self._offsets = slots, grown(self._offsets, 2 * self.size + 1)


def hashes(strings: Strings) -> Array:
    """A 64-bit hash of each string. Shards store these, so the function is part of the index format."""
    result = np.empty(strings.size, np.uint64)
    _hash_each(strings.heap, strings.offsets, result)
    return result


@step
def _hash(data: Array, start: int, length: int) -> np.uint64:
    value, end = np.uint64(length), start + length
    while True:
        value += mixed_stride(data, start, min(end - start, STRIDE))
        value = (value ^ (value >> _MIXING_SHIFT)) * _MULTIPLIER
        start += STRIDE
        if start >= end:
            return value


@step
def _number_in(slot: np.uint64) -> int:
    return int(np.int64(slot & np.uint64(_LOW_HALF))) - 1


@step
def _likely_number(slots: Array, tag: np.uint32, mask: np.uint32) -> int:
    """The number of the first string whose hash has this tag, or 0 if there is none. The bytes are not compared."""
    slot = tag & mask
    while slots[slot] >> _HALF != tag and slots[slot]:
        slot = np.uint32(slot + 1) & mask
    return max(_number_in(slots[slot]), 0)


@step
def _is_string(offsets: Array, heap: Array, number: int, data: Array, start: int, length: int) -> bool:
    number &= _LOW_HALF  # tells the compiler that it is not negative
    at = offsets[number]
    return bool(offsets[number + 1] - at - 1 == length and same_bytes(data, start, heap, at, length))


@kernel
def _intern(
    slots: Array, offsets: Array, heap: Array, size: int, adding: bool,
    data: Array, starts: Array, lengths: Array, numbers: Array, first: int, tags: Array,
) -> tuple[int, int]:  # fmt: skip
    """Number the spans from `first` on, until done or out of room. Returns how far it got, and the table's size.

    A lookup is three dependent reads from memory. They are asked for a stage at a time, for a round of spans
    together, so that their waits overlap.
    """
    mask = np.uint32(len(slots) - 1)
    for begin in range(first, len(starts), len(tags)):
        # Slices and unsigned numbers spare every access Numba's test for a negative index.
        here, sizes, found = starts[begin : begin + len(tags)], lengths[begin:], numbers[begin:]
        for span in range(len(here)):
            tags[span] = _hash(data, int(here[span]), int(sizes[span])) >> _HALF
            prefetch(slots, tags[span] & mask)
        for span in range(len(here)):
            found[span] = _likely_number(slots, tags[span], mask)
            prefetch(offsets, found[span])
        for span in range(len(here)):
            at = offsets[int(found[span]) & _LOW_HALF]
            prefetch(heap, at)
            prefetch(heap, at + WINDOW - 1)

        for span in range(len(here)):
            start, length = int(here[span]), int(sizes[span])
            if _is_string(offsets, heap, int(found[span]), data, start, length):  # nearly always
                continue
            tag, slot = np.uint64(tags[span]), tags[span] & mask
            while slots[slot]:
                number = _number_in(slots[slot])
                if slots[slot] >> _HALF == tag and _is_string(offsets, heap, number, data, start, length):
                    break
                slot = np.uint32(slot + 1) & mask
            else:  # an empty slot, so the string is new
                if not adding:
                    found[span] = ABSENT
                    continue
                number, at = size, offsets[size]
                if size + 1 == len(offsets) or at + length + PADDING >= len(heap):
                    return begin + span, size
                copy_bytes(heap, at, data, start, length)
                heap[at + length] = NEWLINE
                size += 1
                offsets[size] = at + length + 1
                slots[slot] = tag << _HALF | np.uint64(size)
            found[span] = number
    return len(starts), size


@kernel
def _rehash(old: Array, new: Array) -> None:
    """Copy the entries to a larger table. In a collision the older string, usually the commoner, keeps the slot."""
    for entry in old:
        if not entry:
            continue
        slot = np.int64(entry >> _HALF) & (len(new) - 1)
        while new[slot]:
            slot = (slot + 1) & (len(new) - 1)
        new[slot] = entry


@kernel
def _hash_each(heap: Array, offsets: Array, result: Array) -> None:
    for number in range(len(result)):
        result[number] = _hash(heap, offsets[number], offsets[number + 1] - offsets[number] - 1)

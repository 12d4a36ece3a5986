"""Each distinct 64-bit key gets a number, counting from 0 in order of first appearance."""

import numpy as np

from lexpair.native.arrays import Array, grown
from lexpair.native.interner import ABSENT
from lexpair.native.kernels import kernel, prefetch, scramble, step

_AHEAD = 12  # how many keys ahead the table is prefetched
_FIRST_SLOTS = 64


class Numbering:
    """An open-addressing hash table, which is at most half full."""

    def __init__(self) -> None:
        self.size = 0
        self._slots = np.zeros(_FIRST_SLOTS, np.int32)  # a key's number plus one
        self._keys = np.zeros(_FIRST_SLOTS // 2, np.int64)

    @classmethod
    def of(cls, keys: Array) -> "Numbering":
        numbering = cls()
        numbering.add(keys)
        return numbering

    @property
    def keys(self) -> Array:
        return self._keys[: self.size]

    @property
    def table(self) -> tuple[Array, Array]:
        """What `number_in` takes."""
        return self._slots, self._keys

    def add(self, keys: Array) -> Array:
        if self.size + len(keys) > len(self._keys):
            self._grow(1 << (self.size + len(keys)).bit_length())
        numbers = np.empty(len(keys), np.int32)
        self.size = _number(self._slots, self._keys, self.size, True, _as_keys(keys), numbers)
        return numbers

    def find(self, keys: Array) -> Array:
        """Each key's number, or ABSENT if it is unknown. Nothing is added, so threads may share the table."""
        numbers = np.empty(len(keys), np.int32)
        _number(self._slots, self._keys, self.size, False, _as_keys(keys), numbers)
        return numbers

    def _grow(self, room: int) -> None:
        self._slots, self._keys = np.zeros(2 * room, np.int32), grown(self.keys, room)
        _number(self._slots, self._keys, 0, True, self.keys, np.empty(self.size, np.int32))


def _as_keys(keys: Array) -> Array:
    return np.require(keys, np.int64, ["C", "W"])  # one kind of array, so that the kernel is compiled once


@step
def _first_slot(keys: Array, place: int, slots: Array) -> np.uint64:
    return scramble(np.uint64(keys[min(place, len(keys) - 1)])) & np.uint64(len(slots) - 1)


@step
def _slot_of(slots: Array, known: Array, slot: np.uint64, key: int) -> np.uint64:
    """From a key's first slot, that which holds it, or else the empty one where it belongs."""
    while slots[slot] and known[slots[slot] - 1] != key:
        slot = (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
    return slot


@step
def number_in(slots: Array, known: Array, key: int) -> int:
    """For other kernels: a key's number, or ABSENT."""
    first = scramble(np.uint64(key)) & np.uint64(len(slots) - 1)
    return int(slots[_slot_of(slots, known, first, key)]) - 1


@kernel
def _number(slots: Array, known: Array, size: int, adding: bool, keys: Array, numbers: Array) -> int:
    """Write each key's number to `numbers`, adding new keys if `adding`. Returns the table's new size."""
    for place, key in enumerate(keys):
        prefetch(slots, int(_first_slot(keys, place + 2 * _AHEAD, slots)))
        prefetch(known, slots[_first_slot(keys, place + _AHEAD, slots)] - 1)
        slot = _slot_of(slots, known, _first_slot(keys, place, slots), key)
        if adding and not slots[slot]:
            known[size], slots[slot] = key, size + 1
            size += 1
        numbers[place] = slots[slot] - 1 if slots[slot] else ABSENT
    return size

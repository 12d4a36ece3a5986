"""Small NumPy idioms that several parts share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MIX = np.int64(0x2545F4914F6CDD1D)
"""An odd multiplier, by which a hash and a number become one key."""


def offsets_of(sizes: Array) -> Array:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def spread(starts: Array, sizes: Array) -> Array:
    """The ranges `start .. start + size`, one after another."""
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def distinct(values: Array) -> Array:
    """The sorted distinct values. Sorting integers is several times faster than `np.unique`, which hashes them."""
    values = np.sort(values)
    return values[_starts_a_run(values)]


def among(values: Array, ordered: Array) -> Array:
    """Which values occur in a sorted array."""
    if not len(ordered):
        return np.zeros(np.shape(values), bool)
    return np.asarray(ordered.take(ordered.searchsorted(values), mode="clip") == values)


def runs_of(keys: Array) -> tuple[Array, Array]:
    """An order that sorts the keys, and where in it each run of equal keys starts."""
    order = np.argsort(keys)
    return order, np.flatnonzero(_starts_a_run(keys[order]))


def _starts_a_run(ordered: Array) -> Array:
    starts = np.ones(len(ordered), bool)
    starts[1:] = ordered[1:] != ordered[:-1]
    return starts


class Links(NamedTuple):
    """For each node, the nodes that it points to."""

    offsets: Array
    targets: Array

    @classmethod
    def between(cls, sources: Array, targets: Array, nodes: int) -> "Links":
        return cls(offsets_of(np.bincount(sources, minlength=nodes)), targets[np.argsort(sources, kind="stable")])

    def follow(self, owners: Array, nodes: Array) -> tuple[Array, Array]:
        """Take one step from each node. Each node reached inherits the owner of the one that led to it."""
        sizes = self.offsets[nodes + 1] - self.offsets[nodes]
        return np.repeat(owners, sizes), self.targets[spread(self.offsets[nodes], sizes)]


def grown(rows: Array, size: int) -> Array:
    """A copy with zeros after it, which take no memory until they are used."""
    larger = np.zeros((size, *rows.shape[1:]), rows.dtype)
    larger[: len(rows)] = rows
    return larger


class Growing:
    """An array that is appended to."""

    def __init__(self, dtype: Any, *shape: int, room: int = 1024) -> None:
        self._rows = np.zeros((room, *shape), dtype)
        self.size = 0

    @property
    def values(self) -> Array:
        return self._rows[: self.size]

    def extend(self, rows: Any) -> None:
        self.new_rows(len(rows))[:] = rows

    def keep(self, places: Array) -> None:
        self._rows, self.size = self._rows.take(places, axis=0), len(places)

    def new_rows(self, count: int) -> Array:
        """Append zeros, for the caller to fill."""
        start, end = self.size, self.size + count
        if end > len(self._rows):
            self._rows = grown(self.values, max(end, 2 * len(self._rows)))
        self.size = end
        return self._rows[start:end]

"""Small NumPy idioms that several parts share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MIX = np.int64(0x2545F4914F6CDD1D)
"""An odd multiplier: `hash + number * MIX` combines a hash and a number into one key."""


def offsets_of(sizes: Array) -> Array:
    """The offsets of consecutive runs with these sizes: each run's start, and then the end of the last."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def spread(starts: Array, sizes: Array) -> Array:
    """The concatenation of `arange(start, start + size)` for each start and size."""
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def distinct(values: Array) -> Array:
    """The sorted distinct values. Sorting integers is several times faster than `np.unique`, which hashes them."""
    values = np.sort(values)
    return values[_starts_a_run(values)]


def among(values: Array, ordered: Array) -> Array:
    """A mask of the `values` that occur in the sorted array `ordered`."""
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
    """Adjacency lists: node i points to `targets[offsets[i]:offsets[i + 1]]`."""

    offsets: Array
    targets: Array

    @classmethod
    def between(cls, sources: Array, targets: Array, nodes: int) -> "Links":
        return cls(offsets_of(np.bincount(sources, minlength=nodes)), targets[np.argsort(sources, kind="stable")])

    def follow(self, owners: Array, nodes: Array) -> tuple[Array, Array]:
        """Follow every link out of `nodes`. Returns, for each link, the owner of its source node and its target."""
        sizes = self.offsets[nodes + 1] - self.offsets[nodes]
        return np.repeat(owners, sizes), self.targets[spread(self.offsets[nodes], sizes)]


def grown(rows: Array, size: int) -> Array:
    """A copy extended to `size` rows with zeros, which take no memory until they are written to."""
    larger = np.zeros((size, *rows.shape[1:]), rows.dtype)
    larger[: len(rows)] = rows
    return larger


class Growing:
    """A NumPy array that can be appended to. Its capacity doubles when it is full."""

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
        """Append `count` rows of zeros, and return them for the caller to fill."""
        start, end = self.size, self.size + count
        if end > len(self._rows):
            self._rows = grown(self.values, max(end, 2 * len(self._rows)))
        self.size = end
        return self._rows[start:end]

"""The control: in each class, the unlinked co-occurring pairs with the smallest hashes."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from lexpair.index.search import NO_CONTROL, PairTable
from lexpair.index.totals import PairTotals
from lexpair.native.arrays import Array
from lexpair.native.interner import ABSENT
from lexpair.native.numbering import Numbering
from lexpair.settings import Settings
from lexpair.words import CLASSES


def word_hashes(words: Sequence[str], seed: int) -> Array:
    """A seeded hash of each word. A pair's hash is `scramble` of its words' sum, and must never change."""
    digests = b"".join([blake2b(f"{seed}\t{word}".encode(), digest_size=8).digest() for word in words])
    return np.frombuffer(digests, "<u8").copy()


@dataclass
class Draw:
    """How to draw the control: `size` pairs in each class, among those that the `settings` count as observed."""

    size: int
    settings: Settings
    linked: Numbering
    """The keys of the pairs that may not be drawn."""

    def first_limits(self) -> Array:
        return np.full(len(CLASSES), np.iinfo(np.uint64).max, np.uint64) if self.size else NO_CONTROL


class Candidates:
    """Every unlisted pair seen so far whose hash is under its class's limit, however rare.

    A limit falls to the hash of the last pair that the draw would take now. Counts only grow, so a pair that the
    final draw takes was under every limit on the way, and has been counted everywhere. That holds for
    a limit from any stretch of the corpus, so threads lower one array of limits together, without a lock.
    """

    def __init__(self, limits: Array, totals: PairTotals) -> None:
        self.limits = np.require(limits, requirements="W")
        self.totals = totals
        self._after_narrowing = 0

    def append(self, later: "Candidates") -> None:
        self.limits[:] = np.minimum(self.limits, later.limits)
        self.totals.append(later.totals)

    def narrow_if_grown(self, table: PairTable, draw: Draw) -> None:
        if len(self.totals.keys) > max(2 * self._after_narrowing, 2 * len(CLASSES) * draw.size):
            self.narrow(table, draw)

    def narrow(self, table: PairTable, draw: Draw) -> Array:
        """Lower the limits, and forget what cannot be drawn. Returns the keys that the draw would take now."""
        keys = self.totals.keys
        hashes, classes = table.hashes(keys), table.classes(keys)
        unlinked = draw.linked.find(keys) == ABSENT
        qualified = unlinked & draw.settings.observes(*self.totals.so_far())
        for pos in range(len(CLASSES)):
            own = hashes[qualified & (classes == pos)]
            if 0 < draw.size <= len(own):
                last = np.partition(own, draw.size - 1)[draw.size - 1]
                self.limits[pos] = min(self.limits[pos], last + np.uint64(1))
        possible = unlinked & (hashes < self.limits[classes])
        self.totals.keep(possible)
        self._after_narrowing = len(self.totals.keys)
        return np.asarray(keys[qualified & possible])

    def is_under_limit(self, keys: Array, table: PairTable) -> Array:
        return np.asarray(table.hashes(keys) < self.limits[table.classes(keys)])

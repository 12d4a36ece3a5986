"""The control: in each class, the unlinked co-occurring pairs with the smallest hashes."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from lexpair.index.occurrences import TOTALS, N
from lexpair.index.search import PairTable
from lexpair.lexicon.keys import pair_words
from lexpair.native.arrays import Array, among, runs_of
from lexpair.words import CLASSES


def word_hashes(words: Sequence[str], seed: int) -> Array:
    """A pair's hash is `scramble` of the sum of these. A seed must give the same control in every release."""
    digests = b"".join([blake2b(f"{seed}\t{word}".encode(), digest_size=8).digest() for word in words])
    return np.frombuffer(digests, "<u8").copy()


@dataclass
class Draw:
    size: int
    min_cooccurrences: int
    linked: Array

    def first_limits(self) -> Array:
        return np.full(len(CLASSES), np.iinfo(np.uint64).max if self.size else 0, np.uint64)


class Candidates:
    """Every unlinked pair seen so far whose hash is under its class's limit, however rare.

    A limit falls to the hash of the last pair that the draw would take now. Counts only grow, so a pair that the
    final draw takes was under every limit on the way, and has been counted everywhere.
    """

    def __init__(self, limits: Array) -> None:
        self.limits = limits.copy()
        self.keys, self.totals = np.zeros(0, np.int64), np.zeros((0, TOTALS), np.int64)

    def add(self, keys: Array, totals: Array, table: PairTable, draw: Draw) -> None:
        unlinked = ~among(keys, draw.linked)
        keys, totals = np.concatenate([self.keys, keys[unlinked]]), np.concatenate([self.totals, totals[unlinked]])
        order, starts = runs_of(keys)
        keys, totals = keys[order[starts]], np.add.reduceat(totals[order], starts)
        hashes, classes = table.hashes(keys), table.word_classes[pair_words(keys)[0]]
        for pos in range(len(CLASSES)):
            qualified = hashes[(classes == pos) & (totals[:, N] >= draw.min_cooccurrences)]
            if 0 < draw.size <= len(qualified):
                last = np.partition(qualified, draw.size - 1)[draw.size - 1]
                self.limits[pos] = min(self.limits[pos], last + np.uint64(1))
        kept = hashes < self.limits[classes]
        self.keys, self.totals = keys[kept], totals[kept]

    def is_under_limit(self, keys: Array, table: PairTable) -> Array:
        return np.asarray(table.hashes(keys) < self.limits[table.word_classes[pair_words(keys)[0]]])

    def drawn(self, draw: Draw) -> tuple[Array, Array]:
        qualified = self.totals[:, N] >= draw.min_cooccurrences
        return self.keys[qualified], self.totals[qualified]

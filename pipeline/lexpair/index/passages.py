"""How often two words would share a sentence if they were shuffled within each passage: the topic check's baseline."""

import numpy as np

from lexpair.index.search import SentenceWords
from lexpair.index.shard import Shard
from lexpair.lexicon.keys import pair_words
from lexpair.metrics import PASSAGE_SENTENCES
from lexpair.native.arrays import Array, Links
from lexpair.native.kernels import kernel

NEARBY_UNIT = 2**36
"""Expectations are summed as whole multiples of its inverse, so that no sum depends on the order of adding."""


class Passages:
    def __init__(self, keys: Array, commonness: Array) -> None:
        """A pair is listed under the less common of its words, so that passages walk short lists."""
        a, b = pair_words(keys)
        self.pairs, under_a = len(keys), commonness[a] <= commonness[b]
        offsets, self._pairs = Links.between(np.where(under_a, a, b), np.arange(len(keys)), len(commonness))
        # Numba need not check an unsigned index for counting from the end.
        self._offsets, self._others = offsets.astype(np.uint32), np.where(under_a, b, a)[self._pairs].astype(np.uint32)

    def add(self, shard: Shard, sentences: SentenceWords, kept: Array, sums: Array, frequency: Array) -> None:
        """Add the shard's expectations to `sums`, which `by_pair` reorders, and its word counts to `frequency`."""
        counts, present = np.zeros((2, len(frequency) + 1), np.uint32)
        _add_passages(*sentences, shard.documents, kept, self._offsets, self._others, counts, present, sums, frequency)

    def by_pair(self, sums: Array) -> Array:
        expected = np.empty(len(sums))
        expected[self._pairs] = sums / NEARBY_UNIT
        return expected.round(9)


@kernel
def _add_passages(
    words: Array, starts: Array, documents: Array, kept: Array, offsets: Array, others: Array,
    counts: Array, present: Array, sums: Array, frequency: Array,
) -> None:  # fmt: skip
    for document in range(len(documents) - 1):
        for first in range(documents[document], documents[document + 1], PASSAGE_SENTENCES):
            end = min(first + PASSAGE_SENTENCES, documents[document + 1])
            size = distinct = 0
            for sentence in range(first, end):
                if kept[sentence]:
                    size += 1
            for word in words[starts[first] : starts[end]]:
                present[distinct] = word  # a word seen before is overwritten by the next, which is faster than a branch
                distinct += int(counts[word] == 0)
                counts[word] += 1
            unit = (NEARBY_UNIT + size // 2) // max(size, 1)  # 1 / size, rounded
            for word in present[:distinct]:
                share = int(counts[word]) * unit
                for pair in range(offsets[word], offsets[word + 1]):
                    sums[pair] += share * int(counts[others[pair]])
            for word in present[:distinct]:
                frequency[word] += counts[word]
                counts[word] = 0

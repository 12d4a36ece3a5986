"""How much of two words' use, by a wordnet's tag counts, lies in the senses that link them."""

from functools import cached_property

import numpy as np

from lexpair.lexicon.graph import Ends, Table
from lexpair.lexicon.keys import ordered_keys, pair_keys, pair_words
from lexpair.native.arrays import Array, among, distinct


class SenseShares:
    def __init__(self, table: Table) -> None:
        self._word, self._count = table["sense_word"], table["sense_count"]

    @cached_property
    def _totals(self) -> Array:
        """Each word's tag count over all its senses. It is NaN where that is 0, since such a word has no shares."""
        totals = np.bincount(self._word, self._count)
        return np.where(totals > 0, totals, np.nan)

    def of_senses(self, senses: Array) -> Array:
        return np.asarray(self._count[senses] / self._totals[self._word[senses]])

    def of_pairs(self, keys: Array, links: Ends) -> Array:
        """The smaller of each pair's two shares. `keys` are sorted pairs of words, each with some of these `links`."""
        linked = pair_keys(self._word[links[0]], self._word[links[1]])
        wanted = among(linked, keys)
        pair = keys.searchsorted(linked[wanted])
        # A sense counts once, however many senses of the other word it is linked to.
        pair, sense = pair_words(distinct(np.concatenate([ordered_keys(pair, end[wanted]) for end in links])))
        words = np.stack(pair_words(keys), axis=1)
        is_second = self._word[sense] == words[pair, 1]
        counts = np.bincount(2 * pair + is_second, self._count[sense], words.size).reshape(words.shape)
        return np.asarray(np.minimum(*(counts / self._totals[words]).T))

"""The scores of any pairs of terms from one pass over the corpus."""

from collections.abc import Sequence

import numpy as np

from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.analysis.scores import score
from lexpair.index.counting import count_list
from lexpair.index.pair_counts import oriented_counts, tree_counts
from lexpair.index.patterns import table_of
from lexpair.index.reader import Index
from lexpair.index.term_table import same_terms
from lexpair.index.totals import SENTENCES
from lexpair.lexicon.keys import pair_keys
from lexpair.native.arrays import Array, distinct
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.words import Term

CONSTRUCTION_PREFIX = "n_"


class CountedPairs:
    """Some pairs of terms, counted in one pass. A pair is a row of two places among the `terms`."""

    def __init__(
        self,
        index: Index,
        terms: Sequence[Term],
        pairs: Array,
        settings: Settings,
        compute: Compute,
        progress: Progress,
    ) -> None:
        used = distinct(pairs.ravel())
        different, numbers = same_terms(index, [terms[number] for number in used.tolist()])
        self._numbers = np.zeros(len(terms), np.int64)
        self._numbers[used] = numbers
        self._settings, self._keys = settings, distinct(pair_keys(*self._numbers[pairs].T))
        self._counted = count_list(index, different, self._keys, settings, compute, progress)

    def are_one(self, pairs: Array) -> Array:
        return np.asarray(np.equal(*self._numbers[pairs].T))

    def _places(self, pairs: Array) -> Array:
        return self._keys.searchsorted(pair_keys(*self._numbers[pairs].T))

    def shared(self, pairs: Array) -> Array:
        return np.asarray(self._counted.totals["n"][self._places(pairs)])

    def scores(self, pairs: Array) -> dict[str, Array]:
        """Each pair's counts and scores, with its first term as w, and then its sentences in each construction."""
        counted, places, (w, v) = self._counted, self._places(pairs), self._numbers[pairs].T
        f_a, f_b = counted.frequency[np.minimum(w, v)], counted.frequency[np.maximum(w, v)]
        counts = oriented_counts(counted.totals[places], f_a, f_b, w < v) | tree_counts(counted.by_link[places])
        known = counts | score(counts, counted.sentences, self._settings)
        columns = {name: known[name] for name in PAIR_COLUMNS if name in known}
        for place, name in enumerate(table_of(self._settings).names):
            columns[CONSTRUCTION_PREFIX + name] = counted.by_construction[places, place, SENTENCES].astype(np.int64)
        return columns

"""The scores of any pairs of words, of any classes, from one pass over the corpus."""

from collections.abc import Sequence

import numpy as np

from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.analysis.scores import score
from lexpair.index.counting import count_list
from lexpair.index.pair_counts import oriented_counts
from lexpair.index.patterns import table_of
from lexpair.index.reader import Index
from lexpair.index.totals import SENTENCES
from lexpair.lexicon.keys import pair_keys
from lexpair.native.arrays import Array
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings

CONSTRUCTION_PREFIX = "n_"


def score_pairs(
    index: Index, first: Sequence[str], second: Sequence[str], settings: Settings, compute: Compute, progress: Progress
) -> dict[str, Array]:
    """A pair's counts and scores, with its `first` word key as w, and then its sentences in each construction."""
    number: dict[str, int] = {}
    w, v = (np.array([number.setdefault(word, len(number)) for word in side], np.int64) for side in (first, second))
    counted = count_list(index, list(number), pair_keys(w, v), settings, compute, progress)
    f_a, f_b = counted.frequency[np.minimum(w, v)], counted.frequency[np.maximum(w, v)]
    counts = oriented_counts(counted.totals, f_a, f_b, w < v)
    known = counts | score(counts, counted.sentences, settings)
    columns = {name: known[name] for name in PAIR_COLUMNS if name in known}
    for place, name in enumerate(table_of(settings).names):
        columns[CONSTRUCTION_PREFIX + name] = counted.by_construction[:, place, SENTENCES].astype(np.int64)
    return columns

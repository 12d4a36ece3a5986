"""The classes of a studied list's rows that name none: the first choice that a lookup makes for two lemmas."""

from collections.abc import Sequence

import numpy as np

from lexpair.index.classes import candidate_classes, choose_classes
from lexpair.index.counting import count_list
from lexpair.index.reader import Index
from lexpair.lexicon.keys import pair_keys
from lexpair.lexicon.wordnet import default_closeness
from lexpair.native.arrays import Array
from lexpair.parallel import Compute
from lexpair.progress import silent
from lexpair.settings import Settings
from lexpair.words import CLASSES, Term


def list_classes(
    index: Index, settings: Settings, compute: Compute, first: Sequence[str], second: Sequence[str]
) -> tuple[Array, Array]:
    """The class of each first and each second lemma; "" for one that the corpus lacks."""
    lemmas = list(dict.fromkeys([*first, *second]))
    number = {lemma: place for place, lemma in enumerate(lemmas)}
    a, b = (np.array([number[lemma] for lemma in side], np.int64) for side in (first, second))
    frequency, closeness = index.vocabulary.by_class(lemmas), default_closeness(first, second)

    # Shared sentences decide only between candidates, so the rows with one candidate need no pass over the corpus.
    candidates = candidate_classes(closeness, frequency[a], frequency[b])
    rows, classes = np.nonzero(candidates & (candidates.sum(axis=1, keepdims=True) > 1))
    shared = np.zeros(candidates.shape, np.int64)
    if len(rows):
        words = [Term(lemma, pos) for lemma in lemmas for pos in CLASSES]
        keys = pair_keys(a[rows] * len(CLASSES) + classes, b[rows] * len(CLASSES) + classes)
        shared[rows, classes] = count_list(index, words, keys, settings, compute, silent).totals["n"]

    class1, class2 = choose_classes(closeness, frequency[a], frequency[b], shared)
    names, is_known = np.array(CLASSES), frequency.sum(axis=1) > 0
    return np.where(is_known[a], names[class1], ""), np.where(is_known[b], names[class2], "")

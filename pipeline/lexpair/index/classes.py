"""The classes of two lemmas that were given without any, for one pair or for many.

Every argument has a row for each pair and a column for each class: the lexicon's `closeness`, and the two lemmas'
frequencies as `Vocabulary.by_class` gives them.
"""

import numpy as np

from lexpair.lexicon.base import Closeness
from lexpair.native.arrays import Array

LEAST_SHARE = 0.05
"""A class that holds less of a lemma's occurrences is likelier to be the annotator's slips than what is meant."""


def candidate_classes(closeness: Array, first: Array, second: Array) -> Array:
    """Where a pair could be: in the classes that link it, or else in those that are usual for both words."""
    has_both = (first > 0) & (second > 0)
    linked = has_both & (closeness > Closeness.NO_CLASS)
    return np.where(linked.any(axis=1, keepdims=True), linked, has_both & _is_usual(first) & _is_usual(second))


def choose_classes(closeness: Array, first: Array, second: Array, shared: Array) -> tuple[Array, Array]:
    """Each word's class as a number, given the sentences that each pair has `shared` in its `candidate_classes`.

    Of the candidates in which the words meet, the closest link wins, and then the most shared sentences. Without a
    candidate, each word has its commonest class.
    """
    candidates = candidate_classes(closeness, first, second)
    # lexsort's last key decides first.
    best = np.lexsort((np.minimum(first, second), shared, closeness, shared > 0, candidates))[:, -1]
    has_candidate = candidates.any(axis=1)
    return np.where(has_candidate, best, first.argmax(axis=1)), np.where(has_candidate, best, second.argmax(axis=1))


def _is_usual(frequency: Array) -> Array:
    return np.asarray(frequency >= LEAST_SHARE * frequency.sum(axis=1, keepdims=True))

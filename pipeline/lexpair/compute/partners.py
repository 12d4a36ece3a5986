"""The words with which one word shares sentences."""

from typing import cast

import numpy as np

from lexpair.analysis import scores
from lexpair.compute.pair_counts import records
from lexpair.index.lookup import partner_counts
from lexpair.index.reader import View
from lexpair.index.vocabulary import ABSENT
from lexpair.results.lookups import Company
from lexpair.words import CLASSES, word_key


def strongest_partners(view: View, word: str, pos: str, limit: int | None) -> tuple[list[Company], int, int]:
    """Those of the word's class by signed G², how many there are, and the word's own sentences."""
    vocabulary = view.index.vocabulary
    if not vocabulary.by_class([word])[0, CLASSES.index(pos)]:
        view.index.disclosure.require_common(sentences=0, documents=0)
    own = int(vocabulary.find([word_key(word, pos)])[0])
    if own == ABSENT:
        return [], 0, 0
    counts, f_word = partner_counts(view, own), view.frequency[own]
    found = np.flatnonzero(counts)
    found = found[(vocabulary.classes_of(found) == CLASSES.index(pos)) & (found != own)]
    g2 = scores.log_likelihood(counts[found], f_word, view.frequency[found], view.sentences)
    best = np.argsort(-g2, kind="stable")[:limit]
    n, f = counts[found[best]], view.frequency[found[best]]
    expected = scores.expected_sentences(f_word, f, view.sentences)
    rows = records({"f": f, "n": n, "expected": expected, "g2": g2[best], "pmi": scores.pmi(n, expected)})
    partners = [{"word": lemma} | row for (lemma, _), row in zip(vocabulary.spell(found[best]), rows)]
    return cast(list[Company], partners), len(found), int(f_word)

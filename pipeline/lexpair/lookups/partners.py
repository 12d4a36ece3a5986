"""The words with which one term shares sentences."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexpair.analysis import scores
from lexpair.index.pair_counts import records
from lexpair.index.partners import partner_counts
from lexpair.index.phrases import own_words
from lexpair.index.terms import Finder
from lexpair.index.vocabulary import ABSENT
from lexpair.native.arrays import Array
from lexpair.words import CLASSES, Term

PARTNER_COLUMNS = ("f", "n", "expected", "g2", "pmi")


class Partners:
    def __init__(self, finder: Finder, term: Term) -> None:
        self._view, self._vocabulary, self._term = finder.view, finder.view.index.vocabulary, term
        (sentences,) = finder.sentences([term])
        if term.is_lemma and self._view.index.forms.occurrences(term) is None:
            raise self._view.index.disclosure.too_rare()
        self.f = len(sentences)
        self._finder, self._sentences = finder, sentences

    @cached_property
    def _shared(self) -> Array:
        return partner_counts(self._view, self._sentences)

    def strongest(self, page: slice) -> tuple[list[Term], int]:
        """A page of the partners by signed G², and how many there are.

        A lemma's partners are of its class. Those of a form or a phrase are of any, but none is a lemma of its own.
        """
        found = np.flatnonzero(self._shared)
        if self._term.is_lemma:
            found = found[self._vocabulary.classes_of(found) == CLASSES.index(self._term.pos)]
        found = found[~np.isin(found, own_words(self._view.index, self._term))]
        best = found[np.argsort(-self._scores(found)["g2"], kind="stable")[page]]
        return [Term(*word) for word in self._vocabulary.spell(best)], len(found)

    def rows(self, lemmas: Sequence[Term]) -> list[dict[str, Any]]:
        """Each lemma with its PARTNER_COLUMNS, which are None if the disclosure hides the pair."""
        numbers = self._vocabulary.numbers_of(lemmas)
        shows_rare, hidden = self._view.index.disclosure.is_common(0, 0), dict.fromkeys(PARTNER_COLUMNS)
        return [
            lemma._asdict() | (row if row["n"] or shows_rare else hidden)
            for lemma, row in zip(lemmas, records(self._scores(numbers)))
        ]

    def beats_chance(self, lemma: Term, alpha: float) -> bool:
        """Whether it shares significantly more sentences with the term than their lengths explain."""
        bands, n = self._view.bands, int(self._shared[self._vocabulary.numbers_of([lemma])[0]])
        f, f_lemma = map(bands.of_some, (self._sentences, *self._finder.sentences([lemma])))
        expected, p = scores.at_equal_length(n, f, f_lemma, bands.sentences)
        return n > expected and p < alpha

    def _scores(self, words: Array) -> dict[str, Array]:
        n, f = np.zeros((2, len(words)), np.int64)
        is_known = words != ABSENT
        n[is_known], f[is_known] = self._shared[words[is_known]], self._view.frequency[words[is_known]]
        expected = scores.expected_sentences(np.array(self.f), f, self._view.sentences)
        g2 = scores.log_likelihood(n, np.array(self.f), f, self._view.sentences)
        return {"f": f, "n": n, "expected": expected, "g2": g2, "pmi": scores.pmi(n, expected)}

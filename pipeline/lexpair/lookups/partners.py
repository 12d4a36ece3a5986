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
        """A page of the partners by signed G², and how many there are."""
        found = self._possible(np.flatnonzero(self._shared))
        best = found[np.argsort(-self._scores(found)["g2"], kind="stable")[page]]
        return [Term(*word) for word in self._vocabulary.spell(best)], len(found)

    def _possible(self, words: Array) -> Array:
        """A lemma's partners are of its class. A form's or a phrase's are of any, but none is a lemma of its own."""
        if self._term.is_lemma:
            words = words[self._vocabulary.classes_of(words) == CLASSES.index(self._term.pos)]
        return np.asarray(words[~np.isin(words, own_words(self._view.index, self._term))])

    def rows(self, lemmas: Sequence[Term]) -> list[dict[str, Any]]:
        """Each lemma with its PARTNER_COLUMNS, which are None if the disclosure hides the pair."""
        numbers = self._vocabulary.numbers_of(lemmas)
        shows_rare, hidden = self._view.index.disclosure.is_common(0, 0), dict.fromkeys(PARTNER_COLUMNS)
        return [
            lemma._asdict() | (row if row["n"] or shows_rare else hidden)
            for lemma, row in zip(lemmas, records(self._scores(numbers)))
        ]

    def sure(self, lemmas: Sequence[Term], alpha: float) -> list[Term]:
        """Those that beat chance at equal sentence length, corrected for every word that could have been a partner."""
        bands, tests = self._view.bands, len(self._possible(np.flatnonzero(self._view.frequency)))
        f, sure = bands.of_some(self._sentences), []
        self._finder.load(lemmas)
        for lemma, n in zip(lemmas, self._shared[self._vocabulary.numbers_of(lemmas)].tolist()):
            expected, p = scores.at_equal_length(n, f, bands.of_some(*self._finder.sentences([lemma])), bands.sentences)
            if n > expected and p * tests < alpha:
                sure.append(lemma)
        return sure

    def _scores(self, words: Array) -> dict[str, Array]:
        n, f = np.zeros((2, len(words)), np.int64)
        is_known = words != ABSENT
        n[is_known], f[is_known] = self._shared[words[is_known]], self._view.frequency[words[is_known]]
        expected = scores.expected_sentences(np.array(self.f), f, self._view.sentences)
        g2 = scores.log_likelihood(n, np.array(self.f), f, self._view.sentences)
        return {"f": f, "n": n, "expected": expected, "g2": g2, "pmi": scores.pmi(n, expected)}

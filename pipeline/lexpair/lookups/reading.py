"""Which two terms each pair of typed words means, for a lookup and for `score`. docs/lookups.md has the rules.

The choice rests on shared sentences, and a list is counted in one pass. So `PairReader` first names every candidate,
and chooses once they are counted. Terms are numbers here, and a pair is a last axis of two.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lexpair.index.classes import LEAST_SHARE, candidate_classes, choose_classes
from lexpair.index.forms import FormUses
from lexpair.lexicon.base import Closeness, Lexicon
from lexpair.lookups.spelling import Spelling
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.words import CLASSES, Term, Typed

LEAST_OF_THE_BEST = 3
"""The first choice gives way to a reading with more than this many times its shared sentences."""
_MOST_OPTIONS = 6
_NONE = -1
_NO_WORD = Spelling(Typed("", None), FormUses({}, 0), [0] * len(CLASSES), may_quote=False)
"""It gives the columns their shapes where there are no words."""
_NO_PAIRS = np.zeros((0, 2), np.int64)

Shared = Callable[[Array], Array]
"""Gives the number of shared sentences of each of some candidates."""


class _Side(NamedTuple):
    """The `Spelling` of the first word of each pair, or of the second, as columns."""

    has_class: Array
    is_form: Array
    is_phrase: Array
    has_parts: Array
    is_one_lemma: Array
    word: Array
    lemma: Array
    word_terms: Array
    """The lemma that it spells, in each class."""
    word_weights: Array
    lemma_terms: Array
    lemma_weights: Array
    as_typed: Array
    written: Array
    inflected: Array
    options: Array
    """Each term that it can be, filled up with _NONE."""
    is_usual: Array
    """For each option."""

    @classmethod
    def of(cls, spellings: Sequence[Spelling], number: Callable[[Term], int]) -> "_Side":
        def row(one: Spelling) -> tuple[object, ...]:
            options = _options(one)
            word_terms = [number(Term(one.word, pos)) for pos in CLASSES]
            return (
                one.typed.pos is not None and not one.is_phrase,
                one.is_form,
                one.is_phrase,
                one.has_parts,
                one.is_one_lemma,
                one.word,
                one.lemma,
                word_terms,
                one.weights(one.word),
                word_terms if one.lemma == one.word else [number(Term(one.lemma, pos)) for pos in CLASSES],
                one.weights(one.lemma),
                number(one.as_typed),
                number(one.written if one.uses.tokens else one.as_typed),
                number(one.inflected) if one.inflected else _NONE,
                [*map(number, options), *[_NONE] * (_MOST_OPTIONS - len(options))],
                [*options.values(), *[False] * (_MOST_OPTIONS - len(options))],
            )

        columns = zip(*map(row, spellings or [_NO_WORD]))
        return cls(*(np.array(column, object if isinstance(column[0], str) else None) for column in columns))

    def take(self, rows: Array) -> "_Side":
        return _Side(*(column[rows] for column in self))


def _options(one: Spelling) -> dict[Term, bool]:
    """Each term that a word can be, and whether it is a usual one."""
    options = {lemma: share >= LEAST_SHARE for lemma, share in list(one.lemmas.items())[: _MOST_OPTIONS - 1]}
    if one.is_phrase or (one.may_be_written and not one.typed.pos):
        options[one.written] = True
    return options


class _InClasses(NamedTuple):
    """Two lemmas whose classes are still to be chosen."""

    closeness: Array
    first: Array
    second: Array
    """The weights of each class."""
    terms: Array

    @property
    def is_linked(self) -> Array:
        return np.asarray(((self.first > 0) & (self.second > 0) & (self.closeness > Closeness.NONE)).any(axis=1))

    def candidates(self, rows: Array) -> Array:
        if not rows.any():
            return _NO_PAIRS
        *evidence, terms = (column[rows] for column in self)
        return np.concatenate([terms[candidate_classes(*evidence)], self.choose(rows, _nothing_shared)])

    def choose(self, rows: Array, shared: Shared) -> Array:
        """A pair for each row of a mask."""
        if not rows.any():
            return _NO_PAIRS
        closeness, first, second, terms = (column[rows] for column in self)
        is_candidate, counts = candidate_classes(closeness, first, second), np.zeros(closeness.shape, np.int64)
        counts[is_candidate] = shared(terms[is_candidate])
        classes = np.stack(choose_classes(closeness, first, second, counts), axis=1)
        return np.take_along_axis(terms, classes[:, None, :], axis=1)[:, 0]


def _nothing_shared(pairs: Array) -> Array:
    return np.zeros(len(pairs), np.int64)


class PairReader:
    def __init__(self, spellings: Sequence[Spelling], pairs: Array, lexicon: Lexicon, settings: Settings) -> None:
        """`pairs` has a row for each pair, with the places of its two words among the `spellings`."""
        numbers: dict[Term, int] = {}
        words = _Side.of(spellings, lambda term: numbers.setdefault(term, len(numbers)))
        a, b = self._a, self._b = words.take(pairs[:, 0]), words.take(pairs[:, 1])
        self.terms = list(numbers)
        self._classes = np.array([CLASSES.index(term.pos) if term.is_lemma else _NONE for term in self.terms])
        self._spelt = np.array([term.word for term in self.terms], object)
        self._is_bare = ~(a.has_class | b.has_class)

        has_phrase, has_form = a.is_phrase | b.is_phrase, a.is_form | b.is_form
        has_inflection = (a.inflected != _NONE) | (b.inflected != _NONE)
        has_other_lemmas = (a.lemma != a.word) | (b.lemma != b.word)
        asks_lexicon = ~has_phrase & (~(a.has_class & b.has_class) | has_inflection)
        by_word = _closeness(lexicon, settings, a.word, b.word, asks_lexicon)
        by_lemma = _closeness(lexicon, settings, a.lemma, b.lemma, asks_lexicon & has_other_lemmas)
        by_lemma[~has_other_lemmas] = by_word[~has_other_lemmas]
        self._words = _InClasses(by_word, a.word_weights, b.word_weights, _paired(a.word_terms, b.word_terms))
        self._lemmas = _InClasses(by_lemma, a.lemma_weights, b.lemma_weights, _paired(a.lemma_terms, b.lemma_terms))

        # The rules of the first choice, as masks over the rows.
        is_linked = self._words.is_linked & (a.word != b.word)
        self._linked_as_spelt = self._is_bare & is_linked
        self._has_rivals = self._linked_as_spelt & has_other_lemmas & ~has_form
        self._has_rivals &= self._lemmas.is_linked & (a.lemma != b.lemma)
        as_they_stand = has_phrase | has_form | (a.lemma == b.lemma) | (a.has_class & b.has_class)
        self._by_usual_lemmas = (~self._linked_as_spelt & ~as_they_stand) | self._has_rivals
        as_forms = self._is_bare & as_they_stand & ~has_phrase
        self._fixed = np.where(as_forms[:, None], _paired(a.written, b.written), _paired(a.as_typed, b.as_typed))
        self._is_fixed = ~self._linked_as_spelt & as_they_stand
        self._may_be_inflected = has_inflection & ~is_linked

    def candidates(self) -> Array:
        """Every pair whose shared sentences `choose` may ask for, or that it may choose."""
        return np.concatenate(
            [
                self._fixed[self._is_fixed],
                self._words.candidates(self._linked_as_spelt),
                self._lemmas.candidates(self._by_usual_lemmas),
                self._inflected(self.first_choice(_nothing_shared))[self._may_be_inflected],
                self.readings(self._is_bare)[1],
            ]
        )

    def choose(self, shared: Shared) -> Array:
        chosen = self.first_choice(shared)
        counts = shared(chosen)
        chosen = np.where((self._may_be_inflected & (counts == 0))[:, None], self._inflected(chosen), chosen)

        rows, others, _ = self.readings(self._is_bare)
        other_counts = shared(others)
        better = np.flatnonzero(other_counts > LEAST_OF_THE_BEST * counts[rows])
        better = better[np.argsort(-other_counts[better], kind="stable")]
        changed, best = np.unique(rows[better], return_index=True)
        chosen[changed] = others[better[best]]
        return chosen

    def first_choice(self, shared: Shared) -> Array:
        chosen, by_lemmas = self._fixed.copy(), self._by_usual_lemmas.copy()
        chosen[self._linked_as_spelt] = self._words.choose(self._linked_as_spelt, shared)
        by_lemmas[self._has_rivals] = shared(chosen[self._has_rivals]) == 0
        chosen[by_lemmas] = self._lemmas.choose(by_lemmas, shared)
        return chosen

    def _inflected(self, pairs: Array) -> Array:
        """The pairs with each word's lemma in its given class, unless that would make the two one."""
        inflected = _paired(self._a.inflected, self._b.inflected)
        inflected = np.where(inflected == _NONE, pairs, inflected)
        return np.where(inflected[:, :1] == inflected[:, 1:], pairs, inflected)

    def readings(self, rows: Array) -> tuple[Array, Array, Array]:
        """All that the words of the mask `rows` could mean: each reading's row, its pair, and whether both its terms
        are usual ones. Terms of two classes must be.
        """
        a, b = self._a, self._b
        row, i, j = np.nonzero((a.options != _NONE)[:, :, None] & (b.options != _NONE)[:, None] & rows[:, None, None])
        first, second, is_usual = a.options[row, i], b.options[row, j], a.is_usual[row, i] & b.is_usual[row, j]
        is_wanted = (first != second) & (is_usual | (self._classes[first] == self._classes[second]))
        is_wanted &= self._may_stand(a, first, b, second, row) & self._may_stand(b, second, a, first, row)
        # Words that the lexicon links as they are spelt are never other lemmas, or forms that mostly are: "left" beside
        # "right" is not "leave".
        is_as_spelt = np.ones(len(row), bool)
        for own, term in ((a, first), (b, second)):
            is_as_spelt &= np.where(self._classes[term] == _NONE, own.lemma[row], self._spelt[term]) == own.word[row]
        is_wanted &= is_as_spelt | ~self._linked_as_spelt[row] | self._has_rivals[row]
        return row[is_wanted], _paired(first, second)[is_wanted], is_usual[is_wanted]

    def _may_stand(self, own: _Side, term: Array, other: _Side, partner: Array, row: Array) -> Array:
        """A word stands as it is written beside another such, unless both are nearly always one lemma. Beside a lemma
        it does so only if it has parts, or is mostly a name or a function word, which the other is not.
        """
        beside_a_lemma = own.has_parts[row] | (own.is_form[row] & ~other.is_form[row])
        beside_a_lemma &= ~(own.options[row] == partner[:, None]).any(axis=1)
        beside_another = ~(own.is_one_lemma[row] & (other.is_one_lemma[row] | other.is_phrase[row]))
        as_written = self._is_bare[row] & np.where(self._classes[partner] == _NONE, beside_another, beside_a_lemma)
        return np.asarray((self._classes[term] != _NONE) | own.is_phrase[row] | as_written)


def _paired(first: Array, second: Array) -> Array:
    return np.stack([first, second], axis=-1)


def _closeness(lexicon: Lexicon, settings: Settings, first: Array, second: Array, rows: Array) -> Array:
    closeness = np.full((len(rows), len(CLASSES)), Closeness.NONE)
    if rows.any():
        closeness[rows] = lexicon.closeness(first[rows].tolist(), second[rows].tolist(), settings)
    return closeness

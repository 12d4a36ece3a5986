"""The one or two words of a lookup: what they are read as, and what else they could be."""

from collections.abc import Sequence
from functools import cache
from typing import cast

import numpy as np

from lexpair.errors import LexpairError
from lexpair.index.reader import Index
from lexpair.index.term_table import same_terms
from lexpair.lookups.reading import PairReader
from lexpair.lookups.rows import CountedTerm, OtherReading, Reading
from lexpair.lookups.scope import Scope
from lexpair.lookups.spelling import Spelling, spellings_of
from lexpair.lookups.suggesting import unknown_words
from lexpair.native.arrays import Array
from lexpair.words import FORM, PHRASE, Term, TermClass, Typed

MAX_OTHER_READINGS = 4


def known_spellings(scope: Scope, typed: Sequence[Typed]) -> list[Spelling]:
    """A word that the corpus lacks is an error with suggestions. One that only a subcorpus lacks is not."""
    if not all(word.word for word in typed):
        raise LexpairError("A word is empty. Type the word to look up.")
    spellings = spellings_of(scope.index, typed)
    if any(one.is_phrase or one.typed.pos == FORM for one in spellings):
        scope.index.disclosure.require_quoting()
    if unknown := [one for one in spellings if not one.is_known]:
        scope.index.disclosure.require_common(sentences=0, documents=0)
        raise unknown_words(scope.finder, spellings, unknown)
    return spellings


def require_phrases(scope: Scope, spellings: Sequence[Spelling]) -> None:
    """The same for phrases, which takes a search. One that is given as PHRASE gets a count of 0, as a class does."""
    if not scope.settings.where:
        phrases = [one for one in spellings if one.is_phrase and one.typed.pos != PHRASE]
        if unknown := [one for one in phrases if not len(scope.finder.sentences([one.written])[0])]:
            raise unknown_words(scope.finder, spellings, unknown)


def counted(index: Index, term: Term) -> CountedTerm:
    return CountedTerm(word=term.word, pos=cast(TermClass, term.pos), occurrences=index.forms.occurrences(term))


def reading_of(index: Index, spelling: Spelling, term: Term) -> Reading:
    reading = Reading(typed=spelling.word, **counted(index, term), read_as="lemma", mostly=None)
    if term.word != spelling.word:
        reading["read_as"] = "inflected"
    elif term.pos == spelling.typed.pos:
        reading["read_as"] = "given"
    elif not term.is_lemma:
        reading["read_as"] = "form" if term.is_form else "phrase"
    if term.is_lemma and term.word == spelling.word and reading["occurrences"] is not None and spelling.usual != term:
        reading["mostly"] = counted(index, spelling.usual)
    return reading


class TypedPair:
    """Two typed words, read together, since each says something about the other."""

    def __init__(self, scope: Scope, a: Typed, b: Typed) -> None:
        if a == b:
            raise _same_word(a.word)
        self._index, self._finder = scope.index, scope.finder
        self._spellings = known_spellings(scope, [a, b])
        self._reader = PairReader(self._spellings, np.array([[0, 1]]), scope.lexicon, scope.settings)
        self._count_shared = cache(scope.finder.count_shared)
        _, self._others, self._are_usual = self._reader.readings(np.ones(1, bool))
        wanted = np.unique(np.concatenate([self._reader.candidates(), self._others]))
        scope.finder.load(self._reader.terms[number] for number in wanted.tolist())
        require_phrases(scope, self._spellings)
        (self.terms,) = self._terms_of(self._reader.choose(self._shared))
        if self._are_one(*self.terms):
            raise _same_word(self.terms[0].word)

    def _terms_of(self, pairs: Array) -> list[tuple[Term, Term]]:
        return [(self._reader.terms[a], self._reader.terms[b]) for a, b in pairs.tolist()]

    def _are_one(self, a: Term, b: Term) -> bool:
        return len(same_terms(self._index, [a, b])[0]) == 1

    def _count(self, a: Term, b: Term) -> int | None:
        return None if self._are_one(a, b) else self._count_shared(a, b)

    def _shared(self, pairs: Array) -> Array:
        """A pair that a public site hides has no say."""
        return np.array([self._count(*terms) or 0 for terms in self._terms_of(pairs)], np.int64)

    def readings(self) -> list[Reading]:
        return [reading_of(self._index, *both) for both in zip(self._spellings, self.terms)]

    def other_readings(self) -> list[OtherReading]:
        """Those that share most sentences first. One that shares none is offered only if it is a usual one."""
        first_choice = self._terms_of(self._reader.first_choice(self._shared))
        is_usual = dict(zip(self._terms_of(self._others), self._are_usual.tolist())) | dict.fromkeys(first_choice, True)
        found = []
        for (a, b), usual in is_usual.items():
            n = None if (a, b) == self.terms else self._count(a, b)
            if n or (n == 0 and usual and a.pos == b.pos and all(map(len, self._finder.sentences([a, b])))):
                found.append(OtherReading(words=[counted(self._index, a), counted(self._index, b)], n=n))
        return sorted(found, key=lambda other: -other["n"])[:MAX_OTHER_READINGS]


def _same_word(word: str) -> LexpairError:
    return LexpairError(f"Both words are “{word}”. Give two different words.")

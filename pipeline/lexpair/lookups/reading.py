"""What typed words mean in a corpus: a lemma in a class, or a written form. docs/lookups.md has the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, product
from typing import cast

import numpy as np

from lexpair.errors import LexpairError
from lexpair.index.classes import LEAST_SHARE, candidate_classes, choose_classes
from lexpair.index.reader import Index
from lexpair.index.terms import Finder
from lexpair.lexicon.base import Closeness, Lexicon
from lexpair.lookups.rows import CountedTerm, OtherReading, Reading
from lexpair.lookups.suggesting import unknown_words
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.words import CLASSES, FORM, PosOrForm, Term, Typed

MAX_OTHER_READINGS = 6


class Spelling:
    """All that one typed word can be in a corpus."""

    def __init__(self, index: Index, typed: Typed) -> None:
        self.typed, self.word, self.form, self._index = typed, typed.word, Term(typed.word, FORM), index
        self._uses, self._other_tokens = index.forms.uses(typed.word)
        self.is_written = bool(self._uses or self._other_tokens)
        self.as_lemma = index.vocabulary.by_class([typed.word])[0]
        """The sentences of the lemma that it spells, in each class."""

    @property
    def is_known(self) -> bool:
        if self.typed.pos == FORM:
            return self.is_written
        return bool(self.as_lemma.any() or (self.is_written and not self.typed.pos))

    @cached_property
    def usual_lemma(self) -> str | None:
        """The lemma of most of the form's tokens; None if more of them are no content word."""
        tokens = Counter({self.word: 0})  # it comes first, so that it wins a tie
        for lemma, count in self._uses.items():
            tokens[lemma.word] += count
        ((usual, most),) = tokens.most_common(1)
        return usual if most >= self._other_tokens else None

    @property
    def lemma(self) -> str:
        """What it is taken for if it is not taken for a form."""
        return self.word if self.typed.pos else self.usual_lemma or self.word

    @property
    def is_form(self) -> bool:
        return self.typed.pos == FORM if self.typed.pos else self.usual_lemma is None

    def weights(self, lemma: str) -> Array:
        """How likely each class of a lemma is."""
        if self.typed.pos:
            return np.array([pos == self.typed.pos for pos in CLASSES], np.int64)
        return self._frequencies(lemma)

    def _frequencies(self, lemma: str) -> Array:
        """An inflected form rules classes out: "increased" is never the noun "increase"."""
        if lemma == self.word:
            return np.asarray(self.as_lemma)
        return np.array([self._uses.get(Term(lemma, pos), 0) for pos in CLASSES])

    @property
    def usual(self) -> Term:
        """What it mostly is."""
        if self.usual_lemma is None:
            return self.form
        return Term(self.usual_lemma, CLASSES[self._frequencies(self.usual_lemma).argmax()])

    def alone(self) -> Term:
        """What it is when no other word has a say."""
        return Term(self.word, self.typed.pos) if self.typed.pos else self.usual

    @cached_property
    def lemmas(self) -> dict[Term, float]:
        """Each lemma that it can be, the likeliest first, with its share of the form's or the lemma's uses."""
        tokens = sum(self._uses.values()) + self._other_tokens
        shares = {lemma: count / tokens for lemma, count in self._uses.items()}
        for number in np.flatnonzero(self.as_lemma):
            lemma = Term(self.word, CLASSES[number])
            shares[lemma] = max(shares.get(lemma, 0), self.as_lemma[number] / self.as_lemma.sum())
        return dict(sorted(shares.items(), key=lambda entry: -entry[1]))

    def others(self, chosen: Term) -> list[CountedTerm]:
        terms = [*self.lemmas, self.form] if self.may_be_form else list(self.lemmas)
        return [self.counted(term) for term in terms if term != chosen]

    @property
    def may_be_form(self) -> bool:
        return self.is_written and self._index.disclosure.may_quote

    def counted(self, term: Term) -> CountedTerm:
        occurrences = self._index.forms.occurrences(term)
        return CountedTerm(word=term.word, pos=cast(PosOrForm, term.pos), occurrences=occurrences)

    def reading(self, term: Term) -> Reading:
        reading = Reading(typed=self.word, **self.counted(term), read_as="lemma", mostly=None)
        if self.typed.pos:
            reading["read_as"] = "given"
        elif term.is_form:
            reading["read_as"] = "form"
        elif term.word != self.word:
            reading["read_as"] = "inflected"
        if not term.is_form and term.word == self.word and reading["occurrences"] is not None:
            reading["mostly"] = None if self.usual == term else self.counted(self.usual)
        return reading


def spellings_of(index: Index, typed: Sequence[Typed]) -> list[Spelling]:
    """The `Spelling` of each typed word. A word that the corpus lacks is an error with suggestions."""
    if not all(word.word for word in typed):
        raise LexpairError("A word is empty. Type the word to look up.")
    if any(word.pos == FORM for word in typed):
        index.disclosure.require_quoting()
    spellings = [Spelling(index, word) for word in typed]
    if unknown := {spelling.typed: list(spelling.lemmas) for spelling in spellings if not spelling.is_known}:
        index.disclosure.require_common(sentences=0, documents=0)
        raise unknown_words(index, typed, unknown)
    return spellings


class PairReader:
    """Reads two typed words together, since each says something about the other."""

    def __init__(self, finder: Finder, lexicon: Lexicon, settings: Settings, a: Typed, b: Typed) -> None:
        if a == b:
            raise _same_word(a.word)
        self._finder, self._lexicon, self._settings = finder, lexicon, settings
        self._a, self._b = spellings_of(finder.view.index, [a, b])
        self._possible = list(self._possible_lemmas())
        self.terms = self._read()
        finder.load(term for term in chain(self.terms, *self._possible) if not term.is_form)
        if self.terms[0] == self.terms[1]:
            raise _same_word(self.terms[0].word)

    def _possible_lemmas(self) -> Iterator[tuple[Term, Term]]:
        """Two lemmas across classes are worth offering only if each is a usual reading of its word."""
        for a, b in product(self._a.lemmas, self._b.lemmas):
            if a != b and (a.pos == b.pos or self._are_usual(a, b)):
                yield a, b

    def _are_usual(self, a: Term, b: Term) -> bool:
        return min(self._a.lemmas[a], self._b.lemmas[b]) >= LEAST_SHARE

    def _shared(self, a: Term, b: Term) -> int | None:
        self._finder.load([a, b, *chain(*self._possible)])
        return self._finder.count_shared(a, b)

    def _read(self) -> tuple[Term, Term]:
        a, b = self._a, self._b
        if a.typed.pos and b.typed.pos:
            return a.alone(), b.alone()
        both_bare = not (a.typed.pos or b.typed.pos)
        if both_bare and (linked := self._linked_as_typed()):
            return linked
        if both_bare and (a.is_form or b.is_form or a.lemma == b.lemma):
            return a.form if a.is_written else a.alone(), b.form if b.is_written else b.alone()
        if a.is_form or b.is_form or a.lemma == b.lemma:
            return a.alone(), b.alone()
        return self._in_classes(a.lemma, b.lemma)

    def _linked_as_typed(self) -> tuple[Term, Term] | None:
        """Lemmas that never meet give way to the words' usual lemmas, if the lexicon links those too."""
        a, b = self._a, self._b
        if not self._is_linked(a.word, b.word):
            return None
        terms = self._in_classes(a.word, b.word)
        has_rivals = not (a.is_form or b.is_form) and (a.lemma, b.lemma) != (a.word, b.word)
        if has_rivals and not self._shared(*terms) and self._is_linked(a.lemma, b.lemma):
            return None
        return terms

    @cached_property
    def _closeness(self) -> dict[tuple[str, str], Array]:
        pairs = list({(self._a.word, self._b.word), (self._a.lemma, self._b.lemma)})
        firsts, seconds = zip(*pairs)
        return dict(zip(pairs, self._lexicon.closeness(firsts, seconds, self._settings)))

    def _is_linked(self, a: str, b: str) -> bool:
        has_both = (self._a.weights(a) > 0) & (self._b.weights(b) > 0)
        return a != b and bool((has_both & (self._closeness[a, b] > Closeness.NONE)).any())

    def _in_classes(self, a: str, b: str) -> tuple[Term, Term]:
        evidence = np.array([[self._closeness[a, b]], [self._a.weights(a)], [self._b.weights(b)]])
        shared = np.zeros((1, len(CLASSES)), np.int64)
        for number in np.flatnonzero(candidate_classes(*evidence)):
            shared[0, number] = self._shared(Term(a, CLASSES[number]), Term(b, CLASSES[number])) or 0
        first, second = choose_classes(evidence[0], evidence[1], evidence[2], shared)
        return Term(a, CLASSES[first[0]]), Term(b, CLASSES[second[0]])

    def readings(self) -> list[Reading]:
        return [self._a.reading(self.terms[0]), self._b.reading(self.terms[1])]

    def other_readings(self) -> list[OtherReading]:
        """Pairs of lemmas, those of one class first and then those that share most; and last the written forms."""
        found: list[tuple[Term, Term, int | None]] = []
        for a, b in self._possible:
            n = None if (a, b) == self.terms else self._shared(a, b)
            if n or (n == 0 and a.pos == b.pos and self._are_usual(a, b)):
                found.append((a, b, n))
        found.sort(key=lambda pair: (not pair[2], pair[0].pos != pair[1].pos, -(pair[2] or 0)))
        del found[MAX_OTHER_READINGS:]
        forms = self._a.form, self._b.form
        if self._a.may_be_form and self._b.may_be_form and forms != self.terms and forms[0] != forms[1]:
            found.append((*forms, None))
        return [OtherReading(words=[self._a.counted(a), self._b.counted(b)], n=n) for a, b, n in found]


def _same_word(word: str) -> LexpairError:
    return LexpairError(f"Both words are “{word}”. Give two different words.")

"""The corpus's written forms: how often each is which word. Forms are known by the hash of their lower case."""

from functools import cached_property

import numpy as np

from lexpair.index.disclosure import Disclosure
from lexpair.index.vocabulary import ABSENT, Vocabulary
from lexpair.native.arrays import MIX, Array, Growing
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel
from lexpair.native.numbering import Numbering
from lexpair.native.strings import Strings
from lexpair.words import Term

FORMS = "forms.arrow"


def form_key(form: str) -> np.uint64:
    return np.uint64(hashes(Strings.of([form.replace("\n", " ")]))[0])


def count_types(tokens: Array, types: int) -> Array:
    counts = np.zeros(types, np.int32)
    _count_types(tokens, counts)
    return counts


@kernel
def _count_types(tokens: Array, counts: Array) -> None:
    for token in tokens:
        counts[np.uint32(token)] += 1


class FormTally:
    """Counts the tokens of each (form, word) combination over all shards."""

    def __init__(self) -> None:
        self._pairings, self._words, self._tokens = Numbering(), Growing(np.int32), Growing(np.int64)

    def add(self, form_keys: Array, type_words: Array, counts: Array, numbers: Array) -> None:
        """Add a shard's types, with `counts` tokens each. `numbers` maps the shard's words to the corpus's."""
        words = np.append(numbers, np.int32(ABSENT)).take(type_words)
        pairings = self._pairings.add(form_keys.view(np.int64) + words * MIX)
        for column in (self._words, self._tokens):
            column.new_rows(self._pairings.size - column.size)
        _enter(pairings, words, counts, self._words.values, self._tokens.values)

    def arrays(self) -> dict[str, Array]:
        """The arrays to store, sorted by form key. The tally cannot be used afterwards: its table is freed."""
        keys, self._pairings = self._pairings.keys, Numbering()
        keys -= self._words.values * MIX
        columns = {"keys": keys.view(np.uint64), "words": self._words.values, "tokens": self._tokens.values}
        order = np.argsort(columns["keys"])
        return {name: column.take(order) for name, column in columns.items()}


@kernel
def _enter(pairings: Array, words: Array, counts: Array, all_words: Array, tokens: Array) -> None:
    for place, pairing in enumerate(pairings):
        all_words[pairing] = words[place]
        tokens[pairing] += counts[place]


class Forms:
    """The stored table of forms. Where quoting is not allowed, it reveals only common forms of words that are shown."""

    def __init__(
        self, keys: Array, words: Array, tokens: Array, vocabulary: Vocabulary, disclosure: Disclosure
    ) -> None:
        self._keys, self._words, self._tokens = keys, words, tokens
        self._vocabulary, self._disclosure = vocabulary, disclosure

    def uses(self, form: str) -> tuple[dict[Term, int], int]:
        """A form's tokens as each content word, and its other tokens: names, function words and the like."""
        key = form_key(form)
        rows = slice(self._keys.searchsorted(key), self._keys.searchsorted(key, "right"))
        words, tokens = self._words[rows], self._tokens[rows]
        shown = (words != ABSENT) & (tokens >= self._disclosure.min_sentences)
        shown[shown] = self._vocabulary.shown[words[shown]]
        if not self._disclosure.may_quote and not (shown.any() and self._disclosure.shows_spelling(form)):
            return {}, 0
        lemmas = [Term(*word) for word in self._vocabulary.spell(words[shown])]
        return dict(sorted(zip(lemmas, tokens[shown].tolist()))), int(tokens[words == ABSENT].sum())

    def occurrences(self, term: Term) -> int | None:
        """A term's number of tokens in the whole corpus, or None if the disclosure hides it."""
        if term.is_form:
            lemmas, others = self.uses(term.word)
            return sum(lemmas.values()) + others if self._disclosure.may_quote else None
        number = self._vocabulary.numbers_of([term])[0]
        if number != ABSENT and self._vocabulary.shown[number]:
            return int(self._word_tokens[number])
        return 0 if self._disclosure.is_common(0, 0) else None

    @cached_property
    def _word_tokens(self) -> Array:
        is_word = self._words != ABSENT
        return np.bincount(self._words[is_word], self._tokens[is_word])

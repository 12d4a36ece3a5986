"""The corpus's written forms: how often each is which word. Forms are known by the hash of their lower case."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexpair.index.disclosure import Disclosure
from lexpair.index.vocabulary import ABSENT, Vocabulary
from lexpair.native.arrays import MIX, Array, Growing, spread
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel
from lexpair.native.numbering import Numbering
from lexpair.native.strings import Strings
from lexpair.words import Term

FORMS = "forms.arrow"


def form_keys(forms: Sequence[str]) -> Array:
    return hashes(Strings.of([form.replace("\n", " ") for form in forms]))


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

    def add(self, keys: Array, type_words: Array, counts: Array, numbers: Array) -> None:
        """Add a shard's types, with `counts` tokens each. `numbers` maps the shard's words to the corpus's."""
        words = np.append(numbers, np.int32(ABSENT)).take(type_words)
        pairings = self._pairings.add(keys.view(np.int64) + words * MIX)
        for column in (self._words, self._tokens):
            column.new_rows(self._pairings.size - column.size)
        _enter(pairings, words, counts, self._words.values, self._tokens.values)

    def add_table(self, forms: "Forms") -> None:
        keys, words, tokens = forms.columns
        self.add(keys, np.arange(len(keys)), tokens, words)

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


class FormUses(NamedTuple):
    lemmas: dict[Term, int]
    """A form's tokens as each content word."""
    other_tokens: int
    """Its tokens as a name, a function word or the like."""

    @property
    def tokens(self) -> int:
        return sum(self.lemmas.values()) + self.other_tokens

    def usual_lemma(self, form: str) -> tuple[str | None, int]:
        """The lemma of most of its tokens, None if more of them are no content word; and how many those are."""
        tokens = {form: 0}  # it comes first, so that it wins a tie
        for lemma, count in self.lemmas.items():
            tokens[lemma.word] = tokens.get(lemma.word, 0) + count
        usual = max(tokens, key=tokens.__getitem__)
        return (usual, tokens[usual]) if tokens[usual] >= self.other_tokens else (None, self.other_tokens)


class Forms:
    """The stored table of forms. Where quoting is not allowed, it reveals only common forms of words that are shown."""

    def __init__(
        self, keys: Array, words: Array, tokens: Array, vocabulary: Vocabulary, disclosure: Disclosure
    ) -> None:
        self._keys, self._words, self._tokens = keys, words, tokens
        self._vocabulary, self._disclosure = vocabulary, disclosure

    @property
    def columns(self) -> tuple[Array, Array, Array]:
        """Each row's form key, word and tokens."""
        self._disclosure.require_quoting()
        return self._keys, self._words, self._tokens

    def uses(self, form: str) -> FormUses:
        return self.uses_of([form])[0]

    def uses_of(self, forms: Sequence[str]) -> list[FormUses]:
        keys = form_keys(forms)
        starts = self._keys.searchsorted(keys)
        sizes = self._keys.searchsorted(keys, "right") - starts
        rows, owners = spread(starts, sizes), np.arange(len(forms)).repeat(sizes)
        words, tokens = self._words[rows], self._tokens[rows]
        shown = (words != ABSENT) & (tokens >= self._disclosure.min_sentences)
        shown[shown] = self._vocabulary.shown[words[shown]]
        lemmas: list[dict[Term, int]] = [{} for _ in forms]
        spelt = self._vocabulary.spell(words[shown])
        for owner, word, count in sorted(zip(owners[shown].tolist(), spelt, tokens[shown].tolist())):
            lemmas[owner][Term(*word)] = count
        others = np.bincount(owners, tokens * (words == ABSENT), len(forms)).astype(np.int64).tolist()
        return [
            FormUses(own, other)
            if self._disclosure.may_quote or (own and self._disclosure.shows_spelling(form))
            else FormUses({}, 0)
            for form, own, other in zip(forms, lemmas, others)
        ]

    def is_written(self, form: str) -> bool:
        return bool(self.uses(form).tokens)

    def commonest(self, size: int) -> tuple[Array, Array]:
        """The ascending keys of the commonest forms, and their tokens."""
        self._disclosure.require_quoting()
        starts = np.flatnonzero(np.append(True, self._keys[1:] != self._keys[:-1])[: len(self._keys)])
        tokens = np.add.reduceat(self._tokens, starts)
        chosen = np.sort(np.argsort(-tokens, kind="stable")[:size])
        return self._keys[starts[chosen]], tokens[chosen]

    def occurrences(self, term: Term) -> int | None:
        """A term's number of tokens in the whole corpus, or None for a phrase and for what the disclosure hides."""
        if not term.is_lemma:
            return self.uses(term.word).tokens if term.is_form and self._disclosure.may_quote else None
        number = self._vocabulary.numbers_of([term])[0]
        if number != ABSENT and self._vocabulary.shown[number]:
            return int(self._word_tokens[number])
        return 0 if self._disclosure.is_common(0, 0) else None

    @cached_property
    def _word_tokens(self) -> Array:
        is_word = self._words != ABSENT
        return np.bincount(self._words[is_word], self._tokens[is_word])

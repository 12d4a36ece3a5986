"""The kept sentences that hold a lemma or a written form, by a view's numbers.

Lemmas have postings. Forms have none, so they are found by one pass over all the tokens.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from lexpair.index import postings
from lexpair.index.forms import form_key
from lexpair.index.reader import View
from lexpair.index.shard import Shard, own_number
from lexpair.index.vocabulary import ABSENT
from lexpair.native.arrays import Array, distinct, offsets_of
from lexpair.native.kernels import kernel
from lexpair.parallel import Compute
from lexpair.words import Term

_MARKS = np.array([1, 2], np.int32)
"""What the types of the first and of the second term are marked with. Each is one bit."""


class Finder:
    """Finds the sentences of terms for one request, and caches those of each lemma."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._found: dict[Term, Array] = {}

    def sentences(self, terms: Sequence[Term]) -> list[Array]:
        """For each of one or two terms, the ascending numbers of the kept sentences that hold it."""
        if any(term.is_form for term in terms):
            return _scan(self.view, Marker(self.view, terms))
        self.load(terms)
        return [self._found[term] for term in terms]

    def load(self, lemmas: Iterable[Term]) -> None:
        """Find several lemmas in one walk over the shards, which is most of the cost of a rare one."""
        new = [lemma for lemma in dict.fromkeys(lemmas) if lemma not in self._found]
        if new:
            self._found.update(zip(new, _decode(self.view, self.view.index.vocabulary.numbers_of(new))))

    def count_shared(self, a: Term, b: Term) -> int | None:
        """The number of sentences that hold both terms, or None if the disclosure hides so rare a pair."""
        shared = postings.shared(*self.sentences([a, b]))
        return len(shared) if self.shows([a, b], shared) else None

    def shows(self, terms: Sequence[Term], sentences: Array) -> bool:
        """Whether the disclosure allows a count of some terms that rests on these sentences."""
        index = self.view.index
        if index.disclosure.is_common(0, 0):
            return True
        lemmas = index.vocabulary.numbers_of([term for term in terms if not term.is_form])
        documents = distinct(self.view.documents_of(sentences))
        return bool(index.disclosure.is_common(len(sentences), len(documents)) and index.vocabulary.shown[lemmas].all())


class Marker:
    """Marks the types of a shard that match some terms. A token that matches a form and a lemma counts as the form."""

    def __init__(self, view: View, terms: Sequence[Term]) -> None:
        self.marks = _MARKS[: len(terms)]
        marked = list(zip(terms, self.marks.tolist()))
        self._forms = [(form_key(term.word), mark) for term, mark in marked if term.is_form]
        self._lemma_marks = [mark for term, mark in marked if not term.is_form]
        self._lemmas = view.index.vocabulary.numbers_of([term for term in terms if not term.is_form])
        if self._forms:
            view.index.disclosure.require_quoting()

    def of_types(self, shard: Shard) -> Array:
        marks = np.zeros(len(shard.type_words), np.uint16)
        for word, mark in zip(shard.own_numbers(self._lemmas), self._lemma_marks):
            marks[shard.type_words == word] = mark
        for key, mark in self._forms:
            marks[shard.form_keys == key] = mark
        marks.flags.writeable = False  # as a shard's own arrays are, so that its kernels are not compiled again
        return marks

    def words_in(self, shard: Shard) -> tuple[Array, Array]:
        """A number for each of a shard's types, and the numbers that stand for the terms."""
        if self._forms:
            return self.of_types(shard), self.marks
        return shard.type_words, shard.own_numbers(self._lemmas)


def _decode(view: View, words: Array) -> list[Array]:
    most = np.zeros(len(words), np.int64)
    most[words != ABSENT] = view.index.vocabulary.frequency[words[words != ABSENT]]
    starts = offsets_of(most + 1)  # `postings.decode` writes one place past what it keeps
    found, ends = np.empty(starts[-1], np.int64), starts[:-1].copy()
    for (_, shard, kept), first in zip(view.each(), view.starts.tolist()):
        _decode_words(
            shard.corpus_words, shard.own_words, shard.postings, shard.posting_offsets, kept, first, words, found, ends
        )
    return [found[start:end] for start, end in zip(starts, ends)]


@kernel
def _decode_words(
    corpus_words: Array, own_words: Array, data: Array, offsets: Array, kept: Array,
    first_sentence: int, words: Array, found: Array, ends: Array,
) -> None:  # fmt: skip
    """Append each word's sentences in one shard to its stretch of `found`."""
    for place in range(len(words)):
        own = own_number(corpus_words, own_words, words[place])
        if own >= 0:
            room = found[ends[place] :]
            count = postings.decode(data, offsets, own, kept, room)
            for entry in range(count):
                room[entry] += first_sentence
            ends[place] += count


def _scan(view: View, marker: Marker) -> list[Array]:
    seen = np.empty(view.starts[-1], np.uint8)

    def scan(shard: Shard, kept: Array, first: int) -> None:
        own = seen[first : first + len(kept)]
        _mark_sentences(shard.tokens, shard.sentences, marker.of_types(shard), own)
        own[~kept] = 0

    with Compute().pool([]) as pool:
        list(pool.in_order(scan, [(shard, kept, first) for (_, shard, kept), first in zip(view.each(), view.starts)]))
    return [np.flatnonzero((seen & mark) != 0) for mark in marker.marks.tolist()]


@kernel
def _mark_sentences(tokens: Array, sentences: Array, marks: Array, seen: Array) -> None:
    for sentence in range(len(seen)):
        found = np.uint16(0)
        for token in tokens[sentences[sentence] : sentences[sentence + 1]]:
            found |= marks[token]
        seen[sentence] = found

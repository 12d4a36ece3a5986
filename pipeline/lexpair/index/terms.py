"""The kept sentences that hold a term, or two, by a view's numbers.

Lemmas have postings. Forms and phrases have none, so they are found by one pass over all the tokens.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from lexpair.index import postings
from lexpair.index.occurrences import DISTANCE, MEASURES, NO_PAIR, measure, measure_spans
from lexpair.index.reader import View
from lexpair.index.shard import Shard, own_number
from lexpair.index.spans import FIRST_TOKEN, LAST_TOKEN, TERM, find_spans
from lexpair.index.term_table import TermTable, same_terms
from lexpair.index.vocabulary import ABSENT
from lexpair.native.arrays import Array, distinct, offsets_of
from lexpair.native.kernels import kernel
from lexpair.parallel import Compute
from lexpair.words import Term


class Finder:
    """Finds the sentences of terms for one request, and caches those of each."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._found: dict[Term, Array] = {}

    def sentences(self, terms: Sequence[Term]) -> list[Array]:
        """For each of one or two terms, the ascending numbers of the kept sentences that hold it.

        A token that is both a form and a lemma among them counts as the form.
        """
        if any(
            term in self.view.index.forms.uses(form.word).lemmas for form in terms if form.is_form for term in terms
        ):
            return _scan(self.view, terms, forms_win=True)
        self.load(terms)
        return [self._found[term] for term in terms]

    def load(self, terms: Iterable[Term]) -> None:
        """Find a few terms in one walk over the shards, which is most of the cost of a rare one."""
        new = [term for term in dict.fromkeys(terms) if term not in self._found]
        if lemmas := [term for term in new if term.is_lemma]:
            self._found.update(zip(lemmas, _decode(self.view, self.view.index.vocabulary.numbers_of(lemmas))))
        if others := [term for term in new if not term.is_lemma]:
            self._found.update(zip(others, _scan(self.view, others)))

    def measure(self, a: Term, b: Term, sentences: Array, openers: tuple[str, ...]) -> tuple[Array, Array]:
        """Of some sentences that hold both terms, those in which they are a pair, and their measures."""
        index, measures = self.view.index, np.empty((len(sentences), MEASURES), np.int64)
        if a.is_lemma and b.is_lemma:
            words = index.vocabulary.numbers_of([a, b])

            def of_lemmas(shard: Shard, own: Array, _: slice) -> Array:
                first, second = shard.own_numbers(words).repeat(len(own)).reshape(2, -1)
                return measure(shard, own, first, second, openers)

            return sentences, self.view.fill(measures, sentences, of_lemmas)

        table = TermTable.of(index, [a, b])

        def of_terms(shard: Shard, own: Array, _: slice) -> Array:
            spans, searched = find_spans(table, shard, own, forms_win=True), np.arange(len(own), dtype=np.int32)
            return measure_spans(shard, own, spans, searched, np.zeros_like(own), np.ones_like(own), openers)

        is_pair = self.view.fill(measures, sentences, of_terms, is_slow=True)[:, DISTANCE] != NO_PAIR
        return (sentences, measures) if is_pair.all() else (sentences[is_pair], measures[is_pair])

    def first_spans(self, term: Term, sentences: Array) -> Array:
        """In each of some sentences that hold a term, the first and the last token of its first occurrence."""
        table = TermTable.of(self.view.index, [term])

        def of_shard(shard: Shard, own: Array, _: slice) -> Array:
            spans = find_spans(table, shard, own)
            return spans.rows[spans.starts[:-1, None], [FIRST_TOKEN, LAST_TOKEN]]

        return self.view.fill(np.empty((len(sentences), 2), np.int32), sentences, of_shard, is_slow=True)

    def count_shared(self, a: Term, b: Term) -> int | None:
        """The number of sentences in which two terms are a pair, or None if the disclosure hides so rare a pair."""
        shared = postings.shared(*self.sentences([a, b]))
        if a.is_phrase or b.is_phrase:
            shared, _ = self.measure(a, b, shared, ())
        return len(shared) if self.shows([a, b], shared) else None

    def shows(self, terms: Sequence[Term], sentences: Array) -> bool:
        """Whether the disclosure allows a count of some terms that rests on these sentences."""
        index = self.view.index
        if index.disclosure.is_common(0, 0):
            return True
        lemmas = index.vocabulary.numbers_of([term for term in terms if term.is_lemma])
        documents = distinct(self.view.documents_of(sentences))
        return bool(index.disclosure.is_common(len(sentences), len(documents)) and index.vocabulary.shown[lemmas].all())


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


def _scan(view: View, terms: Sequence[Term], *, forms_win: bool = False) -> list[Array]:
    different, numbers = same_terms(view.index, terms)
    table = TermTable.of(view.index, different)

    def scan(shard: Shard, kept: Array, first: int) -> list[Array]:
        sentences = np.flatnonzero(kept).astype(np.int32)
        found, sizes = np.empty((len(different), len(sentences) + 1), np.int32), np.zeros(len(different), np.int64)
        _list_sentences(*find_spans(table, shard, sentences, forms_win=forms_win), sentences, found, sizes)
        return [own[1 : size + 1] + np.int64(first) for own, size in zip(found, sizes)]

    with Compute().pool([]) as pool:
        tasks = [(shard, kept, first) for (_, shard, kept), first in zip(view.each(), view.starts)]
        by_shard = list(pool.in_order(scan, tasks))
    return [np.concatenate([np.zeros(0, np.int64), *(found[number] for found in by_shard)]) for number in numbers]


@kernel
def _list_sentences(spans: Array, starts: Array, sentences: Array, found: Array, sizes: Array) -> None:
    """Write each term's sentences to its row of `found`, from the second place on."""
    for term in range(len(found)):
        found[term, 0] = -1
    for place, sentence in enumerate(sentences):
        for span in range(starts[place], starts[place + 1]):
            term = spans[span, TERM]
            sizes[term] += found[term, sizes[term]] != sentence
            found[term, sizes[term]] = sentence

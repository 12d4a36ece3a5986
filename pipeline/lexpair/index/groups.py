"""Counting by group of documents and by band of sentence lengths, in one pass over the corpus."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lexpair.analysis.document_sums import BandedTexts
from lexpair.analysis.length_bands import fine_bands
from lexpair.errors import LexpairError
from lexpair.index.counting import pair_table
from lexpair.index.listed import ListedLemmas
from lexpair.index.occurrences import DISTANCE, VOTE
from lexpair.index.reader import Part, View
from lexpair.index.search import NO_CONTROL, SentenceWords, find_pairs
from lexpair.index.shard import Shard
from lexpair.lexicon.keys import pair_keys
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel, prefetch
from lexpair.parallel import Compute
from lexpair.words import Term, word_key

BAND_ENDS = (10, 15, 20, 30, 40, 60)
"""The longest sentence of each band, in words. One more band holds the longer ones."""
BANDS = len(BAND_ENDS) + 1
_AHEAD = np.uint64(32)  # words, whose counts are fetched from memory meanwhile
_BAND_OF_LENGTH = np.searchsorted(BAND_ENDS, np.arange(BAND_ENDS[-1] + 2)).astype(np.uint8)


def length_bands(lengths: Array) -> Array:
    return _BAND_OF_LENGTH.take(lengths, mode="clip")


class Groups(NamedTuple):
    values: list[str | None]
    """None for a group that a public site hides. It is counted all the same, so that the others keep their scores."""
    of_document: Array
    sentences: Array
    x: Array
    """Each group's number or day; NaN for one that has none or is hidden, and if the field is not of that kind."""

    @classmethod
    def by(cls, view: View, field: str) -> "Groups":
        values, of_document = view.index.documents.groups(field)
        documents = np.bincount(of_document[view.document_sizes > 0], minlength=len(values))
        is_shown, x = np.asarray(view.index.disclosure.shows_group(documents)), np.full(len(values), np.nan)
        with suppress(LexpairError):
            x[of_document] = view.index.documents.numbers(field)
        values = [value if shown else None for value, shown in zip(values, is_shown)]
        sentences = np.bincount(of_document, view.document_sizes, len(values)).astype(np.int64)
        return cls(values, of_document, sentences, np.where(is_shown, x, np.nan))


class GroupSizes(NamedTuple):
    sentences: Array
    """Kept sentences, by group and band."""
    words: Array
    """The words of each group's kept sentences."""


def group_sizes(view: View, groups: Array, size: int) -> GroupSizes:
    """`groups` has each document's."""
    sizes = GroupSizes(np.zeros((size, BANDS), np.int64), np.zeros(size, np.int64))
    for part, shard, kept in view.each():
        _add_sizes(shard.documents, groups[part.first_document :], shard.lengths, _BAND_OF_LENGTH, kept, *sizes)
    return sizes


class GroupCounts(NamedTuple):
    """The words' sentences, and a *hit* for each pair in each sentence, in the order of the corpus."""

    frequency: Array
    """By group, band and word."""
    document: Array
    pair: Array
    length: Array
    vote: Array
    """For w."""
    distance: Array


class PairCounter:
    """Counts some pairs of lemmas. `w` and `v` are the numbers that their words have in `GroupCounts.frequency`."""

    def __init__(self, view: View, pairs: Sequence[tuple[Term, Term]]) -> None:
        number: dict[str, int] = {}
        ends = [number.setdefault(word_key(*word), len(number)) for pair in pairs for word in pair]
        self.w, self.v = np.array(ends, np.int64).reshape(-1, 2).T.copy()
        self.words, self._view = len(number), view
        self._lemmas = ListedLemmas(view.index.vocabulary.find(list(number)))
        self._table = pair_table(list(number), pair_keys(self.w, self.v))

    def count(self, groups: Array, size: int, *, with_order: bool = False) -> GroupCounts:
        """`groups` has each document's, or -1 to skip it. Only `with_order` do the hits have votes and distances."""

        def own_groups(part: Part, shard: Shard) -> Array:
            return groups[part.first_document :][: len(shard.documents) - 1].astype(np.int32)

        def count(part: Part, shard: Shard, kept: Array) -> tuple[SentenceWords, list[Array]]:
            is_counted = np.repeat(own_groups(part, shard) >= 0, np.diff(shard.documents))
            sentences, measure = self._lemmas.search(shard, kept & is_counted, ())
            found, a, b, pairs = np.concatenate(list(find_pairs(sentences, self._table, NO_CONTROL)), axis=1)
            vote = distance = np.zeros(0, np.int32)
            if with_order:
                measures = measure(found, a, b)
                vote, distance = measures[:, VOTE] * np.where(a == self.w[pairs], 1, -1), measures[:, DISTANCE]
            hits = [
                shard.document_numbers(part.first_document)[found],
                pairs.copy(),
                shard.lengths[found],
                vote.astype(np.int8),
                distance.astype(np.uint16),
            ]
            return sentences, hits

        largest = group_sizes(self._view, (groups + 1).astype(np.int32), size + 1).sentences[1:].max(initial=0)
        # It is written at random, so its numbers are narrow and a word's bands lie together.
        frequency = np.zeros((size, self.words, BANDS), np.uint16 if largest < 2**16 else np.uint32)
        all_hits = [[np.zeros(0, kind) for kind in (np.int32, np.int32, np.uint16, np.int8, np.uint16)]]
        with Compute().pool([]) as pool:
            tasks = [task for task in self._view.each() if (own_groups(*task[:2]) >= 0).any()]
            for (part, shard, _), (sentences, hits) in zip(tasks, pool.in_order(count, tasks)):
                _add_words(
                    *sentences, shard.documents, own_groups(part, shard), shard.lengths, _BAND_OF_LENGTH, frequency
                )
                all_hits.append(hits)
        return GroupCounts(frequency.swapaxes(1, 2), *map(np.concatenate, zip(*all_hits)))


def texts_of(view: View, documents: Array, lengths: Array, pairs: Array) -> BandedTexts:
    """A view's sentences by their fine bands, with some hits in the order of the corpus."""
    hit_starts = offsets_of(np.bincount(documents, minlength=view.index.documents.size))
    sentence_bands = view.bands.of_sentence
    return BandedTexts(view.document_starts, sentence_bands, hit_starts, fine_bands(lengths), pairs.astype(np.int32))


def units_of(view: View, field: str | None) -> Array:
    """A number for each document, the same for those with one value of a field; -1 for one without a kept sentence."""
    units = np.arange(view.index.documents.size)
    if field:
        codes = view.index.documents.codes(field)
        units = np.unique(np.where(codes > 0, -codes, units), return_inverse=True)[1]
    return np.where(view.document_sizes > 0, units, -1)


@kernel
def _add_sizes(
    documents: Array, groups: Array, lengths: Array, band_of_length: Array, kept: Array, sentences: Array, words: Array
) -> None:
    for document in range(len(documents) - 1):
        group = groups[document]
        for sentence in range(documents[document], documents[document + 1]):
            if kept[sentence]:
                sentences[group, band_of_length[min(lengths[sentence], len(band_of_length) - 1)]] += 1
                words[group] += lengths[sentence]


@kernel
def _add_words(
    words: Array, starts: Array, documents: Array, groups: Array, lengths: Array, band_of_length: Array,
    frequency: Array,
) -> None:  # fmt: skip
    for document in range(len(groups)):
        own = frequency[groups[document]]
        for sentence in range(documents[document], documents[document + 1]):
            band = np.uint8(band_of_length[min(lengths[sentence], len(band_of_length) - 1)])
            for at in range(np.uint64(starts[sentence]), np.uint64(starts[sentence + 1])):
                prefetch(own, words[min(at + _AHEAD, np.uint64(len(words) - 1))] * BANDS)
                own[words[at], band] += 1

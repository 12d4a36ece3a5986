"""Counting by group of documents and by band of sentence lengths, in one pass over the corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.index.counting import pair_table
from lexpair.index.reader import Part, View
from lexpair.index.search import NO_CONTROL, SentenceWords, find_pairs, listed_words
from lexpair.index.shard import Shard
from lexpair.native.arrays import Array, runs_of
from lexpair.native.kernels import kernel
from lexpair.parallel import Compute

BAND_ENDS = (10, 15, 20, 30, 40, 60)
"""The longest sentence of each band, in words. One more band holds the longer ones."""
BANDS = len(BAND_ENDS) + 1
_BAND_OF_LENGTH = np.searchsorted(BAND_ENDS, np.arange(BAND_ENDS[-1] + 2)).astype(np.int32)


def length_bands(lengths: Array) -> Array:
    return _BAND_OF_LENGTH.take(lengths, mode="clip")


class Groups(NamedTuple):
    values: list[str | None]
    """None for a group that a public site hides. It is counted all the same, so that the others keep their scores."""
    of_document: Array
    sentences: Array

    @classmethod
    def by(cls, view: View, field: str) -> "Groups":
        values, of_document = view.index.documents.groups(field)
        documents = np.bincount(of_document[view.document_sizes > 0], minlength=len(values))
        values = [value if view.index.disclosure.shows_group(size) else None for value, size in zip(values, documents)]
        return cls(values, of_document, np.bincount(of_document, view.document_sizes, len(values)).astype(np.int64))

    def of_sentences(self, part: Part, shard: Shard) -> Array:
        own = self.of_document[part.first_document :][: len(shard.documents) - 1]
        return np.repeat(own, np.diff(shard.documents))


class GroupSizes(NamedTuple):
    sentences: Array
    """Kept sentences, by group and band."""
    mean_length: Array
    """Each group's mean sentence length in words; NaN for a group without a kept sentence."""


def group_sizes(view: View, groups: Groups) -> GroupSizes:
    sentences, words = np.zeros((len(groups.values), BANDS), np.int64), np.zeros(len(groups.values), np.int64)
    for part, shard, kept in view.each():
        own = groups.of_document[part.first_document :]
        _add_sizes(shard.documents, own, shard.lengths, _BAND_OF_LENGTH, kept, sentences, words)
    return GroupSizes(sentences, words / np.where(groups.sentences > 0, groups.sentences, np.nan))


class GroupCounts(NamedTuple):
    frequency: Array
    """Kept sentences by group, band and word."""
    group: Array
    band: Array
    pair: Array
    n: Array
    """The sentences of `pair` in `group` and `band`. A combination may have several rows, which must be summed."""


def count_by_group(view: View, groups: Groups, words: Sequence[str], keys: Array) -> GroupCounts:
    """Count words and pairs by group and length band. Documents whose group is negative are skipped."""
    corpus_words, table = view.index.vocabulary.find(words), pair_table(words, keys)
    shape = (len(groups.values), BANDS, len(keys))

    def count(part: Part, shard: Shard, kept: Array) -> tuple[SentenceWords, Array, Array, Array, Array]:
        group, band = groups.of_sentences(part, shard), length_bands(shard.lengths)
        sentences = listed_words(shard, shard.own_numbers(corpus_words), kept & (group >= 0))
        found, _, _, pairs = np.concatenate(list(find_pairs(sentences, table, NO_CONTROL)), axis=1)
        places = np.ravel_multi_index((group[found], band[found], pairs), shape)
        order, starts = runs_of(places)
        return sentences, group, band, places[order[starts]], np.diff(starts, append=len(places))

    frequency = np.zeros((len(groups.values), BANDS, len(words)), np.uint32)
    all_places, all_n = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    with Compute().pool([]) as pool:
        for sentences, group, band, places, n in pool.in_order(count, view.each()):
            _add_words(*sentences, group, band, frequency)
            all_places.append(places)
            all_n.append(n)
    group, band, pair = np.unravel_index(np.concatenate(all_places), shape)
    return GroupCounts(frequency, group, band, pair, np.concatenate(all_n))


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
def _add_words(words: Array, starts: Array, groups: Array, bands: Array, frequency: Array) -> None:
    for sentence in range(len(groups)):
        for word in words[starts[sentence] : starts[sentence + 1]]:
            frequency[groups[sentence], bands[sentence], word] += 1

"""Each relation's observed and expected sentences in each group of documents, in one pass over the corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.index.counting import pair_table
from lexpair.index.reader import Part, View
from lexpair.index.search import find_pairs, listed_words
from lexpair.index.shard import Shard
from lexpair.lexicon.keys import pair_words
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel
from lexpair.parallel import Compute
from lexpair.words import CLASSES


class Groups(NamedTuple):
    values: list[str]
    of_document: Array
    sentences: Array

    @classmethod
    def by(cls, view: View, field: str) -> "Groups":
        values, of_document = view.index.documents.groups(field)
        return cls(values, of_document, np.bincount(of_document, view.document_sizes, len(values)).astype(np.int64))


def count_by_group(view: View, groups: Groups, words: Sequence[str], keys: Array, cells: Array) -> tuple[Array, Array]:
    """The sums of `n` and of `expected` by group and cell, over all the pairs of each cell."""
    corpus_words, table = view.index.vocabulary.find(words), pair_table(words, keys, 0)
    shape = (len(groups.values), int(cells.max(initial=0)) + 1)

    def count(shards: list[tuple[Part, Shard, Array]]) -> tuple[Array, Array]:
        n, frequency = np.zeros(shape, np.int64), np.zeros((shape[0], len(words)), np.int64)
        for part, shard, kept in shards:
            of_document = groups.of_document[part.first_document :][: len(shard.documents) - 1]
            of_sentence = np.repeat(of_document, np.diff(shard.documents))
            sentences = listed_words(shard, shard.own_numbers(corpus_words), kept)
            _add_words(*sentences, of_sentence, frequency)
            for found, _, _, pairs in find_pairs(sentences, table, np.zeros(len(CLASSES), np.uint64)):
                np.add.at(n, (of_sentence[found], cells[pairs]), 1)
        return n, frequency

    with Compute().pool([]) as pool:
        shards, width = view.each(), min(pool.width, 8)
        counted = list(pool.in_order(count, [(shards[start::width],) for start in range(width)]))
    n, frequency = (np.sum(part, axis=0) for part in zip(*counted))
    a, b = pair_words(keys)
    products = np.array([np.bincount(cells, row[a] * row[b].astype(float), shape[1]) for row in frequency])
    return n, products / np.maximum(groups.sentences, 1)[:, None]


@kernel
def _add_words(words: Array, starts: Array, groups: Array, frequency: Array) -> None:
    for sentence in range(len(groups)):
        for word in words[starts[sentence] : starts[sentence + 1]]:
            frequency[groups[sentence], word] += 1

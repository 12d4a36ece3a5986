"""The content words that stand near the two words of a pair."""

import numpy as np

from lexpair.index.lookup import Hits
from lexpair.index.occurrences import DISTANCE, END, POSITION, START
from lexpair.index.shard import Shard
from lexpair.index.vocabulary import ABSENT
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel

REACH = 3
"""In tokens, on each side of X and of Y."""
_COLUMNS = 3
_SENTENCES, _DOCUMENTS, _NEXT_DOCUMENT = range(_COLUMNS)


def context_counts(hits: Hits) -> tuple[Array, Array]:
    """For every word of the corpus, in how many of the hits it stands near, and in how many documents."""
    hits.view.index.disclosure.require_quoting()
    counts = np.zeros((len(hits.view.index.vocabulary.frequency), _COLUMNS), np.int32)
    for shard, own, places in hits.view.split(hits.sentences):
        _count(_near(shard, own, hits.measures[places]), hits.documents[places], counts)
    return counts[:, _SENTENCES], counts[:, _DOCUMENTS]


def with_context(hits: Hits, words: Array) -> Array:
    """A mask of the hits in which any of some of the corpus's words stands near."""

    def of_shard(shard: Shard, own: Array, places: slice) -> Array:
        return np.asarray(np.isin(_near(shard, own, hits.measures[places]), words[words != ABSENT]).any(axis=1))

    return hits.view.fill(np.empty(len(hits), bool), hits.sentences, of_shard)


def _near(shard: Shard, sentences: Array, measures: Array) -> Array:
    """A row for each sentence, with the corpus's numbers of the distinct words near X or Y, and then ABSENT."""
    words = np.full((len(sentences), 4 * REACH), ABSENT, np.int32)
    _find_near(shard.tokens, shard.sentences, shard.type_words, shard.corpus_numbers, sentences, measures, words)
    return words


@kernel
def _find_near(
    tokens: Array, sentences: Array, type_words: Array, numbers: Array, found: Array, measures: Array, words: Array
) -> None:
    for hit in range(len(found)):
        row, count = measures[hit], 0
        x_end, y_start = row[POSITION] + 1, row[POSITION] + row[DISTANCE]
        for first, end in (
            (max(row[START] - REACH, sentences[found[hit]]), row[START]),
            (x_end, min(x_end + REACH, y_start)),
            (max(y_start - REACH, x_end), y_start),
            (row[END] + 1, min(row[END] + 1 + REACH, sentences[found[hit] + 1])),
        ):
            for token in range(first, end):
                word, place = numbers[type_words[tokens[token]]], 0
                while place < count and words[hit, place] != word:
                    place += 1
                if word != ABSENT and place == count:
                    words[hit, count], count = word, count + 1


@kernel
def _count(words: Array, documents: Array, counts: Array) -> None:
    for hit in range(len(words)):
        for word in words[hit]:
            if word == ABSENT:
                break
            counts[word, _SENTENCES] += 1
            counts[word, _DOCUMENTS] += counts[word, _NEXT_DOCUMENT] <= documents[hit]
            counts[word, _NEXT_DOCUMENT] = documents[hit] + 1

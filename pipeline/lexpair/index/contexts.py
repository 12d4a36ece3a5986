"""The content words that stand near the two words of a pair."""

from collections.abc import Iterator

import numpy as np

from lexpair.index.lookup import Hits
from lexpair.index.spans import FIRST_TOKEN, LAST_TOKEN, find_spans
from lexpair.index.term_table import TermTable
from lexpair.index.vocabulary import ABSENT
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel

REACH = 3
"""In tokens, on each side of each occurrence."""
_COLUMNS = 4
_SENTENCES, _DOCUMENTS, _NEXT_HIT, _NEXT_DOCUMENT = range(_COLUMNS)


def context_counts(hits: Hits) -> tuple[Array, Array]:
    """For every word of the corpus, in how many of the hits it stands near, and in how many documents."""
    counts = np.zeros((len(hits.view.index.vocabulary.frequency), _COLUMNS), np.int32)
    for words, their_hits in _near(hits):
        _count(words, their_hits, hits.documents, counts)
    return counts[:, _SENTENCES], counts[:, _DOCUMENTS]


def with_context(hits: Hits, wanted: Array) -> Array:
    """A mask of the hits in which any of some of the corpus's words stands near."""
    chosen = np.zeros(len(hits), bool)
    for words, their_hits in _near(hits):
        chosen[their_hits[np.isin(words, wanted)]] = True
    return chosen


def _near(hits: Hits) -> Iterator[Array]:
    """For each shard, the corpus's number of each content word near either term, and the hit that it is in."""
    hits.view.index.disclosure.require_quoting()
    table = TermTable.of(hits.view.index, hits.terms)
    for shard, own, places in hits.view.split(hits.sentences):
        spans = find_spans(table, shard, own, forms_win=True)
        found = np.empty((2, 2 * REACH * len(spans.rows)), np.int64)
        text = shard.tokens, shard.sentences, shard.type_words, shard.corpus_numbers
        yield found[:, : _find_near(*text, own, *spans, places.start, found)]


@kernel
def _find_near(
    tokens: Array, sentences: Array, type_words: Array, numbers: Array,
    searched: Array, spans: Array, starts: Array, first_hit: int, found: Array,
) -> int:  # fmt: skip
    count = 0
    for place, sentence in enumerate(searched):
        for span in range(starts[place], starts[place + 1]):
            first, last = spans[span, FIRST_TOKEN], spans[span, LAST_TOKEN]
            for token in range(max(first - REACH, sentences[sentence]), min(last + REACH + 1, sentences[sentence + 1])):
                word = numbers[type_words[tokens[token]]]
                if word != ABSENT and not first <= token <= last:
                    found[0, count], found[1, count] = word, first_hit + place
                    count += 1
    return count


@kernel
def _count(words: Array, hits: Array, documents: Array, counts: Array) -> None:
    for place in range(len(words)):
        row, hit = counts[words[place]], hits[place]
        row[_SENTENCES] += row[_NEXT_HIT] <= hit
        row[_DOCUMENTS] += row[_NEXT_DOCUMENT] <= documents[hit]
        row[_NEXT_HIT], row[_NEXT_DOCUMENT] = hit + 1, documents[hit] + 1

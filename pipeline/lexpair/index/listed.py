"""What a count looks for in each shard: lemmas, which is quickest, or terms of any kind."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexpair.index.occurrences import measure, measure_spans
from lexpair.index.search import SentenceWords, listed_terms, listed_words
from lexpair.index.shard import Shard
from lexpair.index.spans import find_spans
from lexpair.index.term_table import TermTable
from lexpair.native.arrays import Array

Measure = Callable[[Array, Array, Array], Array]
"""Gives the measures of hits, from their sentences and the numbers of their two words in the list."""


@dataclass
class ListedLemmas:
    corpus_words: Array

    def __len__(self) -> int:
        return len(self.corpus_words)

    def search(self, shard: Shard, kept: Array, openers: tuple[str, ...]) -> tuple[SentenceWords, Measure]:
        own = shard.own_numbers(self.corpus_words)
        return listed_words(shard, own, kept), lambda found, a, b: measure(shard, found, own[a], own[b], openers)


@dataclass
class ListedTerms:
    table: TermTable
    size: int

    def __len__(self) -> int:
        return self.size

    def search(self, shard: Shard, kept: Array, openers: tuple[str, ...]) -> tuple[SentenceWords, Measure]:
        searched, places = np.flatnonzero(kept).astype(np.int32), np.cumsum(kept, dtype=np.int32) - 1
        spans = find_spans(self.table, shard, searched)
        return (
            listed_terms(spans, self.size, searched, len(kept)),
            lambda found, a, b: measure_spans(shard, found, spans, places[found], a, b, openers),
        )

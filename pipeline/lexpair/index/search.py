"""Finding, in one pass over a shard, every sentence in which a listed pair or a candidate for the control occurs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexpair.index.shard import Shard
from lexpair.index.spans import TERM, Spans
from lexpair.lexicon.keys import pair_words
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel, scramble, step
from lexpair.words import CLASSES

UNLISTED = -1
NO_CONTROL = np.zeros(len(CLASSES), np.uint64)
"""The limits under which no unlisted pair is a hit."""
_CHUNK = 1 << 15
_CLASSES = len(CLASSES)
_FILTER_SHIFT = 28
"""The filter uses the higher bits of a hash, and the slots the lower."""


class PairTable(NamedTuple):
    """The listed pairs, hashed. A bit filter turns most other pairs away without touching the table."""

    word_classes: Array
    word_hashes: Array
    pairs: Array
    """A row for each pair, with its lower and its higher word number."""
    slots: Array
    filter: Array

    @classmethod
    def of(cls, word_classes: Array, word_hashes: Array, keys: Array) -> "PairTable":
        size = 1 << (2 * len(keys) + 64).bit_length()
        pairs = np.stack(pair_words(keys), axis=1).astype(np.int32)
        table = cls(word_classes, word_hashes, pairs, np.full(size, UNLISTED, np.int32), np.zeros(2 * size, np.uint8))
        _insert(table.hashes(keys), table.slots, table.filter)
        return table

    def classes(self, keys: Array) -> Array:
        return np.asarray(self.word_classes[pair_words(keys)[0]])

    def hashes(self, keys: Array) -> Array:
        a, b = pair_words(keys)
        sums = self.word_hashes[a] + self.word_hashes[b]
        _scramble_each(sums)
        return sums


class SentenceWords(NamedTuple):
    """The distinct listed words of each sentence. A sentence that is not kept has none."""

    words: Array
    starts: Array


def listed_words(shard: Shard, own_numbers: Array, kept: Array) -> SentenceWords:
    """`own_numbers` gives the shard's number of each listed word, or -1."""
    nothing = len(own_numbers)
    listed = np.full(len(shard.own_words) + 2, nothing, np.uint32)
    listed[own_numbers] = np.arange(nothing)  # words that the shard lacks land on the spare last entry
    words, starts = np.empty(len(shard.tokens) + 1, np.uint32), np.zeros(len(kept) + 1, np.int32)
    last = np.full(nothing, -1, np.int32)
    _list_words(shard.tokens, shard.sentences, kept, listed[shard.type_words], last, words, starts)
    return SentenceWords(words[: starts[-1]], starts)


def listed_terms(spans: Spans, terms: int, searched: Array, sentences: int) -> SentenceWords:
    """The same for any terms, from their spans in the `searched` ones of so many sentences."""
    words, sizes = np.empty(len(spans.rows) + 1, np.uint32), np.zeros(sentences, np.int32)
    _list_terms(*spans, searched, np.full(terms, -1, np.int32), words, sizes)
    starts = offsets_of(sizes).astype(np.int32)
    return SentenceWords(words[: starts[-1]], starts)


def find_pairs(sentences: SentenceWords, table: PairTable, limits: Array) -> Iterator[Array]:
    """Hits, some at a time, as four rows: sentence, lower word, higher word, and the pair's number or UNLISTED.

    An unlisted pair is a hit if its hash is below its class's limit. The caller may lower `limits` as it goes.
    """
    widest = int(np.diff(sentences.starts).max(initial=0))
    by_class, sizes = np.empty((_CLASSES, widest), np.uint32), np.empty(_CLASSES, np.uint32)
    sentence, room = 0, _CHUNK
    while sentence < len(sentences.starts) - 1:
        hits = np.empty((4, room), np.int32)
        reached, count = _find(*sentences, sentence, *table, limits, by_class, sizes, hits)
        room = _CHUNK if reached > sentence else 4 * room  # the hits of one sentence must fit
        sentence = reached
        yield hits[:, :count]


@kernel
def _list_words(
    tokens: Array, sentences: Array, kept: Array, listed: Array, last: Array, words: Array, starts: Array
) -> None:
    """What is not wanted is overwritten by the next word, which is faster than a branch."""
    count, nothing = np.uint64(0), np.uint32(len(last))
    for sentence in range(len(kept)):
        if kept[sentence]:
            first = end = count
            for at in range(np.uint64(sentences[sentence]), np.uint64(sentences[sentence + 1])):
                word = words[end] = listed[tokens[at]]
                end += np.uint64(word != nothing)
            for at in range(first, end):
                word = words[count] = words[at]
                count += np.uint64(last[word] != sentence)
                last[word] = sentence
        starts[sentence + 1] = count


@kernel
def _list_terms(spans: Array, starts: Array, searched: Array, last: Array, words: Array, sizes: Array) -> None:
    count = 0
    for place, sentence in enumerate(searched):
        before = count
        for span in range(starts[place], starts[place + 1]):
            term = words[count] = spans[span, TERM]
            count += int(last[term] != sentence)
            last[term] = sentence
        sizes[sentence] = count - before


@step
def _filter_bit(hashed: np.uint64, bits: Array) -> tuple[int, int]:
    """The byte of the filter that stands for a hash, and the bit in it."""
    place = int(np.int64(hashed >> np.uint64(_FILTER_SHIFT)))
    return (place // 8) & (len(bits) - 1), 1 << (place % 8)


@step
def _first_slot(hashed: np.uint64, slots: Array) -> int:
    return int(np.int64(hashed & np.uint64(len(slots) - 1)))


@step
def _pair_number(hashed: np.uint64, low: int, high: int, pairs: Array, slots: Array) -> int:
    slot = _first_slot(hashed, slots)
    while slots[slot] != UNLISTED and (pairs[slots[slot], 0] != low or pairs[slots[slot], 1] != high):
        slot = (slot + 1) & (len(slots) - 1)
    return int(slots[slot])


@kernel
def _insert(hashes: Array, slots: Array, bits: Array) -> None:
    for pair in range(len(hashes)):
        byte, bit = _filter_bit(hashes[pair], bits)
        bits[byte] |= bit
        slot = _first_slot(hashes[pair], slots)
        while slots[slot] != UNLISTED:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = pair


@kernel
def _scramble_each(values: Array) -> None:
    for place in range(len(values)):
        values[place] = scramble(values[place])


@kernel
def _find(
    words: Array, starts: Array, first: int, classes: Array, hashes: Array, pairs: Array, slots: Array, bits: Array,
    limits: Array, by_class: Array, sizes: Array, hits: Array,
) -> tuple[int, int]:  # fmt: skip
    """Search from sentence `first` until the end, or until `hits` is full. Returns where to go on, and the hits."""
    count = 0
    for sentence in range(first, len(starts) - 1):
        before = count
        for pos in range(_CLASSES):
            sizes[pos] = 0
        for word in words[starts[sentence] : starts[sentence + 1]]:
            pos = classes[word]
            for earlier in range(sizes[pos]):
                other = by_class[pos, earlier]
                hashed = scramble(hashes[word] + hashes[other])
                byte, bit = _filter_bit(hashed, bits)
                if (bits[byte] & bit != 0) | (hashed < limits[pos]):
                    low, high = min(word, other), max(word, other)
                    pair = _pair_number(hashed, low, high, pairs, slots)
                    if pair != UNLISTED or hashed < limits[pos]:
                        if count == hits.shape[1]:
                            return sentence, before
                        hits[0, count], hits[1, count], hits[2, count], hits[3, count] = sentence, low, high, pair
                        count += 1
            by_class[pos, sizes[pos]] = word
            sizes[pos] += 1
    return len(starts) - 1, count

"""For each content word of a shard, the sentences that hold it: gaps between sentence numbers, seven bits a byte."""

import numpy as np

from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel, step


def encode(tokens: Array, sentences: Array, type_words: Array, words: int) -> tuple[Array, Array, Array]:
    """The bytes, where each word's start, and each word's number of sentences. Word `words` stands for no word."""
    found, gaps = np.empty(len(tokens) + 1, np.uint16), np.empty(len(tokens) + 1, np.int32)
    sizes, frequency = np.zeros((2, words), np.int32)
    count = _list_gaps(tokens, sentences, type_words, np.full(words + 1, -1, np.int32), found, gaps, sizes, frequency)
    offsets = offsets_of(sizes).astype(np.int32)
    data = np.empty(offsets[-1], np.uint8)
    _write_gaps(found[:count], gaps[:count], offsets.copy(), data)
    return data, offsets, frequency


@kernel
def _list_gaps(
    tokens: Array, sentences: Array, type_words: Array, last: Array,
    found: Array, gaps: Array, sizes: Array, frequency: Array,
) -> int:  # fmt: skip
    count = 0
    for sentence in range(len(sentences) - 1):
        for token in tokens[sentences[sentence] : sentences[sentence + 1]]:
            word = type_words[token]
            gap = sentence - last[word]
            found[count], gaps[count], last[word] = word, gap, sentence
            count += int((gap > 0) & (word != len(sizes)))  # written always and kept sometimes: no branch to mispredict
    for entry in range(count):
        gap = gaps[entry]
        sizes[found[entry]] += 1 + int(gap >= 1 << 7) + int(gap >= 1 << 14) + int(gap >= 1 << 21) + int(gap >= 1 << 28)
        frequency[found[entry]] += 1
    return count


@kernel
def _write_gaps(found: Array, gaps: Array, ends: Array, data: Array) -> None:
    for entry in range(len(found)):
        at, gap = int(ends[found[entry]]), int(gaps[entry])
        while gap >= 128:
            data[at] = gap & 127 | 128
            at, gap = at + 1, gap >> 7
        data[at] = gap
        ends[found[entry]] = at + 1


@step
def _next_gap(data: Array, at: int) -> tuple[int, int]:
    gap, shift = int(data[at]) & 127, 7
    while data[at] >= 128:
        at += 1
        gap, shift = gap | (int(data[at]) & 127) << shift, shift + 7
    return gap, at + 1


@kernel
def decode(data: Array, offsets: Array, word: int, kept: Array, found: Array) -> int:
    """Write a word's kept sentences to `found`, and count them."""
    at, sentence, count = int(offsets[word]), -1, 0
    while at < offsets[word + 1]:
        gap, at = _next_gap(data, at)
        sentence += gap
        found[count] = sentence
        count += int(kept[sentence])
    return count


@kernel
def intersect(first: Array, first_count: int, second: Array, second_count: int) -> int:
    """Move the sentences that both lists hold to the front of the first, and count them."""
    left = right = count = 0
    while left < first_count and right < second_count:
        a, b = first[left], second[right]
        if a == b:
            first[count] = a
            count += 1
        left, right = left + int(a <= b), right + int(b <= a)
    return count


@kernel
def add_frequencies(
    data: Array, offsets: Array, words: Array, targets: Array, kept: Array, scratch: Array, totals: Array
) -> None:
    for entry in range(len(words)):
        totals[targets[entry]] += decode(data, offsets, words[entry], kept, scratch)


@kernel
def add_documents(
    data: Array, offsets: Array, words: Array, targets: Array, documents: Array, enough: int, last: Array, counts: Array
) -> None:
    """Count each word's documents up to `enough`. `last` holds the latest one counted, which may span two shards."""
    for entry in range(len(words)):
        word, target = words[entry], targets[entry]
        at, sentence = int(offsets[word]), -1
        while at < offsets[word + 1] and counts[target] < enough:
            gap, at = _next_gap(data, at)
            sentence += gap
            if counts[target] == 0 or last[target] != documents[sentence]:
                counts[target] += 1
                last[target] = documents[sentence]

"""For each content word of a shard, the sentences that hold it: gaps between sentence numbers, seven bits a byte."""

import numpy as np

from lexpair.native.arrays import Array, among, offsets_of
from lexpair.native.kernels import kernel, step

_BITS = 7
_MORE = 1 << _BITS
"""Set in every byte of a gap but its last."""
_VALUE = _MORE - 1
_MOST_BYTES = 5
_SEARCH_COST = 16
"""About how many steps of a merge take as long as one binary search."""


def encode(tokens: Array, sentences: Array, type_words: Array, words: int) -> tuple[Array, Array, Array]:
    """Returns the encoded gaps, each word's offset in them, and its sentence count. Word number `words` is no word."""
    found, gaps = np.empty(len(tokens) + 1, np.uint16), np.empty(len(tokens) + 1, np.int32)
    sizes, frequency = np.zeros((2, words), np.int32)
    count = _list_gaps(tokens, sentences, type_words, np.full(words, -1, np.int32), found, gaps, sizes, frequency)
    offsets = offsets_of(sizes).astype(np.int32)
    data = np.empty(offsets[-1], np.uint8)
    _write_gaps(found[:count], gaps[:count], offsets.copy(), data)
    return data, offsets, frequency


@kernel
def _list_gaps(
    tokens: Array, sentences: Array, type_words: Array, last: Array,
    found: Array, gaps: Array, sizes: Array, frequency: Array,
) -> int:  # fmt: skip
    """What is not wanted is overwritten by the next word, which is faster than a branch."""
    count, nothing = np.uint64(0), np.uint16(len(sizes))
    for sentence in range(len(sentences) - 1):
        first = end = count
        for at in range(np.uint64(sentences[sentence]), np.uint64(sentences[sentence + 1])):
            word = found[end] = type_words[tokens[at]]
            end += np.uint64(word != nothing)
        for at in range(first, end):
            word = found[at]
            gap = sentence - last[word]
            found[count], gaps[count], last[word] = word, gap, sentence
            count += np.uint64(gap > 0)
    for entry in range(count):
        sizes[found[entry]] += _bytes_for(gaps[entry])
        frequency[found[entry]] += 1
    return int(count)


@step
def _bytes_for(gap: int) -> int:
    size = 1
    for filled in range(1, _MOST_BYTES):
        size += int(gap >= 1 << _BITS * filled)  # compiles to straight code, where `while` would branch
    return size


@kernel
def _write_gaps(found: Array, gaps: Array, ends: Array, data: Array) -> None:
    for entry in range(len(found)):
        at, gap = int(ends[found[entry]]), int(gaps[entry])
        while gap >= _MORE:
            data[at] = gap & _VALUE | _MORE
            at, gap = at + 1, gap >> _BITS
        data[at] = gap
        ends[found[entry]] = at + 1


@step
def _next_gap(data: Array, at: int) -> tuple[int, int]:
    gap, shift = int(data[at]) & _VALUE, _BITS
    while data[at] >= _MORE:
        at += 1
        gap, shift = gap | (int(data[at]) & _VALUE) << shift, shift + _BITS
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


def shared(first: Array, second: Array) -> Array:
    """The sentences that two ascending lists both hold."""
    short, long = sorted((first, second), key=len)
    if len(short) * _SEARCH_COST < len(long):
        return np.asarray(short[among(short, long)])
    found = np.empty_like(short)
    return found[: _intersect(short, long, found)]


@kernel
def _intersect(first: Array, second: Array, found: Array) -> int:
    left = right = count = 0
    while left < len(first) and right < len(second):
        a, b = first[left], second[right]
        if a == b:
            found[count] = a
            count += 1
        left, right = left + int(a <= b), right + int(b <= a)  # a branch here would be mispredicted half the time
    return count


@kernel
def count_in_stretches(sentences: Array, starts: Array, counts: Array) -> None:
    """Add to `counts[i]` the number of the ascending `sentences` from `starts[i]` to just before `starts[i + 1]`."""
    stretch = 0
    for sentence in sentences:
        while starts[stretch + 1] <= sentence:
            stretch += 1
        counts[stretch] += 1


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

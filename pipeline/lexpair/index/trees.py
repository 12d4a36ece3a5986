"""The dependency trees of a shard: a byte for each token's head, and as few bits for its label as the shard needs.

Only valid trees are stored, so the heads of any token lead to ROOT.
"""

from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, place_in, step
from lexpair.tokens.batch import MAX_SENTENCE_TOKENS, NO_HEAD, Arcs

ROOT, NO_TREE = -1, -2
SENTENCE_PLACES = 1 << MAX_SENTENCE_TOKENS.bit_length()

_LONGEST_NEAR = 126
_FAR, _NO_ARC = 127, -128
_LABEL_BYTES = 4  # a label's bits lie within so many bytes


class Trees(NamedTuple):
    arcs: Array
    """For each token, its head's place minus its own: 0 for a root, or else `_FAR` or `_NO_ARC`."""
    far_tokens: Array
    """The tokens whose arc is too long for a byte, ascending."""
    far_heads: Array
    label_codes: Array
    """Each token's label, as packed bits."""
    label_bits: Array
    """One number: how many bits a label takes."""


@step
def head_of(trees: Trees, token: int) -> int:
    """The place of a token's head in the shard's tokens; ROOT for a root, and NO_TREE in a sentence without a tree."""
    place = np.int64(token)
    arc = trees.arcs[np.uint64(place)]  # unsigned, to spare Numba's test for a negative index
    if arc == _NO_ARC:
        return NO_TREE
    if arc == _FAR:
        return int(trees.far_heads[place_in(trees.far_tokens, place)])
    return int(place + arc) if arc else ROOT


@step
def label_of(trees: Trees, token: int) -> int:
    """The place of a token's label in the shard's `labels`. It means nothing in a sentence without a tree."""
    bits = np.int64(trees.label_bits[0])
    first_bit, window = np.int64(token) * bits, np.int64(0)
    for byte in range(_LABEL_BYTES):
        window |= np.int64(trees.label_codes[np.uint64(first_bit >> 3) + np.uint64(byte)]) << 8 * byte
    return int(window >> (first_bit & 7) & (1 << bits) - 1)


@step
def depth_of(trees: Trees, token: int) -> int:
    """The steps from a token up to the root, in a sentence that has a tree."""
    depth, head = 0, head_of(trees, token)
    while head != ROOT:
        depth, head = depth + 1, head_of(trees, head)
    return depth


@step
def place_of(token: int) -> int:
    """One of `SENTENCE_PLACES`, which no other token of the same sentence has."""
    return token & SENTENCE_PLACES - 1


def tree_arrays(arcs: Arcs, sentences: Array) -> dict[str, Array]:
    """What a shard stores of the trees of some of a batch's sentences: nothing, if they have none.

    Labels are numbered in alphabetical order, so that a shard does not depend on what its worker had read before.
    """
    span = slice(sentences[0], sentences[-1])
    heads, labels, sentences = arcs.heads[span], arcs.labels[span], sentences - sentences[0]
    near, is_used = np.empty(len(heads), np.int8), np.zeros(len(arcs.names), np.uint8)
    _shorten(heads, labels, sentences, near, is_used)
    names = sorted({arcs.names[label] for label in np.flatnonzero(is_used).tolist()})
    if not names:
        return {}
    far_tokens = np.flatnonzero(near == _FAR).astype(np.int32)
    far_heads = sentences[sentences.searchsorted(far_tokens, "right") - 1] + heads[far_tokens] - 1

    places, bits = {name: place for place, name in enumerate(names)}, (len(names) - 1).bit_length()
    numbers = np.array([places.get(name, 0) for name in arcs.names], np.int64)
    codes = np.zeros(len(heads) * bits // 8 + _LABEL_BYTES, np.uint8)
    _pack(labels, numbers, near, bits, codes)
    trees = Trees(near, far_tokens, far_heads.astype(np.int32), codes, np.array([bits], np.uint8))
    return trees._asdict() | {"label_names": np.frombuffer("\n".join(names).encode(), np.uint8)}


@kernel
def _shorten(heads: Array, labels: Array, sentences: Array, near: Array, is_used: Array) -> None:
    """Fill `near` as `Trees.arcs`, and mark the labels that the trees use."""
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        own_heads, own_labels, own_arcs = heads[start:end], labels[start:end], near[start:end]
        for word in range(len(own_heads)):
            head = int(own_heads[word])
            if head == NO_HEAD:
                own_arcs[word] = _NO_ARC
                continue
            arc = (head - 1 - word) * int(head != 0)
            own_arcs[word] = arc if abs(arc) <= _LONGEST_NEAR else _FAR
            is_used[np.uint32(own_labels[word])] = True


@kernel
def _pack(labels: Array, numbers: Array, near: Array, bits: int, codes: Array) -> None:
    """Write the number of each token's label in `bits` bits, the lowest first. A token without an arc gets 0."""
    window = 0  # the bits from the start of the byte that is being filled
    for token in range(len(labels)):
        first_bit = token * bits
        if near[token] != _NO_ARC:
            window |= int(numbers[np.uint32(labels[token])]) << (first_bit & 7)
        for byte in range(_LABEL_BYTES):
            codes[np.uint64((first_bit >> 3) + byte)] = window >> 8 * byte & 0xFF
        window >>= ((first_bit & 7) + bits) & ~7

"""Two numbered words as one number, so that a set of pairs is a sorted array."""

import numpy as np

from lexpair.native.arrays import Array

NEITHER = -1
"""The number that stands for no word."""
_WORD_BITS = 32


def ordered_keys(first: Array, second: Array) -> Array:
    return first.astype(np.int64) << _WORD_BITS | second


def pair_keys(a: Array, b: Array) -> Array:
    """A key for each unordered pair of word numbers: (a, b) and (b, a) get the same."""
    return ordered_keys(np.minimum(a, b), np.maximum(a, b))


def pair_words(keys: Array) -> tuple[Array, Array]:
    return keys >> _WORD_BITS, keys & ((1 << _WORD_BITS) - 1)

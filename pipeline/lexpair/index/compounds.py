"""Tokens and lemmas that hold several parts of a phrase, such as "long-term"."""

from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array, offsets_of
from lexpair.native.interner import hashes
from lexpair.native.kernels import PADDING, padded
from lexpair.native.strings import Strings
from lexpair.tokens.chunks import find_chunks
from lexpair.words import PART_SEPARATORS, fold


class Compounds(NamedTuple):
    numbers: Array
    """The ascending numbers of the strings that hold a separator and at least one part."""
    offsets: Array
    """Where the parts of each start in `keys`, and where those of the last end."""
    keys: Array
    """The hash of each part in lower case."""

    @classmethod
    def among(cls, strings: Strings, suffix_bytes: int = 0) -> "Compounds":
        """The last `suffix_bytes` of each string are no part of it."""
        numbers = strings.holding(_may_separate(strings.data))
        starts = strings.offsets[numbers]
        found = Strings.of_spans(strings.heap, starts, strings.offsets[numbers + 1] - starts - len("\n") - suffix_bytes)
        spaced = padded(PART_SEPARATORS.sub(" ", fold(found.text())).encode())
        starts, lengths, offsets = find_chunks(spaced, len(spaced) - PADDING)
        sizes = np.diff(offsets)
        return cls(numbers[sizes > 0], offsets_of(sizes[sizes > 0]), hashes(Strings.of_spans(spaced, starts, lengths)))

    def holding(self, is_wanted: Array) -> Array:
        """The places in `numbers` of those with a wanted part. `is_wanted` is a mask over `keys`."""
        return np.unique(self.offsets.searchsorted(np.flatnonzero(is_wanted), "right") - 1)


def _may_separate(data: Array) -> Array:
    """A mask over bytes of UTF-8. The two hyphens beyond ASCII end in the bytes 80 90 and 80 91."""
    marked = (data == ord("-")) | (data == ord(" ")) | (data == ord("_"))
    marked[1:] |= (data[:-1] == 0x80) & ((data[1:] == 0x90) | (data[1:] == 0x91))
    return np.asarray(marked)

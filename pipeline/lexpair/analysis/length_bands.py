"""Narrow bands of sentence lengths, within which any two sentences are about as likely to hold a word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel

FINE_BAND_ENDS = np.array([*range(5, 20), *(20 * 11**k // 10**k for k in range(86))])
"""The longest sentence of each band, in words. Wider bands let a change of length pass for a change in a pair."""
NOT_KEPT = 255
_BAND_OF_LENGTH = FINE_BAND_ENDS.searchsorted(np.arange(2**16)).astype(np.uint8)


def fine_bands(lengths: Array) -> Array:
    return _BAND_OF_LENGTH.take(lengths)


class LengthBands(NamedTuple):
    of_sentence: Array
    """NOT_KEPT for a sentence that is not."""
    sentences: Array
    """How many each band has."""

    @classmethod
    def of(cls, parts: Sequence[tuple[Array, Array]]) -> "LengthBands":
        """From the lengths of some runs of sentences, each with a mask of those that are kept."""
        bands, start = cls(np.empty(sum(len(kept) for _, kept in parts), np.uint8), np.zeros(NOT_KEPT + 1, int)), 0
        for lengths, kept in parts:
            _assign(lengths, kept, _BAND_OF_LENGTH, bands.of_sentence[start:], bands.sentences)
            start += len(kept)
        return bands

    def of_some(self, sentences: Array) -> Array:
        """How many of some sentences each band has."""
        return np.bincount(self.of_sentence[sentences], minlength=len(self.sentences))


@kernel
def _assign(lengths: Array, kept: Array, band_of_length: Array, bands: Array, sentences: Array) -> None:
    for sentence in range(len(kept)):
        band = bands[sentence] = band_of_length[lengths[sentence]] | np.uint8(NOT_KEPT * (not kept[sentence]))
        sentences[band] += 1

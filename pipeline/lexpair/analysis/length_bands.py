"""Narrow bands of sentence lengths, within which any two sentences are about as likely to hold a word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel
from lexpair.parallel import Compute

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
        starts = offsets_of(np.array([len(kept) for _, kept in parts], np.int64))
        bands, sentences = np.empty(starts[-1], np.uint8), np.zeros((len(parts), NOT_KEPT + 1), np.int64)
        tasks = [(*part, _BAND_OF_LENGTH, bands[start:], own) for part, start, own in zip(parts, starts, sentences)]
        with Compute().pool([]) as pool:
            list(pool.in_order(_assign, tasks))
        return cls(bands, sentences.sum(axis=0))

    def of_some(self, sentences: Array) -> Array:
        """How many of some sentences each band has."""
        return np.bincount(self.of_sentence[sentences], minlength=len(self.sentences))


@kernel
def _assign(lengths: Array, kept: Array, band_of_length: Array, bands: Array, sentences: Array) -> None:
    for sentence in range(len(kept)):
        band = bands[sentence] = np.uint8(band_of_length[lengths[sentence]] | NOT_KEPT * (not kept[sentence]))
        sentences[band] += 1

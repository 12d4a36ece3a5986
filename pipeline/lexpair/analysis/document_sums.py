"""The `Sums` of many pairs, without a table of every pair in every document."""

from typing import NamedTuple

import numpy as np

from lexpair.analysis.keyness import Sums
from lexpair.analysis.length_bands import NOT_KEPT
from lexpair.analysis.scores import ratio
from lexpair.native.arrays import Array, Links, grown
from lexpair.native.kernels import kernel

_DOCUMENTS, _N, _NN, _NE = range(4)


class BandedTexts(NamedTuple):
    """The sentences of each document, and its *hits*: one for each pair in each of them."""

    sentence_starts: Array
    sentence_bands: Array
    """NOT_KEPT for a sentence that is not."""
    hit_starts: Array
    hit_bands: Array
    hit_pairs: Array


class BandCounts(NamedTuple):
    sentences: Array
    """By side and band."""
    n: Array
    """By side, pair and band."""


def count_bands(texts: BandedTexts, pairs: int, sides: Array, size: int = 2) -> BandCounts:
    """`sides` has each document's, or -1 for one that is not compared."""
    bands = int(texts.sentence_bands.max(initial=0, where=texts.sentence_bands != NOT_KEPT)) + 1
    counts = BandCounts(np.zeros((size, bands), np.int64), np.zeros((size, pairs, bands), np.int64))
    _count_bands(texts, sides.astype(np.int64), *counts)
    return counts


def expected_by_document(texts: BandedTexts, rates: Array) -> Array:
    """One pair's e, from its rate in each band."""
    expected = np.zeros(len(texts.sentence_starts) - 1)
    _add_rates(texts.sentence_starts, texts.sentence_bands, grown(rates, NOT_KEPT + 1), expected)
    return expected


def weighted_sums(texts: BandedTexts, counts: BandCounts, units: Array, weights: Array) -> list[Sums]:
    """The sums under each column of `weights`, which has a row for each unit.

    Documents with the same number in `units` count as one, and those with -1 not at all. With a pair's rate r in each
    band and a unit's sentences N, e is r·N. So Σe² needs only Σ N Nᵀ, and Σne only the units that hold the pair.
    """
    rates = ratio(counts.n.sum(axis=0), counts.sentences.sum(axis=0), 0.0)
    (pairs, bands), kinds, compared = rates.shape, weights.shape[1], np.flatnonzero(units >= 0)
    documents = Links.between(units[compared], compared, len(weights))
    sums, sizes, products = np.zeros((pairs, kinds, 4)), np.zeros((kinds, bands)), np.zeros((kinds, bands, bands))
    scratch = *np.zeros((2, pairs + 1), np.int64), *np.zeros((2, bands + 1), np.int64)
    _add_units(texts, *documents, np.ascontiguousarray(weights, float), rates, sums, sizes, products, *scratch)
    return [
        Sums(own[_DOCUMENTS], own[_N], rates @ size, own[_NN], own[_NE], ((rates @ product) * rates).sum(axis=1))
        for own, size, product in zip(sums.transpose(1, 2, 0), sizes, products)
    ]


@kernel
def _count_bands(texts: BandedTexts, sides: Array, sentences: Array, n: Array) -> None:
    for document, side in enumerate(sides):
        if side >= 0:
            for band in texts.sentence_bands[texts.sentence_starts[document] : texts.sentence_starts[document + 1]]:
                if band != NOT_KEPT:
                    sentences[side, band] += 1
            for hit in range(texts.hit_starts[document], texts.hit_starts[document + 1]):
                n[side, texts.hit_pairs[hit], texts.hit_bands[hit]] += 1


@kernel
def _add_rates(starts: Array, bands: Array, rates: Array, expected: Array) -> None:
    for document in range(len(expected)):
        for band in bands[starts[document] : starts[document + 1]]:
            expected[document] += rates[band]


@kernel
def _tally(items: Array, counts: Array, seen: Array, size: int, passed_over: int) -> int:
    """Add items to their `counts`, and list each new one in `seen`, which has `size` so far."""
    for item in items:
        if item != passed_over:
            seen[size] = item
            size += int(counts[item] == 0)
            counts[item] += 1
    return size


@kernel
def _add_units(
    texts: BandedTexts, starts: Array, documents: Array, weights: Array, rates: Array, sums: Array, sizes: Array,
    products: Array, n: Array, pairs: Array, sentences: Array, bands: Array,
) -> None:  # fmt: skip
    for unit in range(len(weights)):
        pair_count = band_count = 0
        for document in documents[starts[unit] : starts[unit + 1]]:
            own_bands = texts.sentence_bands[texts.sentence_starts[document] : texts.sentence_starts[document + 1]]
            band_count = _tally(own_bands, sentences, bands, band_count, NOT_KEPT)
            own_pairs = texts.hit_pairs[texts.hit_starts[document] : texts.hit_starts[document + 1]]
            pair_count = _tally(own_pairs, n, pairs, pair_count, -1)
        for pair in pairs[:pair_count]:
            e = 0.0
            for band in bands[:band_count]:
                e += rates[pair, band] * sentences[band]
            for kind, weight in enumerate(weights[unit]):
                row = sums[pair, kind]
                row[_DOCUMENTS] += weight
                row[_N] += weight * n[pair]
                row[_NN] += weight * n[pair] ** 2
                row[_NE] += weight * n[pair] * e
            n[pair] = 0
        for kind, weight in enumerate(weights[unit]):
            for band in bands[:band_count]:
                sizes[kind, band] += weight * sentences[band]
                for other in bands[:band_count]:
                    products[kind, band, other] += weight * sentences[band] * sentences[other]
        for band in bands[:band_count]:
            sentences[band] = 0

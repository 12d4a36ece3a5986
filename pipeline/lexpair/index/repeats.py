"""Finding the sentences whose lower-cased forms equal those of an earlier kept one. They are compared by a hash."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from typing import Protocol

import numpy as np

from lexpair.files.sealed import Sealed
from lexpair.index.shard import Shard
from lexpair.index.spill import Spill
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import kernel, prefetch, scramble, step
from lexpair.parallel import Compute, Pool

SENTENCES_IN_MEMORY = 24_000_000
"""The hash table takes 11 bytes a sentence. A larger corpus's keys go to the disk, and come back a range at a time."""
_STRETCHES_IN_MEMORY = 24  # a worker sorts and spills a 24th of that many keys at once
_SLOTS_A_SENTENCE = 1.4
_SPARE_SLOTS = 1024
_FREE = 0
_LOOK_AHEAD = 16
_ODD = 0x9E3779B97F4A7C15
_HALF = 32


class FilteredShard(Protocol):
    """What this module needs of `reader.Part`, which it cannot import: a shard and its sentence filter."""

    folder: Sealed

    def open(self) -> Shard: ...

    def judge(self, shard: Shard) -> Sequence[Array]:
        """Masks over the shard's sentences, of which the first says which are kept."""


def find_repeats(parts: Sequence[FilteredShard], compute: Compute) -> tuple[list[Array], int]:
    """Returns a packed bit mask of the repeats in each part, and the number of kept sentences including repeats."""
    with Compute(compute.workers).pool([]) as pool:
        kept = list(pool.in_order(_kept_bits, [(part,) for part in parts]))
        sentences, starts = sum(map(count_bits, kept)), offsets_of(np.array(list(map(len, kept)), np.int64)).tolist()
        bits = np.zeros(starts[-1], np.uint8)
        repeats = [bits[start:end] for start, end in pairwise(starts)]
        if sentences > SENTENCES_IN_MEMORY:
            _mark_by_range(parts, kept, sentences, starts, bits, pool)
        else:
            seen = _table_for(sentences)
            for own, (keys, places) in zip(repeats, pool.in_order(_keys_of, zip(parts, kept))):
                _mark_seen(keys, places, seen, own)
    return repeats, sentences


def _mark_by_range(
    parts: Sequence[FilteredShard], kept: list[Array], sentences: int, starts: list[int], bits: Array, pool: Pool
) -> None:
    """Equal keys lie in one range, and each range is read in the corpus's order, so the first of them is kept.

    `starts` has each part's first byte in `bits`.
    """
    ranges, stretches = -(-sentences // SENTENCES_IN_MEMORY), list(_stretches(kept))
    with closing(Spill(parts[0].folder.folder.parent, ranges)) as spill:
        written = list(pool.in_order(partial(_spill_keys, spill), [(parts[own], kept[own]) for own in stretches]))
        seen = _table_for(sentences // ranges)
        for number in range(ranges):
            seen.fill(_FREE)
            read = pool.in_order(spill.read, [(bounds, number) for bounds in written])
            for own, (keys, places) in zip(stretches, read):
                _mark_seen(keys, places, seen, bits[starts[own.start] :])


def _stretches(kept: list[Array]) -> Iterator[slice]:
    """Consecutive parts that are spilled together, so that what they have of one range is worth a read."""
    first = size = 0
    for end, own in enumerate(kept, 1):
        size += 8 * len(own)
        if size * _STRETCHES_IN_MEMORY >= SENTENCES_IN_MEMORY or end == len(kept):
            yield slice(first, end)
            first, size = end, 0


def _spill_keys(spill: Spill, parts: Sequence[FilteredShard], kept: list[Array]) -> Array:
    keys = np.concatenate([_keys_of(part, own)[0] for part, own in zip(parts, kept)])
    return spill.write(keys, _places_of(np.concatenate(kept)).astype(np.uint32))


def _table_for(sentences: int) -> Array:
    return np.zeros(int(_SLOTS_A_SENTENCE * sentences) + _SPARE_SLOTS, np.uint64)


def repeated_share(parts: Sequence[FilteredShard], compute: Compute) -> float:
    """The share of the kept sentences that `drop_repeats` would leave out."""
    repeats, sentences = find_repeats(parts, compute)
    return sum(map(count_bits, repeats)) / max(sentences, 1)


def count_bits(bits: Array) -> int:
    return int(np.bitwise_count(bits).sum())


def sentence_keys(shard: Shard, sentences: Array) -> Array:
    """A hash of each sentence's lower-cased forms, which is never 0."""
    keys = np.empty(len(sentences), np.uint64)
    _hash_sentences(shard.tokens, shard.sentences, shard.form_keys, sentences, keys)
    return keys


def _kept_bits(part: FilteredShard) -> Array:
    return np.packbits(part.judge(part.open())[0])


def _places_of(bits: Array) -> Array:
    return np.flatnonzero(np.unpackbits(bits).view(bool))


def _keys_of(part: FilteredShard, kept: Array) -> tuple[Array, Array]:
    places = _places_of(kept)
    return sentence_keys(part.open(), places), places


@kernel
def _hash_sentences(tokens: Array, sentences: Array, form_keys: Array, found: Array, keys: Array) -> None:
    for place, sentence in enumerate(found):
        key = np.uint64(0)
        for token in tokens[sentences[sentence] : sentences[sentence + 1]]:
            rotated = key << np.uint64(_HALF) | key >> np.uint64(_HALF)
            key = rotated * np.uint64(_ODD) + form_keys[token]
        keys[place] = max(scramble(key), np.uint64(1))


@step
def _first_slot(key: np.uint64, seen: Array) -> int:
    """The slot at which probing for a key starts: its upper half, scaled to the size of the table."""
    return int(np.int64((key >> np.uint64(_HALF)) * np.uint64(len(seen)) >> np.uint64(_HALF)))


@kernel
def _mark_seen(keys: Array, found: Array, seen: Array, repeats: Array) -> None:
    """Enter keys in the table, and set the packed bit of each sentence whose key it had."""
    for place, key in enumerate(keys):
        prefetch(seen, _first_slot(keys[min(place + _LOOK_AHEAD, len(keys) - 1)], seen))
        slot = _first_slot(key, seen)
        while seen[slot] != _FREE and seen[slot] != key:
            slot = slot + 1 if slot + 1 < len(seen) else 0
        repeats[found[place] >> 3] |= int(seen[slot] == key) << 7 - (found[place] & 7)
        seen[slot] = key

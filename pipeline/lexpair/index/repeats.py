"""Finding the sentences whose lower-cased forms equal those of an earlier kept one. They are compared by a hash."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

import numpy as np

from lexpair.index.shard import Shard
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, prefetch, scramble, step
from lexpair.parallel import Compute

SENTENCES_A_PASS = 24_000_000
"""The hash table takes 11 bytes a sentence, so a larger corpus takes several passes, each for a share of the hashes."""
_SLOTS_A_SENTENCE = 1.4
_SPARE_SLOTS = 1024
_FREE = 0
_LOOK_AHEAD = 16
_ODD = 0x9E3779B97F4A7C15
_HALF = 32


class FilteredShard(Protocol):
    """What this module needs of `reader.Part`, which it cannot import: a shard and its sentence filter."""

    def open(self) -> Shard: ...

    def judge(self, shard: Shard) -> Sequence[Array]:
        """Masks over the shard's sentences, of which the first says which are kept."""


def find_repeats(parts: Sequence[FilteredShard], compute: Compute) -> tuple[list[Array], int]:
    """Returns a packed bit mask of the repeats in each part, and the number of kept sentences including repeats."""
    with Compute(compute.workers).pool([]) as pool:
        tasks = [(part,) for part in parts]
        kept = list(pool.in_order(_kept_bits, tasks))
        sentences = sum(map(count_bits, kept))
        repeats = [np.zeros_like(bits) for bits in kept]
        passes = -(-sentences // SENTENCES_A_PASS)
        for number in range(passes):
            seen = np.zeros(int(_SLOTS_A_SENTENCE * sentences / passes) + _SPARE_SLOTS, np.uint64)
            shares = pool.in_order(partial(_share_of_keys, number, passes), zip(parts, kept))
            for bits, (found, keys) in zip(repeats, shares):
                is_repeat = np.zeros(8 * len(bits), bool)
                _mark_seen(keys, found, seen, is_repeat)
                bits |= np.packbits(is_repeat)
            del seen  # before the next pass takes as much again
    return repeats, sentences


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


def _share_of_keys(number: int, passes: int, part: FilteredShard, kept: Array) -> tuple[Array, Array]:
    found = np.flatnonzero(np.unpackbits(kept).view(bool))
    keys = sentence_keys(part.open(), found)
    if passes == 1:
        return found, keys
    own = keys % np.uint64(passes) == number
    return found[own], keys[own]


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
def _mark_seen(keys: Array, found: Array, seen: Array, is_repeat: Array) -> None:
    for place, key in enumerate(keys):
        prefetch(seen, _first_slot(keys[min(place + _LOOK_AHEAD, len(keys) - 1)], seen))
        slot = _first_slot(key, seen)
        while seen[slot] != _FREE and seen[slot] != key:
            slot = slot + 1 if slot + 1 < len(seen) else 0
        is_repeat[found[place]] = seen[slot] == key
        seen[slot] = key

"""How two words stand in one sentence. Totals, frames, groups and concordances all come from `measure`."""

from functools import lru_cache

import numpy as np

from lexpair.index.shard import Shard
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel, scramble, step
from lexpair.native.strings import Strings
from lexpair.words import fold

# The columns that `measure` gives for a pair (a, b) in a sentence.
MEASURES = 6
DISTANCE, VOTE, POSITION, A_LEADS, CHANCE, FRAME = range(MEASURES)

UNIT = 232_792_560
"""Fractions are summed as whole multiples of 1/lcm(1…20), so that no sum depends on the order of adding."""
FRAME_REACH = 4
NO_FRAME = 0


@step
def closest(tokens: Array, type_words: Array, start: int, end: int, a: int, b: int) -> tuple[int, int, int, bool, int]:
    """For the closest a and b: (distance, vote, position of the first, whether it is a, occurrences of both words).

    The vote is +1 if a comes first, -1 if b does, and 0 if the closest distance occurs in both orders.
    """
    distance, vote, position, a_leads, occurrences = end, 0, start, False, 0
    previous, previous_is_a = -1, False
    for at in range(start, end):
        word = type_words[tokens[at]]
        if (word == a) | (word == b):
            occurrences += 1
            if previous >= 0 and previous_is_a != (word == a):
                order = 1 if previous_is_a else -1
                if at - previous < distance:
                    distance, vote, position, a_leads = at - previous, order, previous, previous_is_a
                elif at - previous == distance and order != vote:
                    vote = 0
            previous, previous_is_a = at, word == a
    return distance, vote, position, a_leads, occurrences


@step
def _frame(tokens: Array, form_keys: Array, openers: Array, start: int, position: int, distance: int) -> np.int64:
    """A hash of the frame's forms, never NO_FRAME."""
    key = np.uint64(0)
    if position > start:
        for opener in openers:
            if form_keys[tokens[position - 1]] == opener:
                key = opener
    for at in range(position + 1, position + distance):
        key = scramble(key + np.uint64(1)) ^ form_keys[tokens[at]]
    return np.int64(key >> np.uint64(1)) | 1


@kernel
def _measure(
    tokens: Array, sentences: Array, type_words: Array, form_keys: Array, openers: Array,
    found: Array, a: Array, b: Array, measures: Array,
) -> None:  # fmt: skip
    for hit in range(len(found)):
        start, end = int(sentences[found[hit]]), int(sentences[found[hit] + 1])
        distance, vote, position, a_leads, occurrences = closest(tokens, type_words, start, end, a[hit], b[hit])
        row = measures[hit]
        row[DISTANCE], row[VOTE], row[POSITION], row[A_LEADS] = distance, vote, position, a_leads
        row[CHANCE] = (end - start + 1) * UNIT // (occurrences + 1)
        row[FRAME] = (
            _frame(tokens, form_keys, openers, start, position, distance) if distance <= FRAME_REACH else NO_FRAME
        )


def measure(
    shard: Shard,
    sentences: Array,
    a: Array,
    b: Array,
    openers: tuple[str, ...],
    words: Array | None = None,
) -> Array:
    """A row for each sentence, which must hold the words `a` and `b` of the same row.

    These are the shard's own numbers of two words, of any classes. To measure something else, such as written forms,
    give each of the shard's types a number in `words`. A type has one number, so no token is both a and b.
    """
    measures, words = np.empty((len(sentences), MEASURES), np.int64), shard.type_words if words is None else words
    _measure(shard.tokens, shard.sentences, words, shard.form_keys, _hashed(openers), sentences, a, b, measures)
    return measures


def frame_text(shard: Shard, position: int, distance: int, openers: tuple[str, ...]) -> str:
    start = int(shard.sentences[shard.sentences.searchsorted(np.int32(position), "right") - 1])
    before = [fold(form) for form in shard.forms(max(position - 1, start), position)]
    between = [fold(form) for form in shard.forms(position + 1, position + distance)]
    return " ".join([*(form for form in before if form in openers), "X", *between, "Y"])


@lru_cache(16)
def _hashed(forms: tuple[str, ...]) -> Array:
    return hashes(Strings.of(forms))

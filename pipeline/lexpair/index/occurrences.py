"""How two terms stand in one sentence. Totals, frames, groups and concordances all come from these measures.

`measure` takes two lemmas straight from the tokens, which makes a study quick. `measure_spans` takes any terms.
"""

from functools import lru_cache

import numpy as np

from lexpair.index.shard import Shard
from lexpair.index.spans import FIRST_TOKEN, LAST_TOKEN, TERM, Spans
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel, prefetch, scramble, step
from lexpair.native.strings import Strings
from lexpair.words import fold

# The measures of a pair (a, b) in a sentence. X, the earlier of the closest two, runs from the token START to the token
# POSITION. Y runs from POSITION + DISTANCE to END.
MEASURES = 8
DISTANCE, VOTE, POSITION, A_LEADS, CHANCE, FRAME, START, END = range(MEASURES)
NO_PAIR = 0
"""The distance in a sentence where every occurrence of a overlaps every one of b."""

UNIT = 232_792_560
"""Fractions are summed as whole multiples of 1/lcm(1…20), so that no sum depends on the order of adding."""
FRAME_REACH = 4
NO_FRAME = 0
_AHEAD = 4  # hits, whose sentences are fetched from memory meanwhile


@step
def closest(tokens: Array, type_words: Array, start: int, end: int, a: int, b: int) -> tuple[int, int, int, bool, int]:
    """For the closest a and b: (distance, vote, position of the first, whether it is a, occurrences of both words).

    The vote is +1 if a comes first, -1 if b does, and 0 if the closest distance occurs in both orders.
    """
    distance, vote, position, a_leads, occurrences = end, 0, start, False, 0
    previous, previous_is_a = -1, False
    for at in range(start, end):
        word = type_words[tokens[np.uint64(at)]]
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
def _closest_spans(spans: Array, a: int, b: int) -> tuple[int, int, int, int]:
    """For the closest a and b that do not overlap: (distance, vote, the row of the first, the row of the second)."""
    distance, vote, x, y = NO_PAIR, 0, 0, 0
    for one in range(len(spans)):
        if (spans[one, TERM] == a) | (spans[one, TERM] == b):
            order, partner = (1, b) if spans[one, TERM] == a else (-1, a)
            for later in range(one + 1, len(spans)):
                gap = int(spans[later, FIRST_TOKEN] - spans[one, LAST_TOKEN])
                if distance != NO_PAIR and gap > distance:
                    break
                if gap > 0 and spans[later, TERM] == partner:
                    if distance == NO_PAIR or gap < distance:
                        distance, vote, x, y = gap, order, one, later
                    elif order != vote:
                        vote = 0
                    break
    return distance, vote, x, y


@step
def _as_single_tokens(spans: Array, a: int, b: int, tokens: int) -> tuple[int, int]:
    """A sentence's tokens, and its occurrences of a and b, if each run of spans that overlap were one token."""
    occurrences, covered = 0, -1
    for one in range(len(spans)):
        first, last = spans[one, FIRST_TOKEN], spans[one, LAST_TOKEN]
        if ((spans[one, TERM] == a) | (spans[one, TERM] == b)) and last > covered:
            occurrences += int(first > covered)
            tokens -= last - max(first, covered)
            covered = last
    return tokens, occurrences


@step
def _chance(tokens: int, occurrences: int) -> int:
    return (tokens + 1) * UNIT // (occurrences + 1)


@step
def _frame(tokens: Array, form_keys: Array, openers: Array, start: int, row: Array) -> np.int64:
    """A hash of the frame's forms, which is NO_FRAME only if the two stand too far apart."""
    if row[DISTANCE] > FRAME_REACH:
        return np.int64(NO_FRAME)
    key = np.uint64(0)
    if row[START] > start:
        for opener in openers:
            if form_keys[tokens[row[START] - 1]] == opener:
                key = opener
    for at in range(row[POSITION] + 1, row[POSITION] + row[DISTANCE]):
        key = scramble(key + np.uint64(1)) ^ form_keys[tokens[at]]
    return np.int64(key >> np.uint64(1)) | 1


@kernel
def _measure(
    tokens: Array, sentences: Array, type_words: Array, form_keys: Array, openers: Array,
    found: Array, a: Array, b: Array, measures: Array,
) -> None:  # fmt: skip
    for hit in range(len(found)):
        prefetch(tokens, sentences[found[min(hit + _AHEAD, len(found) - 1)]])
        start, end = int(sentences[found[hit]]), int(sentences[found[hit] + 1])
        distance, vote, position, a_leads, occurrences = closest(tokens, type_words, start, end, a[hit], b[hit])
        row = measures[hit]
        row[DISTANCE], row[VOTE], row[A_LEADS] = distance, vote, a_leads
        row[START], row[POSITION], row[END] = position, position, position + distance
        row[CHANCE] = _chance(end - start, occurrences)
        row[FRAME] = _frame(tokens, form_keys, openers, start, row)


@kernel
def _measure_spans(
    tokens: Array, sentences: Array, form_keys: Array, openers: Array, rows: Array, starts: Array,
    found: Array, searched: Array, a: Array, b: Array, measures: Array,
) -> None:  # fmt: skip
    for hit in range(len(found)):
        start, end = int(sentences[found[hit]]), int(sentences[found[hit] + 1])
        spans, row = rows[starts[searched[hit]] : starts[searched[hit] + 1]], measures[hit]
        row[DISTANCE], row[VOTE], x, y = _closest_spans(spans, a[hit], b[hit])
        row[START], row[POSITION], row[END] = spans[x, FIRST_TOKEN], spans[x, LAST_TOKEN], spans[y, LAST_TOKEN]
        row[A_LEADS] = spans[x, TERM] == a[hit]
        length, occurrences = _as_single_tokens(spans, a[hit], b[hit], end - start)
        row[CHANCE] = _chance(length, occurrences)
        row[FRAME] = _frame(tokens, form_keys, openers, start, row)


def measure(shard: Shard, sentences: Array, a: Array, b: Array, openers: tuple[str, ...]) -> Array:
    """A row for each sentence, which must hold the words `a` and `b` of the same row, by the shard's own numbers."""
    measures = np.empty((len(sentences), MEASURES), np.int64)
    text = shard.tokens, shard.sentences, shard.type_words, shard.form_keys
    _measure(*text, _hashed(openers), sentences, a, b, measures)
    return measures


def measure_spans(
    shard: Shard, sentences: Array, spans: Spans, searched: Array, a: Array, b: Array, openers: tuple[str, ...]
) -> Array:
    """The same for the terms `a` and `b`. `searched` has each sentence's place among those of the `spans`."""
    measures = np.empty((len(sentences), MEASURES), np.int64)
    text = shard.tokens, shard.sentences, shard.form_keys
    _measure_spans(*text, _hashed(openers), *spans, sentences, searched, a, b, measures)
    return measures


def frame_text(shard: Shard, first: int, position: int, distance: int, openers: tuple[str, ...]) -> str:
    """X runs from the token `first` to the token `position`."""
    start = int(shard.sentences[shard.sentences.searchsorted(np.int32(position), "right") - 1])
    before = [fold(form) for form in shard.forms(max(first - 1, start), first)]
    between = [fold(form) for form in shard.forms(position + 1, position + distance)]
    return " ".join([*(form for form in before if form in openers), "X", *between, "Y"])


@lru_cache(16)
def _hashed(forms: tuple[str, ...]) -> Array:
    return hashes(Strings.of(forms))

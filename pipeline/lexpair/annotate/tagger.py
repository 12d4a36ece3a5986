"""Greedy left-to-right tagging with a linear model.

Weights are bytes, so results never depend on the order of adding, and the few dozen that make a score fit in 16 bits.
"""

import numpy as np

from lexpair.annotate.features import ANALYSES, ENDING, REACH, SHAPE, WORD
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, prefetch, scramble, step

LABELS = 64
OFFSETS = 5
"""A form votes on the labels of the tokens from two before it to two after."""
OWN_OFFSET = OFFSETS // 2
CONTEXT_ROWS = 1 << 17
NO_LABEL = LABELS

_VALUE_BITS = 24  # for each of the two values that a template joins
_SHAPE_STRIDE = 64  # folds two shapes into one value; the few collisions do no harm
_LOWEST_SCORE = -(2**31)
_VOTES_AHEAD, _ROWS_AHEAD = 10, 4  # how many tokens before their use these are fetched


@kernel
def sum_votes(features: Array, weights: Array, votes: Array) -> None:
    """For each form, add up its features' weights once. Feature 0 is any that training never saw."""
    for form in range(len(features)):
        votes[form] = 0
        for slot in range(len(REACH)):
            feature = features[form, slot]
            for offset in range(OWN_OFFSET - REACH[slot], OWN_OFFSET + REACH[slot] + 1):
                for label in range(LABELS):
                    votes[form, offset, label] += weights[feature, offset, label]


@step
def form_at(forms: Array, at: int, start: int, end: int) -> int:
    """The form of the token at `at`, or 0 (the edge) if that is outside the sentence."""
    return forms[at] if start <= at < end else 0


@step
def _row(template: int, first: int, second: int) -> int:
    """The weight row of a feature that joins two values. `template` tells the kinds of such features apart."""
    joined = (template << 2 * _VALUE_BITS) + (int(first) << _VALUE_BITS) + int(second)
    return np.int64(scramble(np.uint64(joined)) % np.uint64(CONTEXT_ROWS))  # type: ignore[return-value]


@step
def form_rows(features: Array, before: int, here: int, after: int) -> tuple[int, ...]:
    """The weight rows of features that join neighbouring forms."""
    return (
        _row(4, features[before, WORD], features[here, WORD]),
        _row(5, features[here, WORD], features[after, WORD]),
        _row(6, features[here, ANALYSES], features[after, ANALYSES]),
        _row(7, features[here, ENDING], features[after, WORD]),
        _row(8, features[before, WORD], features[here, ENDING]),
        _row(9, features[before, SHAPE], features[here, SHAPE] * _SHAPE_STRIDE + features[after, SHAPE]),
        _row(11, features[here, WORD], features[after, ANALYSES]),
    )


@step
def context_rows(features: Array, forms: Array, labels: Array, at: int, start: int, end: int) -> tuple[int, ...]:
    """The weight rows for one token: those that depend on the labels already chosen, and its `form_rows`."""
    before, here, after = form_at(forms, at - 1, start, end), forms[at], form_at(forms, at + 1, start, end)
    previous = int(labels[at - 1]) if at > start else NO_LABEL
    earlier = int(labels[at - 2]) if at > start + 1 else NO_LABEL
    return (
        _row(0, previous, features[here, SHAPE]),
        _row(1, previous, earlier),
        _row(2, previous, features[here, WORD]),
        _row(3, previous, features[here, ANALYSES]),
        _row(10, previous, features[after, ANALYSES]),
        *form_rows(features, before, here, after),
    )


@step
def _fetch_ahead(forms: Array, at: int, features: Array, votes: Array, context: Array) -> None:
    """Prefetch what the coming tokens need. Otherwise most of the time would go to waiting for memory."""
    if at + _VOTES_AHEAD < len(forms):
        coming, soon = forms[at + _VOTES_AHEAD], at + _ROWS_AHEAD
        prefetch(features[coming], 0)
        for offset in range(OFFSETS):
            prefetch(votes[coming, offset], 0)
            prefetch(votes[coming, offset], LABELS // 2)
        for row in form_rows(features, forms[soon - 1], forms[soon], forms[soon + 1]):
            prefetch(context[row], 0)


@kernel
def decode(forms: Array, sentences: Array, features: Array, votes: Array, context: Array, labels: Array) -> None:
    """Give each token the label with the highest score; on a tie, the lowest label."""
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        for at in range(start, end):
            _fetch_ahead(forms, at, features, votes, context)
            rows = context_rows(features, forms, labels, at, start, end)
            two_before, before = votes[form_at(forms, at - 2, start, end)], votes[form_at(forms, at - 1, start, end)]
            after, two_after = votes[form_at(forms, at + 1, start, end)], votes[form_at(forms, at + 2, start, end)]
            here, best = votes[forms[at]], np.int32(_LOWEST_SCORE)
            # The score, then the label, in one number: with no branch and no store, the loop runs in vector registers.
            for label in range(LABELS):
                near = two_before[0, label] + before[1, label] + here[2, label] + after[3, label] + two_after[4, label]
                score = np.int16(near)
                for row in rows:
                    score = np.int16(score + context[row, label])
                best = max(best, np.int32(np.int32(score) * LABELS + (LABELS - 1 - label)))
            labels[at] = LABELS - 1 - (best & (LABELS - 1))

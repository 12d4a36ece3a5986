"""The tagger's weights from labelled sentences: logistic regression, by stochastic gradient descent with dropout."""

from typing import NamedTuple

import numba
import numpy as np

from lexpair.annotate.features import FORM, WORD
from lexpair.annotate.tagger import CONTEXT_ROWS, LABELS, OFFSETS, OWN_OFFSET, context_rows, form_at
from lexpair.native.arrays import Array

SEED = 0
EPOCHS = 14
RATE = 0.1
"""The first step's size. It falls evenly to nothing."""
RAW_A_GOLD = 4
"""How many raw sentences are drawn for each of the treebank's, in every epoch but the last."""
DROPOUT = 0.1
"""How often a feature is hidden, so that the others learn to do without it."""
FORGETTING = 1.0
"""A word seen n times is treated as unknown with probability FORGETTING / (FORGETTING + n)."""
SURE = 0.995
"""Nothing is learnt from a token whose label is already this probable."""


class Examples(NamedTuple):
    features: Array
    """A row for the edge of a sentence, and then one a token."""
    reach: Array
    labels: Array
    starts: Array
    """Where each sentence starts, and where the last one ends."""


class Weights(NamedTuple):
    of_forms: Array
    of_context: Array


def fit(examples: Examples, gold: Array, raw: Array) -> Weights:
    """Learn from the sentences with these numbers."""
    random, features = np.random.default_rng(SEED), examples.features
    weights = Weights(
        np.zeros((features.max() + 1, OFFSETS, LABELS), np.float32), np.zeros((CONTEXT_ROWS, LABELS), np.float32)
    )
    learnt_from = features[: 1 + examples.starts[np.append(gold, raw).max() + 1], WORD]
    rarity = FORGETTING / (FORGETTING + np.bincount(learnt_from, minlength=len(weights.of_forms))[features[:, WORD]])
    for epoch in range(EPOCHS):
        hidden = random.random(features.shape, np.float32) < DROPOUT
        hidden[:, [WORD, FORM]] = (random.random(len(features)) < rarity)[:, None]
        hidden[0] = False
        drawn = random.permutation(raw)[: RAW_A_GOLD * len(gold)] if epoch + 1 < EPOCHS else raw[:0]
        order = random.permutation(np.append(gold, drawn))
        rates = RATE * (1 - (epoch + np.arange(len(order)) / len(order)) / EPOCHS)
        _tag(examples._replace(features=np.where(hidden, 0, features)), weights, order, rates)
    return weights


def predict(examples: Examples, weights: Weights, sentences: Array) -> Array:
    """A label for every token, which is 0 outside these sentences."""
    return _tag(examples, weights, sentences, np.zeros(len(sentences)))


@numba.njit
def _tag(examples: Examples, weights: Weights, order: Array, rates: Array) -> Array:
    """Label some sentences as the tagger would, and learn from each at its rate."""
    features, reach, right, starts = examples
    forms, chosen = np.arange(1, len(features)), np.zeros(len(right), np.uint8)
    of_forms = weights.of_forms.reshape(-1, LABELS)
    scores, form_rows = np.empty(LABELS, np.float32), np.empty(len(reach) * OFFSETS, np.int64)
    for sentence, rate in zip(order, rates):
        start, end = starts[sentence], starts[sentence + 1]
        for at in range(start, end):
            count = 0
            for slot in range(len(reach)):
                for offset in range(OWN_OFFSET - reach[slot], OWN_OFFSET + reach[slot] + 1):
                    feature = features[form_at(forms, at + offset - OWN_OFFSET, start, end), slot]
                    if feature:
                        form_rows[count] = feature * OFFSETS + offset
                        count += 1
            rows = context_rows(features, forms, chosen, at, start, end)
            scores[:] = 0
            _add_rows(of_forms, form_rows[:count], scores)
            _add_rows(weights.of_context, rows, scores)
            chosen[at] = scores.argmax()
            if rate and _into_change(scores, right[at], rate):
                _change_rows(of_forms, form_rows[:count], scores)
                _change_rows(weights.of_context, rows, scores)
    return chosen


@numba.njit
def _into_change(scores: Array, right: int, rate: float) -> bool:
    """Turn a token's scores into the change of its weights, unless they need none."""
    best = scores.max()
    for label in range(LABELS):
        scores[label] = np.exp(scores[label] - best)
    total = scores.sum()
    if scores[right] > SURE * total:
        return False
    scores *= -rate / total
    scores[right] += rate
    return True


@numba.njit
def _add_rows(table: Array, rows: Array | tuple[int, ...], scores: Array) -> None:
    for row in rows:
        for label in range(LABELS):
            scores[label] += table[row, label]


@numba.njit
def _change_rows(table: Array, rows: Array | tuple[int, ...], change: Array) -> None:
    for row in rows:
        for label in range(LABELS):
            table[row, label] += change[label]

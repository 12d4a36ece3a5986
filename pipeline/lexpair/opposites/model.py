"""How likely a partner is to be a word's opposite: a logistic regression over what the corpus shows of the two."""

import json
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array
from lexpair.opposites.rows import CONVINCING

WEIGHTS = Path(__file__).with_name("weights.json")
MIN_SENTENCES = 2
LOG_UNIT = 8
"""The log₂ of a distance is summed as a whole multiple of 1 / LOG_UNIT, so that sums are exact."""
MOST_WITHOUT_SIGNALS = 0.4
"""The highest score of a pair whose sentences have no signal. Spelling alone cannot tell "dislike" from "discover"."""
_LEAST_SIGNALS, _LEAST_G2 = 2, 10.83  # p = 0.001
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-")
_PLENTY_OF_SENTENCES = 30
_SMOOTHING = 4
"""Sentences without a signal that are added to every pair, so that 2 of 2 counts for less than 20 of 20."""
_ROWS_AT_A_TIME = 100_000
_SHORTEST_STEM = 3
_SHARED_ENDINGS = (3, 5)


class Signal(IntEnum):
    """The columns of counts that are summed over a pair's sentences. X is the word that comes first."""

    SENTENCES = 0
    DOCUMENTS = 1
    LOG_DISTANCES = 2
    AND = 3  # X and Y
    OR = 4  # X or Y
    LOOSELY_JOINED = 5  # X … and … Y
    BOTH = 6  # both X and Y, either X or Y, between X and Y
    FROM_TO = 7
    THAN = 8  # X rather than Y, X versus Y
    BUT = 9  # X but not Y
    SAME_BEFORE = 10  # too X and too Y
    SAME_AFTER = 11  # X days and Y days
    ADJACENT = 12
    OF = 13  # X of Y
    LISTED = 14  # X, Y


_COUNTED = [signal for signal in Signal if Signal.AND <= signal <= Signal.SAME_AFTER]
_AS_SHARES = (Signal.ADJACENT, Signal.OF, Signal.LISTED, Signal.SAME_BEFORE, Signal.SAME_AFTER)


class OppositeCandidates(NamedTuple):
    """Words and their partners as columns, with a row for each pair. `word` and `partner` are word numbers."""

    word: Array
    partner: Array
    signals: Array
    f_word: Array
    f_partner: Array
    g2: Array
    pmi: Array

    def take(self, rows: Array | slice) -> "OppositeCandidates":
        return OppositeCandidates(*(column[rows] for column in self))

    def swapped(self) -> "OppositeCandidates":
        return OppositeCandidates(self.partner, self.word, self.signals, self.f_partner, self.f_word, self.g2, self.pmi)

    @property
    def joined(self) -> Array:
        return np.asarray(self.signals[:, Signal.AND] + self.signals[:, Signal.OR])

    @property
    def signal_count(self) -> Array:
        return np.asarray(self.signals[:, _COUNTED].sum(axis=1))

    @property
    def highest_score(self) -> Array:
        """The limit to each candidate's score: 1 if any of its sentences has a signal."""
        return np.where(self.signal_count > 0, 1.0, MOST_WITHOUT_SIGNALS)

    @property
    def is_beyond_chance(self) -> Array:
        """Whether each has more evidence than shuffled words give, which its score does not say."""
        return np.asarray((self.signal_count >= _LEAST_SIGNALS) & (self.g2 >= _LEAST_G2))

    def convince(self, scores: Array) -> Array:
        return np.asarray((scores >= CONVINCING) & self.is_beyond_chance)


class Words:
    """What the features need to know of each word: its spelling, and its candidates' best G² and signal count."""

    def __init__(self, lemmas: Sequence[str], *candidates: OppositeCandidates) -> None:
        self.best_g2, self.best_signal_count = np.zeros((2, len(lemmas)))
        for some in candidates:
            np.maximum.at(self.best_g2, some.word, some.g2)
            np.maximum.at(self.best_signal_count, some.word, some.signal_count.astype(float))
        numbers: dict[str, int] = {}

        def numbered(texts: list[str]) -> Array:
            return np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)

        self._lemma = numbered(list(lemmas))
        self._negated = [
            (word, numbers[stem]) for word, lemma in enumerate(lemmas) for stem in _stems(lemma) if stem in numbers
        ]
        self.endings = [numbered([lemma[-size:] for lemma in lemmas]) for size in _SHARED_ENDINGS]

    def have_affix(self, a: Array, b: Array) -> Array:
        """For each pair of word numbers, whether one word is the other with a negative affix."""
        size = len(self._lemma)
        known = [word * size + stem for word, stem in self._negated]
        return np.asarray(np.isin(a * size + self._lemma[b], known) | np.isin(b * size + self._lemma[a], known))


def differ_by_affix(a: str, b: str) -> bool:
    return a in _stems(b) or b in _stems(a)


def _stems(lemma: str) -> list[str]:
    """The words of which this one may be the negation."""
    stems = [lemma.removeprefix(prefix) for prefix in _NEGATIVE_PREFIXES if lemma.startswith(prefix)]
    stems += [lemma.replace("less", "ful")] if "less" in lemma[_SHORTEST_STEM:] else []
    return [stem for stem in stems if len(stem) >= _SHORTEST_STEM]


def features(candidates: OppositeCandidates, words: Words) -> dict[str, Array]:
    """The model's inputs by name. None grows with the corpus, so the weights also serve far larger corpora."""
    word, partner, signals, f_word, f_partner, g2, pmi = candidates
    n = signals[:, Signal.SENTENCES].astype(float)
    return {
        "pmi": pmi,
        "sentences": np.log(np.minimum(n, _PLENTY_OF_SENTENCES)),
        "g2 against the best": np.log1p(g2) - np.log1p(words.best_g2[word]),
        "dice": np.log(2 * n / (f_word + f_partner)),
        "documents a sentence": signals[:, Signal.DOCUMENTS] / n,
        "distance": signals[:, Signal.LOG_DISTANCES] / LOG_UNIT / n,
        "unequal frequency": np.abs(np.log(f_word / f_partner)),
        # weights.json calls a signal a cue.
        **{f"cue: {signal.name.lower()}": np.sqrt(signals[:, signal] / (n + _SMOOTHING)) for signal in _COUNTED},
        **{f"share: {signal.name.lower()}": signals[:, signal] / n for signal in _AS_SHARES},
        "cues against the best": np.log1p(candidates.signal_count) - np.log1p(words.best_signal_count[word]),
        "spelling: negative affix": words.have_affix(word, partner),
        **{
            f"spelling: last {size} letters": endings[word] == endings[partner]
            for size, endings in zip(_SHARED_ENDINGS, words.endings)
        },
    }


def rank_scores(found: OppositeCandidates, lemmas_of: Callable[[Array], list[str]], both_ways: bool = False) -> Array:
    """Each candidate's probability under the shipped weights. With `both_ways`, the mean of the two directions."""
    numbers, places = np.unique(np.concatenate([found.word, found.partner]), return_inverse=True)
    found = found._replace(word=places[: len(found.word)], partner=places[len(found.word) :])
    ways = [found, found.swapped()] if both_ways else [found]
    words, scores = Words(lemmas_of(numbers), *ways), np.zeros(len(found.word))
    for way, start in product(ways, range(0, len(scores), _ROWS_AT_A_TIME)):
        rows = slice(start, start + _ROWS_AT_A_TIME)
        scores[rows] += probability(features(way.take(rows), words), shipped_weights()) / len(ways)
    return np.asarray(np.minimum(scores, found.highest_score))


def probability(found: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    odds = weights["intercept"] + sum(weights[name] * values for name, values in found.items())
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))  # the logistic function, without overflow


@cache
def shipped_weights() -> dict[str, float]:
    """The weights in the package, which scripts/train_opposites.py writes."""
    return dict(json.loads(WEIGHTS.read_text("utf-8")))

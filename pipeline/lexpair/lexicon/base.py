"""What a lexicon hands to a study, and what every kind of lexicon can be asked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Protocol

from lexpair.lexicon.rows import Control, LeftOut, LinkedSense, Relative, Standing, Unscored
from lexpair.native.arrays import Array
from lexpair.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

EXTRA = "extra:"
"""Starts the name of each column that a user's list has besides its words, classes and relation."""
_FOCUS_LABELS = [
    re.compile(label, re.IGNORECASE) for label in ("ant", "ant[oóô]n.*", "opposite.*", r"1(\.0+)?|true|yes")
]


@dataclass
class LexiconPairs:
    """The pairs to count. Words are numbered by their place in `words`, and pairs are sorted by `pair_keys`."""

    words: list[str]
    keys: Array
    labels: list[str]
    relation: Array
    """Each pair's label, as its place in `labels`."""
    broader: Array
    control: Control
    linked: Callable[[], Array]
    """The sorted keys of the pairs that may not be drawn as a control."""


@dataclass
class WordnetPairs(LexiconPairs):
    derivations: tuple[Array, Array]
    """Derivation links, as two arrays: the numbers of the base words, and of the words derived from them."""
    sense_share: Array | None
    """Each pair's; None for a wordnet without counts."""


@dataclass
class ListPairs(LexiconPairs):
    rows: "pd.DataFrame"
    """Each pair's `row`, whether it `has_class`, and the list's other columns."""
    left_out: list[Unscored]


ChooseClass = Callable[[Sequence[str], Sequence[str]], tuple[Array, Array]]
"""For pairs of lemmas, the class of each first and each second word in a corpus; "" for a word that it lacks."""


class Closeness(IntEnum):
    """How closely a lexicon links two lemmas in one class. A higher value is closer."""

    NONE = 0
    NO_CLASS = 1
    """A list has the pair without a class. That links the lemmas, and speaks for no class."""
    LEFT_OUT = 2
    """The lexicon relates them, but the study's rules leave the pair out."""
    PAIR = 3
    FOCUS = 4
    """They are a pair of the focus relation, which the findings are about."""


class Lexicon(Protocol):
    def labels(self, settings: Settings) -> list[str]:
        """The labels of the relations that the lexicon's pairs can have."""

    def pairs(self, settings: Settings, choose_class: ChooseClass) -> LexiconPairs: ...

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[Standing]:
        """For `lemma` with each of `others`: their relation, or why a study leaves the pair out."""

    def relatives(self, lemma: str, pos: str, settings: Settings) -> list[Relative]:
        """Every word that has a relation with this one, whether or not a study takes the pair, in order of spelling."""

    def closeness(self, first: Sequence[str], second: Sequence[str], settings: Settings) -> Array:
        """A `Closeness` for each pair of lemmas (rows) in each class (columns)."""

    def sense_share(self, lemmas: Sequence[str], pos: str, label: str, settings: Settings) -> float | None:
        """The sense share of two lemmas under the relation `label`, if they have one."""

    def linked_senses(self, lemmas: Sequence[str], pos: str, label: str, settings: Settings) -> list[LinkedSense]:
        """The eligible senses of two lemmas that the relation `label` links: each word's in turn, commonest first."""


def default_focus(labels: Sequence[str]) -> str:
    """The label that means antonyms, or that says yes in a list of antonyms and others; else the first."""
    return next((label for meaning in _FOCUS_LABELS for label in labels if meaning.fullmatch(label)), labels[0])


def left_out(links: list[str], rule: str) -> Standing:
    return Standing(relation=None, broader=None, left_out=LeftOut(links=links, rule=rule))

"""What a lexicon hands to a study, and what every kind of lexicon can be asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from lexpair.native.arrays import Array
from lexpair.results.lexicons import LeftOut, Standing
from lexpair.results.studies import Control, Unscored
from lexpair.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

EXTRA = "extra:"
"""Starts the name of each column that a user's list has besides its words, classes and relation."""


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
    """Words, and the words derived from them."""


@dataclass
class ListPairs(LexiconPairs):
    rows: "pd.DataFrame"
    """Each pair's `row`, whether it `has_class`, and the list's other columns."""
    left_out: list[Unscored]


ChooseClass = Callable[[Sequence[str], Sequence[str]], Sequence[str | None]]
"""For pairs of lemmas, the class in which a corpus has each pair; None if it has neither word."""


class Lexicon(Protocol):
    def labels(self, settings: Settings) -> list[str]:
        """The relations that its pairs can have."""

    def pairs(self, settings: Settings, choose_class: ChooseClass) -> LexiconPairs: ...

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[Standing]:
        """What a word and each of some others are to this lexicon."""


def left_out(links: list[str], rule: str) -> Standing:
    return Standing(relation=None, broader=None, left_out=LeftOut(links=links, rule=rule))

"""What a lexicon hands to a study, and what every kind of lexicon can be asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from lexpair.native.arrays import Array
from lexpair.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

NEITHER = -1
EXTRA = "extra:"


def pair_keys(a: Array, b: Array) -> Array:
    """One number for each unordered pair of word numbers."""
    return np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)


def pair_words(keys: Array) -> tuple[Array, Array]:
    return keys >> 32, keys & 0xFFFFFFFF


@dataclass
class Listing:
    """The pairs to count. Words are numbered by their place in `words`, and pairs are sorted by `pair_keys`."""

    words: list[str]
    keys: Array
    labels: list[str]
    relation: Array
    broader: Array
    linked: Callable[[], Array] | None
    """The sorted keys of the pairs that may not enter the control; None if no control is drawn."""
    derivations: tuple[Array, Array] | None = None
    """Words, and the words derived from them."""
    rows: "pd.DataFrame | None" = None
    """For a pair list, each pair's `row`, whether it `has_class`, and the list's other columns as `extra:NAME`."""
    left_out: list[dict[str, Any]] = field(default_factory=list)


ChooseClass = Callable[[Sequence[str], Sequence[str]], list[str | None]]
"""For pairs of lemmas, the class in which a corpus has each pair; None if it has neither word."""


class Lexicon(Protocol):
    def labels(self, settings: Settings) -> list[str]: ...

    def listing(self, settings: Settings, choose_class: ChooseClass) -> Listing: ...

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[dict[str, Any]]:
        """For a word and each of some others: `relation` and `broader`, or `left_out` with the links and the rule."""

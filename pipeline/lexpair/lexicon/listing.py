"""The former names of `lexicon.base` and `lexicon.keys`, until nothing imports them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lexpair.lexicon.base import EXTRA, LexiconPairs
from lexpair.lexicon.keys import NEITHER, pair_keys, pair_words
from lexpair.native.arrays import Array
from lexpair.results.studies import Control

__all__ = ["EXTRA", "NEITHER", "Lexicon", "Listing", "pair_keys", "pair_words"]
Lexicon = Any


@dataclass
class Listing:
    words: list[str]
    keys: Array
    labels: list[str]
    relation: Array
    broader: Array
    linked: Callable[[], Array] | None
    derivations: Any = None
    rows: Any = None
    left_out: Any = None


def as_listing(pairs: LexiconPairs) -> Listing:
    linked = None if pairs.control is Control.LISTED else pairs.linked
    rest = (getattr(pairs, name, None) for name in ("derivations", "rows", "left_out"))
    return Listing(pairs.words, pairs.keys, pairs.labels, pairs.relation, pairs.broader, linked, *rest)

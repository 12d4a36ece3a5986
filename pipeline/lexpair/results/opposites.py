"""Opposites as the corpus alone suggests them."""

from typing_extensions import TypedDict

from lexpair.results.lookups import Reading
from lexpair.results.paging import Page

CONVINCING = 0.5
"""The least score of an answer that is more likely right than wrong."""
COMMONEST_WORDS = 5000
KEPT_PAIRS = 500


class Evidence(TypedDict):
    score: float
    """How likely the two are to be opposites, from 0 to 1."""
    convincing: bool
    n: int
    documents: int
    affixed: bool
    """One is spelt as the other with a negative affix."""
    links: list[str]
    """The relations that the lexicon has for the pair. They take no part in the score."""
    constructions: dict[str, int]
    """The pair's sentences in each construction that has any; empty where the text may not be quoted."""


class _Word(TypedDict):
    word: str
    pos: str


class _Pair(TypedDict):
    word1: str
    """The word in more sentences."""
    word2: str
    pos: str


class Opposite(_Word, Evidence):
    pass


class OppositePair(_Pair, Evidence):
    pass


class WordOpposites(Page[Opposite]):
    word: str
    pos: str
    reading: Reading
    is_english: bool
    """The ranking is made for English."""


class CorpusOpposites(Page[OppositePair]):
    is_english: bool

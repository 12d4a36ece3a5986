"""Opposites as the corpus alone suggests them."""

from typing_extensions import TypedDict

from lexpair.lookups.rows import ContextWord, Reading
from lexpair.output.paging import Page

ANTONYMS = "ANT"
CONVINCING = 0.5
"""The least score of an answer that is more likely right than wrong, if the word meets an opposite at all."""
LEAST_SCORE = 0.1
"""A candidate with a lower score is left out, unless it is the word's best."""
MIN_DOCUMENTS = 2
"""The documents that a pair needs for the corpus's list."""
COMMONEST_WORDS = 5000
CONTEXTS_SHOWN = 4
KEPT_PAIRS = 500
"""The longest list, of one class or of all."""


class Evidence(TypedDict):
    score: float
    """From 0 to 1: how likely the two are to be opposites, if the word meets an opposite in this corpus."""
    convincing: bool
    """The score is one half or more, and the sentences show more than shuffled words would."""
    n: int
    documents: int
    affixed: bool
    """One is spelt as the other with a negative affix, and the lexicon confirms that they are antonyms."""
    links: list[str]
    """The relations that the lexicon has for the pair, or "other" for any other link. No score depends on them."""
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
    contexts: list[ContextWord]
    """The first few words that the pair is said of; empty where the text may not be quoted."""


class OppositePair(_Pair, Evidence):
    pass


class OtherClass(_Word):
    """Another lemma that a typed word can be, which has a convincing opposite."""

    opposite: str


class WordOpposites(Page[Opposite]):
    word: str
    pos: str
    reading: Reading
    other_classes: list[OtherClass]
    is_english: bool
    """The ranking is made for English."""


class CorpusOpposites(Page[OppositePair]):
    pos: str | None
    """The class that was asked for."""
    is_english: bool

"""What is said of a lexicon, and what a lexicon says of a pair."""

from enum import StrEnum
from typing import Annotated, Literal

from typing_extensions import TypedDict

from lexpair.lexicon.fit import WordnetSource
from lexpair.output.drawing import Column
from lexpair.output.numbers import count, percent

OTHER_LINK = "other"
OTHERWISE_LINKED, NOT_LINKED = "linked by some other relation", "not linked"
"""How every answer words a pair that has none of the named relations."""


class Control(StrEnum):
    """Where a study's control came from. The value is what sentences call it."""

    UNRELATED = "unrelated pairs"
    OTHER_PAIRINGS = "other pairings of your words"
    LISTED = "your UNR pairs"


class Unscored(TypedDict):
    """A row of a pair list that has no scores."""

    row: Annotated[int, Column("Row")]
    word1: Annotated[str, Column("First word")]
    word2: Annotated[str, Column("Second word")]
    relation: str
    reason: str


class ListDetails(TypedDict):
    kind: Literal["list"]
    pairs: int
    relations: dict[str, int]
    """Each label's number of pairs."""
    left_out_count: int
    left_out: list[Unscored]
    """The first of the rows that cannot be used."""
    notes: list[str]
    """What was assumed or left out in reading."""


class WordnetDetails(WordnetSource):
    kind: Literal["wordnet"]
    words: int
    synsets: int
    has_counts: bool
    """Whether it says how often each sense is attested."""
    own: list[str] | None
    """Those of ANT, HOL and HYP for which it has links. None if it was added by 0.1, which did not note them."""
    borrowed: list[str]
    """Those that were taken from the English WordNet."""
    notes: list[str]


BUILT_IN_DETAILS = WordnetDetails(
    kind="wordnet",
    title="WordNet",
    version="3.0",
    language="en",
    licence="WordNet 3.0 licence",
    words=155_287,
    synsets=117_659,
    has_counts=True,
    own=["ANT", "HOL", "HYP"],
    borrowed=[],
    notes=[],
)


class WordnetPreview(WordnetSource):
    kind: Literal["wordnet"]


class _Named(TypedDict):
    name: str
    built_in: bool


class ListInfo(_Named, ListDetails):
    pass


class WordnetInfo(_Named, WordnetDetails):
    pass


LexiconDetails = ListDetails | WordnetDetails
"""What a workspace stores beside a lexicon's content."""
LexiconInfo = ListInfo | WordnetInfo
LexiconPreview = ListDetails | WordnetPreview


class LeftOut(TypedDict):
    links: list[str]
    """The relations that the lexicon has for the two words; "other" for a link that is not studied."""
    rule: str
    """Why they are no pair of a study."""


class Standing(TypedDict):
    """What two words are to a lexicon: a pair with a `relation`, or `left_out`."""

    relation: str | None
    broader: str | None
    left_out: LeftOut | None


class Relative(Standing):
    word: str


class LinkedSense(TypedDict):
    """A sense of one of a pair's words that a relation links to the other word."""

    word: str
    relation: str
    definition: str | None
    synonyms: str | None
    """The other words of its synset, separated by commas."""
    tag_count: Annotated[int | None, Column("Tag count", count)]
    share: Annotated[float | None, Column("Share", percent)]
    """Its tag count over that of all the word's senses in the class."""

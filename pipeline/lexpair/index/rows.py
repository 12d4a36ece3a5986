"""The shapes of what an index answers. Importing them does not load Numba."""

from typing_extensions import TypedDict

from lexpair.words import Pos


class FramePair(TypedDict):
    pos: Pos
    a: str
    b: str
    sentences: int


class RelationFrame(TypedDict):
    pos: Pos | None
    relation: str
    frame: str
    sentences: int
    pairs: int
    examples: list[FramePair]


class Completion(TypedDict):
    word: str
    pos: str
    sentences: int


class SentenceSource(TypedDict):
    """Where a sentence comes from."""

    document: str
    file: str
    metadata: dict[str, str]


class Quotation(TypedDict):
    """A sentence, and the same cut around the two closest occurrences, which are `first` and `second`."""

    text: str
    before: str
    first: str
    between: str
    second: str
    after: str


class FieldSummary(TypedDict):
    name: str
    distinct: int
    values: dict[str, int]
    """Each value's number of documents; empty if there are too many values to group by."""

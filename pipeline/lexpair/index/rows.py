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


class RelationPath(TypedDict):
    pos: Pos | None
    relation: str
    path: str
    sentences: int
    pairs: int
    examples: list[FramePair]


class Completion(TypedDict):
    word: str
    pos: str
    sentences: int | None
    """None for a written form."""


class SentenceSource(TypedDict):
    """Where a sentence comes from."""

    document: str
    file: str
    metadata: dict[str, str]


class FieldSummary(TypedDict):
    name: str
    distinct: int
    values: dict[str, int]
    """Each value's number of documents; empty if there are too many values to group by."""

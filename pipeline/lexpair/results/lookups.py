"""The answers to questions that are counted live."""

from typing import Any

from typing_extensions import TypedDict


class Pair(dict[str, Any]):
    """A pair's columns, as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class Completion(TypedDict):
    word: str
    pos: str
    sentences: int


class Source(TypedDict):
    """Where a sentence comes from."""

    document: str
    file: str
    metadata: dict[str, str]

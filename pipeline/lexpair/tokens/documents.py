"""The documents of a batch. There may be one for every sentence, so they are kept as columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple, TypeVar

MOST_COLUMNS = 200
"""The most fields kept while reading. If every row had field names of its own, memory would grow quadratically."""

Value = TypeVar("Value")


class Document(NamedTuple):
    first_sentence: int
    id: str
    file: str
    metadata: dict[str, str]
    continued: bool = False
    """Whether the document began in an earlier batch."""


@dataclass(frozen=True)
class DocumentTable:
    """Documents as columns: one list for each attribute of `Document`."""

    first_sentences: list[int]
    ids: list[str]
    files: list[str]
    fields: dict[str, list[str]]
    """Each metadata field's values, with an empty string where a document has none."""
    continued: list[bool]

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "DocumentTable":
        return cls(
            [document.first_sentence for document in documents],
            [document.id for document in documents],
            [document.file for document in documents],
            as_columns([document.metadata for document in documents]),
            [document.continued for document in documents],
        )

    @classmethod
    def join(cls, tables: Sequence["DocumentTable"]) -> "DocumentTable":
        if len(tables) == 1:
            return tables[0]
        names = names_in(table.fields for table in tables)
        return cls(
            joined(table.first_sentences for table in tables),
            joined(table.ids for table in tables),
            joined(table.files for table in tables),
            {name: joined(table.field(name) for table in tables) for name in names},
            joined(table.continued for table in tables),
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Document]:
        for place, (first, name, file) in enumerate(zip(self.first_sentences, self.ids, self.files)):
            metadata = {field: values[place] for field, values in self.fields.items() if values[place]}
            yield Document(first, name, file, metadata, self.continued[place])

    def field(self, name: str) -> list[str]:
        return self.fields.get(name) or [""] * len(self)

    def between(self, start: int, end: int) -> "DocumentTable":
        own = slice(start, end)
        fields = {name: values[own] for name, values in self.fields.items()}
        return DocumentTable(self.first_sentences[own], self.ids[own], self.files[own], fields, self.continued[own])

    def take(self, places: Sequence[int]) -> "DocumentTable":
        """The documents at these indices, which must be ascending and distinct."""
        if places and places[-1] - places[0] == len(places) - 1:  # usually all, or all but an empty first
            return self.between(places[0], places[-1] + 1)

        def own(values: list[Value]) -> list[Value]:
            return list(map(values.__getitem__, places))

        fields = {name: own(values) for name, values in self.fields.items()}
        return DocumentTable(own(self.first_sentences), own(self.ids), own(self.files), fields, own(self.continued))

    def starting_at(self, first_sentences: list[int]) -> "DocumentTable":
        return DocumentTable(first_sentences, self.ids, self.files, self.fields, self.continued)


def joined(lists: Iterable[list[Value]]) -> list[Value]:
    whole: list[Value] = []
    for part in lists:
        whole += part
    return whole


def as_columns(rows: Sequence[dict[str, str]]) -> dict[str, list[str]]:
    return {name: [row.get(name, "") for row in rows] for name in names_in(rows)}


def names_in(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    return islice(dict.fromkeys(chain.from_iterable(rows)), MOST_COLUMNS)

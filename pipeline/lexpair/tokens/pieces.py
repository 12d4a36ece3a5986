"""The pieces that files are cut into, and the readers that turn them into batches."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from lexpair.files.encoding import Strays
from lexpair.files.sources import stem_of
from lexpair.tokens.batch import Batch, Lines, Types
from lexpair.tokens.documents import Document, DocumentTable, joined


class Texts(NamedTuple):
    """The content of a piece of raw text: for each document, or part of one, its text and the line where it starts."""

    documents: DocumentTable
    texts: list[str]
    lines: list[int]
    are_rows: list[bool]
    """For each text, whether it is a whole row. Only a whole row can be left out as no English prose."""

    @classmethod
    def of(cls, document: Document, text: str) -> "Texts":
        fields = {name: [value] for name, value in document.metadata.items()}
        table = DocumentTable([0], [document.id], [document.file], fields, [document.continued])
        return cls(table, [text], [1], [False])

    @classmethod
    def join(cls, parts: Sequence["Texts"]) -> "Texts":
        return cls(
            DocumentTable.join([part.documents for part in parts]),
            joined(part.texts for part in parts),
            joined(part.lines for part in parts),
            joined(part.are_rows for part in parts),
        )


@dataclass
class Piece:
    """Part of a file that can be read without the rest."""

    file: str
    content: Any
    size: int
    first: bool = True
    continues: bool = False
    """Whether the piece starts inside a document."""
    lines: Lines = field(default_factory=Lines)
    strays: Strays = field(default_factory=Strays)
    tally: dict[str, int] = field(default_factory=dict)
    """Counts for the import report: how the raw text's lines were read, and what was removed from it."""
    parts_left_out: Sequence[tuple[str, str]] = ()
    """The parts of a document that could not be read, each with the reason."""

    def count(self, what: str, times: int = 1) -> None:
        self.tally[what] = self.tally.get(what, 0) + times

    def whole_file(self, metadata: dict[str, str] | None = None) -> Document:
        """A document named after the file. The piece starts with it, unless the content names another."""
        return Document(0, stem_of(self.file), self.file, metadata or {}, self.continues)


class Reader(ABC):
    """Turns pieces into batches, and remembers the types that it has met."""

    serves_threads: ClassVar[bool] = False
    """Whether several threads may share one reader. Otherwise each thread makes its own."""

    @abstractmethod
    def read(self, pieces: Sequence[Piece]) -> Batch: ...

    @abstractmethod
    def remembered(self) -> int:
        """The size of the reader's caches, counted in types. A reader that has grown too large is replaced."""


class PieceReader(Reader):
    """A reader that gains nothing from seeing several pieces at once."""

    types: Types

    def read(self, pieces: Sequence[Piece]) -> Batch:
        return Batch.join([self.read_piece(piece) for piece in pieces])

    def remembered(self) -> int:
        return len(self.types)

    @abstractmethod
    def read_piece(self, piece: Piece) -> Batch: ...

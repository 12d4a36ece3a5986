"""What a format is: how it knows its files, cuts them into pieces, and reads a piece into a batch."""

import codecs
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from lexpair.errors import LexpairError
from lexpair.files.sources import Member
from lexpair.files.streams import Chunks
from lexpair.tokens.pieces import Piece, Reader
from lexpair.tokens.tagsets import TagSet, parse_tag_map

SAMPLE_CHARS = 1 << 18
_STEP_BYTES = 1 << 16


@dataclass(frozen=True)
class ReadOptions:
    """What the user may say about the input. Whatever is None is worked out from the files."""

    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    tag_map: str | None = None
    text_field: str = "text"
    annotator: str = "builtin"
    piece_bytes: int | None = None
    """How much of a file is read at a time, and so the most that one shard can hold."""

    def __post_init__(self) -> None:
        try:
            b"".decode(self.encoding or "utf-8") or codecs.getincrementaldecoder(self.encoding or "utf-8")
        except LookupError:
            raise LexpairError(f"There is no --encoding {self.encoding}. Try utf-8, utf-16 or cp1252.") from None
        if self.annotator != "builtin" and not self.annotator.startswith("spacy:"):
            raise LexpairError(f"There is no --annotator {self.annotator}. Use builtin or spacy:MODEL.")
        self.own_tagset  # noqa: B018 - a bad map is refused before any file is read

    @cached_property
    def own_tagset(self) -> TagSet | None:
        return parse_tag_map(self.tag_map) if self.tag_map else None


@dataclass
class File:
    """An open file whose encoding is known."""

    member: Member
    encoding: str

    @property
    def name(self) -> str:
        return self.member.name

    @cached_property
    def head(self) -> str:
        """The start of the text, with plain newlines."""
        text = self.member.head[:SAMPLE_CHARS].decode(self.encoding, "replace").removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def sample(self) -> list[str]:
        """The first lines that are whole and not blank."""
        lines = self.head.split("\n", 2000)
        cut_short = len(lines) > 2000 or (len(self.member.head) > SAMPLE_CHARS and len(lines) > 1)
        return [line for line in lines[: -1 if cut_short else None] if line.strip()]

    def text(self, newline: str | None = None) -> io.TextIOWrapper:
        encoding = "utf-8-sig" if self._is_utf8 else self.encoding
        text = io.TextIOWrapper(io.BufferedReader(self.member.content(), _STEP_BYTES), encoding, "replace", newline)
        text._CHUNK_SIZE = _STEP_BYTES  # type: ignore[attr-defined]  # each step runs Python, and 8 KB is the default
        return text

    def utf8(self) -> io.RawIOBase:
        """The content as UTF-8, with lines that end in LF or CRLF."""
        if self._is_utf8 and (b"\n" in self.member.head or b"\r" not in self.member.head):
            content = self.member.content()
            content.read(len(codecs.BOM_UTF8) * self.member.head.startswith(codecs.BOM_UTF8))
            return content
        text = self.text()
        return Chunks(iter(lambda: text.read(1 << 20).encode(), b""))

    @property
    def _is_utf8(self) -> bool:
        return codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig")


class Format(ABC):
    """A frozen dataclass whose fields are the layout of one file. Files with equal layouts share shards."""

    name: ClassVar[str]
    piece_bytes: ClassVar[int]
    is_raw: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def recognises(cls, file: File) -> bool: ...

    @classmethod
    @abstractmethod
    def of(cls, file: File, options: ReadOptions) -> "Format":
        """The layout of this file, or a `LexpairError` that names the option that helps."""

    @abstractmethod
    def pieces(self, file: File, size: int) -> Iterator[Piece]: ...

    @abstractmethod
    def reader(self) -> Reader: ...

    def reads_like(self, other: "Format") -> bool:
        """Whether one reader serves both layouts."""
        return self == other

    @property
    def holds_gil(self) -> bool:
        """Its reader works in Python, so it is run in processes. Other readers are run in threads."""
        return False

    @abstractmethod
    def describe(self) -> str:
        """The layout in a few words, for the preview and the report."""

"""What a format is: how it knows its files, cuts them into pieces, and reads a piece into a batch."""

import codecs
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, get_args

from lexpair.errors import LexpairError, listing
from lexpair.files import encoding
from lexpair.files.byte_ranges import DiskFile, FromDisk, FromStream, Supply
from lexpair.files.encoding import Decoder, Strays
from lexpair.files.members import Member
from lexpair.files.streams import Chunks
from lexpair.formats.sample import Sample
from lexpair.tokens.pieces import Piece, Reader
from lexpair.tokens.tagsets import TagSet, parse_tag_map

SAMPLE_BYTES = 1 << 18
SAMPLE_LINES = 2000
MAX_LINE_CHARS = 256 << 20
_STEP_BYTES = 1 << 18

LineEnds = Literal["wrapped", "sentences"]


@dataclass(frozen=True)
class ReadOptions:
    """What the user may say about the input. Whatever is None is worked out from the files."""

    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    tag_map: str | None = None
    text_field: str = "text"
    annotator: str = "builtin"
    parse: bool = False
    """Whether to store the dependency trees that the annotator finds."""
    lines: LineEnds | None = None
    keep_labels: bool = False
    """Whether to read a transcript like any other text, with its speakers' labels and time stamps."""
    include: str | Sequence[str] = ()
    """Globs for files to read, whatever else speaks against it. They outweigh `exclude`."""
    exclude: str | Sequence[str] = ()
    piece_bytes: int | None = None
    """How much of a file is read at a time, and so the most that one shard can hold."""
    sample: float | None = None
    """The share of raw text's documents to read."""
    seed: int | None = None
    """Which sample of that share. The default is 0."""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "ReadOptions":
        """Build the options from the keywords of a Python call, refusing any that is unknown."""
        known = [option.name for option in fields(cls)]
        if unknown := [name for name in options if name not in known]:
            raise LexpairError(f"There is no option {unknown[0]!r}. The options for reading are: {listing(known)}.")
        return cls(**options)

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults, as `of` takes them."""
        own = {option.name: getattr(self, option.name) for option in fields(self)}
        own |= {
            name: [own[name]] if isinstance(own[name], str) else [*own[name]] or () for name in ("include", "exclude")
        }
        return {option.name: own[option.name] for option in fields(self) if own[option.name] != option.default}

    def __post_init__(self) -> None:
        encoding.lookup(self.encoding)
        if self.annotator != "builtin" and not self.annotator.startswith("spacy:"):
            raise LexpairError(f"There is no --annotator {self.annotator}. Use builtin or spacy:MODEL.")
        if self.parse and self.annotator == "builtin":
            raise LexpairError(
                "--parse needs --annotator spacy:MODEL, since the built-in annotator finds no trees. "
                "Those of a CoNLL-U file are read without --parse."
            )
        if self.lines not in (None, *get_args(LineEnds)):
            raise LexpairError(f"There is no --lines {self.lines}. Use wrapped or sentences.")
        self.own_tagset  # noqa: B018 - a bad map is refused before any file is read
        self.sampling  # noqa: B018 - and so is a bad share or seed

    @property
    def sampling(self) -> Sample | None:
        return Sample.of(self.sample, self.seed)

    @cached_property
    def own_tagset(self) -> TagSet | None:
        return parse_tag_map(self.tag_map) if self.tag_map else None


class File:
    """An open file. `head` and `sample` can be used at any time, but the content can be read only once."""

    def __init__(self, member: Member, encoding: str | None = None) -> None:
        self.member, self.name = member, member.name
        self.encoding = encoding
        """The encoding that the user named, if any."""
        self.parts_left_out: list[tuple[str, str]] = []
        """The parts of the file that were skipped, such as a workbook's sheets, each with the reason."""
        self._decoder = Decoder(encoding)

    @cached_property
    def _start(self) -> tuple[str, Decoder]:
        decoder, data = Decoder(self.encoding), self.member.head
        return plain_newlines(decoder.decode(data[:SAMPLE_BYTES], final=len(data) <= SAMPLE_BYTES)), decoder

    @property
    def head(self) -> str:
        """The start of the text, with plain newlines."""
        return self._start[0]

    @property
    def starts_with_strays(self) -> bool:
        return self._start[1].strays.count > 0

    @property
    def read_as(self) -> str:
        """The name of the encoding."""
        return self._start[1].name

    @cached_property
    def sample(self) -> list[str]:
        """The first lines that are whole and not blank."""
        lines = self.head.split("\n", SAMPLE_LINES)
        if len(lines) > SAMPLE_LINES or (len(self.member.head) > SAMPLE_BYTES and len(lines) > 1):
            lines.pop()
        return [line for line in lines if line.strip()]

    def move_strays(self, total: Strays) -> None:
        """Add to `total` the undecodable bytes that were met since the last call."""
        if self._decoder.strays.count:
            total.add(self._decoder.strays)
            self._decoder.strays = Strays()

    def chunks(self) -> Iterator[str]:
        """The text a part at a time, with plain newlines."""
        if len(self.member.head) <= SAMPLE_BYTES:
            text, self._decoder = self._start
            yield text
            return
        held = ""
        for data in iter(partial(self.member.content().read, _STEP_BYTES), b""):
            text = held + self._decoder.decode(data or b"")
            end = len(text[:-2]) + len(text[-2:].rstrip("\r"))  # a newline may follow in the next part
            held = text[end:]
            yield plain_newlines(text[:end])
        yield plain_newlines(held + self._decoder.decode(b"", final=True))

    def line_runs(self) -> Iterator[list[str]]:
        """The lines without their newlines, many at a time."""
        begun: list[str] = []
        for chunk in self.chunks():
            *whole, rest = chunk.split("\n")
            if whole:
                whole[0], begun = "".join([*begun, whole[0]]), []
                yield whole
            elif len(begun) * _STEP_BYTES > MAX_LINE_CHARS:
                raise LexpairError(f"{self.name} has a line over the limit of {MAX_LINE_CHARS >> 20} MB. Split it.")
            begun.append(rest)
        if last := "".join(begun):
            yield [last]

    def lines(self) -> Iterator[str]:
        """The lines, each with a newline."""
        return (line + "\n" for run in self.line_runs() for line in run)

    def utf8(self) -> io.RawIOBase:
        """The content as UTF-8, with lines that end in LF or CRLF. Stray bytes are left in it, to be `mended`."""
        if not self._needs_no_decoding:
            return Chunks(chunk.encode() for chunk in self.chunks())
        content = self.member.content()
        content.read(self._mark_bytes)
        return content

    def supply(self) -> Supply:
        """The content as `utf8` gives it, in byte ranges. Those of a plain UTF-8 file stay on the disk."""
        if self.member.path and self._needs_no_decoding:
            stored = DiskFile.of(self.member.path, self.name, self.member.rest)
            return FromDisk(stored, self._mark_bytes, self.member.rest.seek)
        return FromStream(self.utf8())

    @property
    def _needs_no_decoding(self) -> bool:
        head = self.member.head
        if len(head) <= SAMPLE_BYTES or self.read_as != "utf-8":
            return False
        return b"\n" in head and b"\r\r\n" not in head[:SAMPLE_BYTES]

    @property
    def _mark_bytes(self) -> int:
        return len(codecs.BOM_UTF8) if self.member.head.startswith(codecs.BOM_UTF8) else 0


def plain_newlines(text: str) -> str:
    """Normalise line ends to LF. That includes CR CR LF, which comes of writing CR LF in text mode on Windows."""
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


class Format(ABC):
    """A frozen dataclass whose fields are the layout of one file. Files with equal layouts share shards."""

    name: ClassVar[str]
    piece_bytes: ClassVar[int]
    is_raw: ClassVar[bool] = False
    is_binary: ClassVar[bool] = False
    """Whether files are recognised by name and bytes alone. Such formats are tried before any decoding."""

    @classmethod
    @abstractmethod
    def recognises(cls, file: File) -> bool: ...

    @classmethod
    @abstractmethod
    def of(cls, file: File, options: ReadOptions) -> "Format":
        """The layout of this file, or a `LexpairError` that names the option that helps."""

    @abstractmethod
    def pieces(self, file: File, size: int) -> Iterator[Piece]: ...

    def unpacked(self, piece: Piece) -> Piece:
        """The piece as its reader takes it. Pieces are cut one after another, but unpacked on every core."""
        return piece

    @abstractmethod
    def reader(self) -> Reader: ...

    def reads_like(self, other: "Format") -> bool:
        """Whether one reader serves both layouts."""
        return self == other

    @property
    def holds_gil(self) -> bool:
        """Whether the reader runs Python for each token. If so it runs in processes, and otherwise in threads."""
        return False

    @abstractmethod
    def describe(self) -> str:
        """The layout in a few words, for the preview and the report."""

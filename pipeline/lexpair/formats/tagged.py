"""Tagged text: word/tag as in Brown and the Penn Treebank, or word_TAG as CLAWS writes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np

from lexpair.annotate.lemmas import inflection_of
from lexpair.formats.assembly import (
    BREAK,
    IGNORED,
    STARTS_SENTENCE,
    TOKEN,
    Assembler,
    Token,
    marker,
    role_by_punctuation,
)
from lexpair.formats.base import File, Format, ReadOptions
from lexpair.formats.cutting import cut_lines
from lexpair.formats.lemma_cells import Lemmas
from lexpair.formats.runs import line_runs
from lexpair.native.interner import Interner
from lexpair.native.kernels import PADDING, padded
from lexpair.tokens import tagsets
from lexpair.tokens.batch import UNKNOWN, Batch
from lexpair.tokens.chunks import find_chunks
from lexpair.tokens.documents import DocumentTable
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import TagSet
from lexpair.words import OTHER

_TAG = re.compile(r"[A-Za-z][A-Za-z0-9$*+|;:.-]{0,15}|[^\w\s]{1,3}|-[A-Z]{3}-")
_ELEMENT = re.compile(r"<([/?!]?[A-Za-z][\w:.-]*)(?:[ \t][^<>\n]*)?/?>(?:_NULL)?(?![/_])")  # but no <br>_NN
_ELEMENT_BYTES = re.compile(_ELEMENT.pattern.encode())
_SENTENCE_START = re.compile(r"<s(?:entence)?[ >]|(?<!\S)\^(?!\S)")
_BLOCKS = ("s", "sentence", "p", "h", "head", "u", "text", "doc")
_PENN_RULE = re.compile(r"={5,}")
_PENN_NOTICE = re.compile(r"(?m)^\*x\*.*")
_CLITIC = re.compile(r"(?<=.)('[a-z]*|n't)$")
_TAG_WITH_CLITIC = re.compile(r"[$+*]")
_AFTER_STOP = re.compile(rb"""(?<!\S)[.!?][/_]\S+[ \t\r]*\n(?=\s*(?:\[ )?[A-Za-z])""")

_SAMPLE_CHARS, _SAMPLE_CHUNKS = 16_000, 500
_MIN_TAGGED_SHARE = 0.7
_MIN_INNER_STOPS = 3


class Ends(Enum):
    """How a file marks the ends of sentences. The value is used in the description of its layout."""

    LINES = "a sentence a line"
    MARKED = "sentences as marked"
    STOPS = "sentences end at stops and blank lines"
    PENN = "sentences end at stops; brackets are left out"


@dataclass(frozen=True)
class Tagged(Format):
    name = "tagged"
    piece_bytes = 12 << 20

    separator: str
    tagset: TagSet
    ends: Ends
    has_markup: bool
    lemmas: Lemmas

    @classmethod
    def recognises(cls, file: File) -> bool:
        return looks_tagged(file.head)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Tagged":
        start = file.head[:_SAMPLE_CHARS]
        separator, words = _tagged_words(_chunks(start))
        tags = [tag for _, tag in words]
        tagset = tagsets.identify(tags, options.own_tagset)
        if tagset is None:
            raise tagsets.unknown_tagset(f"{file.name}, line 1", tags)
        has_markup = _ELEMENT.search(file.head) is not None
        return cls(separator, tagset, _ends_in(start, separator), has_markup, Lemmas.of([form for form, _ in words]))

    def describe(self) -> str:
        return f"word{self.separator}tag; {self.ends.value}; tags {self.tagset.name}{self.lemmas.value}"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        cuts = {Ends.LINES: re.compile(rb"\n"), Ends.MARKED: re.compile(rb"\n(?=[ \t]*(?:<s(?:entence)?[ >]|\^ ))")}
        return cut_lines(file, size, None, cuts.get(self.ends, _AFTER_STOP))

    def reader(self) -> "TaggedReader":
        return TaggedReader(self)

    def token(self, chunk: str) -> Token:
        """The token, or marker, for a run of characters between spaces."""
        if self.has_markup and (element := _ELEMENT.fullmatch(chunk)):
            return marker(BREAK if element[1].lstrip("/").lower() in _BLOCKS else IGNORED)
        form, _, tag = chunk.rpartition(self.separator)
        if not form:
            return self._untagged(chunk)
        form, pos = form.replace("\\/", "/"), self.tagset.class_of(tag)
        role = role_by_punctuation(form) if self.ends in (Ends.STOPS, Ends.PENN) else TOKEN
        if pos >= OTHER or self.lemmas is Lemmas.FORMS:
            return Token(form, form, tag, pos, role)
        # Brown leaves a clitic on its word: nation's/nn$, it's/pps+bez.
        bare = _CLITIC.sub("", form) if _TAG_WITH_CLITIC.search(tag) else form
        return Token(form, bare, tag, pos, role, inflection_of(self.tagset.plain(tag)))

    def _untagged(self, chunk: str) -> Token:
        if self.ends is Ends.PENN:
            return marker(BREAK if _PENN_RULE.fullmatch(chunk) else IGNORED)
        if self.ends is Ends.MARKED and chunk == "^":
            return marker(BREAK)
        return Token(chunk, chunk, "(none)", UNKNOWN)


def looks_tagged(text: str) -> bool:
    start = text[:_SAMPLE_CHARS]
    if "/" not in start and "_" not in start:
        return False
    chunks = _chunks(start)[:_SAMPLE_CHUNKS]
    return len(chunks) > 1 and len(_tagged_words(chunks)[1]) >= _MIN_TAGGED_SHARE * len(chunks)


def _chunks(text: str) -> list[str]:
    """The runs of characters that ought to be tagged words."""
    chunks = _ELEMENT.sub(" ", _PENN_NOTICE.sub("", text)).split()
    return [chunk for chunk in chunks if chunk.strip("[]^=")]


def _tagged_words(chunks: list[str]) -> tuple[str, list[tuple[str, str]]]:
    """The likelier separator, / or _, and the (form, tag) pairs that it splits the chunks into."""

    def parted_by(separator: str) -> list[tuple[str, str]]:
        parts = (chunk.rpartition(separator) for chunk in chunks if separator in chunk and "://" not in chunk)
        return [(form, tag) for form, _, tag in parts if form and _TAG.fullmatch(tag)]

    return max(((separator, parted_by(separator)) for separator in "/_"), key=lambda found: len(found[1]))


def _ends_in(text: str, separator: str) -> Ends:
    """Infer how sentences end. Each line is one, unless lines are plainly wrapped, paragraphs or single words."""
    if _SENTENCE_START.search(text):
        return Ends.MARKED
    lines = [chunks for line in text.split("\n") if (chunks := line.split())]
    if any(line[0] == "[" and line[-1] == "]" for line in lines):
        return Ends.PENN
    stops = re.findall(rf"(?<!\S)[.!?]{separator}\S+[ \t]*(\S?)", text)  # each with the character that follows it
    inner_stops = sum(following.isalnum() for following in stops)
    is_running = inner_stops >= _MIN_INNER_STOPS and inner_stops > len(stops) / 2
    is_word_a_line = all(len(line) == 1 for line in lines)
    return Ends.STOPS if is_running or is_word_a_line else Ends.LINES


class TaggedReader(Assembler):
    def __init__(self, layout: Tagged) -> None:
        super().__init__()
        self._layout, self._chunks = layout, Interner()

    def read_piece(self, piece: Piece) -> Batch:
        (data,) = line_runs(piece, piece.size)
        if self._layout.has_markup:  # each element becomes one chunk, without its attributes
            data = padded(_ELEMENT_BYTES.sub(rb" <\1> ", data[:-PADDING].tobytes()))
        starts, lengths, line_starts = find_chunks(data, len(data) - PADDING)
        piece.lines.read = len(line_starts) - 1
        keys = self._chunks.add_spans(data, starts, lengths)
        self.describe(list(map(self._layout.token, self._chunks.strings.since(len(self.types)).to_list())))

        flags = np.zeros(len(keys) + 1, np.uint8)
        if self._layout.ends is Ends.LINES:
            flags[line_starts] = STARTS_SENTENCE
        elif self._layout.ends is Ends.STOPS:
            flags[line_starts[1:][np.diff(line_starts) == 0]] = STARTS_SENTENCE  # after a blank line
        tokens, spaces, sentences, _ = self.assemble(keys, flags)
        return Batch(self.types, tokens, spaces, sentences, DocumentTable.of([piece.whole_file()]))

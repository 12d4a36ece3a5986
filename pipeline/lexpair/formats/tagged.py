"""Tagged text, a sentence a line: word/tag as in Brown, or word_TAG as in the Penn style."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexpair.formats.base import File, Format, ReadOptions
from lexpair.formats.cutting import cut_lines
from lexpair.native.arrays import distinct
from lexpair.native.interner import Interner
from lexpair.native.strings import Strings
from lexpair.tokens import tagsets
from lexpair.tokens.batch import UNKNOWN, Batch, Types
from lexpair.tokens.chunks import find_chunks
from lexpair.tokens.pieces import Piece, PieceReader
from lexpair.tokens.tagsets import TagSet
from lexpair.words import OTHER

_TAG = re.compile(r"[A-Za-z][A-Za-z0-9$*+|:.-]{0,15}|[^\w\s]{1,3}|-[A-Z]{3}-")


@dataclass(frozen=True)
class Tagged(Format):
    name = "tagged"
    piece_bytes = 12 << 20

    separator: str
    tagset: TagSet

    @classmethod
    def recognises(cls, file: File) -> bool:
        return looks_tagged(file.head)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Tagged":
        separator, tags = _tags(file.head.split(None, 2000)[:2000])
        tagset = tagsets.identify(tags, options.own_tagset)
        if tagset is None:
            raise tagsets.unknown_tagset(f"{file.name}, line 1", tags)
        return cls(separator, tagset)

    def describe(self) -> str:
        return f"word{self.separator}tag; tags {self.tagset.name}; lemmas from the built-in lemmatiser"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        return cut_lines(file, size, None, re.compile(rb"\n"))

    def reader(self) -> "TaggedReader":
        return TaggedReader(self)


def looks_tagged(text: str) -> bool:
    chunks = text.split(None, 500)[:500] if "/" in text or "_" in text else []
    return len(chunks) > 1 and len(_tags(chunks)[1]) >= 0.7 * len(chunks)


def _tags(chunks: list[str]) -> tuple[str, list[str]]:
    def after(separator: str) -> list[str]:
        parts = (chunk.rpartition(separator) for chunk in chunks if separator in chunk and "://" not in chunk)
        return [tag for form, _, tag in parts if form and _TAG.fullmatch(tag)]

    return max(((separator, after(separator)) for separator in "/_"), key=lambda found: len(found[1]))


class TaggedReader(PieceReader):
    def __init__(self, layout: Tagged) -> None:
        self.types = Types()
        self._layout, self._chunks = layout, Interner()

    def read_piece(self, piece: Piece) -> Batch:
        starts, lengths, line_starts = find_chunks(piece.content, piece.size)
        tokens = self._chunks.add_spans(piece.content, starts, lengths)
        if self._chunks.size > len(self.types):
            self._describe(self._chunks.strings.since(len(self.types)).to_list())
        piece.lines.read = len(line_starts) - 1
        return Batch(self.types, tokens, np.ones(len(tokens), np.uint8), distinct(line_starts), [piece.whole_file()])

    def _describe(self, chunks: list[str]) -> None:
        from lexpair.annotate.lemmas import built_in_lemmatiser, inflection_of

        forms, bare, tags, classes = zip(*map(self._token, chunks))
        inflections = {tag: inflection_of(self._layout.tagset.plain(tag)) for tag in set(tags)}
        pos = np.array(classes)
        lemmas = built_in_lemmatiser().lemmas(Strings.of(bare), pos, np.array([inflections[tag] for tag in tags]))
        self.types.extend(Strings.of(forms), lemmas, Strings.of(tags), pos)

    def _token(self, chunk: str) -> tuple[str, str, str, int]:
        """The form, the form without a clitic, the tag and the class."""
        form, _, tag = chunk.rpartition(self._layout.separator)
        if not form:
            return chunk, chunk, "(none)", UNKNOWN
        form, pos = form.replace("\\/", "/"), self._layout.tagset.class_of(tag)
        if pos >= OTHER:
            return form, form, tag, pos
        # Brown leaves a clitic on its word: nation's/nn$, it's/pps+bez.
        bare = re.sub(r"(?<=.)('[a-z]*|n't)$", "", form) if re.search(r"[$+*]", tag) else form
        return form, bare, tag, pos

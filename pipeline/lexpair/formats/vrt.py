"""Vertical text, as CWB and Sketch Engine write it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lexpair.errors import LexpairError
from lexpair.files.sources import suffix_of
from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, GLUE, IGNORED, TOKEN, Token, marker, role_by_punctuation
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.columns import Columns, Span
from lexpair.formats.cutting import cut_lines
from lexpair.formats.lemma_cells import Lemmas, first_lemma
from lexpair.formats.vrt_columns import Places, choose_columns, sample_rows
from lexpair.formats.wlp import UNMARKED_SENTENCE_END
from lexpair.tokens import tagsets
from lexpair.tokens.documents import as_columns
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import TagSet

_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_LEMPOS = re.compile(r"(.+)-[a-z]")
_OPENING = re.compile(r"(?m)^[ \t]*<([A-Za-z][\w.-]*)((?: [^\t\n]*)?)(?<!/)>[ \t]*$")
_SENTENCES = ("s", "sentence")
_PARAGRAPHS = ("p", "h", "head", "u", "paragraph")
_TEXTS = ("text", "doc")
_OTHER_DOCUMENTS = ("speech", "article", "post", "document", "file")
_LONGEST_WORD = 40
_MOST = 0.8


@dataclass(frozen=True)
class Vertical(Columns):
    name = "vrt"

    places: Places
    tagset: TagSet
    lemmas: Lemmas
    lempos: bool
    marks_sentences: bool
    document: str
    """The name of the element that holds one document."""

    @classmethod
    def recognises(cls, file: File) -> bool:
        if suffix_of(file.name) in (".vrt", ".vert"):
            return True
        rows = sample_rows(file)
        words = [row for row in rows if 0 < len(row[0]) < _LONGEST_WORD and " " not in row[0]]
        if len(words) <= _MOST * sum(not line.startswith("<") for line in file.sample):
            return False
        marked = any(re.match(r"<(s|sentence|text|doc)[ >]", line) for line in file.sample)
        return marked or any(tagsets.identify(column) for column in list(zip(*rows))[1:])

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Vertical":
        rows = sample_rows(file)
        if not rows:
            raise LexpairError(
                f"{file.name}, line 1: vertical text needs tab-separated words, tags and lemmas. Check --format."
            )
        places, tagset = choose_columns(file, rows, options)
        forms = [row[places.word] for row in rows]
        lemmas = [] if places.lemma is None else [first_lemma(row[places.word], row[places.lemma]) for row in rows]
        lempos = sum(_LEMPOS.fullmatch(lemma) is not None for lemma in lemmas) > _MOST * len(rows)
        marks_sentences = re.search(r"(?m)^\s*<(s|sentence)[ >]", file.head) is not None
        return cls(places, tagset, Lemmas.of(forms, lemmas), lempos, marks_sentences, _document_element(file.head))

    def describe(self) -> str:
        names = dict(zip(self.places, ("word", "lempos" if self.lempos else "lemma", "tag")))
        columns = ", ".join(names.get(place, "-") for place in range(self.span.width))
        return f"columns {columns}; tags {self.tagset.name}{self.lemmas.value}"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        sentence = re.compile(rb"</s(?:entence)?>\s*?\n") if self.marks_sentences else UNMARKED_SENTENCE_END
        return cut_lines(file, size, re.compile(rb"\n<%b[ >]" % self.document.encode()), sentence)

    @cached_property
    def span(self) -> Span:
        wanted = [place for place in self.places if place is not None]
        return Span(min(wanted), max(wanted), max(wanted) + 1)

    @property
    def word_cells(self) -> tuple[int, int] | None:
        form, lemma, _ = self.places
        if form is None or lemma is None or self.lempos:
            return None
        return form - self.span.first, lemma - self.span.first

    def token(self, cells: list[str]) -> Token:
        first = self.span.first
        form, lemma, tag = ("" if place is None else _unescape(cells[place - first].strip()) for place in self.places)
        if not form:
            return marker(BAD if lemma or tag else self.markup(""))
        if self.lempos and (parts := _LEMPOS.fullmatch(first_lemma(form, lemma))):
            lemma = parts[1]
        role = TOKEN if self.marks_sentences else role_by_punctuation(form)
        return self.lemmas.token(form, lemma, tag, self.tagset.class_of(tag), role)

    def markup(self, first_word: str) -> int:
        if not first_word:
            return IGNORED if self.marks_sentences else BREAK
        if not first_word.startswith("<"):
            return BAD
        element = (first_word[1:].split() or [""])[0]
        if element == self.document:
            return DOCUMENT
        if element in ("g", "g/"):
            return GLUE
        name = element.strip("/")
        if name in (*_SENTENCES, *_TEXTS, self.document) or (name in _PARAGRAPHS and not self.marks_sentences):
            return BREAK
        return IGNORED

    def fields(self, lines: list[str]) -> dict[str, list[str]]:
        return as_columns(
            [{name: _unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(line)} for line in lines]
        )


def _unescape(text: str) -> str:
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: re.sub(r"\s", " ", html.unescape(entity[0])), text)


def _document_element(text: str) -> str:
    """The outer of <doc> and <text>, unless an element like <speech> says more about its content."""
    field_counts: dict[str, int] = {}
    for name, attributes in _OPENING.findall(text):
        if name in (*_TEXTS, *_OTHER_DOCUMENTS) and name not in field_counts:
            field_counts[name] = len(_ATTRIBUTE.findall(attributes))
    candidates = [name for name in field_counts if name in _TEXTS][:1]
    candidates += [name for name in field_counts if name in _OTHER_DOCUMENTS]
    return max(candidates, key=lambda name: field_counts[name], default="text")

"""How each kind of document is known, and the format that they share. No reader is imported here."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from lexpair.files.encoding import decode
from lexpair.files.isolation import call_in_child
from lexpair.files.sources import suffix_of
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.documents.news import as_articles
from lexpair.formats.documents.readers import read
from lexpair.formats.documents.running_text import RunningText
from lexpair.formats.documents.wrapping import as_meant
from lexpair.formats.raw import Raw
from lexpair.tokens.pieces import Piece

MAX_DOCUMENT_BYTES = 512 << 20

_PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--.*?-->)\s*)*+"
_TAGGED_WORD = re.compile(r"<(\w+:)?w\s[^<>]*\b(lemma|hw|c5|[ux]?pos|msd)\s*=")
_FOREIGN = {
    (".doc", ".dot", ".wps", ".wpd", ".sxw"): ("an old kind of document", "Save it as docx, e.g. with LibreOffice"),
    (".pages",): ("a Pages document", "Export it as docx"),
    (".fodt",): ("flat OpenDocument XML", "Save it as odt"),
    (".ppt", ".pptx", ".odp", ".key"): ("a presentation", "Export it as PDF"),
    (".mobi", ".azw", ".azw3", ".fb2"): ("an e-book that is not EPUB", "Convert it to EPUB, e.g. with Calibre"),
    (".djvu", ".xps", ".oxps", ".ps"): ("a printed document that is not PDF", "Convert it to PDF"),
    (".mht", ".mhtml", ".webarchive"): ("a web page packed with its pictures", "Save the page as HTML only"),
    (".ass", ".ssa", ".sbv", ".ttml"): ("subtitles that are not SRT or WebVTT", "Convert them to SRT"),
}


@dataclass(frozen=True)
class DocumentFormat(Raw):
    """A format in which a file is one document. `name` is also the name of the module that reads it."""

    is_binary = True

    suffixes: ClassVar[tuple[str, ...]] = ()
    start: ClassVar[re.Pattern[str] | None] = None
    """A pattern for the start of a file, which identifies the format whatever the file's name."""
    keeps: ClassVar[str] = "without headers and footers"

    @classmethod
    def recognises(cls, file: File) -> bool:
        return suffix_of(file.name) in cls.suffixes or bool(cls.start and cls.start.match(file.head))

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "DocumentFormat":
        return cls(options.annotator, keep_labels=options.keep_labels)

    def describe(self) -> str:
        return f"a document a file, {self.keeps}"

    def content(self, file: File) -> bytes | str:
        return file.member.whole(MAX_DOCUMENT_BYTES)

    def extractor(self) -> Callable[[bytes | str], RunningText]:
        return partial(read, self.name)

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        content = self.content(file)
        yield Piece(file.name, content, len(content))

    def unpacked(self, piece: Piece) -> Piece:
        text = call_in_child(self.extractor(), piece.content)
        piece.tally |= text.tally
        if text.articles:
            unpacked = as_articles(piece, text.articles, self.keep_labels, self.sample)
        elif empty := self.passed_over(piece.file, "\n\n".join(text.paragraphs)):
            return empty
        else:
            unpacked = self.as_prose(piece, "\n\n".join(as_meant(text.paragraphs)), text.fields)
        return replace(unpacked, parts_left_out=text.parts_left_out)


@dataclass(frozen=True)
class _Decoded(DocumentFormat):
    """A document format whose reader takes text. The other readers take bytes, and trust the declared encoding."""

    def content(self, file: File) -> str:
        return decode(file.member.whole(MAX_DOCUMENT_BYTES), file.encoding)


@dataclass(frozen=True)
class Pdf(DocumentFormat):
    name = "pdf"
    suffixes = (".pdf",)
    piece_bytes = 8 << 20  # most of a PDF is fonts and pictures, and small shards slow every lookup

    @classmethod
    def recognises(cls, file: File) -> bool:
        return file.member.head.startswith(b"%PDF-") or super().recognises(file)


@dataclass(frozen=True)
class Docx(DocumentFormat):
    name = "docx"
    suffixes = (".docx", ".docm", ".dotx")


@dataclass(frozen=True)
class Odt(DocumentFormat):
    name = "odt"
    suffixes = (".odt", ".ott")


@dataclass(frozen=True)
class Epub(DocumentFormat):
    name = "epub"
    suffixes = (".epub",)
    keeps = "its chapters in order"


@dataclass(frozen=True)
class Rtf(DocumentFormat):
    name = "rtf"
    start = re.compile(r"\s*\{\\rtf")


@dataclass(frozen=True)
class Html(_Decoded):
    name = "html"
    suffixes = (".html", ".htm", ".xhtml")
    start = re.compile(_PROLOGUE + r"<(!doctype html|html\b)", re.IGNORECASE | re.DOTALL)
    keeps = "without navigation"


@dataclass(frozen=True)
class Markdown(_Decoded):
    name = "markdown"
    suffixes = (".md", ".markdown", ".rmd", ".qmd")
    start = re.compile(r"---\n[\w-]+:.*\n(?:.*\n){0,50}?---\n")
    keeps = "without front matter, code and addresses"


@dataclass(frozen=True)
class Subtitles(_Decoded):
    name = "subtitles"
    suffixes = (".srt", ".vtt")
    start = re.compile(r"\s*+(WEBVTT\b|\d+\s*\n[\d:]+[.,]\d+ *--> *\d)")
    keeps = "without timings and sound notes"

    def extractor(self) -> Callable[[bytes | str], RunningText]:
        return partial(read, self.name, keep_labels=self.keep_labels)


@dataclass(frozen=True)
class Tei(DocumentFormat):
    name = "tei"
    start = re.compile(_PROLOGUE + r"<(!DOCTYPE\s+)?(\w+:)?(TEI|teiCorpus)\b", re.DOTALL)
    keeps = "its body without notes"

    @classmethod
    def recognises(cls, file: File) -> bool:
        return super().recognises(file) and not _TAGGED_WORD.search(file.head)


DOCUMENTS: tuple[type[DocumentFormat], ...] = (Pdf, Docx, Odt, Epub, Rtf, Html, Subtitles, Tei, Markdown)


def foreign_format(name: str) -> tuple[str, str] | None:
    """For a known document format that lexpair cannot read: a description, and how to convert it."""
    return next((found for suffixes, found in _FOREIGN.items() if suffix_of(name) in suffixes), None)

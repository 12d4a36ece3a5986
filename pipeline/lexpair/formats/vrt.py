"""Vertical text, as CWB and Sketch Engine write it."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexpair.errors import LexpairError
from lexpair.files.sources import suffix_of
from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, GLUE, IGNORED, TOKEN, Token, marker, role_by_punctuation
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.columns import Columns, Span
from lexpair.formats.cutting import cut_lines
from lexpair.formats.wlp import UNMARKED_SENTENCE_END
from lexpair.tokens import tagsets
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import TagSet

_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: (.*?) *-->")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_LEMPOS = re.compile(r"(.+)-[a-z]")
_NAMES = {
    "word": ("word", "form", "token"),
    "lemma": ("lemma", "lempos", "hw"),
    "tag": ("tag", "upos", "pos", "xpos", "c5", "c7"),
}
_NO_LEMMA = ("", "_", "<unknown>", "@card@")


@dataclass(frozen=True)
class Vertical(Columns):
    name = "vrt"

    word: int
    lemma: int
    tag: int
    lempos: bool
    tagset: TagSet
    marks_sentences: bool
    document: str
    """The element that is a document: the outer of <doc> and <text>."""

    @classmethod
    def recognises(cls, file: File) -> bool:
        if suffix_of(file.name) in (".vrt", ".vert"):
            return True
        rows = _rows(file)
        words = [row for row in rows if 0 < len(row[0]) < 40 and " " not in row[0]]
        if len(words) <= 0.8 * sum(not line.startswith("<") for line in file.sample):
            return False
        marked = any(re.match(r"<(s|sentence|text|doc)[ >]", line) for line in file.sample)
        return marked or any(tagsets.identify(column) for column in list(zip(*rows))[1:])

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Vertical":
        rows = _rows(file)
        if not rows:
            raise LexpairError(
                f"{file.name}, line 1: vertical text needs tab-separated words, tags and lemmas. Check --format."
            )
        first_row = file.head.count("\n", 0, file.head.find("\t".join(rows[0]))) + 1
        where, columns = f"{file.name}, line {first_row}", list(zip(*rows))
        declared = _DECLARATION.search(file.head)
        if options.columns or declared:
            names = re.split(r"\s*,\s*", options.columns.strip()) if options.columns else declared[1].split()  # type: ignore[index]
            word, lemma, tag = _named([name.lower().rstrip("/") for name in names], len(columns), where)
        else:
            word, lemma, tag = _inferred(columns, options.own_tagset, where)
        tagset = tagsets.identify(columns[tag], options.own_tagset)
        if tagset is None:
            raise tagsets.unknown_tagset(where, columns[tag])
        lempos = sum(_LEMPOS.fullmatch(cell) is not None for cell in columns[lemma]) > 0.8 * len(rows)
        document = re.search(r"(?m)^\s*<(doc|text)[ >]", file.head)
        marks_sentences = re.search(r"(?m)^\s*<(s|sentence)[ >]", file.head) is not None
        return cls(word, lemma, tag, lempos, tagset, marks_sentences, document[1] if document else "text")

    def describe(self) -> str:
        names = {self.word: "word", self.lemma: "lempos" if self.lempos else "lemma", self.tag: "tag"}
        return f"columns {', '.join(names.get(n, '-') for n in range(max(names) + 1))}; tags {self.tagset.name}"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        sentence = re.compile(rb"</s(?:entence)?>\s*?\n") if self.marks_sentences else UNMARKED_SENTENCE_END
        return cut_lines(file, size, re.compile(rb"\n<%b[ >]" % self.document.encode()), sentence)

    @property
    def span(self) -> Span:
        wanted = (self.word, self.lemma, self.tag)
        return Span(min(wanted), max(wanted), max(wanted) + 1)

    def token(self, cells: list[str]) -> Token:
        first = min(self.word, self.lemma, self.tag)
        form, lemma, tag = (_unescape(cells[column - first].strip()) for column in (self.word, self.lemma, self.tag))
        if not form:
            return marker(BAD if lemma or tag else self.markup(""))
        if self.lempos and (parts := _LEMPOS.fullmatch(lemma)):
            lemma = parts[1]
        role = TOKEN if self.marks_sentences else role_by_punctuation(form)
        return Token(form, form if lemma in _NO_LEMMA else lemma, tag, self.tagset.class_of(tag), role)

    def markup(self, first_word: str) -> int:
        if not first_word:
            return IGNORED if self.marks_sentences else BREAK
        if not first_word.startswith("<"):
            return BAD
        element = (first_word[1:].split() or [""])[0]
        if element == self.document:
            return DOCUMENT
        breaks = ("s", "sentence", "text", "doc") + (
            () if self.marks_sentences else ("p", "h", "head", "u", "paragraph")
        )
        return GLUE if element in ("g", "g/") else BREAK if element.strip("/") in breaks else IGNORED

    def fields(self, line: str) -> list[tuple[str, str]]:
        return [(name, _unescape("".join(value))) for name, *value in _ATTRIBUTE.findall(line)]


def _unescape(text: str) -> str:
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: re.sub(r"\s", " ", html.unescape(entity[0])), text)


def _rows(file: File) -> list[list[str]]:
    rows = [line.split("\t") for line in file.sample if "\t" in line]
    usual = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    return [row for row in rows if len(row) >= usual]


def _named(names: list[str], width: int, where: str) -> tuple[int, int, int]:
    found = [next((names.index(name) for name in choices if name in names), width) for choices in _NAMES.values()]
    if max(found) >= width:
        raise LexpairError(
            f"{where}: the columns ({', '.join(names)}) must include word, lemma and tag among the file's {width}. "
            "Name them in order, with - for one to pass over, e.g. --columns word,-,lemma,tag"
        )
    return found[0], found[1], found[2]


def _inferred(columns: Sequence[Sequence[str]], own: TagSet | None, where: str) -> tuple[int, int, int]:
    """The word comes first, the lemma is the first column that mostly starts like it, and the tag the first known."""

    def resembles_word(column: Sequence[str]) -> bool:
        cells = [(word, cell) for word, cell in zip(columns[0], column) if word.isalpha()]
        return sum(word[:2].lower() == cell[:2].lower() for word, cell in cells) > len(cells) / 2

    def resembles_tag(column: Sequence[str]) -> bool:
        return tagsets.identify(column, own) is not None

    others = range(1, len(columns))
    lemmas = [n for n in others if resembles_word(columns[n]) and not (own is None and resembles_tag(columns[n]))]
    rest = [n for n in others if n not in lemmas]
    # A lower-cased copy of the word resembles it too; prefer a column that is more than that.
    lemmas.sort(key=lambda n: all(word.lower() == cell.lower() for word, cell in zip(columns[0], columns[n])))
    if not lemmas or not rest:
        raise LexpairError(
            f"{where}: cannot tell the lemma column from the tag column, and both are needed. "
            "Name them, e.g. --columns word,tag,lemma"
        )
    return 0, lemmas[0], next((n for n in rest if resembles_tag(columns[n])), rest[0])

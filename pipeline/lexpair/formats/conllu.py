"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lexpair.errors import LexpairError
from lexpair.files.sources import suffix_of
from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, FIELD, IGNORED, Token, marker
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.columns import Columns, Span
from lexpair.formats.cutting import cut_lines
from lexpair.formats.scanner import TREEBANK_IDS
from lexpair.tokens import tagsets
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import TagSet, treebank_class

_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){9}")
_COMMENTS = {"newdoc": DOCUMENT, "meta": FIELD}


@dataclass(frozen=True)
class Conllu(Columns):
    name = "conllu"

    xpos: TagSet | None = None
    """The tag set of the XPOS column, where that decides."""

    @classmethod
    def recognises(cls, file: File) -> bool:
        return suffix_of(file.name) == ".conllu" or _mostly_rows(file)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Conllu":
        if not _mostly_rows(file):
            lines = enumerate(file.head.split("\n"), 1)
            line = next((n for n, text in lines if text.strip() and text[0] != "#" and not _ROW.match(text)), 1)
            raise LexpairError(
                f"{file.name}, line {line}: this is not CoNLL-U, whose rows have a number and nine more columns, "
                "separated by tabs. Check the file, or name its format with --format."
            )
        rows = (line.split("\t", 5) for line in file.sample)
        deciding = [row[4] for row in rows if row[0].isdigit() and len(row) > 5 and row[3] == "_"]
        if options.own_tagset or not deciding:
            return cls(options.own_tagset)
        tagset = tagsets.identify(deciding)
        if tagset is None and len(deciding) > len(file.sample) / 4:
            raise tagsets.unknown_tagset(file.name, deciding)
        return cls(tagset)

    def describe(self) -> str:
        return f"classes from XPOS ({self.xpos.name})" if self.xpos else "classes from UPOS"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        return cut_lines(file, size, re.compile(rb"\n# newdoc"), re.compile(rb"\n[ \t\r]*\n"))

    @property
    def span(self) -> Span:
        return Span(1, 4, 10, TREEBANK_IDS)

    def token(self, cells: list[str]) -> Token:
        form, lemma, upos, xpos = cells
        if not form:
            return marker(BAD)
        lemma = form if lemma in ("_", "") else lemma
        return Token(form, lemma, xpos if upos == "_" else upos, treebank_class(upos, xpos, self.xpos or tagsets.PENN))

    def markup(self, first_word: str) -> int:
        if not first_word:
            return BREAK
        first_word = first_word.removeprefix("\ufeff")  # files joined with cat keep their marks
        return _COMMENTS.get(first_word[1:].strip(), IGNORED) if first_word.startswith("#") else BAD

    def fields(self, line: str) -> list[tuple[str, str]]:
        name, _, value = line.partition("=")
        return [(name.partition("::")[2].strip() if "::" in name else "id", value.strip())]


def _mostly_rows(file: File) -> bool:
    lines = [line for line in file.sample[:200] if not line.startswith("#")]
    return sum(_ROW.match(line) is not None for line in lines) > len(lines) / 2

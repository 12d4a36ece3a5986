"""CoNLL-U, the format of Universal Dependencies, and CoNLL-U Plus, which declares its own columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from lexpair.errors import LexpairError
from lexpair.files.sources import suffix_of
from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, FIELD, IGNORED, TOKEN, Token, marker
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.columns import Columns, Span
from lexpair.formats.cutting import cut_lines
from lexpair.formats.lemma_cells import Lemmas
from lexpair.formats.neighbours import MultiwordTokens
from lexpair.formats.tree_cells import TreeColumns
from lexpair.tokens import tagsets
from lexpair.tokens.documents import names_in
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import TagSet, treebank_class

_STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_WANTED = ("FORM", "LEMMA", "UPOS", "XPOS")
_DECLARATION = re.compile(r"(?:\s*#.*\n)*?\s*# *global\.columns *=(.*)")
_ID = re.compile(r"\d+([-.]\d+)?\t")
_COMMENTS = {"newdoc": DOCUMENT, "newdoc_id": DOCUMENT, "meta": FIELD}
_JUDGED_LINES = 200


@dataclass(frozen=True)
class Conllu(Columns):
    name = "conllu"

    columns: tuple[str, ...] = _STANDARD
    xpos: TagSet | None = None
    """The tag set of the XPOS column, where that decides."""
    lemmas: Lemmas = Lemmas.GIVEN

    @classmethod
    def recognises(cls, file: File) -> bool:
        if suffix_of(file.name) in (".conllu", ".conllup") or _DECLARATION.match(file.head):
            return True
        return cls()._has_most_rows_of(file)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Conllu":
        layout = cls(_declared_columns(file))
        if not layout._has_most_rows_of(file):
            lines = enumerate(file.head.split("\n"), 1)
            line = next((n for n, text in lines if text.strip() and text[0] != "#" and not layout._is_row(text)), 1)
            raise LexpairError(
                f"{file.name}, line {line}: this is not CoNLL-U, whose rows have the columns "
                f"{' '.join(layout.columns)}, separated by tabs. Check the file, or name its format with --format."
            )
        forms, lemmas, upos, xpos = layout._sample_of(file)
        deciding = [fine for coarse, fine in zip(upos, xpos) if coarse == "_"]
        tagset = options.own_tagset or tagsets.identify(deciding)
        if tagset is None and len(deciding) > len(file.sample) / 4:
            raise tagsets.unknown_tagset(file.name, deciding)
        return cls(layout.columns, tagset, Lemmas.of(forms, lemmas))

    def _is_row(self, line: str) -> bool:
        return line.count("\t") + 1 >= len(self.columns) and (self.columns[0] != "ID" or _ID.match(line) is not None)

    def _has_most_rows_of(self, file: File) -> bool:
        lines = [line for line in file.sample[:_JUDGED_LINES] if not line.startswith("#")]
        return sum(map(self._is_row, lines)) > len(lines) / 2

    def _sample_of(self, file: File) -> list[list[str]]:
        """The FORM, LEMMA, UPOS and XPOS columns of the words in the file's sample."""
        rows = [line.split("\t") for line in file.sample]
        words = [row for row in rows if len(row) >= len(self.columns) and (row[0].isdigit() or self.columns[0] != "ID")]
        cells = dict(zip(self.columns, map(list, zip(*words))))
        return [cells.get(name, ["_"] * len(words)) for name in _WANTED]

    def describe(self) -> str:
        declared = "" if self.columns == _STANDARD else f"columns {' '.join(self.columns)}; "
        classes = f"classes from XPOS ({self.xpos.name})" if self.xpos else "classes from UPOS"
        return declared + classes + self.lemmas.value

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        return cut_lines(file, size, re.compile(rb"\n# newdoc"), re.compile(rb"\n[ \t\r]*\n"))

    @cached_property
    def span(self) -> Span:
        places = [self.columns.index(name) for name in _WANTED if name in self.columns]
        return Span(min(places), max(places), len(self.columns), is_treebank=self.columns[0] == "ID")

    @property
    def tree_columns(self) -> TreeColumns | None:
        if "HEAD" not in self.columns or "DEPREL" not in self.columns:
            return None
        head, label = map(self.columns.index, ("HEAD", "DEPREL"))
        return TreeColumns(head, label, self.span.last, self.span.is_treebank)

    def neighbours(self, piece: Piece) -> MultiwordTokens | None:
        return MultiwordTokens(self.columns.index("FORM")) if self.span.is_treebank else None

    @cached_property
    def _places(self) -> list[int]:
        """The index of each `_WANTED` column among the span's cells, or -1 if the file lacks it."""
        return [self.columns.index(name) - self.span.first if name in self.columns else -1 for name in _WANTED]

    @property
    def word_cells(self) -> tuple[int, int] | None:
        return (self._places[0], self._places[1]) if "LEMMA" in self.columns else None

    def token(self, cells: list[str]) -> Token:
        cells = [cell.strip() or cell for cell in (*cells, "_")]
        form, lemma, upos, xpos = map(cells.__getitem__, self._places)
        if not form:
            return marker(BAD)
        pos = treebank_class(upos, xpos, self.xpos or tagsets.PENN)
        return self.lemmas.token(form, lemma, xpos if upos == "_" else upos, pos, TOKEN, xpos.strip("_"))

    def markup(self, first_word: str) -> int:
        if not first_word:
            return BREAK
        first_word = first_word.removeprefix("\ufeff")  # files joined with cat keep their marks
        if not first_word.startswith("#"):
            return BAD
        return _COMMENTS.get(first_word[1:].partition("=")[0].strip(), IGNORED)

    def fields(self, lines: list[str]) -> dict[str, list[str]]:
        parts = [line.partition("=") for line in lines]
        name_of = {head: _field_name(head) for head in dict.fromkeys(map(itemgetter(0), parts))}
        columns = {name: [""] * len(lines) for name in names_in([name_of.values()])}
        for place, (head, _, value) in enumerate(parts):
            if column := columns.get(name_of[head]):
                column[place] = value.strip()
        return columns


def _field_name(head: str) -> str:
    """The field that a comment sets: "genre" for "# meta::genre", and "id" for "# newdoc id"."""
    return head.partition("::")[2].strip() if "::" in head else "id"


def _declared_columns(file: File) -> tuple[str, ...]:
    declared = _DECLARATION.match(file.head)
    if not declared:
        return _STANDARD
    columns = tuple(declared[1].upper().split())
    if "FORM" not in columns or not {"UPOS", "XPOS"} & set(columns) or "ID" in columns[1:]:
        raise LexpairError(
            f"{file.name}, line {declared[0].count(chr(10)) + 1}: global.columns must name FORM, and UPOS or XPOS, "
            "and ID only as the first. Mend it, or rearrange the columns."
        )
    return columns

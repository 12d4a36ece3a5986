"""The word/lemma/PoS files of COCA, COHA, GloWbE and NOW."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lexpair.errors import LexpairError
from lexpair.files.sources import stem_of
from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, IGNORED, Token, marker, role_by_punctuation
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.columns import Columns, Span
from lexpair.formats.cutting import cut_lines
from lexpair.formats.neighbours import TextIds
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import CLAWS7, TagSet

UNMARKED_SENTENCE_END = re.compile(rb"\n(?:\d+\t){0,2}(?:[.!?]|<p>)\t[^\n]*\n(?=(?:\d+\t){0,2}[A-Za-z])")

NO_COLUMN = -1

_TEXT_ID = re.compile(r"(?:##|@@)(\d+)")
_BREAK = re.compile(r"</?[ph]>|#|@|@!.*|@\(.*|@qwx\d+", re.IGNORECASE)
_HEADER_TAG = "PoS"
_ID_CELLS = re.compile(r"(?:\d+\t){0,2}")
_EDGE_BYTES = 4096
_JUNK = "\0\x1a\r "
_COCA_NAME = re.compile(r"(?:wlp_)?(acad|blog|fic|mag|news|spok|tvm|web|nf)_(\d{4}(?!\d))?|wlp_(\d{4})_([a-z]+)")


@dataclass(frozen=True)
class Wlp(Columns):
    name = "wlp"

    ids: int
    """How many columns of numbers come before the word."""
    id_column: int
    """The column of numbers that identifies the text, or NO_COLUMN."""
    tagset: TagSet = CLAWS7

    @classmethod
    def recognises(cls, file: File) -> bool:
        if "\t" not in file.head[:4096] or any(re.match(r"<(s|sentence|text|doc)[ >]", line) for line in file.sample):
            return False
        ids = _id_columns(file)
        tags = Counter(row[ids + 2] for line in file.sample if len(row := line.split("\t")) > ids + 2)
        lower_case = sum(count for tag, count in tags.items() if tag == tag.lower())
        return lower_case > len(file.sample) / 2 and CLAWS7.share_known(tags) > 0.5

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Wlp":
        ids = _id_columns(file)
        rows = [row for line in file.sample if len(row := line.split("\t")) > ids + 2]
        if len(rows) < len(file.sample) / 2:
            raise LexpairError(
                f"{file.name}, line 1: this is not word, lemma and tag, separated by tabs. Check --format."
            )
        return cls(ids, _text_id_column(rows, ids), options.own_tagset or CLAWS7)

    def describe(self) -> str:
        return f"columns {', '.join(['id'] * self.ids + ['word', 'lemma', 'tag'])}; tags {self.tagset.name}"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        pieces = cut_lines(file, size, re.compile(rb"\n(?:\d+\t){0,2}(?:##|@@)\d"), UNMARKED_SENTENCE_END)
        return pieces if self.id_column == NO_COLUMN else self._parted_by_ids(pieces)

    def _parted_by_ids(self, pieces: Iterator[Piece]) -> Iterator[Piece]:
        """Correct `continues`: a piece whose first text id differs from the previous piece's last starts a new text."""
        ids_in = re.compile(rb"(?m)^(?:\d+\t){%d}(\d+)\t" % self.id_column).findall
        last_id: list[bytes] = []
        for piece in pieces:
            piece.continues = piece.continues and ids_in(piece.content[:_EDGE_BYTES].read())[:1] == last_id
            last_id = ids_in(piece.content[-_EDGE_BYTES:].read())[-1:]
            yield piece

    @property
    def span(self) -> Span:
        return Span(self.ids, self.ids + 2, self.ids + 3)

    def neighbours(self, piece: Piece) -> TextIds | None:
        return None if self.id_column == NO_COLUMN else TextIds(self.id_column, piece.continues)

    @property
    def word_cells(self) -> tuple[int, int]:
        return 0, 1

    def token(self, cells: list[str]) -> Token:
        form, lemma, tag = (cell.replace("\0", "").strip(_JUNK) for cell in cells)
        if tag == _HEADER_TAG:
            return marker(IGNORED)
        if not form[:1].isalnum() or form == "q!":
            role = self.markup(form)
            if role != BAD:
                return marker(role)
        return Token(form, lemma or form, tag, self.tagset.class_of(tag), role_by_punctuation(form))

    def markup(self, first_word: str) -> int:
        word = first_word.strip(_JUNK)
        if word in ("", "q!"):
            return IGNORED
        if _TEXT_ID.fullmatch(word):
            return DOCUMENT
        return BREAK if _BREAK.fullmatch(word) or word in ("<p", "<h") else BAD

    def fields(self, lines: list[str]) -> dict[str, list[str]]:
        return {"id": list(map(self._text_id, lines))}

    def _text_id(self, line: str) -> str:
        found = _TEXT_ID.search(line)
        return found[1] if found else line.split("\t")[self.id_column]

    def file_fields(self, name: str) -> dict[str, str]:
        found = _COCA_NAME.match(stem_of(name).lower())
        fields = {"genre": found[1] or found[4], "year": found[2] or found[3]} if found else {}
        return {key: value for key, value in fields.items() if value}


def _id_columns(file: File) -> int:
    counts = Counter(cells[0].count("\t") for line in file.sample if (cells := _ID_CELLS.match(line)))
    return max(counts, key=lambda ids: counts[ids], default=0)


def _text_id_column(rows: list[list[str]], ids: int) -> int:
    """The column of numbers with the fewest values, unless it has a new one in every row."""
    values = [len({row[column] for row in rows}) for column in range(ids)]
    if not values or min(values) == len(rows) > 1:
        return NO_COLUMN
    return values.index(min(values))


def refuse_other_downloads(file: File) -> None:
    """Raise for the database and plain-text forms of these corpora, which buyers also get and lexpair cannot read."""
    lines = file.sample[:50]
    is_database = len(lines) > 1 and all(re.fullmatch(r"\d+\t\d+\t\d+\s*", line) for line in lines[1:])
    has_plain_marks = " @ @ @ " in file.head or stem_of(file.name).startswith("text_")
    if is_database or (has_plain_marks and _TEXT_ID.match(file.head.lstrip())):
        form = "database" if is_database else "plain-text"
        raise LexpairError(
            f"{file.name} is the {form} form of COCA or a corpus like it, which lexpair does not read. "
            "Add the word/lemma/PoS files (wlp) from the same download."
        )

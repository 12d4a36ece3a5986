"""Raw text: what all its formats share, and plain files. An annotator makes the batches."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from lexpair.annotate import english
from lexpair.annotate.annotators import annotator
from lexpair.errors import LexpairError, printable
from lexpair.files.faults import UnreadableError
from lexpair.formats import gutenberg, line_ends, markup
from lexpair.formats.base import SAMPLE_BYTES, File, Format, LineEnds, ReadOptions
from lexpair.formats.markdown_marks import without_markdown
from lexpair.formats.other_markup import refuse_other_markup
from lexpair.formats.running_heads import without_running_heads
from lexpair.formats.sample import Sample
from lexpair.formats.tagged import looks_tagged
from lexpair.formats.transcripts.turns import without_marks
from lexpair.tokens.batch import Lines
from lexpair.tokens.pieces import Piece, Reader, Texts

# Where a long text may be cut, best first: between paragraphs, between sentences, between lines, between words.
_CUTS = [re.compile(cut, re.DOTALL) for cut in (r".*\n[^\S\n]*\n", r".*[a-z]{4}[.!?]\s+(?=[A-Z])", r".*\w\n", r".*\s")]
_UNTIDY = "\n\r<&*>]~"
_SHOWN_CHARS = 60


@dataclass(frozen=True)
class Raw(Format):
    piece_bytes = 4 << 20
    is_raw = True

    annotator: str
    lines: LineEnds | None = field(default=None, kw_only=True)
    """The user's --lines option. If it is None, the meaning of line ends is inferred for each document."""
    keep_labels: bool = field(default=False, kw_only=True)
    parse: bool = field(default=False, kw_only=True)
    sample: Sample | None = field(default=None, kw_only=True)

    @property
    def holds_gil(self) -> bool:
        return self.annotator != "builtin"

    def reads_like(self, other: Format) -> bool:
        return isinstance(other, Raw) and (other.annotator, other.parse) == (self.annotator, self.parse)

    def reader(self) -> Reader:
        return annotator(self.annotator, self.parse)

    def as_prose(self, piece: Piece, text: str, fields: dict[str, str]) -> Piece:
        """A piece that is one whole document, whose paragraphs are separated by blank lines."""
        text = _without_wrapper(text, piece)
        text = _with_line_ends(text if self.keep_labels else without_marks(text, piece), "wrapped", piece)
        self.require_english(text, piece.file, 1)
        content = Texts.of(piece.whole_file(fields), text)
        return Piece(piece.file, content, len(text), lines=Lines(read=1), tally=piece.tally)

    def passed_over(self, file: str, text: str) -> Piece | None:
        """If a file that is one document is not in the sample, a piece without text, which tells the report so."""
        if self.sample is None or self.sample.keeps(text):
            return None
        return Piece(file, Texts.join([]), 0, lines=Lines(read=1, passed_over=1))

    def is_foreign(self, text: str) -> bool:
        """Whether the text is plainly in a language that the annotator cannot read."""
        return self.annotator == "builtin" and english.is_foreign(text)

    def require_english(self, text: str, file: str, line: int) -> None:
        if self.is_foreign(text):
            raise LexpairError(f"{file}, line {line}: {english.ADVICE}.")


def in_need_of_tidying(texts: list[str]) -> list[int]:
    """The places of the texts that `tidy` may change. They are searched as one, since they may be many and short."""
    whole, ends, places = "".join(texts), list(accumulate(map(len, texts))), set()
    for sign in _UNTIDY:
        at = whole.find(sign)
        while at >= 0:
            place = bisect_right(ends, at)
            places.add(place)
            at = whole.find(sign, ends[place])
    return sorted(places)


def tidy(text: str, lines: LineEnds | None, piece: Piece, keep_labels: bool = False) -> tuple[str, LineEnds | None]:
    """A text as the annotator needs it, and how its lines were read. What was done is counted on the piece."""
    text, tags = markup.without_html(without_markdown(_without_wrapper(text, piece), piece))
    if tags:
        piece.count("html_tags", tags)
    if "\n" not in text:
        return text, None
    text = line_ends.single_spaced(without_running_heads(text, piece))
    if not keep_labels:
        text = without_marks(text, piece)
    lines = lines or line_ends.line_ends_of(text)
    return _with_line_ends(text, lines, piece), lines


def _without_wrapper(text: str, piece: Piece) -> str:
    text, words = gutenberg.without_wrapper(text)
    if words:
        piece.count("gutenberg_words", words)
    return text


def _with_line_ends(text: str, lines: LineEnds | None, piece: Piece) -> str:
    if lines == "sentences":
        return text.replace("\n", "\n\n")
    if lines == "wrapped":
        text, joined = line_ends.mend_hyphens(line_ends.with_paragraphs(text))
        piece.count("hyphens", joined)
    return text


@dataclass(frozen=True)
class PlainText(Raw):
    name = "text"

    numbered: bool = False

    @classmethod
    def recognises(cls, file: File) -> bool:
        """Always true: this format is tried last, and `of` refuses what is not prose."""
        return True

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "PlainText":
        if not options.format:
            refuse_other_markup(file)
        is_prose = markup.is_plainly_prose(file.head)
        if not is_prose and looks_tagged(file.head):
            raise LexpairError(f"{file.name} is tagged text, whose tags would be read as words. Use --format tagged.")
        if not is_prose and not options.format and (found := markup.first_line_of_no_prose(file.head)):
            number, line = found
            raise LexpairError(
                f"{file.name}, line {number}: this is no prose, and its tags or columns would be read as words: "
                f"“{printable(line.strip()[:_SHOWN_CHARS])}”. Name its format, e.g. --format vrt --columns "
                "word,tag,lemma, or save it as plain text. To read it as it is, use --format text."
            )
        numbered = file.head[:1].isdigit() and line_ends.are_numbered(file.sample)
        return cls(options.annotator, numbered, lines=options.lines, keep_labels=options.keep_labels)

    def describe(self) -> str:
        return "a document a file, with numbered sentences" if self.numbered else "a document a file"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        if empty := self.passed_over(file.name, file.head):
            yield empty
            return
        lines = self.lines or ("sentences" if self.numbered else None)
        piece, counted = Piece(file.name, None, 0, lines=Lines(read=1)), False
        # However small the pieces, the text is tidied in stretches long enough to hold a header or a licence.
        for stretch in parts_of(file.chunks(), max(size, SAMPLE_BYTES)):
            if self.numbered:
                stretch, numbers = line_ends.without_numbers(stretch)
                piece.count("line_numbers", numbers)
            text, found = tidy(stretch, lines, piece, self.keep_labels)
            if found and not counted:
                piece.count(found)
                lines, counted = found, True
            if piece.first:
                self.require_english(text, file.name, 1)
            for part in parts_of([text], size) if size < SAMPLE_BYTES else [text]:
                if part and not part.isspace():
                    piece.content, piece.size = Texts.of(piece.whole_file(), part), len(part)
                    yield piece
                    piece = Piece(file.name, None, 0, first=False, continues=True, lines=Lines(read=1))
        if piece.first:
            raise UnreadableError("without any text of its own. Check that it was saved whole")


def parts_of(chunks: Iterable[str], size: int) -> Iterator[str]:
    """A text in parts of at most `size` characters."""
    waiting, length = [], 0
    for chunk in chunks:
        waiting.append(chunk)
        length += len(chunk)
        if length < size:
            continue
        text, start = "".join(waiting), 0
        while len(text) - start >= size:
            ends = (found.end() for cut in _CUTS if (found := cut.match(text, start + size // 2, start + size)))
            end = next(ends, start + size)
            if not text[start:end].isspace():  # an empty first part would leave the rest without a document
                yield text[start:end]
            start = end
        waiting, length = [text[start:]], len(text) - start
    yield "".join(waiting)

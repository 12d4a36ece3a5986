"""The lines of a PDF with their places, in the order in which the file draws them."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from lexpair.formats.documents.running_text import damaged, encrypted

UNNAMED = "\ua7ff"
"""Stands for a glyph that its font maps to U+0000. It is a letter, so it stays in its word, but of no living script."""

# pdfium has two marks for a hyphen that ends a line, and writes no line end after them.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_MAYBE_NOTE_MARK = re.compile(r"(?<![\d,–-])\d[\d,–-]*(?<=\d)|(?<=\w,)\d+|[*∗†‡]")
_RAISED_SIZE, _RAISED_BY = 0.87, 0.15  # of the size of the line
_SAME_ROW, _WORD_SPACE, _COLUMN_GAP = 0.6, 0.12, 1.5
_LEVEL = 0.05
# The bitmap fonts of TeX give no Unicode, and have ligatures, quotes and dashes where ASCII has control codes.
_TEX_CODES = {
    **dict(zip(range(0x1B, 0x20), ("ff", "fi", "fl", "ffi", "ffl"))),
    **{0x0B: "ff", 0x0C: "fi", 0x0E: "ffi", 0x0F: "ffl", 0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—"},
}
_PLAIN = {code: chr(code) for code in range(0x20, 0x7F)} | _TEX_CODES | dict.fromkeys((0x02, 0xFFFE, 0xAD), "-")
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "¸": "\u0327", "`": "\u0300"}
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜¸]|(?<=[a-z])`(?=[ae]))([a-zA-Z])")


@dataclass
class Line:
    """Places are in points, with the page rotated so that its text is level. `y` grows down the page."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float


def lines_by_page(data: bytes) -> list[list[Line]]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return [_lines_of(document, number) for number in range(len(document))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise encrypted() from None
        raise damaged("no PDF that can be opened") from None


def with_pictures(data: bytes, numbers: list[int]) -> list[int]:
    """Those of some pages that show a picture."""
    if not numbers:
        return []
    with closing(pypdfium2.PdfDocument(data)) as document:
        return [number for number in numbers if _has_picture(document, number)]


def usual_size(lines: Iterable[Line]) -> float:
    """The size in which most of the text is set."""
    lengths: Counter[float] = Counter()
    for line in lines:
        lengths[round(line.size, 1)] += len(line.text)
    return max(lengths, key=lambda size: lengths[size], default=0)


def _has_picture(document: pypdfium2.PdfDocument, number: int) -> bool:
    with closing(document[number]) as page:
        return bool(list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])))


def _lines_of(document: pypdfium2.PdfDocument, number: int) -> list[Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as text_page:
        lines: list[Line] = []
        for fragment in _Letters(text_page, number).fragments():
            if not lines or not _extend(lines[-1], fragment):
                lines.append(fragment)
    for line in lines:
        line.text = _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], " ".join(line.text.split()))
    return [line for line in lines if line.text]


def _extend(line: Line, fragment: Line) -> bool:
    """Append a fragment to the line if it continues it, and say so. pdfium splits lines at some superscripts."""
    size, gap = max(line.size, fragment.size), fragment.left - line.right
    if abs(fragment.y - line.y) > _SAME_ROW * size or not -size < gap < _COLUMN_GAP * size:
        return False
    before, after = line.text, fragment.text
    if _is_raised(fragment.size, fragment.y, line) and _MAYBE_NOTE_MARK.fullmatch(after.strip()):
        after = ""
    elif _is_raised(line.size, line.y, fragment) and _MAYBE_NOTE_MARK.fullmatch(before.strip()):
        before = ""
    if len(after) > len(before):
        line.y, line.size = fragment.y, fragment.size
    line.text, line.right = before + (" " if gap > _WORD_SPACE * size else "") + after, fragment.right
    return True


def _is_raised(size: float, y: float, line: Line) -> bool:
    return size < _RAISED_SIZE * line.size and y < line.y - _RAISED_BY * line.size


class _Letters:
    """The characters of one page. Getting a position from pdfium is slow, so only a few in each line are sampled."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, page: int) -> None:
        self._raw, self._page = text_page.raw, page
        self._text = text_page.get_text_range(errors="replace")
        if len(self._text) != (count := text_page.count_chars()):  # then its places are not those of the characters
            codes = (pdfium.FPDFText_GetUnicode(self._raw, at) for at in range(count))
            self._text = "".join(chr(code) if code < 0xD800 or 0xE000 <= code <= 0xFFFF else "\ufffd" for code in codes)
        self._text = re.sub("[\0\ufffe]", self._hyphen_or_unnamed, self._text)
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._cos, self._sin = 1.0, 0.0

    def fragments(self) -> list[Line]:
        """The page's lines as pdfium splits them, without text at another angle, such as a watermark."""
        found = _LINE.finditer(re.sub("[\x0b\x0c\x1c-\x1f]", "x", self._text))
        spans = [(line.start(), line.start() + len(line[0].rstrip())) for line in found]
        angles = [self._angle(start) for start, _ in spans]
        lengths: Counter[int] = Counter()
        for (start, end), angle in zip(spans, angles):
            lengths[round(angle / (math.pi / 2)) % 4] += end - start
        main = max(lengths, key=lambda quarters: lengths[quarters], default=0) * math.pi / 2
        self._cos, self._sin = math.cos(main), math.sin(main)
        return [self._line(*span) for span, angle in zip(spans, angles) if math.cos(angle - main) > 1 - _LEVEL]

    def _hyphen_or_unnamed(self, mark: re.Match[str]) -> str:
        """In a page's text, pdfium writes U+FFFE both for a hyphen that ends a line and for U+0000."""
        return mark[0] if pdfium.FPDFText_GetUnicode(self._raw, mark.start()) else UNNAMED

    def _line(self, start: int, end: int) -> Line:
        text = self._text[start:end]
        samples = (self._letter_near(start + len(text) * sixths // 6, end) for sixths in (1, 3, 5))
        size, at = sorted((self._size(at), at) for at in samples)[1]
        line = Line(text, self._page, self._origin(start)[0], self._right(end - 1), self._origin(at)[1], size)
        for mark in reversed(list(_MAYBE_NOTE_MARK.finditer(text))):
            if _is_raised(self._size(start + mark.start()), self._origin(start + mark.start())[1], line):
                text = text[: mark.start()] + text[mark.end() :]
        line.text = text.translate(_PLAIN)
        return line

    def _letter_near(self, at: int, end: int) -> int:
        """The index of the first character from `at` that is no space. A space that pdfium inserted has no size."""
        return next((place for place in range(at, end) if self._text[place] != " "), end - 1)

    def _angle(self, at: int) -> float:
        pdfium.FPDFText_GetMatrix(self._raw, at, self._matrix)
        return math.atan2(self._matrix.b, self._matrix.a)

    def _size(self, at: int) -> float:
        pdfium.FPDFText_GetMatrix(self._raw, at, self._matrix)
        return abs(float(pdfium.FPDFText_GetFontSize(self._raw, at))) * math.hypot(self._matrix.c, self._matrix.d)

    def _origin(self, at: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._raw, at, self._x, self._y)
        return self._rotated(self._x.value, self._y.value)

    def _right(self, at: int) -> float:
        pdfium.FPDFText_GetLooseCharBox(self._raw, at, self._box)
        box = self._box
        return max(self._rotated(box.left, box.top)[0], self._rotated(box.right, box.bottom)[0])

    def _rotated(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin, x * self._sin - y * self._cos

"""Paragraphs from the places of lines, as far as each runs in one column."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from lexpair.formats.documents.pdf.lines import UNNAMED, Line

# In units of the size of the type:
SAME_SIZE, _SIMILAR_SIZE = 0.06, 0.25
_INDENT = 0.7
_WIDEST_STEP = 3.2  # from one line to the next: triple spacing
NARROWEST_COLUMN = 11

_GAP = 1.15  # times the usual step
_FULL = 0.85  # of the width of the column
_NEIGHBOURS = 5  # lines above and below, which show how wide the column is
_WIDE_LETTERS = 1.3  # a word may be that much wider than one of average letters

BULLET = re.compile(r"[•◦▪■●○‣·∙➢✓\uf000-\uf0ff] ?")
_ITEM = re.compile(r"(\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)]|[-–*o]) ")
_STOP = re.compile(r"[.!?:…—][\"'”’)\]]*$")
_TITLE = re.compile(r"\b(Mrs?|Ms|Dr|St|Prof)\.$")
_LOWER_CASE = re.compile(rf"[(“‘\"]?[a-zß-ÿﬀ-ﬄ{UNNAMED}]")
_SPACED_DOTS = re.compile(r"(?<!\. )\. \. \.(?! \.)")  # an ellipsis as TeX sets it
_TIME_STAMP = re.compile(r"\d{1,3}(:\d\d){1,2}")
_NOTE_NUMBER = re.compile(r"\d{1,3}(?=[A-Z][a-z])")


@dataclass
class Paragraph:
    lines: list[Line]
    may_continue: bool
    """Whether it may continue an earlier paragraph: it is the first of its block, and not indented."""
    fills_line: bool = False
    """Whether a later paragraph may continue it: it is the last of its block, and its last line is full."""

    def text(self) -> str:
        """The joined lines. A newline is kept only after a hyphen, to decide later whether that belongs to the word."""
        text = "\n".join(line.text for line in self.lines)
        if mark := BULLET.match(text) or _NOTE_NUMBER.match(text):
            text = text[mark.end() :]
        text = re.sub(r"(?<!\w-)\n", " ", re.sub(r"(?<=\S—)\n", "", text))
        return _SPACED_DOTS.sub("…", text).replace(" ”", "”")


def paragraphs_of(lines: list[Line]) -> list[Paragraph]:
    return [paragraph for block in _blocks(lines) for paragraph in _paragraphs_in(block)]


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines in one size, each right under the one before."""
    steps = defaultdict(list)
    for above, below in pairwise(lines):
        if _is_under(above, below) and not _STOP.search(above.text) and goes_on(below):
            steps[round(below.size)].append(below.y - above.y)
    usual = {size: median(found) for size, found in steps.items()}
    blocks = [[lines[0]]]
    for above, below in pairwise(lines):
        step = usual.get(round(below.size), _WIDEST_STEP * below.size)
        if _is_under(above, below) and below.y - above.y <= _GAP * step:
            blocks[-1].append(below)
        else:
            blocks.append([below])
    return blocks


def _is_under(above: Line, below: Line) -> bool:
    tolerance = _SIMILAR_SIZE if goes_on(below) else SAME_SIZE  # OCR gives each line a size of its own
    return (
        above.page == below.page
        and 0 < below.y - above.y < _WIDEST_STEP * below.size
        and below.left < above.right + NARROWEST_COLUMN * below.size
        and above.left < below.right + NARROWEST_COLUMN * below.size
        and abs(above.size - below.size) <= tolerance * below.size
    )


def _paragraphs_in(block: list[Line]) -> list[Paragraph]:
    first, margin = block[0], min(line.left for line in block)
    paragraphs = [Paragraph([first], may_continue=first.left - margin < _INDENT * first.size)]
    for at, (above, below) in enumerate(pairwise(block)):
        if _starts_paragraph(above, below, block[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]):
            paragraphs.append(Paragraph([below], may_continue=False))
        else:
            paragraphs[-1].lines.append(below)
    paragraphs[-1].fills_line = _is_full(block[-1], "internationally", block[-_NEIGHBOURS - 1 :])
    return paragraphs


def _starts_paragraph(above: Line, below: Line, around: list[Line]) -> bool:
    if BULLET.match(below.text) or _TIME_STAMP.fullmatch(below.text):
        return True
    is_full = _is_full(above, below.text.partition(" ")[0], around)
    if _ITEM.match(below.text):
        is_list = sum(bool(_ITEM.match(line.text)) for line in around) > 1
        if is_list or not is_full or above.text.endswith((";", ":")):
            return True
    if is_finished(above):
        return not is_full or (below.left - above.left > _INDENT * below.size and not goes_on(below))
    return not (is_full or goes_on(below) or above.text.endswith(("-", ",")))


def _is_full(line: Line, next_word: str, around: list[Line]) -> bool:
    """Whether the line ended for want of room. A list of short items has no such line."""
    left, right = min(other.left for other in around), max(other.right for other in around)
    if right - left < NARROWEST_COLUMN * line.size:
        return False
    word_width = (len(next_word) + 1) * (line.right - line.left) / len(line.text)
    if is_finished(line):
        return line.right + word_width > right
    return line.right + _WIDE_LETTERS * word_width > right or line.right - left > _FULL * (right - left)


def is_finished(line: Line) -> bool:
    return bool(_STOP.search(line.text)) and not _TITLE.search(line.text)


def goes_on(line: Line) -> bool:
    return bool(_LOWER_CASE.match(line.text)) and not _ITEM.match(line.text)

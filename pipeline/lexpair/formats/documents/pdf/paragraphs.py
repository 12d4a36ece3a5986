"""Paragraphs from the places of lines. A sentence goes on in the next column or page, past footnotes and figures."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from lexpair.formats.documents.pdf.lines import Line, usual_size

# In units of the size of the type:
_SAME_SIZE, _SIMILAR_SIZE = 0.06, 0.25
_INDENT = 0.7
_WIDEST_STEP = 3.2  # from one line to the next: triple spacing
_NARROWEST_COLUMN = 11

_GAP = 1.15  # times the usual step
_FULL = 0.85  # of the width of the column
_NEIGHBOURS = 5  # lines above and below, which show how wide the column is
_PAGES_AHEAD, _PARAGRAPHS_AHEAD = 3, 400

_BULLET = re.compile(r"[•◦▪■●○‣·∙➢✓\uf000-\uf0ff] ?")
_ITEM = re.compile(r"(\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)]|[-–*o]) ")
_STOP = re.compile(r"[.!?:…—][\"'”’)\]]*$")
_TITLE = re.compile(r"\b(Mrs?|Ms|Dr|St|Prof)\.$")
_LOWER_CASE = re.compile(r"[(“‘\"]?[a-zß-ÿﬀ-ﬄ]")
_CAPTION = re.compile(r"(Fig(ure|\.)?|Table) ?[\dIVX]+", re.IGNORECASE)


@dataclass
class _Paragraph:
    lines: list[Line]
    may_continue: bool
    """It is the first of its block, and not indented."""
    fills_line: bool = False
    """It is the last of its block, and its last line is full."""


def paragraphs_of(lines: list[Line]) -> list[str]:
    found = [paragraph for block in _blocks(lines) for paragraph in _paragraphs_in(block)]
    return [_text_of(paragraph.lines) for paragraph in _joined(found, usual_size(lines))]


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines in one size, each right under the one before."""
    steps = defaultdict(list)
    for above, below in pairwise(lines):
        if _is_under(above, below) and not _STOP.search(above.text) and _goes_on(below):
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
    tolerance = _SIMILAR_SIZE if _goes_on(below) else _SAME_SIZE  # OCR gives each line a size of its own
    return (
        above.page == below.page
        and 0 < below.y - above.y < _WIDEST_STEP * below.size
        and below.left < above.right + _NARROWEST_COLUMN * below.size
        and above.left < below.right + _NARROWEST_COLUMN * below.size
        and abs(above.size - below.size) <= tolerance * below.size
    )


def _paragraphs_in(block: list[Line]) -> list[_Paragraph]:
    first, margin = block[0], min(line.left for line in block)
    paragraphs = [_Paragraph([first], may_continue=first.left - margin < _INDENT * first.size)]
    for at, (above, below) in enumerate(pairwise(block)):
        if _starts_paragraph(above, below, block[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]):
            paragraphs.append(_Paragraph([below], may_continue=False))
        else:
            paragraphs[-1].lines.append(below)
    paragraphs[-1].fills_line = _is_full(block[-1], "internationally", block[-_NEIGHBOURS - 1 :])
    return paragraphs


def _starts_paragraph(above: Line, below: Line, around: list[Line]) -> bool:
    if _BULLET.match(below.text):
        return True
    is_full = _is_full(above, below.text.partition(" ")[0], around)
    if _ITEM.match(below.text) and (not is_full or above.text.endswith((";", ":", "; and", "; or"))):
        return True
    if _is_finished(above):
        return not is_full or (below.left - above.left > _INDENT * below.size and not _goes_on(below))
    return not (is_full or _goes_on(below) or above.text.endswith(("-", ",")))


def _is_full(line: Line, next_word: str, around: list[Line]) -> bool:
    """Whether the line ended for want of room. A list of short items has no such line."""
    left, right = min(other.left for other in around), max(other.right for other in around)
    if right - left < _NARROWEST_COLUMN * line.size:
        return False
    word_width = (len(next_word) + 1) * (line.right - line.left) / len(line.text)
    return line.right + word_width > right or (line.right - left > _FULL * (right - left) and not _is_finished(line))


def _is_finished(line: Line) -> bool:
    return bool(_STOP.search(line.text)) and not _TITLE.search(line.text)


def _goes_on(line: Line) -> bool:
    return bool(_LOWER_CASE.match(line.text)) and not _ITEM.match(line.text)


def _joined(paragraphs: list[_Paragraph], body_size: float) -> list[_Paragraph]:
    """The paragraphs, each with the rest of it that comes after a break."""
    waiting, whole = paragraphs[::-1], []
    while waiting:
        paragraph = waiting.pop()
        while (distance := _distance_to_rest(paragraph, waiting[:-_PARAGRAPHS_AHEAD:-1], body_size)) is not None:
            rest = waiting.pop(-1 - distance)
            paragraph.lines += rest.lines
            paragraph.fills_line = rest.fills_line
        whole.append(paragraph)
    return whole


def _distance_to_rest(paragraph: _Paragraph, following: list[_Paragraph], body_size: float) -> int | None:
    last = paragraph.lines[-1]
    if not paragraph.fills_line:
        return None
    any_start = abs(last.size - body_size) <= _SAME_SIZE * body_size
    for distance, other in enumerate(following):
        first = other.lines[0]
        if first.page > last.page + _PAGES_AHEAD or _BULLET.match(first.text):
            return None
        if abs(first.size - last.size) > _SAME_SIZE * last.size:
            any_start = any_start and first.size < last.size  # after a heading, only a plain case counts
        elif _goes_on(first) and (_is_prose(other) or (distance == 0 and not _is_finished(last))):
            return distance if distance == 0 or not _is_finished(last) else None
        elif _is_prose(other) and not _CAPTION.match(first.text):
            has_moved = first.page > last.page or first.y < last.y or distance > 0
            if any_start and has_moved and other.may_continue and not _is_finished(last):
                return distance
            return None
    return None


def _is_prose(paragraph: _Paragraph) -> bool:
    """As against a label in a figure, a cell of a table or a heading."""
    first = paragraph.lines[0]
    is_wide = first.right - first.left >= _NARROWEST_COLUMN * first.size
    return (is_wide and (len(paragraph.lines) > 1 or paragraph.fills_line)) or _is_finished(paragraph.lines[-1])


def _text_of(lines: list[Line]) -> str:
    """A line end is kept only after a hyphen, which may or may not belong to the word."""
    text = "\n".join(line.text for line in lines)
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return re.sub(r"(?<!\w-)\n", " ", re.sub(r"(?<=\S—)\n", "", text))

"""Joining paragraphs that continue in the next column or page, past footnotes, figures, tables and boxes."""

import re
from collections import Counter

from lexpair.formats.documents.pdf.lines import Line, usual_size
from lexpair.formats.documents.pdf.paragraphs import (
    BULLET,
    NARROWEST_COLUMN,
    SAME_SIZE,
    Paragraph,
    goes_on,
    is_finished,
)

_PAGES_AHEAD, _PARAGRAPHS_AHEAD = 3, 400
_MARGIN_SHARE = 0.05  # the share of the long lines that must start at a position for it to be a margin
_NEAR = 3  # points
_DEEPEST_INDENT = 2  # times the size of the type
_BLOCK_LINES = 3
_TABLE_NUMBERS = 0.2  # a paragraph with a larger share of numbers among its words is a table
_CAPTION = re.compile(r"(?i:fig(ure|\.)?|table) ?[\dIVX][\dIVX.]*+(:|$| [^a-z])")


def joined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The paragraphs, each with the rest of it that comes after a break."""
    body = _Body([line for paragraph in paragraphs for line in paragraph.lines])
    waiting, whole = paragraphs[::-1], []
    while waiting:
        paragraph = waiting.pop()
        while paragraph.fills_line:
            distance = body.distance_to_rest(paragraph.lines[-1], waiting[:-_PARAGRAPHS_AHEAD:-1])
            if distance is None:
                break
            rest = waiting.pop(-1 - distance)
            paragraph.lines += rest.lines
            paragraph.fills_line = rest.fills_line
        whole.append(paragraph)
    return whole


class _Body:
    """The type size and the margins of a document's main text."""

    def __init__(self, lines: list[Line]) -> None:
        self._size = usual_size(lines)
        self._starts = Counter(round(line.left) for line in lines if _is_long(line))
        self._fewest_starts = max(2, _MARGIN_SHARE * self._starts.total())

    def distance_to_rest(self, last: Line, following: list[Paragraph]) -> int | None:
        """The index in `following` of the paragraph that continues the line `last`, or None."""
        capital_may_follow = abs(last.size - self._size) <= SAME_SIZE * self._size and not is_finished(last)
        for distance, other in enumerate(following):
            first = other.lines[0]
            if first.page > last.page + _PAGES_AHEAD or BULLET.match(first.text):
                return None
            if abs(first.size - last.size) > SAME_SIZE * last.size:
                if first.size > last.size:  # a heading, or a quotation that is pulled out of the text
                    capital_may_follow = False
            elif self._is_running_text(other, last):
                has_moved = first.page > last.page or first.y < last.y or distance > 0
                continues = goes_on(first) or (capital_may_follow and has_moved and other.may_continue)
                return distance if continues else None
        return None

    def _is_running_text(self, paragraph: Paragraph, last: Line) -> bool:
        """Whether a paragraph is main text, and not a caption, a figure's label, a table's row, a box or a heading."""
        first, has_stop = paragraph.lines[0], is_finished(paragraph.lines[-1])
        if _CAPTION.match(first.text):
            return False
        if abs(first.left - last.left) <= _NEAR or self._is_at_margin(first):
            runs_on = _is_long(first) and (len(paragraph.lines) > 1 or paragraph.fills_line)
            return has_stop or (runs_on and not _is_numbers(paragraph))
        return has_stop and len(paragraph.lines) >= _BLOCK_LINES and any(map(_is_long, paragraph.lines))

    def _is_at_margin(self, line: Line) -> bool:
        near = range(round(line.left - _DEEPEST_INDENT * line.size), round(line.left) + _NEAR + 1)
        return sum(self._starts[left] for left in near) >= self._fewest_starts


def _is_numbers(paragraph: Paragraph) -> bool:
    words = [word for line in paragraph.lines for word in line.text.split()]
    return sum(any(map(str.isdigit, word)) for word in words) > _TABLE_NUMBERS * len(words)


def _is_long(line: Line) -> bool:
    return line.right - line.left >= NARROWEST_COLUMN * line.size

"""What is printed around the text: running headers and footers, and the numbers of pages and lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from lexpair.formats.documents.pdf.lines import Line, usual_size

_EDGE_ROWS = 3
_NEARBY_PAGES = 4
_SAME_HEIGHT = 3  # points
_SET_APART = 1.25  # times the usual distance between lines
_HEADING = 1.15  # times the usual size of type
_MOST_PAGES = 0.4  # left and right pages may each have a header of their own
_FEWEST_NUMBERED_LINES = 10

_NUMBER = re.compile(r"\d+")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_PAGE_NUMBER = re.compile(r"\W*([Pp]age )?(\d{1,4}|[ivxl]{1,6})( ?(of|/) ?\d{1,4})?\W*")
_LINE_NUMBERS = re.compile(r"^(\d{1,5}) "), re.compile(r" (\d{1,5})$")


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    pages = [_without_line_numbers(page) for page in pages]
    steps = [step for page in pages for above, below in pairwise(page) if (step := below.y - above.y) > _SAME_HEIGHT]
    edges = [edge for page in pages for edge in _edge_lines(page, _SET_APART * median(steps or [0]))]
    heading_size = _HEADING * usual_size(line for page in pages for line in page)
    apart = [line for line, is_apart in edges if is_apart and line.size < heading_size]
    furniture = _repeated(apart, 2, _NEARBY_PAGES) + [line for line in apart if _PAGE_NUMBER.fullmatch(line.text)]
    furniture += _repeated([line for line, _ in edges], max(3, _MOST_PAGES * len(pages)), len(pages))
    furniture += _in_rows_of(furniture, apart, pages)
    dropped = set(map(id, furniture))
    return [[line for line in page if id(line) not in dropped] for page in pages]


def _edge_lines(page: list[Line], gap: float) -> Iterator[tuple[Line, bool]]:
    """The lines in the top and bottom rows, and whether a gap parts each from the rest of the page."""
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < _SAME_HEIGHT:
            rows[-1].append(line)
        else:
            rows.append([line])
    for inwards in (rows, rows[::-1]):
        gaps = [abs(inner[0].y - outer[0].y) for outer, inner in pairwise(inwards[: _EDGE_ROWS + 1])]
        for depth, row in enumerate(inwards[:_EDGE_ROWS]):
            is_apart = len(rows) == 1 or max(gaps[depth:], default=0) > gap
            yield from ((line, is_apart) for line in row)


def _repeated(lines: list[Line], fewest: float, reach: int) -> list[Line]:
    """Lines that are found again at their height on pages nearby: the same words, or the page's number."""
    alike: dict[str | int, list[Line]] = defaultdict(list)
    for line in lines:
        alike[_NUMBER.sub("", line.text)].append(line)
        for number in _OUTER_NUMBER.findall(line.text):
            alike[int(number) - line.page].append(line)
    return [line for group in alike.values() if len(group) > 1 for line in _at_one_height(group, fewest, reach)]


def _at_one_height(lines: list[Line], fewest: float, reach: int) -> Iterator[Line]:
    pages: dict[int, set[int]] = defaultdict(set)
    for line in lines:
        for height in range(round(line.y) - _SAME_HEIGHT, round(line.y) + _SAME_HEIGHT + 1):
            pages[height].add(line.page)
    for line in lines:
        found = pages[round(line.y)]
        if reach <= _NEARBY_PAGES:
            found = found.intersection(range(line.page - reach, line.page + reach + 1))
        if len(found) >= fewest:
            yield line


def _in_rows_of(furniture: list[Line], lines: list[Line], pages: list[list[Line]]) -> list[Line]:
    """The `lines` at a height where most lines are furniture of their size. This finds short chapters' headers."""
    everything = Counter(round(line.y) for page in pages for line in page)
    known = Counter((round(line.y), round(line.size)) for line in {id(line): line for line in furniture}.values())
    return [line for line in lines if known[round(line.y), round(line.size)] > max(1, everything[round(line.y)] / 2)]


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """Remove a manuscript's marginal line numbers, whether drawn on their own or as part of a line."""
    page = [line for line in page if not line.text.isdigit()]
    for pattern in _LINE_NUMBERS:
        numbers = [int(found[1]) for line in page if (found := pattern.search(line.text))]
        counting = sum(after == before + 1 for before, after in pairwise(numbers))
        if counting >= max(_FEWEST_NUMBERED_LINES, len(page) / 2):
            return _rows([replace(line, text=pattern.sub("", line.text)) for line in page])
    return page


def _rows(lines: list[Line]) -> list[Line]:
    """Rejoin lines at the same height, which a line number drawn in their midst has split."""
    rows = lines[:1]
    for line in lines[1:]:
        if abs(line.y - rows[-1].y) < _SAME_HEIGHT:
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.text}", right=max(line.right, rows[-1].right))
        else:
            rows.append(line)
    return rows

"""Running heads and page numbers in the text of scanned pages.

They look like headings. What gives them away is that some interrupt a sentence, and that their numbers count pages.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from lexpair.tokens.pieces import Piece

_LOOK_CHARS, _LOOK_SHARE = 8000, 16  # the first look takes in several pages, and a sixteenth of a book
_LOWER_CASE_START = re.compile(r"\n\n[ \f]*+[a-z]")
_DIGIT = re.compile(r"[0-9]")
_LONGEST_HEAD = 70
_SHORTEST_PAGE, _LONGEST_PAGE, _MOST_PAGES_MISSED = 200, 8000, 3

_ONLY_NUMBER = re.compile(r"(?:[-–—\[] ?)?(?:(?:Page|PAGE) )?(?P<number>\d{1,4})(?: of \d+)?(?: ?[-–—\]])?")
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,4}) (?P<title>.+)")
_NUMBER_LAST = re.compile(r"(?P<title>.+) (?P<number>\d{1,4})")
_WORD = re.compile(r"[^\W\d_]{4,}")
_SMALL_WORDS = frozenset({"from", "with", "into", "upon", "over"})
_COUNTS_NO_PAGES = re.compile(
    r"chap(ter)?|part|book|volume|section|act|scene|canto|letter|lesson|article|psalm|speaker"
    r"|fig(ure)?|table|plate|equation|example|exercise|question|step",
    re.IGNORECASE,
)
_OPEN_END = re.compile(r"[a-z,;\xad-]\Z")
_FINISHED = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[.!?:][\"'”’)]*\Z")


@dataclass
class _Line:
    """A short line between blank ones that is a title, a number, or both."""

    place: int
    offset: int
    title: str
    number: int | None
    interrupts: bool = False
    """Whether it stands inside a sentence, alone or with others of its kind."""


def without_running_heads(text: str, piece: Piece) -> str:
    """The text without them, and with the sentences that they interrupted made whole."""
    if not _may_be_paged(text):
        return text
    lines = text.replace("\f", "\n\n").split("\n")
    runs = list(_runs(lines))
    heads = _heads(runs)
    if not heads:
        return text
    piece.count("running_heads", len(heads))
    return _without(heads, lines, headings={line.place for run in runs for line in run} - heads)


def _may_be_paged(text: str) -> bool:
    """Whether, in the middle of the text, a paragraph in lower case follows a page number or a running head."""
    margin = 0 if len(text) <= _LOOK_CHARS else (len(text) - max(_LOOK_CHARS, len(text) // _LOOK_SHARE)) // 2
    start, end = text.find("\n", margin), text.rfind("\n", margin, len(text) - margin) + _LONGEST_HEAD
    for found in _LOWER_CASE_START.finditer(text, start, end) if start >= 0 else ():
        before = text[max(found.start() - 2 * _LONGEST_HEAD, 0) : found.start()].rstrip()
        if ("\n" in before or "\f" in before) and _DIGIT.search(before):
            above, _, line = before.replace("\f", "\n\n").rpartition("\n")
            if above.rstrip(" ").endswith("\n") and _title_and_number(line):
                return True
    return False


def _title_and_number(line: str) -> tuple[str, int | None] | None:
    line = " ".join(line.split())
    if len(line) > _LONGEST_HEAD:
        return None
    if found := _ONLY_NUMBER.fullmatch(line):
        return "", int(found["number"])
    found = _NUMBER_FIRST.fullmatch(line) or _NUMBER_LAST.fullmatch(line)
    title = (found["title"] if found else line).strip(" .,|")
    words = [word for word in _WORD.findall(title) if word not in _SMALL_WORDS]
    if not words or any(word[0].islower() for word in words) or title[0].islower():
        return None
    return (title, int(found["number"])) if found and not _COUNTS_NO_PAGES.fullmatch(title) else (line, None)


def _runs(lines: list[str]) -> Iterator[list[_Line]]:
    """The titles and numbers that stand alone, grouped where no text parts them."""
    stripped, offsets = [*(line.strip() for line in lines), ""], [0, *accumulate(map(len, lines))]
    run: list[_Line] = []
    before = ""
    for place, line in enumerate(stripped):
        if not line:
            continue
        if not stripped[place - 1] and not stripped[place + 1] and (parts := _title_and_number(line)):
            run.append(_Line(place, offsets[place], *parts))
            continue
        if run:
            for member in run:
                member.interrupts = len(run) <= 3 and line[0].islower() and bool(_OPEN_END.search(before[-1:]))
            yield run
        run, before = [], line
    if run:
        yield run


def _heads(runs: list[list[_Line]]) -> set[int]:
    """The places of the lines that are running heads or page numbers."""
    numbered = [line for run in runs for line in run if line.number is not None]
    copies = Counter((line.title, line.number) for line in numbered)
    heads = {
        line.place
        for run in runs
        for line in run
        if line.interrupts and copies[line.title, line.number] == 1 and _is_in_capitals(line, run)
    }
    for sequence in _sequences(numbered):
        if sum(line.interrupts for line in sequence) >= max(2, len(sequence) / 5):
            heads.update(line.place for line in sequence)
    # A title that runs over some pages also does where the number was misread.
    titles = Counter(line.title for line in numbered if line.title and line.place in heads)
    heads.update(line.place for line in numbered if titles[line.title] > 1)
    # A title on a line of its own goes with the number beside it. It may be a heading until it has interrupted.
    running: set[str] = set()
    for run in runs:
        if any(line.place in heads and not line.title for line in run):
            running.update(line.title for line in run if line.interrupts and line.number is None)
            if len(run) == 2 or run[0].interrupts:
                heads.update(line.place for line in run if line.title in running)
    return heads


def _is_in_capitals(line: _Line, run: list[_Line]) -> bool:
    """Whether a number has a title in capitals on its own line, or on the only one beside it."""
    titles = [other.title for other in run if other is not line and other.number is None]
    return (line.title or (titles[0] if len(titles) == 1 else "")).isupper()


def _sequences(numbered: list[_Line]) -> list[list[_Line]]:
    """The lines grouped so that in each group the numbers rise as those of pages do, a page's length apart."""
    sequences: list[list[_Line]] = []
    ending_in: dict[int, list[_Line]] = {}
    for line in numbered:
        number = line.number or 0
        for pages in range(1, _MOST_PAGES_MISSED + 2):
            sequence = ending_in.get(number - pages)
            if sequence and _SHORTEST_PAGE <= (line.offset - sequence[-1].offset) / pages <= _LONGEST_PAGE:
                del ending_in[number - pages]
                break
        else:
            sequences.append(sequence := [])
        sequence.append(line)
        ending_in[number] = sequence
    return sequences


def _without(heads: set[int], lines: list[str], headings: set[int]) -> str:
    """The other lines. An unfinished sentence goes on past a head, but never into a heading or out of one."""
    parts: list[str] = []
    last, is_page_end = -1, False
    for place, line in enumerate(lines):
        if place in heads:
            is_page_end = True
        elif line.strip():
            gap = "\n" * (place - last) if parts else ""
            if is_page_end and parts and headings.isdisjoint((last, place)):
                end, start = parts[-1].rstrip(), line.lstrip()
                if start[0].islower() or not _FINISHED.search(end[-10:]):
                    parts[-1], line, gap = end, start, "\n" if end.endswith(("-", "\xad")) else " "
            parts += [gap[:2] if is_page_end else gap, line]
            last, is_page_end = place, False
    return "".join(parts) + "\n"

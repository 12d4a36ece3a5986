"""The column scanner that CoNLL-U, vertical text and COCA share.

It never looks at what a line says. Each line becomes a *key*: the cells from the first wanted column to the last, or
the first word of a line that is no token row. Keys are interned, and Python gives each new key a role.

Lines are searched a window of bytes at a time. A *mask* has a bit for each byte of a window, the lowest for the first.
"""

import numpy as np

from lexpair.formats.assembly import GLUED, MALFORMED, NO_TOKEN, POSITIVE, STARTS_SENTENCE
from lexpair.native.arrays import Array
from lexpair.native.kernels import WINDOW, bit_count, kernel, lowest_bit, places_of, step

TAB, NEWLINE, RETURN, SPACE = b"\t\n\r "
BAR, COLON, DOT, EQUALS, GREATER, HYPHEN = b"|:.=>-"
ZERO, ONE, NINE = b"019"
MAX_LINE_BYTES = 1 << 20

NO_ROW, RANGE = 32, 64
"""Flags beside those of `assembly`: a line of markup, and the row of a multi-word token."""

_S, _A, _N = b"SAN"
_A_PLACE, _EQUALS_PLACE, _N_PLACE = map("SpaceAfter=No".index, "A=N")
_COMMENT_MARK = len("# ")
_USUAL_LINES = 4  # most windows hold no more


@step
def _before_lowest(mask: int) -> int:
    """The bits below the lowest that is set."""
    return (mask - 1) & ~mask


@step
def _without_lowest(mask: int) -> int:
    return mask & (mask - 1)


@step
def _first_bits(count: int) -> int:
    return (1 << count) - 1 if count < WINDOW else -1


@step
def _cell_start(data: Array, start: int, stop: int, tabs: int, column: int) -> int:
    """Where a column starts; one past `stop` if the line lacks it. `tabs` are those of the line's first window."""
    if column == 0:
        return start
    passed = 1
    while passed < column and tabs:
        tabs, passed = _without_lowest(tabs), passed + 1
    if tabs:
        return start + lowest_bit(tabs) + 1
    while column and start < stop:
        if data[start] == TAB:
            column -= 1
        start += 1
    return stop + 1 if column else start


@step
def _says_no_space(data: Array, at: int, within: int) -> bool:
    """Whether SpaceAfter=No follows a tab or a bar in this window, going by its S, A, = and N."""
    places = (places_of(data, at, TAB) | places_of(data, at, BAR)) & within
    word = at + 1
    places &= places_of(data, word, _S) & places_of(data, word + _A_PLACE, _A)
    places &= places_of(data, word + _EQUALS_PLACE, EQUALS) & places_of(data, word + _N_PLACE, _N)
    return places != 0


@step
def _first_word_end(data: Array, start: int, stop: int) -> int:
    """The end of "# newdoc", "# meta", "<text" or "##4113706"."""
    spaces = places_of(data, start, SPACE) & ~_first_bits(_COMMENT_MARK)
    ends = spaces | places_of(data, start, TAB) | places_of(data, start, COLON) | places_of(data, start, GREATER)
    return min(stop, start + lowest_bit(ends))


@step
def _is_blank(data: Array, start: int, stop: int) -> bool:
    while start < stop and data[start] <= SPACE:
        start += 1
    return start >= stop


@step
def _before_return(data: Array, start: int, end: int) -> int:
    return end - 1 if end > start and data[end - 1] == RETURN else end


@step
def cell_of(data: Array, line_starts: Array, line: int, column: int) -> tuple[int, int]:
    """The start and length of one of a row's cells."""
    start, end = int(line_starts[line]), int(line_starts[line + 1]) - 1
    tabs = places_of(data, start, TAB) & _first_bits(end - start)
    cell = _cell_start(data, start, end, tabs, column)
    return cell, min(_cell_start(data, start, end, tabs, column + 1) - 1, _before_return(data, start, end)) - cell


@kernel
def find_lines(data: Array, size: int, starts: Array) -> int:
    """Count the lines, and note where each starts and the last ends, as far as `starts` has room."""
    lines = starts[0] = 0
    for at in range(0, size, WINDOW):
        newlines = places_of(data, at, NEWLINE)
        count = bit_count(newlines)
        if lines + WINDOW < len(starts):
            for line in range(_USUAL_LINES):  # a fixed number needs no branch; what is too much is overwritten later
                starts[np.uint64(lines + line + 1)] = at + lowest_bit(newlines) + 1
                newlines = _without_lowest(newlines)
            for line in range(_USUAL_LINES, count):
                starts[lines + line + 1] = at + lowest_bit(newlines) + 1
                newlines = _without_lowest(newlines)
        lines += count
    return lines


@step
def _survey(data: Array, start: int, end: int, is_treebank: bool) -> tuple[int, int, bool]:
    """The tabs in a line's first window, its number of cells, and whether it says SpaceAfter=No."""
    within = _first_bits(end - start)
    tabs = places_of(data, start, TAB) & within
    cells, glued = 1 + bit_count(tabs), is_treebank and _says_no_space(data, start, within)
    at = start + WINDOW
    while at < end:
        within = _first_bits(end - at)
        cells += bit_count(places_of(data, at, TAB) & within)
        glued |= is_treebank and _says_no_space(data, at, within)
        at += WINDOW
    return tabs, cells, glued


@step
def _markup_key(data: Array, start: int, end: int, key: int) -> tuple[int, int, int]:
    """The start and end of the first word from `key` on, and the line's flags. A blank line's key is empty."""
    stop = _before_return(data, start, end)
    while key < stop and data[key] == SPACE:
        key += 1
    if _is_blank(data, start, stop):
        return key, key, NO_ROW
    key_end = _first_word_end(data, key, stop)
    return key, key_end, NO_ROW | MALFORMED if key_end == key else NO_ROW


@step
def _row_flags(data: Array, start: int, tabs: int) -> int:
    """The flags that a CoNLL-U id implies: 1 starts a sentence, and an empty node or a range is no token."""
    in_id = _before_lowest(tabs)
    if (places_of(data, start, DOT) | places_of(data, start, HYPHEN)) & in_id:
        return NO_TOKEN if places_of(data, start, DOT) & in_id else NO_TOKEN | RANGE  # an empty node, 8.1, or 4-5
    return STARTS_SENTENCE * int(places_of(data, start, ONE) & 1 == in_id)


@step
def _scan(
    data: Array, first: int, last: int, width: int, is_treebank: bool,
    line_starts: Array, key_starts: Array, key_lengths: Array, seen: Array,
) -> None:  # fmt: skip
    for line in range(len(seen)):
        start, end = int(line_starts[line]) & POSITIVE, (int(line_starts[line + 1]) - 1) & POSITIVE
        tabs, cells, glued = _survey(data, start, end, is_treebank)
        key = _cell_start(data, start, end, tabs, first) if cells > first else start
        if cells < width or (is_treebank and not ZERO <= data[start] <= NINE):
            key, key_end, flags = _markup_key(data, start, end, start if is_treebank else key)
        else:
            key_end = _cell_start(data, start, end, tabs, last + 1) - 1
            if cells == last + 1:
                key_end = _before_return(data, start, end)
            flags = GLUED * int(glued) | (_row_flags(data, start, tabs) if is_treebank else 0)
        if end - start > MAX_LINE_BYTES:
            key_end, flags = key, NO_ROW | MALFORMED
        key_starts[line], key_lengths[line], seen[line] = key, key_end - key, flags


@kernel
def scan(
    data: Array, first: int, last: int, width: int, is_treebank: bool,
    line_starts: Array, key_starts: Array, key_lengths: Array, seen: Array,
) -> None:  # fmt: skip
    """Find each line's key and flags. The arguments after `data` are those of a `Span`."""
    if is_treebank:  # each branch is compiled without the other's tests
        _scan(data, first, last, width, True, line_starts, key_starts, key_lengths, seen)
    else:
        _scan(data, first, last, width, False, line_starts, key_starts, key_lengths, seen)

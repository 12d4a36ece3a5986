"""The column scanner that CoNLL-U, vertical text and COCA share.

It never looks at what a line says. Each line becomes a *key*: the cells from the first wanted column to the last, or
the first word of a line that is no token row. Keys are interned, Python gives each new key a role, and `assemble`
turns the sequence of roles into sentences.
"""

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.kernels import WINDOW, bit_count, kernel, lowest_bit, places_of, same_bytes, step

TAB, NEWLINE, RETURN, SPACE = 9, 10, 13, 32
MAX_LINE_BYTES = 1 << 20

# What a key does. Those up to QUOTE are tokens.
TOKEN, STOP, CLOSER, QUOTE, IGNORED, GLUE, BREAK, DOCUMENT, FIELD, BAD = range(10)
# What the scanner saw in one line.
GLUED, STARTS_SENTENCE, STARTS_TEXT, NO_TOKEN, MALFORMED = 1, 2, 4, 8, 16
# What the first column holds.
ANYTHING, TREEBANK_IDS, TEXT_IDS = range(3)

_POSITIVE = 0x7FFFFFFF  # a mask that shows the compiler that an index is not negative


@step
def _before_lowest(mask: int) -> int:
    return (mask - 1) & ~mask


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
        tabs, passed = tabs & (tabs - 1), passed + 1
    if tabs:
        return start + lowest_bit(tabs) + 1
    while column and start < stop:
        column, start = column - int(data[start] == TAB), start + 1
    return stop + 1 if column else start


@step
def _says_no_space(data: Array, at: int, within: int) -> bool:
    """Whether SpaceAfter=No follows a tab or a bar in this window, going by its S, A, = and N."""
    after = (places_of(data, at, TAB) | places_of(data, at, 124)) & within
    places = after & places_of(data, at + 1, 83) & places_of(data, at + 6, 65)
    return places & places_of(data, at + 11, 61) & places_of(data, at + 12, 78) != 0


@step
def _first_word_end(data: Array, start: int, stop: int) -> int:
    """The end of "# newdoc", "# meta", "<text" or "##4113706"."""
    ends = places_of(data, start, SPACE) & ~3 | places_of(data, start, TAB)
    ends |= places_of(data, start, 58) | places_of(data, start, 62)  # : >
    return min(stop, start + lowest_bit(ends))


@step
def _is_blank(data: Array, start: int, stop: int) -> bool:
    while start < stop and data[start] <= SPACE:
        start += 1
    return start >= stop


@kernel
def find_lines(data: Array, size: int, starts: Array) -> int:
    """Count the lines, and note where each starts and the last ends, as far as `starts` has room."""
    lines = starts[0] = 0
    for at in range(0, size, WINDOW):
        newlines = places_of(data, at, NEWLINE)
        count = bit_count(newlines)
        if lines + WINDOW < len(starts):
            for line in range(4):  # as many as most windows have; what is written too much is overwritten
                starts[np.uint64(lines + line + 1)] = at + lowest_bit(newlines) + 1
                newlines &= newlines - 1
            for line in range(4, count):
                starts[lines + line + 1] = at + lowest_bit(newlines) + 1
                newlines &= newlines - 1
        lines += count
    return lines


@kernel
def scan(
    data: Array, first: int, last: int, width: int, ids: int,
    line_starts: Array, key_starts: Array, key_lengths: Array, seen: Array,
) -> None:  # fmt: skip
    """Find each line's key. A token row has at least `width` cells, of which `first` to `last` are wanted."""
    text_id = -1  # where the previous row's text id stands
    whole, whole_end, whole_glued = 0, 0, 0  # the part of a multi-word token's form that its words have yet to spell
    for line in range(len(seen)):
        start, end = int(line_starts[line]) & _POSITIVE, (int(line_starts[line + 1]) - 1) & _POSITIVE
        within = _first_bits(end - start)
        tabs = places_of(data, start, TAB) & within
        cells, glued = 1 + bit_count(tabs), ids == TREEBANK_IDS and _says_no_space(data, start, within)
        at = start + WINDOW
        while at < end:
            within = _first_bits(end - at)
            cells += bit_count(places_of(data, at, TAB) & within)
            glued |= ids == TREEBANK_IDS and _says_no_space(data, at, within)
            at += WINDOW
        stop = end - int((end > start) & (data[end - 1] == RETURN))
        flags = GLUED * glued

        key = _cell_start(data, start, stop, tabs, first) if cells > first else start
        if cells < width or (ids == TREEBANK_IDS and not 48 <= data[start] <= 57):
            if ids == TREEBANK_IDS:
                key = start
            while key < stop and data[key] == SPACE:
                key += 1
            key_end = key if _is_blank(data, start, stop) else _first_word_end(data, key, stop)
            flags = MALFORMED * (key_end == key and not _is_blank(data, start, stop))
        else:
            key_end = _cell_start(data, start, stop, tabs, last + 1) - 1
            if ids == TREEBANK_IDS:
                in_id = _before_lowest(tabs)
                flags |= STARTS_SENTENCE * ((data[start] == 49) & (data[start + 1] == TAB))  # 1
                if places_of(data, start, 46) & in_id:  # an empty node, 8.1
                    flags = NO_TOKEN
                elif places_of(data, start, 45) & in_id:  # a range, 4-5
                    whole, whole_end, whole_glued = key, _cell_start(data, start, stop, tabs, 2) - 1, flags & GLUED
                    flags = NO_TOKEN
                elif whole < whole_end:
                    length = _cell_start(data, start, stop, tabs, 2) - 1 - key
                    spelt = length <= whole_end - whole and same_bytes(data, key, data, whole, length)
                    whole = whole + length if spelt else whole_end
                    flags |= GLUED if whole < whole_end else whole_glued * spelt
            elif ids == TEXT_IDS:
                flags |= STARTS_TEXT * (text_id >= 0 and not same_bytes(data, start, data, text_id, key - start))
                text_id = start
        if end - start > MAX_LINE_BYTES:
            key_end, flags = key, MALFORMED
        key_starts[line], key_lengths[line], seen[line] = key, key_end - key, flags


@kernel
def assemble(
    keys: Array, seen: Array, roles: Array, tokens: Array, spaces: Array, sentences: Array, events: Array
) -> tuple[int, int, int]:
    """Collect tokens and sentence starts, and as `events` the (line, role, sentence) of lines that Python must read."""
    count = sentence = noted = 0
    sentences[0] = 0
    stopped = quoting = False
    for line in range(len(keys)):
        role, flags = int(roles[keys[line] & _POSITIVE]), int(seen[line])
        if flags & (NO_TOKEN | MALFORMED):
            role = BAD if flags & MALFORMED else IGNORED
        if role == TOKEN and flags <= GLUED and not stopped:  # nearly every line
            tokens[count & _POSITIVE], spaces[count & _POSITIVE] = keys[line], flags ^ GLUED
            count += 1
            continue
        ends = (role == BREAK) | (role == DOCUMENT) | (flags & (STARTS_SENTENCE | STARTS_TEXT) != 0)
        if stopped and role == QUOTE:  # it closes this sentence unless it opens the next
            ends |= not quoting and line + 1 < len(keys) and roles[keys[line + 1]] <= QUOTE
        elif stopped:
            ends |= role == TOKEN
        if ends and count > sentences[sentence]:
            sentence += 1
            sentences[sentence] = count
        if role >= DOCUMENT or flags & STARTS_TEXT:
            events[noted, 0], events[noted, 1], events[noted, 2] = line, max(role, DOCUMENT), sentence
            noted += 1
        if role <= QUOTE:
            tokens[count], spaces[count] = keys[line], not flags & GLUED
            count += 1
            stopped = role == STOP or (stopped and not ends)
            quoting ^= role == QUOTE
        elif role == GLUE and count:
            spaces[count - 1] = False
        elif ends:
            stopped = quoting = False
    if count > sentences[sentence]:
        sentence += 1
        sentences[sentence] = count
    return count, sentence, noted

"""The kernels that read the ID, HEAD and DEPREL cells of a run's rows. They go on from where the scanner's keys end."""

from typing import NamedTuple

import numpy as np

from lexpair.formats.assembly import NO_TOKEN, POSITIVE
from lexpair.formats.scanner import COLON, NEWLINE, NO_ROW, SPACE, TAB, ZERO
from lexpair.native.arrays import Array
from lexpair.native.kernels import MULTIPLIERS, WINDOW, eight_bytes, kernel, lowest_bit, places_of, step
from lexpair.tokens.arcs import BAD_HEAD
from lexpair.tokens.batch import NO_HEAD

NO_WORD = NO_ROW | NO_TOKEN
"""The flags of the lines that are no row of a word."""

_UNDERSCORE = ord("_")
_TWO_BLANK_CELLS, _FIVE_BYTES = int.from_bytes(b"\t_\t_\t", "little"), (1 << 40) - 1
_KEY_BYTES, _SLOT_BITS = 8, 12
_NO_KEY = 0xFF  # a byte that UTF-8 lacks
_FILLING = np.array([-1 << 8 * length for length in range(_KEY_BYTES)] + [0], np.int64)
"""For each length of a label, such bytes in the rest of its key."""
_MULTIPLIER = np.uint64(MULTIPLIERS[0])
_NO_NUMBER = 255
_BY_TWO_BYTES = np.full(1 << 16, _NO_NUMBER, np.uint8)
"""The number under 100 that a cell starts with."""
_BY_TWO_BYTES[[int.from_bytes(f"{number}\t".encode()[:2], "little") for number in range(100)]] = range(100)


class TreeColumns(NamedTuple):
    head: int
    label: int
    last_of_key: int
    has_ids: bool
    """Whether the first column numbers the words. If not, a head counts the rows of its sentence."""


class ScannedRun(NamedTuple):
    """Some lines, with what the scanner found in them."""

    data: Array
    line_starts: Array
    key_starts: Array
    key_lengths: Array
    flags: Array


class LabelSpans(NamedTuple):
    """Where a run spells its labels. A short label is listed once while a cache holds it, and a long one each time."""

    starts: Array
    lengths: Array
    cached_keys: Array
    cached_spans: Array

    @classmethod
    def for_lines(cls, lines: int) -> "LabelSpans":
        starts, lengths = np.empty((2, lines), np.int32)
        return cls(starts, lengths, np.full(1 << _SLOT_BITS, _NO_KEY, np.int64), np.empty(1 << _SLOT_BITS, np.int32))


@step
def _cell_end(data: Array, at: int) -> int:
    while True:
        ends = places_of(data, at, TAB) | places_of(data, at, NEWLINE)
        if ends:
            return (at + lowest_bit(ends)) & POSITIVE
        at += WINDOW


@step
def _after_cells(data: Array, at: int, cells: int) -> int:
    """Where the cell starts that lies some cells further on. The row must have it."""
    while cells:
        tabs = places_of(data, at, TAB)
        at, cells = (at + lowest_bit(tabs) + 1, cells - 1) if tabs else (at + WINDOW, cells)
    return at & POSITIVE


@step
def _head_start(run: ScannedRun, line: int, columns: TreeColumns) -> int:
    if columns.head < columns.last_of_key:
        return _after_cells(run.data, int(run.line_starts[line]), columns.head)
    after_key = int(run.key_starts[line]) + int(run.key_lengths[line]) + 1
    return _after_cells(run.data, after_key, columns.head - columns.last_of_key - 1)


@step
def _any_number(data: Array, start: int, end: int) -> int:
    while start < end and data[start] <= SPACE:
        start += 1
    while start < end and data[end - 1] <= SPACE:
        end -= 1
    if start == end or (start + 1 == end and data[start] == _UNDERSCORE):
        return NO_HEAD
    number = 0
    while start < end:
        digit = int(np.int64(data[start])) - ZERO
        number = min(10 * number + digit, BAD_HEAD) if 0 <= digit <= 9 else BAD_HEAD
        start += 1
    return number


@step
def _number(data: Array, start: int) -> tuple[int, int]:
    """A cell's number, and where the cell ends. An underscore or nothing is NO_HEAD, and anything else BAD_HEAD."""
    text = eight_bytes(data, start)
    number = int(_BY_TWO_BYTES[text & 0xFFFF])
    digits = 1 + int(number >= 10)
    if number != _NO_NUMBER and text >> 8 * digits & 0xFF == TAB:  # nearly always; a loop would be mispredicted
        return number, start + digits
    end = _cell_end(data, start)
    return _any_number(data, start, end), end


@step
def _label_span(data: Array, start: int, spans: LabelSpans, count: int) -> int:
    """The place among the spans of the label at `start`, up to its subtype. A new span takes the place `count`."""
    length = lowest_bit(places_of(data, start, TAB) | places_of(data, start, NEWLINE) | places_of(data, start, COLON))
    if length <= _KEY_BYTES:
        key = eight_bytes(data, start) | _FILLING[length]
        slot = np.uint64(key) * _MULTIPLIER >> np.uint64(64 - _SLOT_BITS)
        if spans.cached_keys[slot] == key:
            return int(spans.cached_spans[slot])
        spans.cached_keys[slot], spans.cached_spans[slot] = key, count
    spans.starts[count], spans.lengths[count] = start, _cell_end(data, start) - start
    return count


@kernel
def has_heads(run: ScannedRun, columns: TreeColumns) -> bool:
    """Whether any word's HEAD is more than an underscore."""
    is_standard = columns.head == columns.last_of_key + 2
    for line in range(len(run.flags)):
        after_key = eight_bytes(run.data, (run.key_starts[line] + run.key_lengths[line]) & POSITIVE)
        is_blank = is_standard & (after_key & _FIVE_BYTES == _TWO_BLANK_CELLS)  # which spares a search for the cell
        if not (is_blank | (run.flags[line] & NO_WORD != 0)):
            start = _head_start(run, line, columns)
            if run.data[start] != _UNDERSCORE or run.data[start + 1] != TAB:
                return True
    return False


@kernel
def read_cells(
    run: ScannedRun, columns: TreeColumns, ids: Array, heads: Array, labels: Array, spans: LabelSpans
) -> int:
    """Fill in each word's id, its head, and its label's place in `spans`. Returns the number of spans."""
    data, word, count = run.data, 0, 0
    for line in range(len(run.flags)):
        if run.flags[line] & NO_WORD:
            continue
        line_start = int(run.line_starts[line])
        if columns.has_ids:
            ids[word], _ = _number(data, line_start)
        heads[word], head_end = _number(data, _head_start(run, line, columns))
        if columns.label > columns.head:
            label_start = _after_cells(data, head_end + 1, columns.label - columns.head - 1)
        else:
            label_start = _after_cells(data, line_start, columns.label)
        span = _label_span(data, label_start, spans, count)
        labels[word] = span
        word, count = (word + 1) & POSITIVE, count + int(span == count)
    return count

"""Rows that differ only in a plain word mean the same, so a large vocabulary needs no Python for each of its words.

A row's shape is the row with a stand-in for its form and its lemma, if both are plain: ASCII letters and
digits, with hyphens, stops and the like after the first.
"""

from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.kernels import PADDING, kernel, step
from lexpair.native.strings import NEWLINE, Strings

_TAB, _STAND_IN = ord("\t"), ord("a")
_MAY_START = np.array([bytes([byte]).isalnum() for byte in range(256)])
_MAY_FOLLOW = _MAY_START | np.isin(np.arange(256), list(b"-.,:/'"))


class Shapes(NamedTuple):
    shapes: Strings
    """The shape of each row."""
    plain: Array
    """The indices of the rows whose form and lemma were replaced by stand-ins."""
    forms: Strings
    lemmas: Strings
    """The forms and the lemmas that the stand-ins replace, one for each row in `plain`."""


def shapes_of(rows: Strings, form_cell: int, lemma_cell: int) -> Shapes:
    heap, offsets = np.zeros(len(rows.data) + PADDING, np.uint8), np.zeros(rows.size + 1, np.int64)
    spans = np.zeros((rows.size, 4), np.int64)
    _shape(rows.heap, rows.offsets, form_cell, lemma_cell, heap, offsets, spans)
    plain = np.flatnonzero(spans[:, 1])
    form_starts, form_lengths, lemma_starts, lemma_lengths = spans[plain].T.copy()
    forms = Strings.of_spans(rows.heap, form_starts, form_lengths)
    return Shapes(Strings(heap, offsets), plain, forms, Strings.of_spans(rows.heap, lemma_starts, lemma_lengths))


@step
def _plain_cell(source: Array, start: int, end: int, cell: int) -> tuple[int, int]:
    """Where a cell starts, and its length; 0 unless it is there and plain."""
    while cell and start < end:
        if source[start] == _TAB:
            cell -= 1
        start += 1
    stop = start
    while stop < end and _MAY_FOLLOW[source[stop]]:
        stop += 1
    is_plain = _MAY_START[source[start]] and (stop == end or source[stop] == _TAB)
    return start, stop - start if is_plain else 0


@kernel
def _shape(
    source: Array, source_offsets: Array, form_cell: int, lemma_cell: int, heap: Array, offsets: Array, spans: Array
) -> None:
    size = 0
    for row in range(len(spans)):
        at, end = source_offsets[row], source_offsets[row + 1] - 1
        form, form_length = _plain_cell(source, at, end, form_cell)
        lemma, lemma_length = _plain_cell(source, at, end, lemma_cell)
        is_plain = form_length > 0 and lemma_length > 0
        if is_plain:
            spans[row, 0], spans[row, 1], spans[row, 2], spans[row, 3] = form, form_length, lemma, lemma_length
        while at < end:
            if is_plain and at == form:
                heap[size], at = _STAND_IN, at + form_length
            elif is_plain and at == lemma:
                heap[size], at = _STAND_IN, at + lemma_length
            else:
                heap[size], at = source[at], at + 1
            size += 1
        heap[size] = NEWLINE
        size += 1
        offsets[row + 1] = size

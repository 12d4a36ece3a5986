"""The ID, HEAD and DEPREL columns of a treebank, as the arcs of a batch."""

from typing import NamedTuple

import numpy as np

from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, POSITIVE, TOKEN, role_of
from lexpair.formats.scanner import NO_ROW, SPACE, ZERO, cell_of
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.kernels import kernel, step
from lexpair.tokens.arcs import BAD_HEAD, checked_arcs
from lexpair.tokens.batch import NO_HEAD, Arcs

_UNDERSCORE = ord("_")


class TreeColumns(NamedTuple):
    head: int
    label: int
    has_ids: bool
    """Whether the first column numbers the words. If not, a head counts the rows of its sentence."""


class TreeCells(NamedTuple):
    """The cells of some lines as numbers."""

    ids: Array
    heads: Array
    labels: Array


class TreeReader:
    """Reads the trees of one piece: call `scan` for each run, then `keep_tokens`, and then `arcs`."""

    def __init__(self, columns: TreeColumns, labels: Interner) -> None:
        self._columns, self._labels = columns, labels
        self._runs: list[TreeCells] = []

    def scan(self, data: Array, line_starts: Array, flags: Array) -> None:
        (ids, heads), (starts, lengths) = np.empty((2, len(flags)), np.uint16), np.empty((2, len(flags)), np.int32)
        _scan(data, line_starts, flags, self._columns.head, self._columns.label, ids, heads, starts, lengths)
        self._runs.append(TreeCells(ids, heads, self._labels.add_spans(data, starts, lengths)))

    def keep_tokens(self, keys: Array, flags: Array, roles: Array) -> None:
        cells = TreeCells(*map(np.concatenate, zip(*self._runs)))
        count = _keep_tokens(keys, flags, roles, *cells)
        self._runs = [TreeCells(*(column[:count] for column in cells))]

    def arcs(self, sentences: Array) -> Arcs | None:
        [(ids, heads, labels)] = self._runs
        if self._columns.has_ids:
            _break_misnumbered(ids, heads, sentences)
        return checked_arcs(heads, labels, self._labels.strings.to_list(), sentences)


@step
def _number(data: Array, start: int, length: int) -> int:
    """A cell's number; NO_HEAD for an underscore or nothing, and BAD_HEAD for anything else."""
    end = start + length
    while start < end and data[start] == SPACE:
        start += 1
    while start < end and data[end - 1] == SPACE:
        end -= 1
    if start == end or (start + 1 == end and data[start] == _UNDERSCORE):
        return NO_HEAD
    number = 0
    for at in range(start, end):
        digit = int(data[at]) - ZERO
        number = min(10 * number + digit, BAD_HEAD) if 0 <= digit <= 9 else BAD_HEAD
    return number


@kernel
def _scan(
    data: Array, line_starts: Array, seen: Array, head: int, label: int,
    ids: Array, heads: Array, label_starts: Array, label_lengths: Array,
) -> None:  # fmt: skip
    for line in range(len(seen)):
        if seen[line] & NO_ROW:
            ids[line], heads[line], label_starts[line], label_lengths[line] = 0, NO_HEAD, 0, 0
            continue
        ids[line] = _number(data, *cell_of(data, line_starts, line, 0))
        heads[line] = _number(data, *cell_of(data, line_starts, line, head))
        label_starts[line], label_lengths[line] = cell_of(data, line_starts, line, label)


@step
def _break_tree(heads: Array, token: int) -> None:
    """Make the tree of a token's sentence invalid. A tree that is missing stays so."""
    if heads[token] != NO_HEAD:
        heads[token] = BAD_HEAD


@kernel
def _keep_tokens(keys: Array, seen: Array, roles: Array, ids: Array, heads: Array, labels: Array) -> int:
    """Move the cells of the tokens to the front, and count them. A bad line breaks the tree that it stands in."""
    count = 0
    after_token = after_bad_line = False  # since the last blank line
    for line in range(len(keys)):
        role = role_of(roles, keys[line], seen[line])
        if role == TOKEN:
            token = count & POSITIVE
            ids[token], heads[token], labels[token] = ids[line], heads[line], labels[line]
            if after_bad_line:
                _break_tree(heads, token)
            count += 1
            after_token, after_bad_line = True, False
        elif role == BAD and after_token:
            _break_tree(heads, count - 1)
        elif role == BAD:
            after_bad_line = True
        elif BREAK <= role <= DOCUMENT:
            after_token = after_bad_line = False
    return count


@kernel
def _break_misnumbered(ids: Array, heads: Array, sentences: Array) -> None:
    for sentence in range(len(sentences) - 1):
        start = sentences[sentence] & POSITIVE
        for word in range(sentences[sentence + 1] - start):
            if ids[start + word] != word + 1:
                _break_tree(heads, start + word)

"""From the ID, HEAD and DEPREL cells of a treebank's piece to the arcs of its batch."""

import numpy as np

from lexpair.formats.assembly import BAD, BREAK, DOCUMENT, TOKEN, role_of
from lexpair.formats.tree_cells import NO_WORD, LabelSpans, ScannedRun, TreeColumns, has_heads, read_cells
from lexpair.native.arrays import Array, Growing
from lexpair.native.interner import Interner
from lexpair.native.kernels import kernel, step
from lexpair.tokens.arcs import BAD_HEAD, checked_arcs
from lexpair.tokens.batch import NO_HEAD, Arcs

_SPARE_ROOM = 1.25  # a piece seldom has more words than one run suggests, so its arrays seldom grow


class TreeReader:
    """Call `read` for each run of one piece, `drop_bad_lines` if it has any, and then `arcs`."""

    def __init__(self, columns: TreeColumns, labels: Interner, piece_bytes: int) -> None:
        self._columns, self._labels, self._piece_bytes = columns, labels, piece_bytes
        self._words = 0
        self._cells: list[Growing] = []
        """Each word's id, head and label. Nothing is kept until a head is met."""

    def read(self, run: ScannedRun) -> None:
        words = len(run.flags) - int(np.count_nonzero(run.flags & NO_WORD))
        if not self._cells and has_heads(run, self._columns):
            room = int(_SPARE_ROOM * words * self._piece_bytes / run.line_starts[-1])
            self._cells = [Growing(dtype, room=room) for dtype in (np.uint16, np.uint16, np.int32)]
            _, earlier_heads, _ = (column.new_rows(self._words) for column in self._cells)
            earlier_heads[:] = NO_HEAD
        if self._cells:
            ids, heads, labels = (column.new_rows(words) for column in self._cells)
            spans, places = LabelSpans.for_lines(words), np.empty(words, np.intp)
            count = read_cells(run, self._columns, ids, heads, places, spans)
            numbers = self._labels.add_spans(run.data, spans.starts[:count], spans.lengths[:count])
            numbers.take(places, out=labels, mode="clip")
        self._words += words

    def drop_bad_lines(self, keys: Array, flags: Array, roles: Array) -> None:
        """Takes the key and the flags of each line of the piece, and the role of each key."""
        if self._cells:
            self._words = _drop_bad_lines(keys, flags, roles, *(column.values for column in self._cells))

    def arcs(self, sentences: Array) -> Arcs | None:
        if not self._cells:
            return None
        ids, heads, labels = (column.values[: self._words] for column in self._cells)
        if self._columns.has_ids:
            _break_misnumbered(ids, heads, sentences)
        return checked_arcs(heads, labels, self._labels.strings.to_list(), sentences)


def _break_misnumbered(ids: Array, heads: Array, sentences: Array) -> None:
    expected = np.empty_like(ids)
    np.add(ids[:-1], 1, out=expected[1:])
    expected[sentences[:-1]] = 1
    wrong = np.flatnonzero(ids != expected)
    heads[wrong[heads[wrong] != NO_HEAD]] = BAD_HEAD


@step
def _break_tree(heads: Array, token: int) -> None:
    """Make the tree of a token's sentence invalid. A tree that is missing stays so."""
    if heads[token] != NO_HEAD:
        heads[token] = BAD_HEAD


@kernel
def _drop_bad_lines(keys: Array, seen: Array, roles: Array, ids: Array, heads: Array, labels: Array) -> int:
    """Keep the cells of the rows that are tokens, and count them. A bad line breaks the tree that it stands in."""
    row = token = 0
    after_token = after_bad_line = False  # since the last blank line
    for line in range(len(keys)):
        role = role_of(roles, keys[line], seen[line])
        if role == TOKEN:
            ids[token], heads[token], labels[token] = ids[row], heads[row], labels[row]
            if after_bad_line:
                _break_tree(heads, token)
            token += 1
            after_token, after_bad_line = True, False
        elif role == BAD and after_token:
            _break_tree(heads, token - 1)
        elif role == BAD:
            after_bad_line = True
        elif BREAK <= role <= DOCUMENT:
            after_token = after_bad_line = False
        row += not seen[line] & NO_WORD
    return token

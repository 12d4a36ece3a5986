"""Adding up what `measure` gives: for each pair, by sentence, by document, by construction and by link.

Sentences must come in the order of the corpus. A stretch of the corpus may begin or end inside a document, so a pair's
first and last documents in it stay *open*, apart from the totals, until all stretches have been joined.
"""

import numpy as np

from lexpair.index.links import LINK, NO_LINK, STEPS
from lexpair.index.occurrences import CHANCE, DISTANCE, UNIT, VOTE
from lexpair.native.arrays import Array, Growing
from lexpair.native.kernels import kernel, step
from lexpair.native.numbering import Numbering

_FIELDS = [
    ("distances", np.int64),
    ("chances", np.int64),
    ("leans", np.int64),  # the sum over documents of (a first - b first) / votes, in UNITs
    ("n", np.int32),
    ("a_first", np.int32),
    ("b_first", np.int32),
    ("documents", np.int32),
    ("largest_document", np.int32),
    ("voting_documents", np.int32),
    ("a_first_documents", np.int32),
    ("b_first_documents", np.int32),
]
TOTAL = np.dtype((np.record, _FIELDS))
# What is counted of a pair in one construction, or in one open document, whose number follows.
SENTENCES, A_FIRST, B_FIRST, _DOCUMENT = range(4)
_FIRST, _LAST = range(2)
# What is counted of a pair with one link, after its SENTENCES. The chance steps are in UNITs.
LINK_STEPS, CHANCE_STEPS = 1, 2


class PairTotals:
    """Running totals over consecutive shards, with a row for each pair that has been met."""

    def __init__(self, constructions: int, links: int = 0) -> None:
        self._keys, self._totals = Numbering(), Growing(TOTAL)
        self._open = Growing(np.int32, _LAST + 1, _DOCUMENT + 1)
        self._by_construction = Growing(np.int32, constructions, B_FIRST + 1)
        self._by_link = Growing(np.int64, links, CHANCE_STEPS + 1)

    @property
    def keys(self) -> Array:
        return self._keys.keys

    def add(
        self, keys: Array, measures: Array, documents: Array, constructions: Array, chosen: Array,
        links: tuple[Array, Array] | None = None,
    ) -> None:  # fmt: skip
        """Count the chosen sentences. `links` has each sentence's walk and chance steps, if there are trees."""
        hits = np.flatnonzero(chosen)
        rows = self._rows(keys[hits])
        _add(hits, rows, measures, documents, constructions, *self._tables())
        if links:
            _add_links(hits, rows, *links, self._by_link.values)

    def append(self, later: "PairTotals") -> None:
        """Add the stretch of the corpus that follows this one."""
        rows = self._rows(later.keys)
        _append(rows, *later._tables(), *self._tables())
        self._by_link.values[rows] += later._by_link.values

    def keep(self, chosen: Array) -> None:
        rows = np.flatnonzero(chosen)
        self._keys = Numbering.of(self.keys.take(rows))
        for table in (self._totals, self._open, self._by_construction, self._by_link):
            table.keep(rows)

    def so_far(self) -> tuple[Array, Array]:
        """Each pair's numbers of sentences and documents so far. Neither can fall when later totals are appended."""
        totals, is_open = self._totals.values, self._open.values[:, :, SENTENCES] > 0
        return totals["n"], totals["documents"] + is_open[:, _FIRST] + is_open[:, _LAST]

    def finished(self, keys: Array) -> tuple[Array, Array]:
        """The TOTAL records of some pairs, and their counts by construction. All of the corpus must have been added."""
        rows = self._rows(keys)
        totals, opened, by_construction = (table.take(rows, axis=0) for table in self._tables())
        _close_all(totals, opened)
        return totals, by_construction

    def by_link(self, keys: Array) -> Array:
        rows = self._rows(keys)
        return self._by_link.values.take(rows, axis=0)

    def _tables(self) -> tuple[Array, Array, Array]:
        return self._totals.values, self._open.values, self._by_construction.values

    def _rows(self, keys: Array) -> Array:
        """Each key's row. A new key gets an empty one."""
        rows = self._keys.add(keys)
        for table in (self._totals, self._open, self._by_construction, self._by_link):
            table.new_rows(self._keys.size - table.size)
        return rows


def totals_of(measures: Array, documents: Array, rows: Array | None = None, size: int = 1) -> Array:
    """The TOTAL of all of one pair's sentences, or of each of `size` groups if `rows` gives each sentence's."""
    groups, zeros = PairTotals(constructions=1), np.zeros(len(measures), np.int32)
    groups.finished(np.arange(size))  # gives each group the row of its number, so no sentence needs a search for it
    rows = zeros if rows is None else rows.astype(np.int32, copy=False)
    _add(np.arange(len(measures)), rows, measures, documents.astype(np.int32), zeros, *groups._tables())
    return groups.finished(np.arange(size))[0]


@step
def _close(total: np.record, document: Array) -> None:
    sentences, a_first, b_first = document[SENTENCES], int(document[A_FIRST]), int(document[B_FIRST])
    if sentences:
        total.documents += 1
        total.largest_document = max(total.largest_document, sentences)
    votes = a_first + b_first
    if votes:
        total.voting_documents += 1
        total.a_first_documents += int(a_first > b_first)
        total.b_first_documents += int(b_first > a_first)
        total.leans += a_first * UNIT // votes - b_first * UNIT // votes


@step
def _enter(total: np.record, opened: Array, document: int, sentences: int, a_first: int, b_first: int) -> None:
    """Add sentences of one document to a pair's open counts. Documents must come in the order of the corpus."""
    first, last = opened[_FIRST], opened[_LAST]
    if last[_DOCUMENT] != document:
        if first[SENTENCES]:
            _close(total, last)
        else:
            for column in range(len(last)):
                first[column] = last[column]
        last[SENTENCES], last[A_FIRST], last[B_FIRST], last[_DOCUMENT] = 0, 0, 0, document
    last[SENTENCES] += sentences
    last[A_FIRST] += a_first
    last[B_FIRST] += b_first


@kernel
def _add(
    hits: Array, rows: Array, measures: Array, documents: Array, constructions: Array,
    totals: Array, opened: Array, by_construction: Array,
) -> None:  # fmt: skip
    for hit, row in zip(hits, rows):
        total, counts = totals[row], by_construction[row, constructions[hit]]
        a_first, b_first = int(measures[hit, VOTE] > 0), int(measures[hit, VOTE] < 0)
        total.n += 1
        total.a_first += a_first
        total.b_first += b_first
        total.distances += measures[hit, DISTANCE]
        total.chances += measures[hit, CHANCE]
        counts[SENTENCES] += 1
        counts[A_FIRST] += a_first
        counts[B_FIRST] += b_first
        _enter(total, opened[row], documents[hit], 1, a_first, b_first)


@kernel
def _add_links(hits: Array, rows: Array, walks: Array, chance_steps: Array, by_link: Array) -> None:
    for hit, row in zip(hits, rows):
        if walks[hit, LINK] != NO_LINK:
            counts = by_link[row, walks[hit, LINK]]
            counts[SENTENCES] += 1
            counts[LINK_STEPS] += walks[hit, STEPS]
            counts[CHANCE_STEPS] += chance_steps[hit]


@kernel
def _append(
    rows: Array, later_totals: Array, later_opened: Array, later_by_construction: Array,
    totals: Array, opened: Array, by_construction: Array,
) -> None:  # fmt: skip
    for place, row in enumerate(rows):
        total, later = totals[row], later_totals[place]
        total.n += later.n
        total.a_first += later.a_first
        total.b_first += later.b_first
        total.distances += later.distances
        total.chances += later.chances
        total.leans += later.leans
        total.documents += later.documents
        total.voting_documents += later.voting_documents
        total.a_first_documents += later.a_first_documents
        total.b_first_documents += later.b_first_documents
        total.largest_document = max(total.largest_document, later.largest_document)
        for end in (_FIRST, _LAST):
            own = later_opened[place, end]
            if own[SENTENCES]:
                _enter(total, opened[row], own[_DOCUMENT], own[SENTENCES], own[A_FIRST], own[B_FIRST])
        for construction in range(by_construction.shape[1]):
            for column in (SENTENCES, A_FIRST, B_FIRST):
                by_construction[row, construction, column] += later_by_construction[place, construction, column]


@kernel
def _close_all(totals: Array, opened: Array) -> None:
    for row in range(len(totals)):
        _close(totals[row], opened[row, _FIRST])
        _close(totals[row], opened[row, _LAST])

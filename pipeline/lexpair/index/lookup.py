"""The sentences that two terms share, and how the two stand in each."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexpair.index import links, occurrences, postings
from lexpair.index.constructions import Matcher
from lexpair.index.occurrences import A_LEADS, DISTANCE, END, FRAME, NO_FRAME, POSITION, START
from lexpair.index.patterns import ConstructionTable
from lexpair.index.repeats import sentence_keys
from lexpair.index.terms import Finder
from lexpair.native.arrays import Array, distinct, runs_of
from lexpair.words import Term

_ALL = slice(None)


class FrameCount(NamedTuple):
    hit: int
    """The index of one hit that has the frame, from which to spell it."""
    sentences: int
    a_leads: int


class Hits:
    """The kept sentences that hold both a and b, in the order of the corpus. A *hit* is a place in that order."""

    def __init__(self, finder: Finder, a: Term, b: Term, table: ConstructionTable, *, is_listed: bool = False) -> None:
        """Raises for a pair too rare for the disclosure, unless it `is_listed` among a study's own."""
        self.view, self.terms, self.table = finder.view, [a, b], table
        self.with_a, self.with_b = finder.sentences([a, b])
        shared = postings.shared(self.with_a, self.with_b)
        if not is_listed and not finder.shows([a, b], shared):
            raise self.view.index.disclosure.too_rare()
        self.sentences, self.measures = finder.measure(a, b, shared, table.openers)
        self.documents = self.view.documents_of(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def repeats(self) -> int:
        """How many of the sentences have the same lower-cased forms as an earlier one."""
        keys = np.empty(len(self), np.uint64)
        self.view.fill(keys, self.sentences, lambda shard, own, _: sentence_keys(shard, own))
        return len(self) - len(distinct(keys))

    def constructions(self, hits: Array | slice = _ALL) -> Array:
        """The construction of each of some ascending hits, as an index into the table's names."""
        return self._match(self.table, hits)

    def matching(self, pattern: str) -> Array:
        """A mask of the hits that match a pattern. Patterns could spell out a sentence, so this counts as quoting."""
        self.view.index.disclosure.require_quoting()
        return np.asarray(self._match(self.table.with_only(pattern), _ALL) == 0)

    def _match(self, table: ConstructionTable, hits: Array | slice) -> Array:
        matcher, measures = Matcher(table, self.view.index.vocabulary.classes), self.measures[hits]
        return self.view.fill(
            np.empty(len(measures), np.int32),
            self.sentences[hits],
            lambda shard, sentences, places: matcher.match(shard, sentences, measures[places]),
        )

    def walks(self, hits: Array | slice = _ALL) -> Array:
        """How the two are linked in the tree of each of some ascending hits, as `links.walk` gives it."""
        measures = self.measures[hits]
        return self.view.fill(
            np.empty((len(measures), links.WALK_COLUMNS), np.int64),
            self.sentences[hits],
            lambda shard, _, places: links.walk(shard, measures[places]),
        )

    def path(self, hit: int) -> str:
        """That of a hit whose sentence has a tree."""
        start, position, distance, end = self.measures[hit, [START, POSITION, DISTANCE, END]].tolist()
        shard, _ = self.view.locate(int(self.sentences[hit]))
        return links.path_text(shard, (start, position), (position + distance, end))

    @cached_property
    def _frames(self) -> Array:
        framed = np.flatnonzero(self.measures[:, FRAME] != NO_FRAME)
        order, starts = runs_of(self.measures[framed, FRAME])
        sentences = np.diff(starts, append=len(framed))
        a_leads = np.add.reduceat(self.measures[framed[order], A_LEADS], starts)
        return np.stack([framed[order[starts]], sentences, a_leads], axis=1)[np.argsort(-sentences, kind="stable")]

    @property
    def frame_count(self) -> int:
        return len(self._frames)

    def frames(self, stretch: slice = _ALL) -> Iterator[FrameCount]:
        """A slice of the pair's frames, commonest first."""
        return (FrameCount(*row.tolist()) for row in self._frames[stretch])

    def frame(self, hit: int) -> str | None:
        first, position, distance, key = self.measures[hit, [START, POSITION, DISTANCE, FRAME]].tolist()
        if key == NO_FRAME:
            return None
        shard, _ = self.view.locate(int(self.sentences[hit]))
        return occurrences.frame_text(shard, first, position, distance, self.table.openers)

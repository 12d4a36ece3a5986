"""The sentences that two terms share, and how the two stand in each."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexpair.index import occurrences, postings
from lexpair.index.constructions import Matcher
from lexpair.index.occurrences import A_LEADS, DISTANCE, FRAME, MEASURES, NO_FRAME, POSITION
from lexpair.index.patterns import ConstructionTable
from lexpair.index.repeats import sentence_keys
from lexpair.index.rows import Quotation, SentenceSource
from lexpair.index.shard import Shard
from lexpair.index.terms import Finder, Marker
from lexpair.native.arrays import Array, distinct, runs_of
from lexpair.parallel import Compute
from lexpair.words import Term

MAX_QUOTED_TOKENS = 400
"""The most tokens that a quotation shows on each side of the pair."""
_ALL = slice(None)
_WORTH_THREADS = 200_000
"""The number of hits from which threads are used. Below it, handing out shards costs more than their work."""


class FrameCount(NamedTuple):
    hit: int
    """The index of one hit that has the frame, from which to spell it."""
    sentences: int
    a_leads: int


class Hits:
    """The kept sentences that hold both a and b, in the order of the corpus. A *hit* is a place in that order."""

    def __init__(self, finder: Finder, a: Term, b: Term, table: ConstructionTable, *, is_listed: bool = False) -> None:
        """Raises for a pair too rare for the disclosure, unless it `is_listed` among a study's own."""
        self.view, self.table = finder.view, table
        self.with_a, self.with_b = finder.sentences([a, b])
        self.sentences = postings.shared(self.with_a, self.with_b)
        if not is_listed and not finder.shows([a, b], self.sentences):
            raise self.view.index.disclosure.too_rare()
        self._by_shard = list(self.view.split(self.sentences))
        self.documents = self.view.documents_of(self.sentences)
        self.measures = self._measure(Marker(self.view, [a, b]))

    def __len__(self) -> int:
        return len(self.sentences)

    def _measure(self, marker: Marker) -> Array:
        def measure(shard: Shard, sentences: Array, _: slice) -> Array:
            words, numbers = marker.words_in(shard)
            a, b = numbers[:1].repeat(len(sentences)), numbers[1:].repeat(len(sentences))
            return occurrences.measure(shard, sentences, a, b, self.table.openers, words)

        return _fill(np.empty((len(self), MEASURES), np.int64), self._by_shard, measure)

    def repeats(self) -> int:
        """How many of the sentences have the same lower-cased forms as an earlier one."""
        keys = _fill(np.empty(len(self), np.uint64), self._by_shard, lambda shard, own, _: sentence_keys(shard, own))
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
        return _fill(
            np.empty(len(measures), np.int32),
            self.view.split(self.sentences[hits]),
            lambda shard, sentences, places: matcher.match(shard, sentences, measures[places]),
        )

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
        position, distance, key = self.measures[hit, [POSITION, DISTANCE, FRAME]].tolist()
        if key == NO_FRAME:
            return None
        shard, _ = self.view.locate(int(self.sentences[hit]))
        return occurrences.frame_text(shard, position, distance, self.table.openers)

    def quote(self, hit: int) -> Quotation:
        """A hit's sentence with its original spacing, split around the two words."""
        shard, sentence = self.view.locate(int(self.sentences[hit]))
        position, distance = self.measures[hit, [POSITION, DISTANCE]].tolist()
        start = max(int(shard.sentences[sentence]), position - MAX_QUOTED_TOKENS)
        end = min(int(shard.sentences[sentence + 1]), position + distance + MAX_QUOTED_TOKENS)
        forms = shard.forms(start, end)
        spaces = [" " if is_spaced else "" for is_spaced in shard.spaces_after(start, end - 1)] + [""]
        spaced = [form + space for form, space in zip(forms, spaces)]
        x, y = position - start, position + distance - start
        return Quotation(
            text="".join(spaced),
            before="".join(spaced[:x]),
            first=forms[x],
            between=spaces[x] + "".join(spaced[x + 1 : y]),
            second=forms[y],
            after=spaces[y] + "".join(spaced[y + 1 :]),
        )

    def source(self, hit: int) -> SentenceSource:
        return self.view.index.documents.describe(int(self.documents[hit]))

    def sentence_id(self, hit: int) -> str:
        """An id such as d3s12, for document and sentence. The letters stop spreadsheets from reading it as a number."""
        document = self.documents[hit]
        return f"d{document + 1}s{self.sentences[hit] - self.view.document_starts[document] + 1}"


def _fill(
    rows: Array, by_shard: Iterable[tuple[Shard, Array, slice]], of_shard: Callable[[Shard, Array, slice], Array]
) -> Array:
    """Fill `rows` with what `of_shard` returns for each shard's sentences, in threads if there are many."""

    def fill(shard: Shard, sentences: Array, places: slice) -> None:
        rows[places] = of_shard(shard, sentences, places)

    if len(rows) < _WORTH_THREADS:
        for task in by_shard:
            fill(*task)
    else:
        with Compute().pool([]) as pool:
            list(pool.in_order(fill, by_shard))
    return rows

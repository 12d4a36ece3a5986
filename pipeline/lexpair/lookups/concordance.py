"""The sentences of a pair or of one term, filtered, sampled and sorted."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np

from lexpair.analysis.construction_rows import COORDINATED, construction_named, is_elsewhere
from lexpair.analysis.link_rows import LINKS
from lexpair.errors import LexpairError
from lexpair.index.links import LINK, NO_LINK, PATH, path_key
from lexpair.index.occurrences import A_LEADS, DISTANCE, END, FRAME, POSITION, START
from lexpair.index.quoting import NO_TOKEN, Quoted, alphabetical_ranks
from lexpair.index.reader import View
from lexpair.index.terms import Finder
from lexpair.lookups.contexts import near
from lexpair.lookups.live import LivePair
from lexpair.lookups.queries import SentenceQuery, WordSentenceQuery
from lexpair.lookups.rows import Order, Sentence, WordSentence
from lexpair.native.arrays import Array
from lexpair.words import Term, fold

_VOTES: dict[Order, int] = {"w_first": 1, "v_first": -1, "both": 0}
_ORDERS = {vote: order for order, vote in _VOTES.items()}
_LINK_NAMES = list(LINKS)
_FRAME = re.compile(r"(?:.*\W)?x\W(?:.*\W)?y")


class _Concordance(ABC):
    """A *hit* is a place among all the sentences that were found."""

    def __init__(self, view: View, sentences: Array, query: WordSentenceQuery, filters: Iterable[Array] = ()) -> None:
        view.index.disclosure.require_quoting()
        self._view, self._sentences, self._query = view, sentences, query
        matches = np.ones(len(sentences), bool)
        for passing in (*filters, *self._within()):
            matches &= passing
        chosen = np.flatnonzero(matches)
        if query.sample is not None and query.sample < len(chosen):
            # RandomState's stream is frozen, so a seed gives the same sample in every release of NumPy.
            chosen = np.sort(np.random.RandomState(query.seed).permutation(chosen)[: query.sample])
        self._chosen = chosen if query.sort == "corpus" else chosen[np.argsort(self._sort_keys(chosen), kind="stable")]

    def __len__(self) -> int:
        return len(self._chosen)

    @abstractmethod
    def _extent(self, hits: Array) -> Array:
        """For some ascending hits, the first and the last token of what was found."""

    def _within(self) -> Iterator[Array]:
        for field, values in self._query.values_by_field().items():
            having = [self._view.index.documents.having(field, value) for value in values]
            yield np.logical_or.reduce(having)[self._view.documents_of(self._sentences)]
        for field, _, value in (condition.partition("=") for condition in self._query.outside):
            yield ~self._view.index.documents.having(field, value)[self._view.documents_of(self._sentences)]

    def _sort_keys(self, hits: Array) -> Array:
        if self._query.sort == "length":
            return self._view.lengths_of(self._sentences[hits])
        first, last = self._extent(hits).T
        beside = first - 1 if self._query.sort == "before" else last + 1
        return alphabetical_ranks(self._view, self._sentences[hits], beside)

    def _row(self, hit: int, names: Iterable[str], *spans: tuple[int, int], **measures: Any) -> dict[str, Any]:
        """A sentence, with the `names` of the pieces into which the spans cut it."""
        quoted = Quoted(self._view, int(self._sentences[hit]))
        pieces = quoted.around(*spans)
        row = {"id": quoted.id, "text": "".join(pieces), **dict(zip(names, pieces)), **measures, **quoted.source}
        if self._query.neighbours:
            row["preceding"], row["following"] = quoted.neighbours(self._query.neighbours)
        return row


class WordConcordance(_Concordance):
    def __init__(self, finder: Finder, term: Term, query: WordSentenceQuery) -> None:
        self._finder, self._term = finder, term
        super().__init__(finder.view, finder.sentences([term])[0], query)

    def _extent(self, hits: Array) -> Array:
        return self._finder.first_spans(self._term, self._sentences[hits])

    def sentences(self, page: slice = slice(None)) -> Iterator[WordSentence]:
        hits = self._chosen[page]
        ascending = np.sort(hits)
        for hit, span in zip(hits, self._extent(ascending)[ascending.searchsorted(hits)]):
            yield cast(WordSentence, self._row(hit, ("before", "match", "after"), span.tolist()))


class PairConcordance(_Concordance):
    def __init__(self, pair: LivePair, query: SentenceQuery) -> None:
        self._pair, self._hits = pair, pair.hits
        super().__init__(pair.view, pair.hits.sentences, query, self._filters(query))

    def _extent(self, hits: Array) -> Array:
        return self._hits.measures[hits[:, None], [START, END]]

    def _sort_keys(self, hits: Array) -> Array:
        if self._query.sort not in ("distance", "between"):
            return super()._sort_keys(hits)
        position, distance = self._hits.measures[hits, POSITION], self._hits.measures[hits, DISTANCE]
        if self._query.sort == "distance":
            return np.asarray(distance)
        return alphabetical_ranks(self._view, self._sentences[hits], np.where(distance > 1, position + 1, NO_TOKEN))

    def sentences(self, page: slice = slice(None)) -> Iterator[Sentence]:
        hits, chosen = self._hits, self._chosen[page]
        ascending = np.sort(chosen)
        places = ascending.searchsorted(chosen)
        for hit, construction, link in zip(
            chosen, hits.constructions(ascending)[places], hits.walks(ascending)[places, LINK]
        ):
            start, position, distance, end = hits.measures[hit, [START, POSITION, DISTANCE, END]].tolist()
            row = self._row(
                hit,
                ("before", "first", "between", "second", "after"),
                (start, position),
                (position + distance, end),
                order=_ORDERS[self._pair.votes[hit]],
                distance=distance,
                frame=hits.frame(hit),
                construction=hits.table.names[construction],
                link=None if link == NO_LINK else _LINK_NAMES[link],
                path=None if link == NO_LINK else hits.path(hit),
            )
            yield cast(Sentence, row)

    def _filters(self, query: SentenceQuery) -> Iterator[Array]:
        """For each filter, which hits pass it."""
        hits, measures = self._hits, self._hits.measures
        if query.order:
            yield self._pair.votes == _VOTES[query.order]
        if query.distance:
            yield measures[:, DISTANCE] == query.distance
        if query.min_distance:
            yield measures[:, DISTANCE] >= query.min_distance
        if query.max_distance:
            yield measures[:, DISTANCE] <= query.max_distance
        if query.frame:
            yield self._in_frame(query.frame)
        if query.x:
            x_is_a = self._pair.a_is_w if query.x == "w" else not self._pair.a_is_w
            yield measures[:, A_LEADS] == x_is_a
        if query.construction:
            yield self._in_construction(query.construction)
        if query.pattern:
            yield hits.matching(query.pattern)
        if query.link:
            yield self._pair.walks[:, LINK] == _LINK_NAMES.index(query.link)
        if query.path:
            yield self._pair.walks[:, PATH] == path_key(query.path)
        if query.near:
            yield near(self._pair, query.near)

    def _in_frame(self, frame: str) -> Array:
        """A frame that is spelt exactly so, or else each that differs from it only in spaces, as "X, Y" does."""
        hits, wanted = self._hits, " ".join(fold(frame).split())
        if not _FRAME.fullmatch(wanted):
            raise LexpairError(f"“{frame}” is no frame. Write X and then Y for the two words, like: both X and Y")
        keys, alike = hits.measures[:, FRAME], []
        for found in hits.frames():
            spelt = fold(str(hits.frame(found.hit)))
            if spelt.split() == wanted.split():
                return np.asarray(keys == keys[found.hit])
            if "".join(spelt.split()) == "".join(wanted.split()):
                alike.append(keys[found.hit])
        return np.isin(keys, alike)

    def _in_construction(self, name: str) -> Array:
        names = self._hits.table.names
        name = construction_named(name, names)
        if is_elsewhere(name, names):
            return ~self._in_construction(COORDINATED)
        return np.asarray(self._hits.constructions() == names.index(name))

"""A pair's sentences, under filters."""

from collections.abc import Iterator

import numpy as np

from lexpair.analysis.construction_rows import COORDINATED, construction_named, is_elsewhere
from lexpair.index.occurrences import A_LEADS, DISTANCE, FRAME
from lexpair.lookups.live import LivePair
from lexpair.lookups.queries import SentenceQuery
from lexpair.lookups.rows import Order, Sentence
from lexpair.native.arrays import Array
from lexpair.words import fold

_VOTES: dict[Order, int] = {"w_first": 1, "v_first": -1, "both": 0}
_ORDERS = {vote: order for order, vote in _VOTES.items()}


class Concordance:
    def __init__(self, pair: LivePair, query: SentenceQuery) -> None:
        pair.view.index.disclosure.require_quoting()
        self._pair, self._hits = pair, pair.hits
        matches = np.ones(len(pair.hits), bool)
        for passing in self._filters(query):
            matches &= passing
        self._chosen = np.flatnonzero(matches)
        if query.sample is not None and query.sample < len(self._chosen):
            # RandomState's stream is frozen, so a seed gives the same sample in every release of NumPy.
            self._chosen = np.sort(np.random.RandomState(query.seed).permutation(self._chosen)[: query.sample])

    def __len__(self) -> int:
        return len(self._chosen)

    def sentences(self, page: slice = slice(None)) -> Iterator[Sentence]:
        hits, names, chosen = self._hits, self._hits.table.names, self._chosen[page]
        for hit, construction in zip(chosen, hits.constructions(chosen)):
            yield Sentence(
                id=hits.sentence_id(hit),
                **hits.quote(hit),
                order=_ORDERS[self._pair.votes[hit]],
                distance=int(hits.measures[hit, DISTANCE]),
                frame=hits.frame(hit),
                construction=names[construction],
                **hits.source(hit),
            )

    def _filters(self, query: SentenceQuery) -> Iterator[Array]:
        """For each filter, which hits pass it."""
        hits, measures = self._hits, self._hits.measures
        if query.order:
            yield self._pair.votes == _VOTES[query.order]
        if query.distance:
            yield measures[:, DISTANCE] == query.distance
        if query.min_distance:
            yield measures[:, DISTANCE] >= query.min_distance
        if query.frame:
            yield self._in_frame(query.frame)
        if query.x:
            x_is_a = self._pair.a_is_w if query.x == "w" else not self._pair.a_is_w
            yield measures[:, A_LEADS] == x_is_a
        if query.construction:
            yield self._in_construction(query.construction)
        if query.pattern:
            yield hits.matching(query.pattern)
        for field, values in query.values_by_field().items():
            having = [hits.view.index.documents.having(field, value) for value in values]
            yield np.logical_or.reduce(having)[hits.documents]

    def _in_frame(self, frame: str) -> Array:
        hits, wanted = self._hits, fold(frame).split()
        keys = hits.measures[:, FRAME]
        for found in hits.frames():
            if fold(str(hits.frame(found.hit))).split() == wanted:
                return np.asarray(keys == keys[found.hit])
        return np.zeros(len(hits), bool)

    def _in_construction(self, name: str) -> Array:
        names = self._hits.table.names
        name = construction_named(name, names)
        if is_elsewhere(name, names):
            return ~self._in_construction(COORDINATED)
        return np.asarray(self._hits.constructions() == names.index(name))

"""One pair of words in one corpus, counted when it is asked for."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, Literal

import numpy as np
from pydantic import Field

from lexpair.analysis.scores import score
from lexpair.compute.pair_counts import a_is_w, counts_of, records
from lexpair.index.groups import Groups
from lexpair.index.lookup import Hits
from lexpair.index.occurrences import A_LEADS, DISTANCE, FRAME, VOTE
from lexpair.index.reader import View
from lexpair.native.arrays import Array, runs_of
from lexpair.settings import Settings
from lexpair.store.results import Paging
from lexpair.store.schema import PAIR_COLUMNS
from lexpair.words import word_key

FARTHEST_BIN = 20
"""The histogram's outermost bins hold this distance and every greater one."""
_BY_GROUP = ("f_w", "f_v", "n", "expected", "pmi", "w_first", "v_first", "order_share", "distance", "relative_distance")


class ExampleQuery(Paging):
    order: Literal["w_first", "v_first", "both"] | None = None
    distance: int | None = Field(default=None, ge=1, le=10**6)
    min_distance: int | None = Field(default=None, ge=1, le=10**6)
    frame: str | None = Field(default=None, max_length=2000, description="As the frames are spelt, e.g. X and Y.")
    x: Literal["w", "v"] | None = Field(default=None, description="The word that stands first in the frame.")
    field: str | None = Field(default=None, max_length=200, description="A metadata field, with `value`.")
    value: str = Field(default="", max_length=2000)
    sample: int | None = Field(default=None, ge=1, le=10**9, description="Draw this many sentences at random.")
    seed: int = Field(default=0, ge=0, lt=2**32)


class LivePair:
    def __init__(self, view: View, a: str, b: str, pos: str, settings: Settings, *, is_listed: bool = False) -> None:
        self._view, self._settings, self.pos = view, settings, pos
        self._hits = Hits(
            view, *view.index.vocabulary.find([word_key(a, pos), word_key(b, pos)]).tolist(), is_listed=is_listed
        )
        self._a_is_w = bool(a_is_w(self._hits.f_a, self._hits.f_b, a < b))
        self.w, self.v = (a, b) if self._a_is_w else (b, a)
        self._votes = self._hits.measures[:, VOTE] * (1 if self._a_is_w else -1)

    def scores(self) -> dict[str, Any]:
        hits = self._hits
        counts = counts_of(hits.totals(), np.array([hits.f_a]), np.array([hits.f_b]), self._a_is_w)
        known = records(counts | score(counts, self._view.sentences, self._settings))[0]
        known |= {"pos": self.pos, "w": self.w, "v": self.v}
        per_document = np.diff(runs_of(hits.documents)[1], append=len(hits))
        return {name: known.get(name) for name in PAIR_COLUMNS} | {
            "sentences": self._view.sentences,
            "alpha": self._settings.alpha,
            "documents": len(per_document),
            "largest_document_share": int(per_document.max()) / len(hits) if len(hits) else None,
            "repeated_share": hits.repeats / len(hits) if len(hits) else None,
            "histogram": self._histogram(),
        }

    def _histogram(self) -> list[dict[str, Any]]:
        """Sentences by signed distance: positive where w comes first, and 0 for both orders."""
        signed = np.minimum(self._hits.measures[:, DISTANCE], FARTHEST_BIN) * self._votes
        counts = np.bincount(signed + FARTHEST_BIN, minlength=2 * FARTHEST_BIN + 1).tolist()
        return [{"distance": place - FARTHEST_BIN, "sentences": count} for place, count in enumerate(counts) if count]

    def frames(self, paging: Paging) -> tuple[list[dict[str, Any]], int]:
        rows = []
        for frame, _, sentences, a_leads in islice(self._hits.frames(), paging.offset, paging.offset + paging.limit):
            w_leads = a_leads if self._a_is_w else sentences - a_leads
            rows.append({"frame": frame, "sentences": sentences, "w_is_x": w_leads, "v_is_x": sentences - w_leads})
        return rows, self._hits.frame_count

    def groups(self, field: str) -> list[dict[str, Any]]:
        """The pair in each group, with the whole corpus's w and v. G² is left out, since groups differ in size."""
        groups = Groups.by(self._view, field)
        totals = self._hits.totals(groups.of_document[self._hits.documents], len(groups.values))
        f_a, f_b = self._hits.frequencies_by(groups.of_document, len(groups.values))
        counts = counts_of(totals, f_a, f_b, self._a_is_w)
        columns = counts | score(counts, groups.sentences, self._settings)
        rows = records({"sentences": groups.sentences} | {name: columns[name] for name in _BY_GROUP})
        return [{"group": value} | row for value, row in zip(groups.values, rows) if row["sentences"]]

    def examples(self, query: ExampleQuery) -> tuple[Callable[[slice], Iterator[dict[str, Any]]], int]:
        """The sentences that match, to be quoted a stretch at a time, and their number."""
        chosen = np.flatnonzero(self._matches(query))
        if query.sample is not None and query.sample < len(chosen):
            # RandomState's stream is frozen, so a seed gives the same sample in every release of NumPy.
            chosen = np.sort(np.random.RandomState(query.seed).permutation(chosen)[: query.sample])
        orders = {1: "w_first", -1: "v_first", 0: "both"}

        def quote(stretch: slice) -> Iterator[dict[str, Any]]:
            return (self._hits.quote(hit) | {"order": orders[self._votes[hit]]} for hit in chosen[stretch].tolist())

        return quote, len(chosen)

    def _matches(self, query: ExampleQuery) -> Array:
        measures, matches = self._hits.measures, np.ones(len(self._hits), bool)
        if query.order:
            matches &= self._votes == {"w_first": 1, "v_first": -1, "both": 0}[query.order]
        if query.distance:
            matches &= measures[:, DISTANCE] == query.distance
        if query.min_distance:
            matches &= measures[:, DISTANCE] >= query.min_distance
        if query.frame:
            matches &= measures[:, FRAME] == next(
                (key for text, key, _, _ in self._hits.frames() if text == query.frame), -1
            )
        if query.x:
            matches &= measures[:, A_LEADS] == ((query.x == "w") == self._a_is_w)
        if query.field:
            matches &= self._view.index.documents.having(query.field, query.value)[self._hits.documents]
        return matches

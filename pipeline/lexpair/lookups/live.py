"""One pair of words in one corpus, counted when it is asked for."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from lexpair.analysis.intervals import DocumentCounts, pair_intervals
from lexpair.analysis.link_rows import HOW_TO_GET_TREES, LINKS, LinkCount
from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.analysis.scores import at_equal_length, score
from lexpair.errors import LexpairError
from lexpair.index.links import LINK, NO_LINK, STEPS
from lexpair.index.lookup import Hits
from lexpair.index.occurrences import DISTANCE, VOTE
from lexpair.index.pair_counts import a_is_w, oriented_counts, records
from lexpair.index.patterns import table_of
from lexpair.index.terms import Finder
from lexpair.index.totals import totals_of
from lexpair.lookups.rows import FARTHEST_BIN, Bar, ConstructionCount, PairFrame
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.words import Term


class LivePair:
    def __init__(self, finder: Finder, a: Term, b: Term, settings: Settings, *, is_listed: bool = False) -> None:
        """A study's own pair `is_listed`, and shows on a public site however rare it is."""
        self.view, self.settings = finder.view, settings
        hits = self.hits = Hits(finder, a, b, table_of(settings), is_listed=is_listed)
        self.a_is_w = bool(a_is_w(len(hits.with_a), len(hits.with_b), a < b))
        self.w, self.v = (a, b) if self.a_is_w else (b, a)
        self._with_w, self._with_v = (hits.with_a, hits.with_b) if self.a_is_w else (hits.with_b, hits.with_a)
        self._distances = hits.measures[:, DISTANCE].astype(np.int32)
        self.votes = hits.measures[:, VOTE].astype(np.int32) * (1 if self.a_is_w else -1)
        """Each shared sentence's vote: +1 for w first, -1 for v first, and 0 for both orders."""

    def scores(self) -> dict[str, Any]:
        """The part of a `PairResult` that the sentences decide."""
        hits, totals = self.hits, totals_of(self.hits.measures, self.hits.documents)
        counts = oriented_counts(totals, np.array([len(hits.with_a)]), np.array([len(hits.with_b)]), self.a_is_w)
        if self.view.index.has_trees:
            steps = self.walks[self.walks[:, LINK] != NO_LINK, STEPS]
            counts |= {"steps": steps.sum(keepdims=True), "tree_sentences": np.array([len(steps)])}
        (known,) = records(counts | score(counts, self.view.sentences, self.settings))
        known |= {"pos": self.w.pos if self.w.pos == self.v.pos else None, "w": self.w.word, "v": self.v.word}
        by_document, bands = self._by_kind_of_document(), self.view.bands
        f_w, f_v = bands.of_some(self._with_w), bands.of_some(self._with_v)
        expected, p = at_equal_length(len(hits), f_w, f_v, bands.sentences)
        return {
            **{name: known.get(name) for name in PAIR_COLUMNS},
            "pos_w": self.w.pos,
            "pos_v": self.v.pos,
            **pair_intervals(by_document, self.settings.alpha),
            "sentences": self.view.sentences,
            "alpha": self.settings.alpha,
            "expected_by_length": expected,
            "p_by_length": p,
            "two_documents_share": self._share(np.sort(by_document.n)[-2:].sum()),
            "repeated_share": self._share(hits.repeats()),
            "histogram": self._histogram(),
        }

    def _share(self, sentences: int) -> float | None:
        return float(sentences / len(self.hits)) if len(self.hits) else None

    def _words_by_document(self) -> tuple[Array, Array]:
        return self.view.count_by_document(self._with_w), self.view.count_by_document(self._with_v)

    def _by_kind_of_document(self) -> DocumentCounts:
        """Most documents hold neither word. Those of one size count alike, so each size is one row."""
        f_w, f_v = self._words_by_document()
        holding = np.flatnonzero((f_w | f_v) != 0)
        sizes, size_of_document, documents = self.view.documents_by_size
        others = documents - np.bincount(size_of_document[holding], minlength=len(sizes))
        return DocumentCounts.of(
            np.concatenate([self.view.document_sizes[holding], sizes]),
            np.concatenate([f_w[holding], np.zeros_like(sizes)]),
            np.concatenate([f_v[holding], np.zeros_like(sizes)]),
            np.arange(len(holding)).repeat(self.view.count_by_document(self.hits.sentences)[holding]),
            self.votes,
            self._distances,
            times=np.concatenate([np.ones_like(holding), others]),
        )

    def _histogram(self) -> list[Bar]:
        signed = np.minimum(self._distances, FARTHEST_BIN) * self.votes
        counts = enumerate(np.bincount(signed + FARTHEST_BIN).tolist(), -FARTHEST_BIN)
        return [Bar(distance=distance, sentences=count) for distance, count in counts if count and self.shows(count)]

    @cached_property
    def _documents(self) -> int:
        return int(np.count_nonzero(self.view.count_by_document(self.hits.sentences)))

    def shows(self, sentences: int) -> bool:
        """Whether the public site's rule lets a count of some of the pair's sentences show."""
        return bool(self.view.index.disclosure.is_common(sentences, self._documents))

    def frames(self, page: slice) -> Iterator[PairFrame]:
        """The commonest first."""
        for hit, sentences, a_leads in self.hits.frames(page):
            w_leads = a_leads if self.a_is_w else sentences - a_leads
            text = str(self.hits.frame(hit))
            yield PairFrame(frame=text, sentences=sentences, w_is_x=w_leads, v_is_x=sentences - w_leads)

    def constructions(self) -> list[ConstructionCount]:
        """All of the table's, in its order. Like frames, they tell of the wording."""
        self.view.index.disclosure.require_quoting()
        names, named = self.hits.table.names, self.hits.constructions()
        counts = (
            np.bincount(own, minlength=len(names)) for own in (named, named[self.votes > 0], named[self.votes < 0])
        )
        return [
            ConstructionCount(construction=name, sentences=n, share=self._share(n), w_first=w, v_first=v)
            for name, n, w, v in zip(names, *(column.tolist() for column in counts))
        ]

    @cached_property
    def walks(self) -> Array:
        if not self.view.index.has_trees:
            raise LexpairError(HOW_TO_GET_TREES)
        return self.hits.walks()

    def links(self) -> list[LinkCount]:
        """All of them, in their order. They too tell of the wording."""
        self.view.index.disclosure.require_quoting()
        steps = {name: self.walks[self.walks[:, LINK] == place, STEPS] for place, name in enumerate(LINKS)}
        return [LinkCount(link=name, sentences=len(own), steps=int(own.sum())) for name, own in steps.items()]

    def by_document(self) -> DocumentCounts:
        f_w, f_v = self._words_by_document()
        return DocumentCounts.of(self.view.document_sizes, f_w, f_v, self.hits.documents, self.votes, self._distances)

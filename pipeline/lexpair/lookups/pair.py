"""Two typed words to an answer: their reading, their counts, and what the lexicon and the study say of them."""

from collections.abc import Iterable
from typing import cast

from lexpair.errors import ForbiddenError, NotFoundError
from lexpair.lookups.concordance import Concordance
from lexpair.lookups.live import LivePair
from lexpair.lookups.queries import SentenceQuery
from lexpair.lookups.reading import PairReader, Spelling
from lexpair.lookups.rows import PairPage, PairResult
from lexpair.lookups.scope import Scope
from lexpair.output.paging import Item
from lexpair.studies.pairs import find_pair
from lexpair.words import Term, Typed


class PairLookup:
    def __init__(self, scope: Scope, a: str, b: str, pos: str | None) -> None:
        self.scope, typed = scope, (Typed.of(a, pos), Typed.of(b, pos))
        self._reader: PairReader | None
        try:
            self._reader = PairReader(scope.finder, scope.lexicon, scope.settings, *typed)
            self.live = LivePair(scope.finder, *self._reader.terms, scope.settings)
            self.readings = self._reader.readings()
        except (NotFoundError, ForbiddenError):
            # A study's own pair is answered however rare it is, and even if the corpus lacks one of its words.
            listed = find_pair(scope.study, a, b, pos) if scope.study else None
            if not (listed and listed["pos"]):
                raise
            first, second = (Term(word.word, listed["pos"]) for word in typed)
            self._reader, self.live = None, LivePair(scope.finder, first, second, scope.settings, is_listed=True)
            self.readings = [Spelling(scope.index, word).reading(term) for word, term in zip(typed, (first, second))]

    def result(self) -> PairResult:
        scope, w, v = self.scope, self.live.w, self.live.v
        stored = scope.stored_pairs(w, v)
        result = self.live.scores() | {
            **scope.standings(w, [v], stored)[0],
            "expected_nearby": stored[v]["expected_nearby"] if v in stored else None,
            "readings": self.readings,
            "other_readings": self._reader.other_readings() if self._reader else [],
            "corpus": scope.corpus,
            "study": scope.study.name if scope.study else None,
            "where": scope.settings.where,
        }
        return cast(PairResult, result)

    def concordance(self, query: SentenceQuery) -> Concordance:
        return Concordance(self.live, query)

    def page(self, rows: Iterable[Item], count: int) -> PairPage[Item]:
        data, w, v = list(rows), self.live.w.word, self.live.v.word
        return PairPage(data=data, count=count, w=w, v=v, readings=self.readings)

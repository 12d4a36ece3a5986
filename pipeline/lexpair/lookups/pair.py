"""Two typed words to an answer: their reading, their counts, and what the lexicon and the study say of them."""

from collections.abc import Iterable
from typing import cast

from lexpair.errors import ForbiddenError, NotFoundError
from lexpair.lookups.concordance import PairConcordance
from lexpair.lookups.contexts import contexts_of
from lexpair.lookups.live import LivePair
from lexpair.lookups.queries import SentenceQuery
from lexpair.lookups.rows import ContextWord, PairGroup, PairPage, PairResult
from lexpair.lookups.scope import Scope
from lexpair.lookups.spelling import spellings_of
from lexpair.lookups.typed_words import TypedPair, reading_of
from lexpair.output.paging import Item
from lexpair.studies.group_wording import pair_groups_sentence
from lexpair.studies.pairs import find_pair
from lexpair.words import Term, Typed


class PairLookup:
    def __init__(self, scope: Scope, a: str, b: str, pos: str | None) -> None:
        self.scope, typed = scope, (Typed.of(a, pos), Typed.of(b, pos))
        self._typed: TypedPair | None
        try:
            self._typed = TypedPair(scope, *typed)
            self.live = LivePair(scope.finder, *self._typed.terms, scope.settings)
            self.readings = self._typed.readings()
        except (NotFoundError, ForbiddenError):
            # A study's own pair is answered however rare it is, and even if the corpus lacks one of its words.
            listed = find_pair(scope.study, a, b, pos) if scope.study else None
            if not (listed and listed["pos"]):
                raise
            first, second = (Term(word.word, listed["pos"]) for word in typed)
            self._typed, self.live = None, LivePair(scope.finder, first, second, scope.settings, is_listed=True)
            spellings = spellings_of(scope.index, typed)
            self.readings = [reading_of(scope.index, *both) for both in zip(spellings, (first, second))]

    def result(self) -> PairResult:
        scope, w, v = self.scope, self.live.w, self.live.v
        stored = scope.stored_pairs(w, v)
        (standing,) = scope.standings(w, [v], stored)
        label = standing["relation"]
        result = self.live.scores() | {
            **standing,
            "sense_share": scope.lexicon.sense_share([w.word, v.word], w.pos, label, scope.settings) if label else None,
            "expected_nearby": stored[v]["expected_nearby"] if v in stored else None,
            "readings": self.readings,
            "other_readings": self._typed.other_readings() if self._typed else [],
            "corpus": scope.corpus,
            "study": scope.study.name if scope.study else None,
            "where": scope.settings.where,
        }
        return cast(PairResult, result)

    def concordance(self, query: SentenceQuery) -> PairConcordance:
        return PairConcordance(self.live, query)

    def contexts(self) -> list[ContextWord]:
        return contexts_of(self.live)

    def groups(self, field: str) -> tuple[list[PairGroup], str]:
        """The groups that may be shown, and a sentence on what the tests find."""
        from lexpair.index.groups import Groups
        from lexpair.lookups.pair_groups import pair_groups  # SciPy's graphs would slow every lookup's start

        every = pair_groups(self.live, Groups.by(self.live.view, field))
        shown = [row for row in every if self.live.shows(row["n"])]
        hidden = sum(row["rate_p"] is not None for row in every if not self.live.shows(row["n"]))
        return shown, pair_groups_sentence(shown, field, self.scope.settings.alpha, hidden)

    def page(self, rows: Iterable[Item], count: int) -> PairPage[Item]:
        data, w, v = list(rows), self.live.w.word, self.live.v.word
        return PairPage(data=data, count=count, w=w, v=v, readings=self.readings)

"""Typed words to answers: their reading, their counts, and what the lexicon and the study say of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar, cast

from lexpair.compute.concordance import Concordance
from lexpair.compute.live import LivePair
from lexpair.compute.partners import COMPANY_COLUMNS, Company
from lexpair.compute.queries import SentenceQuery
from lexpair.compute.reading import PairReader, Spelling, spellings_of
from lexpair.compute.stored import StoredStudy
from lexpair.errors import ForbiddenError, NotFoundError
from lexpair.index.reader import Index
from lexpair.index.terms import Finder
from lexpair.lexicon.base import Lexicon, left_out
from lexpair.results.lexicons import Standing
from lexpair.results.lookups import PairPage, PairResult, Partner, Reading, WordPage
from lexpair.results.pairs import StoredPair
from lexpair.settings import Settings
from lexpair.words import CLASSES, CONTROL, PosOrForm, Term, Typed

Row = TypeVar("Row")
_NOT_OF_ONE_CLASS = left_out([], "a study pairs only lemmas of one class")


class Scope:
    """Where a question is asked: a corpus, under the settings of a study or else the defaults."""

    def __init__(self, corpus: str, index: Index, lexicon: Lexicon, study: StoredStudy | None) -> None:
        self.corpus, self.index, self.lexicon, self.study = corpus, index, lexicon, study
        self.settings = study.settings if study else Settings()

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.index.view(self.settings))

    @property
    def name(self) -> str:
        """For the names of files."""
        if self.study and self.study.name != self.corpus:
            return f"{self.corpus}-{self.study.name}"
        return f"{self.corpus}-subcorpus" if self.settings.where else self.corpus

    def stored_pairs(self, term: Term, *others: Term) -> dict[Term, StoredPair]:
        """The study's pairs that hold a term, and any others, by their second word."""
        pairs = self.study.pairs_of(term.word, *(other.word for other in others)) if self.study else []
        own = [pair for pair in pairs if pair["pos"] == term.pos]
        return {Term(pair["v"] if pair["w"] == term.word else pair["w"], term.pos): pair for pair in own}

    def standings(self, term: Term, others: Sequence[Term], stored: dict[Term, StoredPair]) -> list[Standing]:
        """Each pair's relation, or why it has none. A study's own pairs, its control among them, come first."""
        known = {
            other: Standing(relation=pair["relation"], broader=pair["broader"], left_out=None)
            for other, pair in stored.items()
        }
        rest = [other for other in others if other not in known and other.pos == term.pos and not term.is_form]
        if rest:
            lemmas = [other.word for other in rest]
            known.update(zip(rest, self.lexicon.explain(term.word, lemmas, term.pos, self.settings)))
        return [known.get(other, _NOT_OF_ONE_CLASS) for other in others]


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
            listed = scope.study.find_pair(a, b, pos) if scope.study else None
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

    def page(self, rows: Iterable[Row], count: int | None = None) -> PairPage[Row]:
        """Without a `count`, the rows are all that there are."""
        data, w, v = list(rows), self.live.w.word, self.live.v.word
        return PairPage(data=data, count=len(data) if count is None else count, w=w, v=v, readings=self.readings)


class WordLookup:
    def __init__(self, scope: Scope, word: str, pos: str | None) -> None:
        self.scope = scope
        (self._spelling,) = spellings_of(scope.index, [Typed.of(word, pos)])
        self.term = self._spelling.alone()
        self._company = Company(scope.finder, self.term)

    @cached_property
    def reading(self) -> Reading:
        return self._spelling.reading(self.term)

    @cached_property
    def _stored(self) -> dict[Term, StoredPair]:
        return self.scope.stored_pairs(self.term)

    def partners(self, stretch: slice) -> WordPage:
        """Strongest first."""
        partners, count = self._company.strongest(stretch)
        return self._page(self._rows(partners), count)

    def relatives(self, stretch: slice) -> WordPage:
        """Every word that the lexicon relates to this one: those of the focus first, then the strongest."""
        scope, (word, pos) = self.scope, self.term
        listed = [] if self.term.is_form else scope.lexicon.relatives(word, pos, scope.settings)
        terms = sorted({Term(relative["word"], pos) for relative in listed} | set(self._stored))
        rows = [row for row in self._rows(terms) if row["relation"] != CONTROL]

        def rank(row: Partner) -> tuple[bool, float, int]:
            links = row["left_out"]["links"] if row["left_out"] else [row["relation"]]
            strength = row["g2"] if row["n"] and row["g2"] is not None else float("-inf")
            return scope.settings.focus in links, strength, row["f"] or 0

        return self._page(sorted(rows, key=rank, reverse=True)[stretch], len(rows))

    def _rows(self, others: Sequence[Term]) -> list[Partner]:
        rows = self._company.rows(others)
        for other, row, standing in zip(others, rows, self.scope.standings(self.term, others, self._stored)):
            row.update(standing)
            if row["n"] is None and (pair := self._stored.get(other)):  # a study's own pairs are never hidden
                own = {**pair, "f": pair["f_w"] if pair["w"] == other.word else pair["f_v"]}
                row.update({name: own[name] for name in COMPANY_COLUMNS})
        return cast(list[Partner], rows)

    def _page(self, rows: list[Partner], count: int) -> WordPage:
        return WordPage(
            data=rows,
            count=count,
            word=self.term.word,
            pos=cast(PosOrForm, self.term.pos),
            f=self._company.f,
            classes=dict(zip(CLASSES, self.scope.index.vocabulary.by_class([self.term.word])[0].tolist())),
            reading=self.reading,
            other_readings=self._spelling.others(self.term),
        )

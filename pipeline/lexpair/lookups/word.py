"""One typed word to an answer: its reading, its partners and its relatives."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import cast

from lexpair.analysis.pair_rows import StoredPair
from lexpair.lookups.concordance import WordConcordance
from lexpair.lookups.partners import PARTNER_COLUMNS, Partners
from lexpair.lookups.queries import WordSentenceQuery
from lexpair.lookups.rows import OtherTerm, Partner, Reading, WordPage
from lexpair.lookups.scope import Scope
from lexpair.lookups.suggesting import pair_within
from lexpair.lookups.typed_words import counted, known_spellings, reading_of, require_phrases
from lexpair.output.paging import Item
from lexpair.words import CLASSES, CONTROL, PHRASE, Term, TermClass, Typed, split_parts

_PARTNERS_NAMED = 3


class WordLookup:
    def __init__(self, scope: Scope, word: str, pos: str | None) -> None:
        self.scope = scope
        (self.spelling,) = known_spellings(scope, [Typed.of(word, pos)])
        require_phrases(scope, [self.spelling])
        self.term = self.spelling.alone
        self._partners = Partners(scope.finder, self.term)

    @cached_property
    def reading(self) -> Reading:
        return reading_of(self.scope.index, self.spelling, self.term)

    def concordance(self, query: WordSentenceQuery) -> WordConcordance:
        return WordConcordance(self.scope.finder, self.term, query)

    @cached_property
    def _stored(self) -> dict[Term, StoredPair]:
        return self.scope.stored_pairs(self.term)

    def partners(self, page: slice) -> WordPage[Partner]:
        """Strongest first."""
        partners, count = self._partners.strongest(page)
        return self.page(self._rows(partners), count)

    def sure_partners(self, strongest: WordPage[Partner]) -> list[str]:
        """Those of the first few that chance would not give."""
        lemmas = [Term(row["word"], row["pos"]) for row in strongest["data"][:_PARTNERS_NAMED]]
        return [lemma.word for lemma in self._partners.sure(lemmas, self.scope.settings.alpha)]

    def relatives(self, page: slice) -> WordPage[Partner]:
        """Every word that the lexicon relates to this one: those of the focus first, then the strongest."""
        scope, (word, pos) = self.scope, self.term
        listed = scope.lexicon.relatives(word, pos, scope.settings) if self.term.is_lemma else []
        terms = sorted({Term(relative["word"], pos) for relative in listed} | set(self._stored))
        rows = [row for row in self._rows(terms) if row["relation"] != CONTROL]

        def rank(row: Partner) -> tuple[bool, float, int]:
            links = row["left_out"]["links"] if row["left_out"] else [row["relation"]]
            strength = row["g2"] if row["n"] and row["g2"] is not None else float("-inf")
            return scope.settings.focus in links, strength, row["f"] or 0

        return self.page(sorted(rows, key=rank, reverse=True)[page], len(rows))

    def _rows(self, others: Sequence[Term]) -> list[Partner]:
        rows = self._partners.rows(others)
        for other, row, standing in zip(others, rows, self.scope.standings(self.term, others, self._stored)):
            row.update(standing)
            if row["n"] is None and (pair := self._stored.get(other)):  # a study's own pairs are never hidden
                own = {**pair, "f": pair["f_w"] if pair["w"] == other.word else pair["f_v"]}
                row.update({name: own[name] for name in PARTNER_COLUMNS})
            elif not row["f"] and len(split_parts(other.word)) > 1:
                row.update(dict.fromkeys(PARTNER_COLUMNS), pos=PHRASE)
        return cast(list[Partner], rows)

    def page(self, rows: Iterable[Item], count: int) -> WordPage[Item]:
        index, pair = self.scope.index, pair_within(self.scope.index, self.term.word)
        return WordPage(
            data=list(rows),
            count=count,
            word=self.term.word,
            pos=cast(TermClass, self.term.pos),
            f=self._partners.f,
            classes=dict(zip(CLASSES, index.vocabulary.by_class([self.term.word])[0].tolist())),
            reading=self.reading,
            other_readings=self._other_readings,
            as_pair=list(pair) if pair else None,
        )

    @cached_property
    def _other_readings(self) -> list[OtherTerm]:
        spelling, finder = self.spelling, self.scope.finder
        terms = [*spelling.lemmas, spelling.written] if spelling.may_be_written else list(spelling.lemmas)
        finder.load(spelling.lemmas)
        return [
            OtherTerm(
                **counted(self.scope.index, term), sentences=len(finder.sentences([term])[0]) if term.is_lemma else None
            )
            for term in terms
            if term != self.term
        ]

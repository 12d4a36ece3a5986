"""One typed word to an answer: its reading, its partners and its relatives."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from lexpair.analysis.pair_rows import StoredPair
from lexpair.lookups.partners import PARTNER_COLUMNS, Partners
from lexpair.lookups.reading import spellings_of
from lexpair.lookups.rows import Partner, Reading, WordPage
from lexpair.lookups.scope import Scope
from lexpair.words import CLASSES, CONTROL, PosOrForm, Term, Typed


class WordLookup:
    def __init__(self, scope: Scope, word: str, pos: str | None) -> None:
        self.scope = scope
        (self._spelling,) = spellings_of(scope.index, [Typed.of(word, pos)])
        self.term = self._spelling.alone()
        self._partners = Partners(scope.finder, self.term)

    @cached_property
    def reading(self) -> Reading:
        return self._spelling.reading(self.term)

    @cached_property
    def _stored(self) -> dict[Term, StoredPair]:
        return self.scope.stored_pairs(self.term)

    def partners(self, page: slice) -> WordPage:
        """Strongest first."""
        partners, count = self._partners.strongest(page)
        return self._page(self._rows(partners), count)

    def relatives(self, page: slice) -> WordPage:
        """Every word that the lexicon relates to this one: those of the focus first, then the strongest."""
        scope, (word, pos) = self.scope, self.term
        listed = [] if self.term.is_form else scope.lexicon.relatives(word, pos, scope.settings)
        terms = sorted({Term(relative["word"], pos) for relative in listed} | set(self._stored))
        rows = [row for row in self._rows(terms) if row["relation"] != CONTROL]

        def rank(row: Partner) -> tuple[bool, float, int]:
            links = row["left_out"]["links"] if row["left_out"] else [row["relation"]]
            strength = row["g2"] if row["n"] and row["g2"] is not None else float("-inf")
            return scope.settings.focus in links, strength, row["f"] or 0

        return self._page(sorted(rows, key=rank, reverse=True)[page], len(rows))

    def _rows(self, others: Sequence[Term]) -> list[Partner]:
        rows = self._partners.rows(others)
        for other, row, standing in zip(others, rows, self.scope.standings(self.term, others, self._stored)):
            row.update(standing)
            if row["n"] is None and (pair := self._stored.get(other)):  # a study's own pairs are never hidden
                own = {**pair, "f": pair["f_w"] if pair["w"] == other.word else pair["f_v"]}
                row.update({name: own[name] for name in PARTNER_COLUMNS})
        return cast(list[Partner], rows)

    def _page(self, rows: list[Partner], count: int) -> WordPage:
        return WordPage(
            data=rows,
            count=count,
            word=self.term.word,
            pos=cast(PosOrForm, self.term.pos),
            f=self._partners.f,
            classes=dict(zip(CLASSES, self.scope.index.vocabulary.by_class([self.term.word])[0].tolist())),
            reading=self.reading,
            other_readings=self._spelling.others(self.term),
        )

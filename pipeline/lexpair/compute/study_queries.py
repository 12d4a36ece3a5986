"""The questions that are answered from a study's stored rows."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeVar, cast

from lexpair.compute.stored import StoredStudy
from lexpair.results.paging import Page
from lexpair.results.pairs import PAIR_COLUMNS, StoredPair
from lexpair.store import results, sums
from lexpair.store.results import PairQuery

Value = TypeVar("Value")


class StudyQueries(StoredStudy):
    def remembered(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gives, kept for as long as this computation is among those used lately."""
        state = self.row.id, self.row.created_at, self.row.out_of_date, self.disclosure
        return self.workspace.remembered((state, key), make)

    def rows(self, table: str) -> list[Any]:
        """One of the tables of `lexpair.results.studies.StudyTables`. Do not change the rows."""
        if not self.disclosure.shows_table(table):
            raise self.disclosure.no_quoting()

        def load() -> Any:
            with self._reading() as connection:
                return results.load_table(connection, self.row.id, table)

        return list(self.remembered(table, load))

    @property
    def columns(self) -> list[str]:
        """A pair's columns, and those that came with a pair list."""
        return [*PAIR_COLUMNS, *self.details["extra_columns"]]

    def find_pairs(self, query: PairQuery) -> Page[StoredPair]:
        with self._reading() as connection:
            found, count = results.find_pairs(connection, self.row.id, query)
        return {"data": [cast(StoredPair, self._named(pair)) for pair in found], "count": count}

    def pair_rows(self, query: PairQuery, chosen: slice = slice(None)) -> Iterator[tuple[Any, ...]]:
        """The chosen matches, whatever the query's paging. No transaction stays open for a slow reader."""
        with self._reading() as connection:
            ranks = results.ranks_matching(connection, self.row.id, query)[chosen]
        blank = [None] * len(self.details["extra_columns"])
        for start in range(0, len(ranks), results.MAX_RANKS):
            with self._reading() as connection:
                rows = results.pairs_ranked(connection, self.row.id, ranks[start : start + results.MAX_RANKS])
            yield from ((*scores, *(extra or blank)) for *scores, extra, _rank in rows)

    def place_of(self, pair: Mapping[str, Any]) -> tuple[int, int] | None:
        """An observed pair's rank by G² within its class and relation, and how many pairs those are."""
        cell = [row for row in self.rows("summary") if (row["pos"], row["relation"]) == (pair["pos"], pair["relation"])]
        if not cell or pair["n"] < self.settings.min_cooccurrences:
            return None
        with self._reading() as connection:
            return results.count_stronger(connection, self.row.id, pair) + 1, cell[0]["pairs"]

    def shared_sentences(self) -> dict[tuple[str, str], int]:
        """Σn of the observed pairs, by class and relation."""

        def load() -> dict[tuple[str, str], int]:
            with self._reading() as connection:
                return sums.shared_sentences(connection, self.row.id)

        return self.remembered("shared sentences", load)

    def related_pairs(self) -> list[Any]:
        """Class, relation and words of the pairs, the control aside, whose words both occur."""
        with self._reading() as connection:
            return results.related_pairs(connection, self.row.id)

"""The questions that are answered from a study's stored rows."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeVar

from lexpair.analysis.construction_rows import COORDINATED, ELSEWHERE, PairConstruction
from lexpair.analysis.pair_rows import PAIR_COLUMNS, StoredPair
from lexpair.errors import ConflictError, NotFoundError, Recompute, listing
from lexpair.output.answers import own_copy
from lexpair.output.paging import Page
from lexpair.store import pairs as pair_store
from lexpair.store import studies
from lexpair.store.details import is_complete
from lexpair.store.pairs import PairQuery
from lexpair.studies.stored import StoredStudy
from lexpair.words import Pos

Value = TypeVar("Value")


class StudyQueries(StoredStudy):
    def remembered(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gives, kept for as long as this computation is among those used lately."""
        state = self.row.id, self.row.created_at, self.row.out_of_date, self.disclosure
        return self.workspace.remembered((state, key), make)

    def rows(self, table: str) -> list[Any]:
        """One of the tables of `lexpair.analysis.rows.StudyTables`."""
        if not self.disclosure.shows_table(table):
            raise self.disclosure.no_quoting()

        def load() -> Any:
            with self._reading() as connection:
                rows = studies.load_table(connection, self.row.id, table)
            if table == "binomials":
                return [row for row in rows if self._shows_part(row["pos"], row["first"], row["second"], row["votes"])]
            return rows

        return own_copy(self.remembered(table, load))

    def _shows_part(self, pos: str, a: str, b: str, sentences: int) -> bool:
        """Whether the public site's rule lets a count of some of a pair's sentences show."""
        if not (least := self.disclosure.min_documents):
            return True

        def load() -> set[tuple[str, str, str]]:
            with self._reading() as connection:
                return pair_store.pairs_in_documents(connection, self.row.id, least)

        spread = self.remembered("pairs in enough documents", load)
        return sentences >= self.disclosure.min_sentences and ((pos, a, b) in spread or (pos, b, a) in spread)

    def _disclosed(self, query: PairQuery) -> PairQuery:
        return query.with_construction_in(self.disclosure.min_sentences, self.disclosure.min_documents)

    @property
    def columns(self) -> list[str]:
        """A pair's columns, and those that came with a pair list."""
        return [*PAIR_COLUMNS, *self.details["extra_columns"]]

    def find_pairs(self, query: PairQuery) -> Page[StoredPair]:
        with self._reading() as connection:
            found, count = pair_store.find_pairs(connection, self.row.id, self._disclosed(query))
        return {"data": [self._named(scores, extra) for *scores, extra, _rank in found], "count": count}

    def pair_rows(self, query: PairQuery, chosen: slice = slice(None)) -> Iterator[tuple[Any, ...]]:
        """The chosen matches, whatever the query's paging. No transaction stays open for a slow reader."""
        with self._reading() as connection:
            ranks = pair_store.ranks_matching(connection, self.row.id, self._disclosed(query))[chosen]
        blank = [None] * len(self.details["extra_columns"])
        for start in range(0, len(ranks), pair_store.MAX_RANKS):
            with self._reading() as connection:
                rows = pair_store.pairs_ranked(connection, self.row.id, ranks[start : start + pair_store.MAX_RANKS])
            yield from ((*scores, *(extra or blank)) for *scores, extra, _rank in rows)

    def every_pair(self, query: PairQuery, chosen: slice = slice(None)) -> Iterator[StoredPair]:
        """The same matches, as `find_pairs` gives them."""
        for row in self.pair_rows(query, chosen):
            yield self._named(row[: len(PAIR_COLUMNS)], row[len(PAIR_COLUMNS) :])

    def place_of(self, pair: Mapping[str, Any]) -> tuple[int, int] | None:
        """An observed pair's rank by G² within its class and relation, and how many pairs those are."""
        cell = [row for row in self.rows("summary") if (row["pos"], row["relation"]) == (pair["pos"], pair["relation"])]
        if not cell or not self._observes(pair):
            return None
        with self._reading() as connection:
            return pair_store.count_stronger(connection, self.row.id, pair) + 1, cell[0]["pairs"]

    def _observes(self, pair: Mapping[str, Any]) -> bool:
        """The authors' counts and the studies of earlier releases have no `documents`, and no `min_documents`."""
        return bool(self.settings.observes(pair["n"], pair.get("documents") or 1))

    def pairs_by_construction(
        self, pos: Pos | None, relation: str | None, construction: str | None
    ) -> list[PairConstruction]:
        """The most sentences first. The construction ELSEWHERE adds up all that are not coordinated."""
        if not self.disclosure.shows_table("constructions"):
            raise self.disclosure.no_quoting()
        adds_up = construction == ELSEWHERE and ELSEWHERE not in self.details.get("constructions", [])
        if construction and not adds_up:
            self.require_construction(construction)
        with self._reading() as connection:
            rows = pair_store.pair_constructions(
                connection, self.row.id, pos, relation, None if adds_up else construction
            )
        rows = _elsewhere(rows) if adds_up else rows
        return [row for row in rows if self._shows_part(row["pos"], row["w"], row["v"], row["sentences"])]

    def require_construction(self, name: str) -> None:
        if not is_complete(self.details):
            raise ConflictError(
                f"The study {self.name} was computed by an earlier release, which counted no constructions.",
                Recompute(self.row.corpus, self.name),
            )
        if name not in (names := self.details["constructions"]):
            raise NotFoundError(f"The study {self.name} has no construction {name!r}. It has: {listing(names)}.")

    def shared_sentences(self) -> dict[tuple[str, str], int]:
        """Σn of the observed pairs, by class and relation."""

        def load() -> dict[tuple[str, str], int]:
            with self._reading() as connection:
                return pair_store.shared_sentences(connection, self.row.id)

        return self.remembered("shared sentences", load)


def _elsewhere(rows: list[PairConstruction]) -> list[PairConstruction]:
    totals: dict[Hashable, PairConstruction] = {}
    for row in rows:
        if row["construction"] != COORDINATED:
            empty: PairConstruction = {**row, "construction": ELSEWHERE, "sentences": 0, "w_first": 0, "v_first": 0}
            total = totals.setdefault((row["pos"], row["relation"], row["w"], row["v"]), empty)
            for count in ("sentences", "w_first", "v_first"):
                total[count] += row[count]
    return sorted(totals.values(), key=lambda row: -row["sentences"])

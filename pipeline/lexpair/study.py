"""A computed study. It stands for one computation: its answers never mix with those of a later one."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexpair.compute.stored import StoredStudy
from lexpair.corpus import Corpus, Page, open_corpus
from lexpair.store import results
from lexpair.store.results import PairQuery
from lexpair.store.schema import PAIR_COLUMNS, PAIR_TYPES

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure


Rows = list[dict[str, Any]]
_DTYPES = {"Text": "str", "Integer": "int64", "Float": "float64", "Boolean": "bool"}


class Study(StoredStudy):
    def __repr__(self) -> str:
        return f"<Study {self.name} of {self.row.corpus}>"

    @cached_property
    def corpus(self) -> Corpus:
        return open_corpus(self.workspace, self._corpus_record)

    def info(self) -> dict[str, Any]:
        """Settings, provenance, sizes, and the findings with their sentences."""
        from lexpair.present.wording import Wording

        own = {name: getattr(self.row, name) for name in ("name", "corpus", "lexicon", "out_of_date", "created_at")} | {
            "settings": self.settings.model_dump()
        }
        wording = Wording(self)
        return (
            own
            | self.details
            | {"findings": [row | {"text": wording.finding(row)} for row in self.details["findings"]]}
        )

    def rows(self, table: str) -> Rows:
        """One of summary, tests, checks, distributions, derivations, frames and unscored. Do not change the rows."""
        if table == "frames":
            self.corpus.require_text()
        if not self.disclosure.shows_table(table):
            raise self.disclosure.no_quoting()

        def load() -> Any:
            with self._reading() as connection:
                return results.load_table(connection, self.row.id, table)

        return list(self.remembered(table, load))

    @property
    def may_quote(self) -> bool:
        return self.corpus.may_quote and self.disclosure.may_quote

    def remembered(self, key: Any, make: Any) -> Any:
        """What `make` gives, kept for as long as this computation is among those used lately."""
        return self.workspace.remembered((self.row.id, self.row.created_at, key), make)

    def pairs(self, **query: Any) -> "pd.DataFrame":
        """The observed pairs, strongest first. For the filters, see `lexpair.store.results.PairQuery`."""
        import pandas as pd

        asked = PairQuery.of(query)
        rows = islice(self.pair_rows(asked), asked.offset, asked.offset + asked.limit if "limit" in query else None)
        dtypes = dict.fromkeys(self.columns, "str") | {
            name: _DTYPES[kind.__name__] for name, kind in PAIR_TYPES.items()
        }
        if not self.details["has_text"]:  # the authors' file does not give the votes of rare pairs
            dtypes |= {"w_first": "Int64", "v_first": "Int64"}
        parts: list[pd.DataFrame] = []
        while (part := list(islice(rows, 100_000))) or not parts:
            parts.append(pd.DataFrame(part, columns=self.columns).astype(dtypes))
        return pd.concat(parts, ignore_index=True)

    @property
    def columns(self) -> list[str]:
        """A pair's columns, and those that came with a pair list."""
        return [*PAIR_COLUMNS, *self.details["extra_columns"]]

    def pair_rows(self, query: PairQuery) -> Iterator[tuple[Any, ...]]:
        """Every match, whatever the query's paging. No transaction stays open while a slow reader takes them."""
        with self._reading() as connection:
            ranks = results.ranks_matching(connection, self.row.id, query)
        blank = [None] * len(self.details["extra_columns"])
        for start in range(0, len(ranks), results.MAX_RANKS):
            with self._reading() as connection:
                rows = results.pairs_ranked(connection, self.row.id, ranks[start : start + results.MAX_RANKS])
            yield from ((*row[:-2], *(row[-2] or blank)) for row in rows)

    def summary(self) -> "pd.DataFrame":
        """Tables 1 to 4 and 6: a row for each class and relation."""
        return _frame(self.rows("summary"))

    def tests(self) -> "pd.DataFrame":
        return _frame(self.rows("tests"))

    def findings(self) -> "pd.DataFrame":
        return _frame(self.info()["findings"])

    def checks(self) -> "pd.DataFrame":
        return _frame(self.rows("checks"))

    def derivations(self) -> "pd.DataFrame":
        return _frame(self.rows("derivations"))

    def frames(self) -> "pd.DataFrame":
        return _frame(self.rows("frames"))

    def figure(self, name: str) -> "Figure":
        """One of strength, order, distance, direction and scatter."""
        from plotly.graph_objects import Figure

        from lexpair.present.figures import study_figure

        return Figure(study_figure(self, name))

    def export(self, path: str | Path) -> None:
        """Write the file that the suffix names: .csv, .parquet, .xlsx, .tex, or .txt for the methods paragraph."""
        from lexpair.present.exports import export

        export(self, Path(path))

    def find_pairs(self, query: PairQuery) -> Page:
        with self._reading() as connection:
            found, count = results.find_pairs(connection, self.row.id, query)
        return {"data": [self._named(pair) for pair in found], "count": count}

    def place_of(self, pair: dict[str, Any]) -> tuple[int, int] | None:
        """An observed pair's rank by G² within its class and relation, and how many pairs those are."""
        cell = [row for row in self.rows("summary") if (row["pos"], row["relation"]) == (pair["pos"], pair["relation"])]
        if not cell or pair["n"] < self.settings.min_cooccurrences:
            return None
        with self._reading() as connection:
            return results.count_stronger(connection, self.row.id, pair) + 1, cell[0]["pairs"]

    def groups(self, by: str) -> Rows:
        """Each relation's `pmi` in each group of documents, by class and (with `pos` None) over all four."""
        from lexpair.compute.groups import relations_by_group

        self.corpus.require_text()
        self.require_current_on(self.corpus.row)
        return list(self.remembered(("groups", by, self.corpus.disclosure), lambda: relations_by_group(self, by)))

    def related_pairs(self) -> list[Any]:
        """Class, relation and words of the pairs, the control aside, whose words both occur."""
        with self._reading() as connection:
            return results.related_pairs(connection, self.row.id)

    def compare(self, other: "Study") -> dict[str, Any]:
        """Verdicts and tables side by side, and the agreement of `pmi` over the pairs that are common in both."""
        from lexpair.analysis.comparison import MIN_SENTENCES, compare_pairs

        def shared() -> dict[str, Any]:
            return compare_pairs(*(study.pairs(min_n=MIN_SENTENCES, observed="any") for study in (self, other)))

        sides = [study.info() | {"summary": study.rows("summary")} for study in (self, other)]
        note = "G² grows with the size of a corpus, so two studies are compared by PMI, which does not."
        return {"studies": sides, "note": note} | self.remembered(("compare", other.row.id), shared)


def _frame(rows: Rows) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows)

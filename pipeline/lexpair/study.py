"""A computed study. It stands for one computation: its answers never mix with those of a later one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Row

from lexpair.corpus import Corpus, Page, Pair, named_class
from lexpair.errors import ConflictError, ForbiddenError, LexpairError, NotFoundError, SupersededError, printable
from lexpair.settings import Settings
from lexpair.store import results
from lexpair.store.results import PairQuery
from lexpair.store.schema import PAIR_COLUMNS, PAIR_TYPES
from lexpair.words import fold

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure

    from lexpair.workspace import Workspace

Rows = list[dict[str, Any]]
_DTYPES = {"Text": "str", "Integer": "int64", "Float": "float64", "Boolean": "bool"}


class Study:
    def __init__(self, workspace: "Workspace", row: Row[Any]) -> None:
        self.workspace, self.row = workspace, row
        self.name: str = row.name
        self.details: dict[str, Any] = row.details

    def __repr__(self) -> str:
        return f"<Study {self.name} of {self.row.corpus}>"

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.row.settings)

    @cached_property
    def corpus(self) -> Corpus:
        return self.workspace.corpus(self.row.corpus)

    def info(self) -> dict[str, Any]:
        """Settings, provenance, sizes, and the findings with their sentences."""
        from lexpair.present.wording import Wording

        own = {
            name: getattr(self.row, name)
            for name in ("name", "corpus", "lexicon", "out_of_date", "settings", "created_at")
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
            self.corpus.require_text(quoted=True)
            if not self.may_quote:
                raise ForbiddenError("This site does not show the text that this study was computed from.")

        def load() -> Any:
            with self._reading() as connection:
                return results.load_table(connection, self.row.id, table)

        return list(self.remembered(table, load))

    @property
    def may_quote(self) -> bool:
        return self.corpus.may_quote and (not self.workspace.public or self.details["shareable"])

    def remembered(self, key: Any, make: Any) -> Any:
        """What `make` gives, kept for as long as this computation is among those used lately."""
        return self.workspace.opened.remembered((self.row.id, self.row.created_at, key), make)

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

    def pairs_of(self, *words: str) -> Rows:
        """The stored pairs that hold a word, or two."""
        lemmas = [printable(fold(word.strip())) for word in words]
        with self._reading() as connection:
            return [self._named(pair) for pair in results.pairs_of(connection, self.row.id, lemmas)]

    def _named(self, pair: dict[str, Any]) -> dict[str, Any]:
        return pair | {"extra": dict(zip(self.details["extra_columns"], pair["extra"] or ()))}

    def pair(self, a: str, b: str, pos: str | None = None) -> Pair:
        """One stored pair, observed or not."""
        pos = named_class(pos)
        found = [
            pair for pair in self.pairs_of(a, b) if pos in (None, pair["pos"]) and fold(a.strip()) != fold(b.strip())
        ]
        if not found:
            way_out = (
                "Look it up in the corpus, which counts any two words"
                if self.details["has_text"]
                else "Search its pairs"
            )
            raise NotFoundError(
                f"The study {self.name} does not hold “{a}” and “{b}”{f' as {pos}' if pos else ''}. {way_out}."
            )
        return Pair(max(found, key=lambda pair: pair["f_v"]))

    def pair_in_context(self, a: str, b: str, pos: str | None) -> Pair:
        """A stored pair in the shape of a live one, where there are no sentences to count."""
        context = {
            "sentences": self.details["sentences"],
            "alpha": self.settings.alpha,
            "documents": None,
            "left_out": None,
        }
        return Pair(self.pair(a, b, pos) | context, corpus=self.row.corpus, study=self.name)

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

        self.corpus.require_public_field(by)
        self.corpus.require_text()
        self.require_current_on(self.corpus)
        return list(self.remembered(("groups", by), lambda: relations_by_group(self, by)))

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

    def require_current_on(self, corpus: Corpus) -> None:
        if self.row.corpus != corpus.name:
            raise LexpairError(
                f"The study {self.name} is of the corpus {self.row.corpus}, not {corpus.name}. Name that corpus."
            )
        if self.row.out_of_date:
            raise ConflictError(
                f"The study {self.name} is out of date: its corpus or lexicon has been replaced. "
                f"Recompute it: lexpair run {self.row.corpus} --name {self.name}"
            )
        if self.details["corpus_fingerprint"] != corpus.row.fingerprint:
            raise SupersededError(f"The corpus {corpus.name} has been replaced since it was opened. Open it again.")

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self.workspace.database.reading() as connection:
            results.require_current(connection, self.row.id)
            yield connection


def _frame(rows: Rows) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows)

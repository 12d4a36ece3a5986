"""A computed study. It stands for one computation: its answers never mix with those of a later one."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from lexpair.compute.study_queries import StudyQueries
from lexpair.corpus import Corpus, open_corpus
from lexpair.errors import NotFoundError, listing
from lexpair.present import comparison, exports, plotting
from lexpair.present.results import StudyResults
from lexpair.present.spreadsheets import Sheet
from lexpair.present.wording import Wording
from lexpair.results.metrics import MIN_COMPARED_SENTENCES
from lexpair.results.studies import (
    Agreement,
    CheckResult,
    GroupPair,
    RelationFrame,
    RelationGroup,
    SideBySide,
    StudyInfo,
)
from lexpair.store.results import PairQuery

# NumPy, pandas and Plotly are imported where they are needed, so that a command that needs none starts quickly.
if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure

    from lexpair.index.reader import View


class Study(StudyQueries):
    def __repr__(self) -> str:
        return f"<Study {self.name} of {self.row.corpus}>"

    @cached_property
    def corpus(self) -> Corpus:
        return open_corpus(self.workspace, self._corpus_record)

    @property
    def may_quote(self) -> bool:
        return self.corpus.may_quote and self.disclosure.may_quote

    def info(self) -> StudyInfo:
        """Settings, provenance, sizes, and the findings with their sentences."""
        row = self.row
        names = {"name": row.name, "corpus": row.corpus, "lexicon": row.lexicon}
        state = {"out_of_date": row.out_of_date, "settings": self.settings.model_dump(), "created_at": row.created_at}
        info = cast(StudyInfo, {**names, **state, **self.details})
        wording = Wording(info)
        info["findings"] = [{**finding, "text": wording.finding(finding)} for finding in info["findings"]]
        return info

    def results(self) -> StudyResults:
        report = self.corpus.info()["report"] if self.corpus.has_text and not self.row.out_of_date else None
        return StudyResults(self.info(), report, **{table: self.rows(table) for table in StudyResults.tables()})

    def pairs(self, **filters: Any) -> "pd.DataFrame":
        """The observed pairs, strongest first. For the filters, see `lexpair.store.results.PairQuery`."""
        from lexpair.present.dataframes import pairs_frame

        query = PairQuery.of(filters)
        end = query.offset + query.limit if "limit" in filters else None
        return pairs_frame(Sheet(self.columns, self.pair_rows(query, slice(query.offset, end))))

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
        return _frame(self.frame_rows())

    def frame_rows(self) -> list[RelationFrame]:
        self.corpus.require_text()
        return self.rows("frames")

    def worded_checks(self) -> list[CheckResult]:
        wording = Wording(self.info())
        return [{**row, "text": wording.check(row)} for row in self.rows("checks")]

    def groups(self, by: str) -> list[RelationGroup]:
        """Each relation in each group of documents, by class and (with `pos` None) over all four."""
        from lexpair.compute.groups import relations_in_groups

        view, relations = self._view(), self.details["relations"]
        return list(
            self.remembered(("groups", by), lambda: relations_in_groups(view, by, self.related_pairs(), relations))
        )

    def group_pairs(self, by: str, group: str) -> list[GroupPair]:
        """The related pairs that share a sentence in one group, the commonest first."""
        from lexpair.compute.groups import pairs_in_group

        view = self._view()
        return list(
            self.remembered(("group", by, group), lambda: pairs_in_group(view, by, group, self.related_pairs()))
        )

    def _view(self) -> "View":
        """The sentences that the study kept."""
        self.corpus.require_text()
        self.require_current_on(self.corpus.row)
        return self.corpus.index.view(self.settings)

    def compare(self, other: "Study") -> SideBySide:
        """Verdicts and tables side by side, and the agreement of `pmi` over the pairs that are common in both."""
        from lexpair.analysis.comparison import compare_pairs

        def agreement() -> Agreement:
            return compare_pairs(*(one.pairs(min_n=MIN_COMPARED_SENTENCES, observed="any") for one in (self, other)))

        return {
            "studies": [{**one.info(), "summary": one.rows("summary")} for one in (self, other)],
            "note": comparison.NOTE,
            **self.remembered(("compare", other.row.id), agreement),
        }

    def figure(self, name: str) -> "Figure":
        """One of strength, order, distance, direction and scatter."""
        from plotly.graph_objects import Figure

        return Figure(self.figure_data(name))

    def figure_data(self, name: str) -> dict[str, Any]:
        """The same figure, as the dictionary that Plotly.js draws."""
        from lexpair.present import figures

        if name not in figures.TITLES:
            raise NotFoundError(f"There is no figure {name!r}. The figures are: {listing(figures.TITLES)}.")
        results = self.results()
        if name == "scatter":
            step = figures.scatter_step(results)
            drawn = self.pair_rows(PairQuery(significant=True), slice(step // 2, None, step))
            figure = figures.scatter_figure((dict(zip(self.columns, row)) for row in drawn), self.details["relations"])
        else:
            figure = figures.box_figure_of(results, name)
        return plotting.stamped(figure, "Out of date") if self.row.out_of_date else figure

    def export(self, path: str | Path) -> None:
        """Write the file that the suffix names: .csv, .parquet, .xlsx, .tex, or .txt for the methods paragraph."""
        exports.write(self.exported(), Path(path))

    def exported(self) -> exports.Export:
        """With the observed pairs; of a pair list, with every pair."""
        query = PairQuery(observed="any" if self.details["lexicon_kind"] == "list" else True)
        pairs = Sheet(self.columns, self.pair_rows(query))
        return exports.Export(self.results(), pairs.marked_out_of_date() if self.row.out_of_date else pairs)


def _frame(rows: list[Any]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows)

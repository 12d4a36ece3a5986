"""A computed study. It stands for one computation: its answers never mix with those of a later one."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from lexpair.analysis.rows import CheckResult, Derivation, Finding
from lexpair.corpus import Corpus, open_corpus
from lexpair.errors import NotFoundError, listing
from lexpair.index.rows import RelationFrame
from lexpair.ingest.rows import ImportSummary
from lexpair.lookups.answers import PairAnswer
from lexpair.metrics import MIN_COMPARED_SENTENCES
from lexpair.output.answers import Rows, own_copy
from lexpair.output.spreadsheets import Sheet, columns_of
from lexpair.probes.comparison import ScoreComparison
from lexpair.probes.scores import compared_scores, probes_of, related_pairs
from lexpair.probes.tables import with_ranks
from lexpair.settings import COUNTS_ONLY_SETTINGS
from lexpair.store.details import StudyInfo
from lexpair.store.pairs import PairQuery
from lexpair.studies import comparison, exports
from lexpair.studies import tables as listings
from lexpair.studies.group_comparison import GroupComparison, fields_to_group_by
from lexpair.studies.notebook import study_html
from lexpair.studies.pairs import StudyQueries
from lexpair.studies.results import StudyResults
from lexpair.studies.rows import Agreement, SideBySide
from lexpair.studies.wording import Wording
from lexpair.words import Pos

# NumPy, pandas and Plotly are imported where they are needed, so that a command that needs none starts quickly.
if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure

    from lexpair.index.reader import View


class Study(StudyQueries):
    def __repr__(self) -> str:
        return f"<Study {self.name} of {self.row.corpus}>"

    def _repr_html_(self) -> str:
        return study_html(self.results())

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
        settings = self.settings.model_dump(include=None if self.details["has_text"] else set(COUNTS_ONLY_SETTINGS))
        state = {"out_of_date": row.out_of_date, "settings": settings, "created_at": row.created_at}
        info = cast(StudyInfo, own_copy({**names, **state, **self.details}))
        wording = Wording(info)
        info["findings"] = [{**finding, "text": wording.finding(finding)} for finding in info["findings"]]
        return info

    def results(self) -> StudyResults:
        tables = {table: self.rows(table) for table in StudyResults.tables()}
        corpus = self.corpus.info()
        report = corpus["report"]
        if self.row.out_of_date or not self.corpus.has_text:
            return StudyResults(self.info(), report=None, fields=[], **tables)
        return StudyResults(self.info(), cast(ImportSummary, report), fields_to_group_by(corpus), **tables)

    def pairs(self, **filters: Any) -> "pd.DataFrame":
        """The observed pairs, strongest first. For the filters, see `lexpair.store.pairs.PairQuery`."""
        from lexpair.output.dataframes import pairs_frame

        query = PairQuery.of({name: value for name, value in filters.items() if value is not None})
        end = query.offset + query.limit if filters.get("limit") else None
        return pairs_frame(Sheet(self.columns, self.pair_rows(query, slice(query.offset, end))))

    def pair(self, a: str, b: str, pos: str | None = None) -> PairAnswer:
        return PairAnswer(super().pair(a, b, pos))

    def table(self, name: str) -> "pd.DataFrame":
        """Any of `lexpair.studies.tables.STORED`, as it is downloaded."""
        return _frame(listings.sheet(name, self.table_rows(name)))

    def summary(self) -> "pd.DataFrame":
        """Tables 1 to 4 and 6: a row for each class and relation."""
        return self.table("summary")

    def tests(self) -> "pd.DataFrame":
        return self.table("tests")

    def findings(self) -> "pd.DataFrame":
        return self._nested("findings", Finding)

    def checks(self) -> "pd.DataFrame":
        return self._nested("checks", CheckResult)

    def derivations(self) -> "pd.DataFrame":
        return self._nested("derivations", Derivation)

    def frames(self) -> "pd.DataFrame":
        return self._nested("frames", RelationFrame)

    def constructions(self) -> "pd.DataFrame":
        """The sentences and pairs of each relation in each construction."""
        return self.table("constructions")

    def _nested(self, name: str, row_type: type) -> "pd.DataFrame":
        """With the list that each row holds."""
        return _frame(Sheet.of(columns_of(row_type), self.table_rows(name)))

    def table_rows(self, name: str) -> list[Any]:
        """The rows from which one of `listings.STORED` is made."""
        if name not in listings.STORED:
            raise NotFoundError(f"There is no table {name!r}. The tables are: {listing(listings.STORED, 30)}.")
        stored = name.replace("-", "_")
        match name:
            case "findings" | "comparisons":
                return self.info()["findings"]
            case "checks" | "construction-checks":
                wording = Wording(self.info())
                return [{**row, "text": wording.check(row)} for row in self.rows(stored)]
            case "derived-pairs":
                return self.rows("derivations")
            case "construction-pairs":
                return self.construction_pairs()
            case "frames":
                self.corpus.require_text()
        return self.rows(stored)

    def pair_sheet(self, query: PairQuery) -> Sheet:
        """Every match, for a file, with its rank in each probe that was asked pairs of this study."""
        return self._marked(with_ranks(Sheet(self.columns, self.pair_rows(query)), probes_of(self)))

    def _marked(self, sheet: Sheet) -> Sheet:
        return sheet.marked_out_of_date() if self.row.out_of_date else sheet

    def construction_pairs(
        self, pos: Pos | None = None, relation: str | None = None, construction: str | None = None, min_votes: int = 0
    ) -> Rows:
        """Each observed pair's sentences and votes in each construction, the most sentences first."""
        rows = self.pairs_by_construction(pos, relation, construction)
        return _listed("construction-pairs", (row for row in rows if row["w_first"] + row["v_first"] >= min_votes))

    def sample(
        self,
        pos: Pos | None = None,
        relation: str | None = None,
        construction: str | None = None,
        size: int = 100,
        seed: int = 0,
    ) -> Rows:
        """Random sentences from across all the pairs of a relation in a construction, for coding by hand."""
        from lexpair.lookups.sample import sample_of_cell

        self.disclosure.require_quoting()
        view = self._view()
        if construction:
            self.require_construction(construction)
        cell = self.pairs_by_construction(pos, relation, construction)
        sentences = sample_of_cell(view, self.settings, cell, size, seed)
        return Rows(sentences, partial(listings.sample_sheet, fields=view.index.documents.fields))

    def groups(self, by: str) -> Rows:
        """Each relation in each group of documents, by class and (with `pos` None) over all four."""
        from lexpair.studies.groups import relations_in_groups

        view, relations = self._view(), self.details["relations"]
        rows = self.remembered(("groups", by), lambda: relations_in_groups(view, by, related_pairs(self), relations))
        return _listed("groups", rows)

    def group_pairs(self, by: str, group: str) -> Rows:
        """The related pairs that share a sentence in one group, the commonest first."""
        from lexpair.studies.groups import pairs_in_group

        view = self._view()
        rows = self.remembered(("group", by, group), lambda: pairs_in_group(view, by, group, related_pairs(self)))
        return _listed("group-pairs", rows)

    def _view(self) -> "View":
        """The sentences that the study kept."""
        self.corpus.require_text()
        self.require_current_on(self.corpus.row)
        return self.corpus.index.view(self.settings)

    def compare(self, other: "Study") -> SideBySide:
        """Verdicts and tables side by side, and the agreement of `pmi` over the pairs that are common in both."""
        from lexpair.studies.agreement import compare_pairs

        def agreement() -> Agreement:
            return compare_pairs(*(one.pairs(min_n=MIN_COMPARED_SENTENCES, observed="any") for one in (self, other)))

        found = own_copy(self.remembered(("compare", other.row.id), agreement))
        return {
            "studies": [{**one.info(), "summary": one.rows("summary")} for one in (self, other)],
            "note": comparison.NOTE,
            **found,
            "differing": _listed("differing", found["differing"]),
        }

    def beside(self, probe: str | None = None, *, column: str | None = None) -> ScoreComparison:
        """A probe's ranks, or a numeric column of the pair list, against this study's co-occurrence."""
        return ScoreComparison(self.info(), own_copy(compared_scores(self, probe, column)))

    def figure(self, name: str) -> "Figure":
        """One of strength, order, distance, direction and scatter; or the forest plot of stronger, first or closer."""
        from plotly.graph_objects import Figure

        return Figure(self.figure_data(name))

    def figure_data(self, name: str) -> dict[str, Any]:
        """The same figure, as the dictionary that Plotly.js draws."""
        from lexpair.studies.figures import study_figure

        return study_figure(self.results(), name, partial(self.every_pair, PairQuery(significant=True)))

    def export(
        self, path: str | Path, *, unobserved: bool = False, table: str = exports.PAIRS, by: str | None = None
    ) -> None:
        """Write the file that the suffix names: .csv, .parquet, .xlsx, .tex, or .txt for the methods paragraph.

        It has the observed pairs; with `unobserved`, and for a pair list, every pair. With `table` it has that table
        alone. The workbook and LaTeX group the documents `by` a field, by default the likeliest.
        """
        exports.write(self.exported(unobserved=unobserved, table=table, by=by), Path(path))

    def exported(
        self, *, unobserved: bool = False, table: str = exports.PAIRS, by: str | None = None
    ) -> exports.Export:
        results = self.results()
        if table == exports.PAIRS:
            query = PairQuery(observed="any" if unobserved or self.details["lexicon_kind"] == "list" else True)
            sheet = self.pair_sheet(query)
        else:
            sheet = self._marked(listings.sheet(table, self.table_rows(table)))
        field = by or next(iter(results.fields), None)

        def groups() -> GroupComparison | None:
            return GroupComparison(results.info, self.groups(field), field, None) if field else None

        return exports.Export(results, table, sheet, groups)


def _listed(name: str, rows: Iterable[Mapping[str, Any]]) -> Rows:
    return Rows(rows, partial(listings.sheet, name))


def _frame(sheet: Sheet) -> "pd.DataFrame":
    from lexpair.output.dataframes import data_frame

    return data_frame(sheet)

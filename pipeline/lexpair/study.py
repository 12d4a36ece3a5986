"""A computed study. It stands for one computation: its answers never mix with those of a later one."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexpair.corpus import Corpus
from lexpair.lookups import tables as lookup_tables
from lexpair.lookups.answers import PairAnswer
from lexpair.output.answers import Answer, HasTables, by_name, own_copy
from lexpair.output.printed import Table
from lexpair.output.spreadsheets import Row, Sheet, columns_of
from lexpair.parts import tables as part_tables
from lexpair.probes import tables as probe_tables
from lexpair.probes.comparison import ScoreComparison
from lexpair.probes.scores import chosen_scores, compared_scores, numeric_columns, probes_of
from lexpair.settings import Settings
from lexpair.store.details import StudyInfo
from lexpair.store.pairs import PairQuery
from lexpair.studies import comparison, exports, link_tables, pairs
from lexpair.studies import tables as study_tables
from lexpair.studies.notebook import study_html
from lexpair.studies.results import StudyResults
from lexpair.studies.rows import SideBySide
from lexpair.studies.stored import StoredStudy, open_study

# NumPy, pandas and Plotly are imported where they are needed, so that a command that needs none starts quickly.
if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure


class Study(HasTables):
    tables = by_name(
        study_tables.TABLES,
        link_tables.STUDY_TABLES,
        lookup_tables.STUDY_TABLES,
        part_tables.STUDY_TABLES,
        probe_tables.STUDY_TABLES,
    )

    def __init__(self, stored: StoredStudy) -> None:
        self.stored: StoredStudy = stored
        self.workspace, self.row, self.name, self.details = stored.workspace, stored.row, stored.name, stored.details

    def __repr__(self) -> str:
        return f"<Study {self.name} of {self.row.corpus}>"

    def _repr_html_(self) -> str:
        return study_html(self.results())

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.stored.corpus)

    @property
    def settings(self) -> Settings:
        return self.stored.settings

    @property
    def may_quote(self) -> bool:
        return self.corpus.may_quote and self.stored.disclosure.may_quote

    def info(self) -> StudyInfo:
        """Settings, provenance, sizes, and the findings with their sentences."""
        return self.stored.info()

    def results(self) -> StudyResults:
        """What the paper's tables, the findings and the figures are made from."""
        return StudyResults.of(self.stored)

    def pairs(self, **filters: object) -> "pd.DataFrame":
        """The observed pairs, strongest first. For the filters, see `lexpair.store.pairs.PairQuery`."""
        return study_tables.PAIRS.select(self.stored, filters).to_pandas()

    def pair(self, a: str, b: str, pos: str | None = None) -> PairAnswer:
        """One stored pair, observed or not."""
        return PairAnswer(pairs.require_pair(self.stored, a, b, pos))

    def place_of(self, pair: Row) -> tuple[int, int] | None:
        """An observed pair's rank by G² within its class and relation, and how many pairs those are."""
        return pairs.place_of(self.stored, pair)

    def summary(self, **filters: object) -> "pd.DataFrame":
        """Tables 1 to 4 and 6: a row for each class and relation."""
        return self.table("summary", **filters)

    def tests(self, **filters: object) -> "pd.DataFrame":
        return self.table("tests", **filters)

    def findings(self, **filters: object) -> "pd.DataFrame":
        return self._with_lists("findings", filters)

    def checks(self, **filters: object) -> "pd.DataFrame":
        return self._with_lists("check-verdicts", filters)

    def derivations(self, **filters: object) -> "pd.DataFrame":
        return self._with_lists("derivations", filters)

    def frames(self, **filters: object) -> "pd.DataFrame":
        return self._with_lists("frames", filters)

    def constructions(self, **filters: object) -> "pd.DataFrame":
        """The sentences and pairs of each relation in each construction."""
        return self.table("constructions", **filters)

    def links(self, **filters: object) -> "pd.DataFrame":
        """The sentences, pairs and steps of each relation with each link in the dependency tree."""
        return self.table("links", **filters)

    def _with_lists(self, name: str, filters: Row) -> "pd.DataFrame":
        """A table with a column for the list that each row holds, which its download leaves out."""
        from lexpair.output.dataframes import data_frame

        return data_frame(Sheet.of(columns_of(self.spec(name).row), self.rows(name, **filters)))

    def construction_pairs(
        self, pos: str | None = None, relation: str | None = None, construction: str | None = None, min_votes: int = 0
    ) -> Answer:
        """Each observed pair's sentences and votes in each construction, the most sentences first."""
        return self.rows(
            "construction-pairs", pos=pos, relation=relation, construction=construction, min_votes=min_votes
        )

    def sample(
        self,
        pos: str | None = None,
        relation: str | None = None,
        construction: str | None = None,
        size: int = 100,
        seed: int = 0,
    ) -> Answer:
        """Random sentences from across all the pairs of a relation in a construction, for coding by hand."""
        return self.rows("sample", pos=pos, relation=relation, construction=construction, size=size, seed=seed)

    def groups(self, by: str, **filters: object) -> Answer:
        """Each relation in each group of documents, by class and (with `pos` None) over all four."""
        return self.rows("groups", by=by, **filters)

    def group_pairs(self, by: str, group: str, **filters: object) -> Answer:
        """The related pairs that share a sentence in one group, the commonest first."""
        return self.rows("group-pairs", by=by, group=group, **filters)

    def key_pairs(self, by: str, group: object, against: object = None, **filters: object) -> Answer:
        """The related pairs in one group against another, or the rest. Each is given as `where` takes its values."""
        return self.rows("key-pairs", by=by, group=group, against=against, **filters)

    def trends(self, by: str, **filters: object) -> Answer:
        """Whether each related pair rises or falls with a field of numbers or dates."""
        return self.rows("trends", by=by, **filters)

    def compare(self, other: "Study | str") -> SideBySide:
        """Verdicts and tables side by side, and the agreement of `pmi` over the pairs that are common in both."""
        from lexpair.studies.agreement import agreement

        second = other.stored if isinstance(other, Study) else open_study(self.workspace, other)
        # The table would look the other study up by its name, but it may be one of another workspace.
        differing = replace(
            study_tables.DIFFERING, fetch=lambda study, query: study_tables.differing_pairs(study, second, query)
        )
        return {
            "studies": [{**one.info(), "summary": own_copy(one.load("summary"))} for one in (self.stored, second)],
            "note": comparison.NOTE,
            **own_copy(agreement(self.stored, second)),
            "differing": Answer(differing.select(self.stored, {"other": second.name})),
        }

    def beside(self, probe: str | None = None, *, column: str | None = None) -> ScoreComparison:
        """A probe's ranks, or a numeric column of the pair list, against this study's co-occurrence."""
        return ScoreComparison(self.stored, own_copy(compared_scores(self.stored, probe, column)))

    def beside_each(self) -> list[ScoreComparison]:
        """What `beside` gives for each of its probes, and then for each numeric column."""
        return [ScoreComparison(self.stored, scores) for scores in chosen_scores(self.stored, None, None)]

    def probes(self) -> list[str]:
        """The names of the probes that were asked any of its pairs."""
        return [probe.name for probe in probes_of(self.stored)]

    def numeric_columns(self) -> list[str]:
        """The columns of its pair list that `beside` can take."""
        return list(numeric_columns(self.stored))

    def figure(self, name: str) -> "Figure":
        """One of strength, order, distance, direction and scatter; or the forest plot of stronger, first or closer."""
        from plotly.graph_objects import Figure

        return Figure(self.figure_data(name))

    def figure_data(self, name: str) -> dict[str, Any]:
        """What `figure` draws, as the dictionary that Plotly.js takes."""
        from lexpair.studies.figures import study_figure

        significant = PairQuery(significant=True)
        return study_figure(
            self.results(), name, lambda step: pairs.matching_pairs(self.stored, significant, step).rows
        )

    def export(self, path: str | Path, **options: Any) -> None:
        """Write the file that the suffix names: .csv, .parquet, .xlsx, .tex, or .txt for the methods paragraph.

        It has the observed pairs; with `unobserved`, and for a pair list, every pair. With `table` it has that table
        alone. The workbook and LaTeX group the documents `by` a field, by default the likeliest. `filters` is a
        dictionary of those of the pairs, or of the table.
        """
        exports.write(self.exported(**options), Path(path))

    def exported(
        self, *, unobserved: bool = False, table: str = "pairs", by: str | None = None, filters: Row | None = None
    ) -> exports.Export:
        results, is_pairs = self.results(), self.spec(table).name == "pairs"
        every_pair = unobserved or (is_pairs and self.details["lexicon_kind"] == "list")
        implied = {"observed": "any" if every_pair else None, "by": None if is_pairs else by}
        selection = self.select(table, {**implied, **(filters or {})})

        def of_models() -> list[Table]:
            return [table for compared in self.beside_each() for table in compared.titled_tables()]

        field = by or next(iter(results.fields), None)
        return exports.Export(self.stored, results, self.tables, selection, field, of_models)

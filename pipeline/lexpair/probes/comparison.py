"""A probe, or a pair list's column, beside a study: what Python is handed, and what pages and the terminal show."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from lexpair.analysis.rows import Comparison
from lexpair.errors import NotFoundError, listing
from lexpair.output.answers import Rows
from lexpair.output.notebook import heading, paragraphs
from lexpair.output.printed import Table
from lexpair.output.spreadsheets import Sheet, columns_of
from lexpair.probes import printed as beside_tables
from lexpair.probes.rows import BestAnswers, ModelAnswer
from lexpair.probes.score_rows import ComparedScores, Correlation, Origin, ScoredPair, Success
from lexpair.probes.wording import ScoreWording
from lexpair.store.details import StudyInfo
from lexpair.studies import tables as listings
from lexpair.words import Pos, named_class

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Row = Mapping[str, Any]
_COLUMNS = {
    "success": columns_of(Success),
    "correlations": columns_of(Correlation),
    "advantages": [*columns_of(Origin), "check", "pos", "verdict", *columns_of(Comparison)],
    "pairs": columns_of(ScoredPair),
    "answers": columns_of(ModelAnswer),
    "best": columns_of(BestAnswers),
}
_SPREAD = {"ranks": "rank", "log_probabilities": "log_probability"}
"""A row holds these by what was asked for, and a sheet has a column for each: rank_asked_ANT."""


def sheet(table: str, rows: Iterable[Row]) -> Sheet:
    flat = [_flat(row) for row in (listings.flattened("checks", rows) if table == "advantages" else rows)]
    spread = sorted({name for row in flat for name in row if "_asked_" in name})
    return Sheet.of([*(name for name in _COLUMNS[table] if name not in _SPREAD), *spread], flat)


def _flat(row: Row) -> dict[str, Any]:
    spread = {f"{name}_asked_{asked}": row[key][asked] for key, name in _SPREAD.items() for asked in row.get(key, ())}
    return {**row, **spread, "words": " ".join(row.get("words", ()))}


class ScoreComparison:
    def __init__(self, study: StudyInfo, results: ComparedScores) -> None:
        self.study, self.results, self.wording = study, results, ScoreWording(study, results)
        self.origin, self.probe = results["origin"], results["probe"]
        self.name = self.wording.name
        self.classes: list[Pos] = list(dict.fromkeys(row["pos"] for row in results["correlations"]))

    def __repr__(self) -> str:
        return f"<{self.name} beside the study {self.study['name']}>"

    def _repr_html_(self) -> str:
        return heading(f"{self.name} beside {self.study['name']}") + paragraphs(*self.findings())

    def findings(self) -> list[str]:
        """The results in sentences, and what to bear in mind."""
        return [*self.wording.headlines().values(), *self.wording.cautions()]

    def success(self) -> Rows:
        """A probe's share of answers among the first ten, by relation, class and what was asked for."""
        return Rows(self.results["success"], partial(sheet, "success"))

    def correlations(self) -> Rows:
        return Rows(self.results["correlations"], partial(sheet, "correlations"))

    def advantages(self) -> Rows:
        """The focus against the other relations, overall and at equal co-occurrence."""
        return Rows(self.results["advantages"], partial(sheet, "advantages"))

    def pairs(self) -> Rows:
        return Rows(self.results["pairs"], partial(sheet, "pairs"))

    def tables(self) -> dict[str, Table]:
        return beside_tables.tables(self.results, self.wording)

    def figure(self, pos: str | None = None) -> "Figure":
        """The scores against G² in one class, by default the first."""
        from plotly.graph_objects import Figure

        return Figure(self.figure_data(pos))

    def figure_data(self, pos: str | None = None) -> dict[str, Any]:
        from lexpair.probes.figures import scores_figure

        chosen = named_class(pos) or self.classes[0]
        if chosen not in self.classes:
            raise NotFoundError(f"{self.name} has no {chosen} pairs here. Its classes are: {listing(self.classes)}.")
        return scores_figure(self.study, self.results, chosen)

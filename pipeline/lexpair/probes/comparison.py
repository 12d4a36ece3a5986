"""A probe, or a pair list's column, compared with a study's counts, as Python and the pages are handed it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lexpair.errors import LexpairError, NotFoundError, listing
from lexpair.output.answers import Answer
from lexpair.output.notebook import heading, paragraphs
from lexpair.output.printed import Table
from lexpair.probes import printed
from lexpair.probes.score_rows import ComparedScores
from lexpair.probes.tables import ADVANTAGES, CORRELATIONS, LONG_TABLE, SCORED_PAIRS, SUCCESS
from lexpair.probes.wording import ScoreWording
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import StudyTable
from lexpair.words import Pos, named_class

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class ScoreComparison:
    def __init__(self, study: StoredStudy, results: ComparedScores) -> None:
        self._stored, self.study, self.results = study, study.info(), results
        self.wording = ScoreWording(self.study, results)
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

    def success(self) -> Answer:
        """A probe's share of answers among the first ten, by relation, class and what was asked for."""
        return self._rows(SUCCESS)

    def correlations(self) -> Answer:
        return self._rows(CORRELATIONS)

    def advantages(self) -> Answer:
        """The focus against the other relations, overall and at equal co-occurrence."""
        return self._rows(ADVANTAGES)

    def pairs(self) -> Answer:
        return self._rows(SCORED_PAIRS)

    def answers(self, **filters: object) -> Answer:
        """A probe's long table: a row for each wording, prompt and direction of a pair, with the pair's counts."""
        if not self.probe:
            raise LexpairError("Only a probe has answers. A column's values are in pairs().")
        return Answer(LONG_TABLE.select(self._stored, {**filters, "probe": self.origin["probe"]}))

    def _rows(self, spec: StudyTable) -> Answer:
        return Answer(spec.select(self._stored, self.origin))

    def tables(self) -> dict[str, Table]:
        return printed.tables(self.results, self.wording)

    def titled_tables(self) -> list[Table]:
        """The same for a file, in which each must say whose scores it shows."""
        return [replace(one, title=f"{self.wording.source}: {one.title}") for one in self.tables().values() if one.rows]

    def advantages_figure(self) -> "Figure":
        """The focus against each other relation: every wording's estimate, and the interval of the whole."""
        from plotly.graph_objects import Figure

        return Figure(self.advantages_figure_data())

    def advantages_figure_data(self) -> dict[str, Any]:
        from lexpair.probes.figures import advantages_figure

        return advantages_figure(self.study, self.results)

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

"""Probes of language models, and a pair list's own scores, beside a study. No request starts a probe."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import BaseModel, Field

from lexpair.output.paging import Page
from lexpair.probes.comparison import sheet
from lexpair.probes.rows import BestAnswers, ModelAnswer, ProbeInfo
from lexpair.probes.score_rows import Advantage, ComparedScores, Correlation, ScoredPair, Success
from lexpair.probes.scores import chosen_scores
from lexpair.store.pairs import Paging
from lexpair.study import Study
from lexpair.words import Pos, fold
from lexpair_backend.api.common import WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, TableParams
from lexpair_backend.api.study_tables import StudyDep

router = new_router("models")
Row = Mapping[str, Any]


class Source(BaseModel):
    probe: str | None = None
    column: str | None = Field(default=None, description="A numeric column of the study's pair list.")


class RowParams(TableParams, Paging):
    pos: Pos | None = None
    relation: str | None = None

    def matches(self, row: Row) -> bool:
        return self.pos in (None, row["pos"]) and (not self.relation or row.get("relation") in (None, self.relation))

    def answer(self, name: str, table: str, rows: Iterable[Row], out_of_date: bool = False) -> Page[Row] | Response:
        data = list(filter(self.matches, rows))
        if self.wants_download:
            return self.download(f"{name}-{table}", data, partial(sheet, table), out_of_date=out_of_date)
        return {"data": data[self.offset : self.offset + self.limit], "count": len(data)}


class AnswerParams(RowParams):
    cue: str | None = None

    def matches(self, row: Row) -> bool:
        return super().matches(row) and (not self.cue or row["cue"] == fold(self.cue.strip()))


class BesideParams(RowParams, Source):
    """With neither `probe` nor `column`, the rows of all that the study can be set beside."""

    def results(self, study: Study) -> list[ComparedScores]:
        return chosen_scores(study, self.probe, self.column)

    def table(self, study: Study, table: str) -> Page[Row] | Response:
        rows = (row for one in self.results(study) for row in dict[str, Any](one)[table])
        return self.answer(f"{study.name}-models", table, rows, study.row.out_of_date)


class FigureParams(Source):
    pos: Pos | None = None


BesideQuery = Annotated[BesideParams, Query()]


@router.get("/probes")
def list_probes(workspace: WorkspaceDep) -> Page[ProbeInfo]:
    probes = [probe.info() for probe in workspace.probes()]
    return {"data": probes, "count": len(probes)}


@router.get("/probes/{probe}")
def get_probe(probe: str, workspace: WorkspaceDep) -> ProbeInfo:
    """The model with its revision, the prompts, and the draw."""
    return workspace.probe(probe).info()


@router.get("/probes/{probe}/answers", response_model=Page[ModelAnswer], responses=DOWNLOADS)
def probe_answers(probe: str, query: Annotated[AnswerParams, Query()], workspace: WorkspaceDep) -> object:
    """Every pair, in each way that it was asked."""
    return query.answer(probe, "answers", workspace.probe(probe).answers())


@router.get("/probes/{probe}/best", response_model=Page[BestAnswers], responses=DOWNLOADS)
def probe_best_answers(probe: str, query: Annotated[AnswerParams, Query()], workspace: WorkspaceDep) -> object:
    """The ten words that the model likes best, for each cue and each kind of prompt."""
    return query.answer(probe, "best", workspace.probe(probe).best_answers())


@router.get("/studies/{study}/models/success", response_model=Page[Success], responses=DOWNLOADS)
def model_success(study: StudyDep, query: BesideQuery) -> object:
    """How often the answer is among the first ten, by class, relation and what the prompts asked for."""
    return query.table(study, "success")


@router.get("/studies/{study}/models/correlations", response_model=Page[Correlation], responses=DOWNLOADS)
def model_correlations(study: StudyDep, query: BesideQuery) -> object:
    """The rank correlation with G², with both words' frequencies partialled out."""
    return query.table(study, "correlations")


@router.get("/studies/{study}/models/advantages", response_model=Page[Advantage], responses=DOWNLOADS)
def model_advantages(study: StudyDep, query: BesideQuery) -> object:
    """The focus against the other relations, overall and at equal co-occurrence."""
    return query.table(study, "advantages")


@router.get("/studies/{study}/models/pairs", response_model=Page[ScoredPair], responses=DOWNLOADS)
def model_pairs(study: StudyDep, query: BesideQuery) -> object:
    """The pairs with their scores and counts, the strongest first."""
    return query.table(study, "pairs")


@router.get("/studies/{study}/models/figure")
def model_figure(study: StudyDep, query: Annotated[FigureParams, Query()]) -> dict[str, Any]:
    """A Plotly figure of one probe or column against G², in one class."""
    return study.beside(query.probe, column=query.column).figure_data(query.pos)

"""The constructions that a study's pairs occur in."""

from functools import partial
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from lexpair.analysis import construction_rows as constructions
from lexpair.analysis import rows as studies
from lexpair.lookups.rows import MAX_SAMPLE, SampledSentence
from lexpair.output.paging import Page
from lexpair.store.pairs import Paging
from lexpair.studies.tables import sample_sheet
from lexpair.words import Pos
from lexpair_backend.api.common import new_router
from lexpair_backend.api.downloads import DOWNLOADS, TableParams
from lexpair_backend.api.study_tables import CellParams, StudyDep, download

router = new_router("studies", "/studies/{study}/constructions")


class ConstructionParams(CellParams):
    construction: str | None = None
    by_equality = ("construction",)


class Cell(BaseModel):
    pos: Pos | None = None
    relation: str | None = Field(default=None, max_length=200)
    construction: str | None = Field(default=None, max_length=200)


class CellPairs(Paging, Cell):
    construction: str | None = Field(
        default=None, max_length=200, description="elsewhere adds up all that are not coordinated."
    )
    min_votes: int = Field(default=0, ge=0)


class PairParams(TableParams, CellPairs):
    pass


class SampleParams(TableParams, Cell):
    size: int = Field(default=100, ge=1, le=MAX_SAMPLE)
    seed: int = Field(default=0, ge=0, lt=2**32)


@router.get("", response_model=Page[constructions.RelationConstruction], responses=DOWNLOADS)
def shares(study: StudyDep, query: Annotated[ConstructionParams, Query()]) -> object:
    """The sentences and pairs of each relation in each construction. Rows whose `pos` is null cover all classes."""
    return query.answer(study, "constructions")


@router.get("/order", response_model=Page[constructions.Coordination], responses=DOWNLOADS)
def order(study: StudyDep, query: Annotated[CellParams, Query()]) -> object:
    """Each relation's order within coordination, and elsewhere."""
    return query.answer(study, "coordination")


@router.get("/binomials", response_model=Page[constructions.Binomial], responses=DOWNLOADS)
def binomials(study: StudyDep, query: Annotated[CellParams, Query()]) -> object:
    """The coordinated pairs whose order is the most fixed."""
    return query.answer(study, "binomials")


@router.get("/checks", response_model=Page[studies.CheckResult], responses=DOWNLOADS)
def checks(study: StudyDep, query: Annotated[CellParams, Query()]) -> object:
    """Whether the focus stays strongest without its compound and coordinated sentences."""
    return query.answer(study, "construction-checks")


@router.get("/pairs", response_model=Page[constructions.PairConstruction], responses=DOWNLOADS)
def pairs(study: StudyDep, query: Annotated[PairParams, Query()]) -> object:
    """Each observed pair's sentences and votes in each construction, the most sentences first."""
    rows = study.construction_pairs(query.pos, query.relation, query.construction, query.min_votes)
    if query.wants_download:
        return download(query, study, "construction-pairs", rows)
    return {"data": rows[query.offset : query.offset + query.limit], "count": len(rows)}


@router.get("/sample", response_model=Page[SampledSentence], responses=DOWNLOADS)
def sample(study: StudyDep, query: Annotated[SampleParams, Query()]) -> object:
    """Random sentences from across all the pairs of a cell, for coding by hand. A seed always gives the same ones."""
    rows = study.sample(**query.filters())
    if query.wants_download:
        make_sheet = partial(sample_sheet, fields=study.corpus.index.documents.fields)
        return query.download(f"{study.name}-sample-{query.seed}", rows, make_sheet)
    return {"data": rows, "count": len(rows)}

"""Studies: their findings, pairs, figures and files."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json

from lexpair.analysis.pair_rows import StoredPair
from lexpair.output.paging import Page
from lexpair.store.details import StudyInfo
from lexpair.store.pairs import PairQuery
from lexpair.studies import tables as listings
from lexpair.studies.exports import PAIRS
from lexpair.studies.rows import SharedPair, SideBySide
from lexpair_backend.api import constructions, study_tables
from lexpair_backend.api.common import WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, MEDIA_TYPES, TableParams, file_answer, json_answer
from lexpair_backend.api.study_tables import StudyDep
from lexpair_frontend.report import export_study

_own = new_router("studies", "/studies")


class PairParams(TableParams, PairQuery):
    pass


class CompareParams(TableParams):
    other: str = Field(alias="with")


class ExportParams(BaseModel):
    format: Literal["csv", "parquet", "xlsx", "tex", "html", "methods"]
    unobserved: bool = Field(default=False, description="Also the listed pairs that were never observed.")
    table: str = Field(default=PAIRS, description=f"In place of the pairs, one of: {', '.join(listings.STORED)}.")
    by: str | None = Field(default=None, description="The field by which the groups are made. Default: the likeliest.")


@_own.get("")
def list_studies(workspace: WorkspaceDep) -> Page[StudyInfo]:
    studies = [study.info() for study in workspace.studies()]
    return {"data": studies, "count": len(studies)}


@_own.get("/{study}")
def get_study(study: StudyDep) -> StudyInfo:
    return study.info()


@_own.delete("/{study}", status_code=204)
def remove_study(study: str, workspace: WorkspaceDep) -> None:
    workspace.remove("study", study)


@_own.get("/{study}/pairs", response_model=Page[StoredPair], responses=DOWNLOADS)
def list_pairs(study: StudyDep, query: Annotated[PairParams, Query()]) -> Page[StoredPair] | Response:
    if query.format != "json":
        return query.download_sheet(f"{study.name}-pairs", study.pair_sheet(query))
    if query.all:
        return json_answer(study.every_pair(query), out_of_date=study.row.out_of_date)
    return study.find_pairs(query)


@_own.get("/{study}/pair", response_model=StoredPair)
def get_pair(study: StudyDep, a: str, b: str, pos: str | None = None) -> object:
    """One stored pair, observed or not."""
    return study.pair(a, b, pos)


@_own.get("/{study}/figures/{figure}", response_model=dict[str, Any])
def get_figure(study: StudyDep, figure: str) -> Response:
    """A Plotly figure: strength, order, distance, direction or scatter; the forest plots stronger, first or closer."""
    drawn = study.remembered(("figure", figure), lambda: to_json(study.figure_data(figure)))
    return Response(drawn, media_type="application/json")


@_own.get("/{study}/compare", response_model=SideBySide | Page[SharedPair], responses=DOWNLOADS)
def compare(
    study: StudyDep, query: Annotated[CompareParams, Query()], workspace: WorkspaceDep
) -> SideBySide | Response:
    """Two studies side by side. A download holds the pairs that differ most."""
    other = workspace.study(query.other)
    comparison = study.compare(other)
    if query.wants_download:
        name, out_of_date = f"{study.name}-{other.name}", study.row.out_of_date or other.row.out_of_date
        return query.download(
            name, comparison["differing"], partial(listings.sheet, "differing"), out_of_date=out_of_date
        )
    return comparison


@_own.get(
    "/{study}/export",
    response_class=FileResponse,
    responses={200: {"content": {media: {} for media in MEDIA_TYPES.values()}}},
)
def export(study: StudyDep, query: Annotated[ExportParams, Query()]) -> Response:
    """The files of `lexpair export`, or the methods paragraph."""
    suffix = "txt" if query.format == "methods" else query.format
    options = query.model_dump(exclude={"format"})
    return file_answer(f"{study.name}.{suffix}", lambda path: export_study(study, path, **options))


router = APIRouter()
router.include_router(_own)
router.include_router(study_tables.router)
router.include_router(constructions.router)

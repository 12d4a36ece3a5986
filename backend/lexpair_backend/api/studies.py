"""Studies: what they found, and their figures and files. Their tables are served by `tables`."""

from collections.abc import Mapping
from typing import Any, Literal

from fastapi import Response
from fastapi.responses import FileResponse
from pydantic import Field
from pydantic_core import to_json

from lexpair.analysis.pair_rows import StoredPair
from lexpair.lookups.queries import TwoWords
from lexpair.output.files import name_for
from lexpair.output.paging import Page
from lexpair.output.queries import Filters
from lexpair.store.details import StudyInfo
from lexpair.studies.rows import SharedPair, SideBySide
from lexpair.study import Study
from lexpair_backend.api.common import QueryTexts, StudyDep, WorkspaceDep, described, new_router
from lexpair_backend.api.downloads import DOWNLOADS, MEDIA_TYPES, DownloadChoice, file_answer
from lexpair_backend.api.tables import answer_table
from lexpair_frontend.report import export_study

router = new_router("studies", "/studies")


class OtherStudy(Filters):
    other: str = Field(alias="with")


class ExportChoice(Filters):
    format: Literal["csv", "parquet", "xlsx", "tex", "html", "methods"]
    unobserved: bool = Field(default=False, description="Also the listed pairs that were never observed.")
    table: str = Field(default="pairs", description=f"One of: {', '.join(Study.tables)}.")
    by: str | None = Field(default=None, description="The field by which the groups are made. Default: the likeliest.")


@router.get("")
def list_studies(workspace: WorkspaceDep) -> Page[StudyInfo]:
    studies = [study.info() for study in workspace.studies()]
    return {"data": studies, "count": len(studies)}


@router.get("/{study}")
def get_study(study: StudyDep) -> StudyInfo:
    return study.info()


@router.delete("/{study}", status_code=204)
def remove_study(study: str, workspace: WorkspaceDep) -> None:
    workspace.remove("study", study)


@router.get("/{study}/pair", response_model=StoredPair, openapi_extra={"parameters": described(TwoWords)})
def get_pair(study: StudyDep, query: QueryTexts) -> object:
    """One stored pair, observed or not."""
    asked = TwoWords.of(dict(query))
    return study.pair(asked.a, asked.b, asked.pos)


@router.get("/{study}/figures/{figure}", response_model=dict[str, Any])
def get_figure(study: StudyDep, figure: str) -> Response:
    """A Plotly figure: strength, order, distance, direction or scatter; the forest plots stronger, first or closer."""
    drawn = study.stored.remembered(("figure", figure), lambda: to_json(study.figure_data(figure)))
    return Response(drawn, media_type="application/json")


@router.get(
    "/{study}/compare",
    response_model=SideBySide | Page[SharedPair],
    responses=DOWNLOADS,
    openapi_extra={"parameters": described(OtherStudy, DownloadChoice)},
)
def compare(study: StudyDep, query: QueryTexts) -> object:
    """Two studies side by side. A download holds the pairs that differ most."""
    choice, others = DownloadChoice.split(query)
    if choice.wants_download:
        return answer_table(study, "differing", query)
    return study.compare(OtherStudy.of(dict(others)).other)


@router.get(
    "/{study}/export",
    response_class=FileResponse,
    responses={200: {"content": {media: {} for media in MEDIA_TYPES.values()}}},
    openapi_extra={"parameters": described(ExportChoice)},
)
def export(study: StudyDep, query: QueryTexts) -> Response:
    """The files of `lexpair export`, or the methods paragraph. Any other parameter is a filter of the table."""
    choice, texts = ExportChoice.split(query)
    filters = study.spec(choice.table).query.gather(texts)
    options = choice.model_dump(exclude={"format"}) | {"filters": filters}
    return file_answer(_export_name(study, choice, filters), lambda path: export_study(study, path, **options))


def _export_name(study: Study, choice: ExportChoice, filters: dict[str, object]) -> str:
    """It names only the choices that change the file."""
    table, groups = study.spec(choice.table).name, {"by": choice.by}
    rows = filters | {"with-unobserved": choice.unobserved or None}
    if table != "pairs":
        return f"{name_for(f'{study.name}-{table}', rows | groups)}.{choice.format}"
    contents: dict[str, tuple[str, Mapping[str, object]]] = {
        "csv": ("pairs", rows),
        "parquet": ("pairs", rows),
        "xlsx": ("", rows | groups),
        "tex": ("tables", groups),
        "html": ("report", groups),
        "methods": ("methods", {}),
    }
    content, choices = contents[choice.format]
    suffix = "txt" if choice.format == "methods" else choice.format
    return f"{name_for(f'{study.name}-{content}', choices)}.{suffix}"

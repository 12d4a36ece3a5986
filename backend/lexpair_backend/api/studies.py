"""Studies: their stored results, and recomputing them."""

from typing import Annotated, Any, Literal

from fastapi import Query, Response
from fastapi.responses import FileResponse
from pydantic import Field
from pydantic_core import to_json

from lexpair.compute.planning import plan_study
from lexpair.present.exports import CHECK_COLUMNS, flat_checks
from lexpair.present.spreadsheets import Sheet
from lexpair.present.wording import Wording
from lexpair.store.results import PairQuery
from lexpair.words import Pos
from lexpair_backend.api import models
from lexpair_backend.api.common import JobsDep, WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, MEDIA_TYPES, TableParams, file_answer
from lexpair_backend.api.models import Page
from lexpair_frontend.report import export_study

router = new_router("studies", "/studies")


def _table(query: TableParams, name: str, rows: list[dict[str, Any]], every: list[dict[str, Any]]) -> object:
    if query.wants_download:
        return query.download(name, list(every[0]) if every else [], rows)
    return {"data": rows, "count": len(rows)}


class CompareParams(TableParams):
    other: str = Field(alias="with")


class CellParams(TableParams):
    pos: Pos | None = None
    relation: str | None = None

    def answer(self, rows: list[dict[str, Any]], name: str) -> object:
        def wanted(row: dict[str, Any]) -> bool:
            relations = [row.get(key) for key in ("relation", "relation_a", "relation_b")]
            relations += [comparison["relation"] for comparison in row.get("comparisons", ())]
            return self.pos in (None, row["pos"]) and (not self.relation or self.relation in relations)

        return _table(self, name, [row for row in rows if wanted(row)], rows)


class GroupParams(CellParams):
    by: str = Field(description="A metadata field.")


class PairParams(TableParams, PairQuery):
    pass


Cells = Annotated[CellParams, Query()]


@router.get("", response_model=Page[models.Study])
def list_studies(workspace: WorkspaceDep) -> object:
    studies = [study.info() for study in workspace.studies()]
    return {"data": studies, "count": len(studies)}


@router.post("", status_code=202, response_model=models.Job)
def run_study(body: models.NewStudy, workspace: WorkspaceDep, jobs: JobsDep) -> object:
    """Compute a study. An existing one is recomputed, and its old results are served until the new are ready."""
    changes = body.settings.model_dump(include=body.settings.model_fields_set)
    name = plan_study(workspace, body.corpus, body.name, changes).name
    return jobs.start("study", corpus=body.corpus, name=name, study=name, settings=changes)


@router.get("/{study}", response_model=models.Study)
def get_study(study: str, workspace: WorkspaceDep) -> object:
    return workspace.study(study).info()


@router.delete("/{study}", status_code=204)
def remove_study(study: str, workspace: WorkspaceDep) -> None:
    workspace.remove("study", study)


def _stored_table(name: str, model: Any, description: str) -> None:
    def answer(study: str, query: Cells, workspace: WorkspaceDep) -> object:
        found = workspace.study(study)
        return query.answer(found.frame_rows() if name == "frames" else found.rows(name), f"{study}-{name}")

    router.get(f"/{{study}}/{name}", name=name, description=description, response_model=model, responses=DOWNLOADS)(
        answer
    )


_stored_table("summary", Page[models.Cell], "Tables 1 to 4 and 6: a row for each class and relation.")
_stored_table("tests", Page[models.RelationTest], "Every two relations of a class, on each metric.")
_stored_table("distributions", Page[models.Cell], "The boxes and points of Figures 1 to 4.")
_stored_table("derivations", Page[models.Cell], "Table 5.")
_stored_table(
    "frames", Page[models.Cell], "The commonest frames of each relation. Rows whose `pos` is null cover all classes."
)


@router.get("/{study}/checks", response_model=Page[models.Finding], responses=DOWNLOADS)
def checks(study: str, query: Cells, workspace: WorkspaceDep) -> object:
    """The frequency, topic and length checks."""
    found = workspace.study(study)
    rows, wording = found.rows("checks"), Wording(found.info())
    rows = (
        [{key: row[key] for key in CHECK_COLUMNS} for row in flat_checks(rows)]
        if query.wants_download
        else [row | {"text": wording.check(row)} for row in rows]
    )
    return query.answer(rows, f"{study}-checks")


@router.get("/{study}/groups", response_model=Page[models.Group], responses=DOWNLOADS)
def groups(study: str, query: Annotated[GroupParams, Query()], workspace: WorkspaceDep) -> object:
    """Each relation's PMI by a metadata field. Rows whose `pos` is null cover all classes."""
    return query.answer(workspace.study(study).groups(query.by), f"{study}-groups")


@router.get("/{study}/unscored", response_model=Page[dict[str, Any]], responses=DOWNLOADS)
def unscored(study: str, workspace: WorkspaceDep, query: Annotated[TableParams, Query()]) -> object:
    """The rows of a pair list that could not be scored, and why; the first 10,000."""
    found = workspace.study(study)
    if query.wants_download:
        return query.download(
            f"{study}-unscored", ["row", "word1", "word2", "relation", "reason"], found.rows("unscored")
        )
    return {"data": found.rows("unscored"), "count": found.details["unscored"]}


@router.get("/{study}/pairs", response_model=Page[models.Pair], responses=DOWNLOADS)
def list_pairs(study: str, query: Annotated[PairParams, Query()], workspace: WorkspaceDep) -> object:
    found = workspace.study(study)
    return (
        query.download_sheet(f"{study}-pairs", Sheet(found.columns, found.pair_rows(query)))
        if query.wants_download
        else found.find_pairs(query)
    )


@router.get("/{study}/pair", response_model=models.Pair)
def get_pair(study: str, a: str, b: str, workspace: WorkspaceDep, pos: str | None = None) -> object:
    """One stored pair, observed or not."""
    return workspace.study(study).pair(a, b, pos)


@router.get("/{study}/figures/{figure}", response_model=dict[str, Any])
def get_figure(study: str, figure: str, workspace: WorkspaceDep) -> Response:
    """A Plotly figure: strength, order, distance, direction or scatter."""
    found = workspace.study(study)
    return Response(
        found.remembered(("figure", figure), lambda: to_json(found.figure_data(figure))),
        media_type="application/json",
    )


@router.get("/{study}/compare", response_model=models.SideBySide, responses=DOWNLOADS)
def compare(study: str, query: Annotated[CompareParams, Query()], workspace: WorkspaceDep) -> object:
    """Two studies side by side. The CSV holds the pairs that differ most."""
    comparison = workspace.study(study).compare(workspace.study(query.other))
    differing = comparison["differing"]
    return _table(query, f"{study}-{query.other}", differing, differing) if query.wants_download else comparison


@router.get(
    "/{study}/export",
    response_class=FileResponse,
    responses={200: {"content": {media: {} for media in MEDIA_TYPES.values()}}},
)
def export(
    study: str, format: Literal["csv", "parquet", "xlsx", "tex", "html", "methods"], workspace: WorkspaceDep
) -> Response:
    """The files of `lexpair export`, or the methods paragraph."""
    found = workspace.study(study)
    return file_answer(f"{study}.{'txt' if format == 'methods' else format}", lambda path: export_study(found, path))

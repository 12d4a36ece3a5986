"""Studies: their stored results, and recomputing them."""

import tempfile
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.background import BackgroundTask

from lexpair.compute.planning import plan_study
from lexpair.present import figures
from lexpair.present.exports import flat_checks
from lexpair.present.wording import Wording
from lexpair.store.results import PairQuery
from lexpair.words import Pos
from lexpair_backend.api import models
from lexpair_backend.api.common import ALSO_CSV, Format, JobsDep, WorkspaceDep, as_csv, listed, new_router
from lexpair_backend.api.models import Page
from lexpair_frontend.report import export_study

router = new_router("studies", "/studies")

_MEDIA = {
    "csv": "text/csv",
    "parquet": "application/vnd.apache.parquet",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tex": "application/x-tex",
    "html": "text/html",
    "methods": "text/plain",
}


class CellParams(BaseModel):
    pos: Pos | None = None
    relation: str | None = None
    format: Format = "json"

    def answer(self, rows: list[dict[str, Any]], name: str) -> object:
        def wanted(row: dict[str, Any]) -> bool:
            relations = [row.get(key) for key in ("relation", "relation_a", "relation_b")]
            relations += [comparison["relation"] for comparison in row.get("comparisons", ())]
            return self.pos in (None, row["pos"]) and (not self.relation or self.relation in relations)

        return listed([row for row in rows if wanted(row)], self.format, name)


class GroupParams(CellParams):
    by: str = Field(description="A metadata field.")


class PairParams(PairQuery):
    format: Format = Field(default="json", description="A CSV holds every match, whatever the paging.")


Cells = Annotated[CellParams, Query()]


@router.get("", response_model=Page[models.Study])
def list_studies(workspace: WorkspaceDep) -> object:
    return listed([study.info() for study in workspace.studies()])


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
        return query.answer(workspace.study(study).rows(name), f"{study}-{name}")

    router.get(f"/{{study}}/{name}", name=name, description=description, response_model=model, responses=ALSO_CSV)(
        answer
    )


_stored_table("summary", Page[models.Cell], "Tables 1 to 4 and 6: a row for each class and relation.")
_stored_table("tests", Page[models.RelationTest], "Every two relations of a class, on each metric.")
_stored_table("distributions", Page[models.Cell], "The boxes and points of Figures 1 to 4.")
_stored_table("derivations", Page[models.Cell], "Table 5.")
_stored_table(
    "frames", Page[models.Cell], "The commonest frames of each relation. Rows whose `pos` is null cover all classes."
)


@router.get("/{study}/checks", response_model=Page[models.Finding], responses=ALSO_CSV)
def checks(study: str, query: Cells, workspace: WorkspaceDep) -> object:
    """The frequency, topic and length checks."""
    found = workspace.study(study)
    rows, wording = found.rows("checks"), Wording(found)
    rows = flat_checks(rows) if query.format == "csv" else [row | {"text": wording.check(row)} for row in rows]
    return query.answer(rows, f"{study}-checks")


@router.get("/{study}/groups", response_model=Page[models.Group], responses=ALSO_CSV)
def groups(study: str, query: Annotated[GroupParams, Query()], workspace: WorkspaceDep) -> object:
    """Each relation's PMI by a metadata field. Rows whose `pos` is null cover all classes."""
    return query.answer(workspace.study(study).groups(query.by), f"{study}-groups")


@router.get("/{study}/unscored", response_model=Page[dict[str, Any]], responses=ALSO_CSV)
def unscored(study: str, workspace: WorkspaceDep, format: Format = "json") -> object:
    """The rows of a pair list that could not be scored, and why; the first 10,000."""
    found = workspace.study(study)
    return listed(found.rows("unscored"), format, f"{study}-unscored", found.details["unscored"])


@router.get("/{study}/pairs", response_model=Page[models.Pair], responses=ALSO_CSV)
def list_pairs(study: str, query: Annotated[PairParams, Query()], workspace: WorkspaceDep) -> object:
    found = workspace.study(study)
    return (
        as_csv(f"{study}-pairs", found.columns, found.pair_rows(query))
        if query.format == "csv"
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
        found.remembered(("figure", figure), lambda: to_json(figures.study_figure(found, figure))),
        media_type="application/json",
    )


@router.get("/{study}/compare", response_model=models.SideBySide, responses=ALSO_CSV)
def compare(
    study: str, other: Annotated[str, Query(alias="with")], workspace: WorkspaceDep, format: Format = "json"
) -> object:
    """Two studies side by side. The CSV holds the pairs that differ most."""
    comparison = workspace.study(study).compare(workspace.study(other))
    return listed(comparison["differing"], format, f"{study}-{other}") if format == "csv" else comparison


@router.get(
    "/{study}/export",
    response_class=FileResponse,
    responses={200: {"content": {media: {} for media in _MEDIA.values()}}},
)
def export(
    study: str, format: Literal["csv", "parquet", "xlsx", "tex", "html", "methods"], workspace: WorkspaceDep
) -> Response:
    """The files of `lexpair export`, or the methods paragraph."""
    found, folder = workspace.study(study), tempfile.TemporaryDirectory()
    path = Path(folder.name, f"{study}.{'txt' if format == 'methods' else format}")
    export_study(found, path)
    return FileResponse(path, media_type=_MEDIA[format], filename=path.name, background=BackgroundTask(folder.cleanup))

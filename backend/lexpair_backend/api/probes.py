"""Probes of language models. No request starts one. Their tables are served by `tables`."""

from typing import Any

from pydantic import Field

from lexpair.output.paging import Page
from lexpair.output.queries import ClassFilter, Filters
from lexpair.probes.rows import ProbeInfo
from lexpair_backend.api.common import QueryTexts, StudyDep, WorkspaceDep, described, new_router

router = new_router("probes")


class ScoreChoice(Filters):
    probe: str | None = None
    column: str | None = Field(default=None, description="A numeric column of the study's pair list.")
    pos: ClassFilter = None


@router.get("/probes")
def list_probes(workspace: WorkspaceDep) -> Page[ProbeInfo]:
    probes = [probe.info() for probe in workspace.probes()]
    return {"data": probes, "count": len(probes)}


@router.get("/probes/{probe}")
def get_probe(probe: str, workspace: WorkspaceDep) -> ProbeInfo:
    """The model with its revision, the prompts, and the draw."""
    return workspace.probe(probe).info()


@router.get("/studies/{study}/models/figure", openapi_extra={"parameters": described(ScoreChoice)})
def model_figure(study: StudyDep, query: QueryTexts) -> dict[str, Any]:
    """A Plotly figure of one probe or column against G², in one class."""
    choice = ScoreChoice.of(dict(query))
    return study.beside(choice.probe, column=choice.column).figure_data(choice.pos)

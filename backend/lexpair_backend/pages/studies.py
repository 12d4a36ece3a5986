"""The pages of a study."""

from typing import Annotated

from fastapi import Query

from lexpair.present import paper
from lexpair.store.results import PairQuery
from lexpair.words import named_class
from lexpair.workspace import PUBLISHED
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_frontend import study_pages
from lexpair_frontend.rendering import render

router = page_router()


@router.get("/studies/{study}")
def study_overview(study: str, workspace: WorkspaceDep) -> str:
    return study_pages.overview(workspace.study(study))


@router.get("/studies/{study}/pairs")
def study_pairs(study: str, values: Filled, workspace: WorkspaceDep) -> str:
    return study_pages.pairs(workspace.study(study), parse(PairQuery, values))


@router.get("/studies/{study}/derivations")
def study_derivations(study: str, values: Filled, workspace: WorkspaceDep) -> str:
    return study_pages.derivations(workspace.study(study), values)


@router.get("/studies/{study}/frames")
def study_frames(study: str, workspace: WorkspaceDep, pos: str = "", relation: str = "", frame: str = "") -> str:
    return study_pages.frames(workspace.study(study), named_class(pos), relation, frame)


@router.get("/studies/{study}/groups")
def study_groups(study: str, workspace: WorkspaceDep, by: str = "", pos: str = "") -> str:
    return study_pages.groups(workspace.study(study), by, named_class(pos))


@router.get("/studies/{study}/compare")
def study_comparison(study: str, workspace: WorkspaceDep, other: Annotated[str, Query(alias="with")] = "") -> str:
    return study_pages.comparison(workspace.study(study), workspace.study(other) if other else None)


@router.get("/studies/{study}/export")
def study_exports(study: str, workspace: WorkspaceDep) -> str:
    return study_pages.exports(workspace.study(study))


@router.get("/published")
def published(workspace: WorkspaceDep) -> str:
    for corpus in workspace.corpora():
        if not corpus.has_text:
            return study_pages.published(
                corpus, next((one for one in workspace.studies() if one.name == PUBLISHED), None)
            )
    return render("published.html", workspace, evidence=None, paper=paper)

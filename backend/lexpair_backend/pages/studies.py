"""The pages of a study."""

from typing import Annotated

from fastapi import Query

from lexpair.corpus import CountsCorpus
from lexpair.store.pairs import PairQuery
from lexpair.studies import paper
from lexpair.studies.saving import PUBLISHED
from lexpair.words import named_class
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.api.constructions import CellPairs
from lexpair_backend.api.study_tables import DerivationParams, StudyDep
from lexpair_backend.pages import study_views as study_pages
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_frontend.rendering import render

router = page_router()


@router.get("/studies/{study}")
def study_overview(study: StudyDep) -> str:
    return study_pages.overview(study)


@router.get("/studies/{study}/pairs")
def study_pairs(study: StudyDep, values: Filled) -> str:
    return study_pages.pairs(study, parse(PairQuery, values))


@router.get("/studies/{study}/unscored")
def study_unscored(study: StudyDep, values: Filled) -> str:
    return study_pages.unscored(study, parse(PairQuery, values))


@router.get("/studies/{study}/derivations")
def study_derivations(study: StudyDep, values: Filled) -> str:
    query = parse(DerivationParams, values)
    return study_pages.derivations(study, list(filter(query.matches, study.rows("derivations"))))


@router.get("/studies/{study}/constructions")
@router.get("/studies/{study}/frames")
def study_constructions(study: StudyDep, pos: str = "", relation: str = "", frame: str = "") -> str:
    return study_pages.constructions(study, named_class(pos), relation, frame)


@router.get("/studies/{study}/constructions/pairs")
def study_construction_pairs(study: StudyDep, values: Filled) -> str:
    query = parse(CellPairs, values)
    rows = study.construction_pairs(query.pos, query.relation, query.construction, query.min_votes)
    return study_pages.construction_pairs(study, query, rows)


@router.get("/studies/{study}/groups")
def study_groups(study: StudyDep, by: str = "", pos: str = "") -> str:
    return study_pages.groups(study, by, named_class(pos))


@router.get("/studies/{study}/groups/pairs")
def study_group_pairs(study: StudyDep, by: str, group: str, values: Filled) -> str:
    return study_pages.group_pairs(study, by, group, parse(PairQuery, values))


@router.get("/studies/{study}/compare")
def study_comparison(study: StudyDep, workspace: WorkspaceDep, other: Annotated[str, Query(alias="with")] = "") -> str:
    return study_pages.comparison(study, workspace.study(other) if other else None)


@router.get("/studies/{study}/export")
def study_exports(study: StudyDep, by: str = "", unobserved: str = "") -> str:
    return study_pages.exports(study, by or None, unobserved == "true")


@router.get("/published")
def published(workspace: WorkspaceDep) -> str:
    for corpus in workspace.corpora():
        if isinstance(corpus, CountsCorpus):
            return study_pages.published(
                corpus, next((one for one in workspace.studies() if one.name == PUBLISHED), None)
            )
    return render("published.html", workspace, evidence=None, paper=paper)

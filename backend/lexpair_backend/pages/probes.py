"""The pages about language models."""

from lexpair_backend.api.probes import BesideParams
from lexpair_backend.api.study_tables import StudyDep
from lexpair_backend.pages import model_views as model_pages
from lexpair_backend.pages.common import Filled, page_router, parse

router = page_router()


@router.get("/studies/{study}/models")
def study_models(study: StudyDep, values: Filled) -> str:
    query = parse(BesideParams, values)
    return model_pages.models(study, query.probe, query.column, query.pos)


@router.get("/studies/{study}/models/pairs")
def study_model_pairs(study: StudyDep, values: Filled) -> str:
    query = parse(BesideParams, values)
    return model_pages.pairs(study, query.probe, query.column, values.get("asked"), query, query.matches)

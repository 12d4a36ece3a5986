"""The pages that score an uploaded list."""

from lexpair import LexpairError
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.api.scores import ScoreQuery, scored_upload
from lexpair_backend.pages import score_views as score_pages
from lexpair_backend.pages.common import Filled, page_router, parse

router = page_router()


@router.get("/corpora/{corpus}/score")
def score(corpus: str, values: Filled, workspace: WorkspaceDep) -> str:
    workspace.database.require_writable()
    found, query = workspace.corpus(corpus), parse(ScoreQuery, values)
    found.require_text()
    study = workspace.study(query.study) if query.study else None
    if "upload" not in values:
        return score_pages.upload_page(workspace, found, study)
    try:
        scored = scored_upload(workspace, corpus, values["upload"], query)
    except (ConflictError, ForbiddenError, NotFoundError):
        raise
    except LexpairError as problem:  # an option may mend it, so the page keeps its form
        return score_pages.scores_page(workspace, found, study, values, query, problem)
    return score_pages.scores_page(workspace, found, study, values, query, scored)

"""The page of a corpus's opposites."""

from lexpair.words import named_class
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.pages import opposite_views as opposite_pages
from lexpair_backend.pages.common import page_router

router = page_router()


@router.get("/corpora/{corpus}/opposites")
def opposites(corpus: str, workspace: WorkspaceDep, study: str = "", pos: str = "") -> str:
    return opposite_pages.list_page(
        workspace.corpus(corpus), workspace.study(study) if study else None, named_class(pos)
    )

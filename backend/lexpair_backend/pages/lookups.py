"""The pages of a pair and of a word."""

from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic import Field

from lexpair import LexpairError, Workspace
from lexpair.compute.live import ExampleQuery
from lexpair.corpus import Corpus
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError
from lexpair.store.results import MAX_PAGE
from lexpair.study import Study
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_frontend import lookup_pages
from lexpair_frontend.links import url

router = page_router()


class Sentences(ExampleQuery):
    limit: int = Field(default=20, ge=1, le=MAX_PAGE)


def _in_context(workspace: Workspace, corpus: str, study: str) -> tuple[Corpus, Study | None]:
    return workspace.corpus(corpus), workspace.study(study) if study else None


@router.get("/corpora/{corpus}/pair", response_model=None)
def pair(corpus: str, values: Filled, workspace: WorkspaceDep, study: str = "") -> str | Response:
    found, named = _in_context(workspace, corpus, study)
    a, b, pos = values.get("a", ""), values.get("b", ""), values.get("pos")
    if not (a or b) or not (found.has_text or (a and b)):
        return lookup_pages.lookup_page(found, named, a, b)
    if not (a and b):
        return RedirectResponse(url(f"/corpora/{found.name}/word", word=a or b, pos=pos, study=study or None))
    try:
        return lookup_pages.pair_page(found, named, a, b, pos, values.get("by"), parse(Sentences, values))
    except (ConflictError, ForbiddenError):
        raise
    except LexpairError as problem:
        return HTMLResponse(
            lookup_pages.lookup_page(found, named, a, b, problem), 404 if isinstance(problem, NotFoundError) else 422
        )


@router.get("/corpora/{corpus}/word", response_model=None)
def word(corpus: str, word: str, workspace: WorkspaceDep, pos: str = "", study: str = "") -> str | Response:
    found, named = _in_context(workspace, corpus, study)
    try:
        return lookup_pages.word_page(found, named, word, pos or None)
    except NotFoundError as problem:
        return HTMLResponse(lookup_pages.lookup_page(found, named, word, "", problem), 404)

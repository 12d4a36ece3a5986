"""The pages of a pair and of a word."""

from collections.abc import Callable
from functools import partial

from fastapi.responses import HTMLResponse, RedirectResponse, Response

from lexpair import LexpairError, Workspace
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError
from lexpair.lookups.queries import SentenceQuery, WordSentenceQuery
from lexpair_backend.api.common import QueryTexts, WorkspaceDep
from lexpair_backend.pages import lookup_views
from lexpair_backend.pages.common import Filled, page_router
from lexpair_backend.pages.concordance import SentencesAsked
from lexpair_backend.pages.lookup_views import Asked
from lexpair_frontend.links import url

router = page_router()
_STATUS = {NotFoundError: 404, ForbiddenError: 403, LexpairError: 422}


def _asked(workspace: Workspace, corpus: str, study: str, a: str, b: str, pos: str | None) -> Asked:
    return Asked(workspace.corpus(corpus), workspace.study(study) if study else None, a, b, pos)


def _shown(asked: Asked, make_page: Callable[[], tuple[str, LexpairError | None]]) -> str | Response:
    try:
        page, bad_filter = make_page()
    except LexpairError as problem:
        return _asking_again(asked, problem)
    return HTMLResponse(page, _STATUS[LexpairError]) if bad_filter else page


def _asking_again(asked: Asked, problem: LexpairError) -> Response:
    """The form as it was filled in, with what went wrong."""
    if isinstance(problem, ConflictError):  # no other words would help
        raise problem
    status = next(status for kind, status in _STATUS.items() if isinstance(problem, kind))
    return HTMLResponse(lookup_views.lookup_page(asked, problem), status)


@router.get("/corpora/{corpus}/pair", response_model=None)
def pair(corpus: str, texts: QueryTexts, values: Filled, workspace: WorkspaceDep, study: str = "") -> str | Response:
    asked = _asked(workspace, corpus, study, values.get("a", ""), values.get("b", ""), values.get("pos"))
    if asked.a and asked.b:
        return _shown(asked, partial(lookup_views.pair_page, asked, SentencesAsked.of(SentenceQuery, texts)))
    if (asked.a or asked.b) and asked.is_live:
        return RedirectResponse(url(asked.word_path, word=asked.a or asked.b, pos=asked.pos, study=asked.study_name))
    return lookup_views.lookup_page(asked)


@router.get("/corpora/{corpus}/word", response_model=None)
def word(
    corpus: str, word: str, texts: QueryTexts, workspace: WorkspaceDep, pos: str = "", study: str = ""
) -> str | Response:
    asked = _asked(workspace, corpus, study, word, "", pos or None)
    return _shown(asked, partial(lookup_views.word_page, asked, SentencesAsked.of(WordSentenceQuery, texts)))

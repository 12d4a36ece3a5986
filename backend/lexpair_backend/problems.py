"""Errors as answers: JSON for the API, and a page for a page."""

from typing import Any, NotRequired

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from lexpair.errors import ConflictError, ForbiddenError, LexpairError, NotFoundError, printable
from lexpair_backend.guards import API
from lexpair_backend.jobs.queue import QueueFullError
from lexpair_backend.process import explain
from lexpair_frontend.notices import Notice, notice_of
from lexpair_frontend.rendering import render

EXPECTED = (LexpairError, OSError, HTTPException, RequestValidationError)
_STATUS = {NotFoundError: 404, ConflictError: 409, ForbiddenError: 403, QueueFullError: 429, OSError: 507}
_BAD_INPUT = 422
_MOST_NAMED = 3


class ErrorBody(TypedDict):
    detail: str
    notice: NotRequired[Notice]
    """The error as the dashboard words it, if the way out is one of its controls."""


def answer_error(request: Request, error: Exception) -> Response:
    explained, headers = _in_words(error), getattr(error, "headers", None)
    if isinstance(error, HTTPException):
        status = error.status_code
    else:
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), _BAD_INPUT)
    if not request.scope["path"].startswith(API):
        page = render("error.html", request.app.state.workspace, status=status, notice=notice_of(explained))
        return HTMLResponse(page, status, headers)
    problem = ErrorBody(detail=printable(str(explained)))
    if explained.way_out:
        problem["notice"] = notice_of(explained)
    return JSONResponse(problem, status, headers)


def _in_words(error: Exception) -> LexpairError:
    match error:
        case LexpairError():
            return error
        case OSError():
            return LexpairError(explain(OSError(error.errno, error.strerror)))  # without the server's paths
        case HTTPException(detail="Not Found"):
            return LexpairError("There is no such page. The API is described at /docs.")
        case HTTPException():
            return LexpairError(error.detail)
        case RequestValidationError():
            return LexpairError(" ".join(map(_describe, error.errors()[:_MOST_NAMED])))
    raise error


def _describe(problem: dict[str, Any]) -> str:
    where, *path = problem["loc"]
    if problem["type"] == "extra_forbidden" and path[:1] == ["settings"]:
        return f"There is no setting {path[-1]!r}. The settings are described at /docs."
    if problem["type"] == "extra_forbidden" and where == "query":
        return f"There is no parameter {path[-1]!r}. The parameters are described at /docs."
    return f"{'.'.join(map(str, path)) or where}: {problem['msg']}."

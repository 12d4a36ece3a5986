"""The FastAPI app: routers, static files, guards, and errors that a person can act on."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

# Loaded now, because threads that import the same libraries at the same time can see them half made.
import lexpair.analysis.comparison
import lexpair.compute.groups
import lexpair.ingest.preview
import lexpair.lexicon.importing
from lexpair import LexpairError, Workspace
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError, printable
from lexpair_backend import pages
from lexpair_backend.api import corpora, jobs, lexicons, lookups, studies, uploads
from lexpair_backend.api.models import Problem
from lexpair_backend.guards import API, Access, Guards
from lexpair_backend.jobs import Jobs, QueueFullError
from lexpair_backend.process import explain
from lexpair_frontend import rendering

_STATUS = {NotFoundError: 404, ConflictError: 409, ForbiddenError: 403, QueueFullError: 429, OSError: 507}


def create_app(workspace: Workspace, access: Access | None = None) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which no browser runs as a module
    queue = Jobs(workspace)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        queue.close()

    app = FastAPIOffline(
        title="lexpair",
        version=lexpair.__version__,
        summary="How related words share sentences. Lists are {data, count}; most take format=csv.",
        redoc_url=None,
        lifespan=lifespan,
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": {"model": Problem}, 422: {"model": Problem}},
    )
    app.state.workspace, app.state.jobs = workspace, queue
    for module in (corpora, lookups, lexicons, studies, uploads, jobs):
        app.include_router(module.router, prefix=API)
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=rendering.STATIC))
    for kind in (LexpairError, OSError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Guards, access=access or Access(public=workspace.public))
    return app


def _answer_error(request: Request, error: Exception) -> Response:
    workspace, headers = request.app.state.workspace, getattr(error, "headers", None)
    if isinstance(error, HTTPException):
        status, detail = error.status_code, error.detail
        detail = "There is no such page. The API is described at /docs." if detail == "Not Found" else detail
    elif isinstance(error, RequestValidationError):
        status, detail = 422, " ".join(_describe(problem) for problem in error.errors()[:3])
    else:
        assert isinstance(error, LexpairError | OSError)
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)
        detail = explain(error if isinstance(error, LexpairError) else OSError(error.errno, error.strerror))
    if request.scope["path"].startswith(API):
        return JSONResponse({"detail": printable(detail)}, status, headers)
    return HTMLResponse(
        rendering.render("error.html", workspace, status=status, detail=printable(detail)), status, headers
    )


def _describe(problem: dict[str, Any]) -> str:
    where, *path = problem["loc"]
    if problem["type"] == "extra_forbidden" and path[:1] == ["settings"]:
        return f"There is no setting {path[-1]!r}. The settings are described at /docs."
    return f"{'.'.join(map(str, path)) or where}: {problem['msg']}."

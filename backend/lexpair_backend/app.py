"""The FastAPI app: its routers and static files, and what every request passes through."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

import lexpair.ingest.preview
import lexpair.lexicon.importing

# Loaded now, because threads that import the same libraries at the same time can see them half made.
import lexpair.lookups.pair_groups
import lexpair.parts.pair_tests
import lexpair.probes.statistics
import lexpair.studies.agreement
import lexpair.studies.groups
from lexpair import Workspace
from lexpair_backend import pages
from lexpair_backend.api import (
    corpora,
    jobs,
    lexicons,
    lookups,
    opposites,
    parts,
    probes,
    scores,
    studies,
    tables,
    uploads,
)
from lexpair_backend.api import workspace as workspace_api
from lexpair_backend.guards import API, Access, Guards
from lexpair_backend.jobs.queue import Jobs
from lexpair_backend.problems import EXPECTED, ErrorBody, answer_error
from lexpair_backend.rate_limit import RateLimit
from lexpair_backend.relative import RelativeAddresses
from lexpair_frontend import rendering

_API = (workspace_api, corpora, lookups, opposites, scores, lexicons, studies, parts, probes, uploads, jobs)
_BAD_REQUEST: dict[str, Any] = {
    "model": ErrorBody,
    "content": {"text/plain": {}},
    "description": "Plain text if the web server itself refuses the request, as it may one whose address passes 64 kB.",
}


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
        dependencies=[Depends(RateLimit())],
        servers=[{"url": "."}],
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": {"model": ErrorBody}, 422: {"model": ErrorBody}, 400: _BAD_REQUEST},
    )
    app.state.workspace, app.state.jobs = workspace, queue
    for router in pages.ROUTERS:  # first, since FastAPI prepares each router that a request has to pass
        app.include_router(router, include_in_schema=False)
    for module in _API:
        app.include_router(module.router, prefix=API)
    for owners in tables.OWNERS:
        app.include_router(tables.table_router(owners), prefix=API)
    app.mount("/static", StaticFiles(directory=rendering.STATIC))
    for kind in EXPECTED:
        app.add_exception_handler(kind, answer_error)
    app.add_middleware(Guards, access=access or Access(public=workspace.public))
    app.add_middleware(RelativeAddresses)
    return app

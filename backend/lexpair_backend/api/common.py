"""What the routers share."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from lexpair import Workspace
from lexpair.errors import DamagedError, SupersededError
from lexpair.store.catalogue import NAME_PATTERN
from lexpair_backend.jobs.queue import Jobs

Name = Annotated[str, Field(pattern=NAME_PATTERN)]


class Body(BaseModel):
    """A request's body. A misspelt key must not be ignored."""

    model_config = ConfigDict(extra="forbid")


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


WorkspaceDep = Annotated[Workspace, Depends(_workspace)]
JobsDep = Annotated[Jobs, Depends(_jobs)]


class _Retrying(APIRoute):
    """If a study or an index is replaced in the middle of an answer, answer again from the new one."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def retrying(request: Request) -> Response:
            try:
                return await handler(request)
            except (SupersededError, DamagedError):
                return await handler(request)

        return retrying


def new_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=_Retrying)

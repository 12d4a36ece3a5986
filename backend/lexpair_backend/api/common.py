"""What the routers share."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from lexpair import Workspace
from lexpair.errors import DamagedError, LexpairError, SupersededError
from lexpair.output.queries import Filters
from lexpair.settings import NAME_PATTERN
from lexpair.study import Study
from lexpair_backend.jobs.queue import Jobs

Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class Body(BaseModel):
    """A request's body. A misspelt key must not be ignored."""

    model_config = ConfigDict(extra="forbid")


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


async def _query_texts(request: Request) -> list[tuple[str, str]]:
    return request.query_params.multi_items()


WorkspaceDep = Annotated[Workspace, Depends(_workspace)]
JobsDep = Annotated[Jobs, Depends(_jobs)]
QueryTexts = Annotated[list[tuple[str, str]], Depends(_query_texts)]
"""The names and values of the address, for a route that leaves validating them to the library."""


def _study(study: str, workspace: WorkspaceDep) -> Study:
    return workspace.study(study)


StudyDep = Annotated[Study, Depends(_study)]


def described(*models: type[Filters]) -> list[dict[str, Any]]:
    """The OpenAPI parameters of a route that takes `QueryTexts`."""
    schemas = [model.model_json_schema() for model in models]
    return [
        {"name": name, "in": "query", "required": name in schema.get("required", ()), "schema": own}
        | ({"description": own["description"]} if "description" in own else {})
        for schema in schemas
        for name, own in schema["properties"].items()
    ]


class RetryingRoute(APIRoute):
    """If a study or an index is replaced in the middle of an answer, the answer is made again from the new one."""

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()

        async def retrying(request: Request) -> Response:
            try:
                return await handler(request)
            except (SupersededError, DamagedError):
                return await handler(request)

        return retrying


class _StrictRoute(RetryingRoute):
    """An endpoint takes the address's parameters in an argument named `query`. Without one, it refuses them."""

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()

        async def refusing(request: Request) -> Response:
            if name := next(iter(request.query_params), None):
                raise LexpairError(f"There is no parameter {name!r}. This route takes none.")
            return await handler(request)

        return handler if "query" in inspect.signature(self.endpoint).parameters else refusing


def new_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=_StrictRoute)

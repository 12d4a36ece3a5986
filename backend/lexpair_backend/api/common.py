"""What the routers share."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from lexpair import Workspace
from lexpair.errors import DamagedError, SupersededError
from lexpair.present import spreadsheets
from lexpair.store.catalogue import NAME_PATTERN
from lexpair_backend.jobs import Jobs

Format = Literal["json", "csv"]
ALSO_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}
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


def as_csv(name: str, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> Response:
    """`name` is made of workspace names and our own words, never of a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(spreadsheets.csv_chunks(header, rows), media_type="text/csv", headers=headers)


def listed(rows: Sequence[Mapping[str, Any]], format: Format = "json", name: str = "", count: int | None = None) -> Any:
    if format == "csv":
        return as_csv(name, *spreadsheets.tabulated(rows))
    return {"data": rows, "count": len(rows) if count is None else count}

"""A route for every declared table, with its downloads."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response

from lexpair import LexpairError, Workspace
from lexpair.corpus import Corpus
from lexpair.output.answers import HasTables
from lexpair.output.paging import MAX_PAGE, Page
from lexpair.output.tables import Selection, TableSpec
from lexpair.probes.probe import Probe
from lexpair.study import Study
from lexpair_backend.api.common import QueryTexts, WorkspaceDep, described, new_router
from lexpair_backend.api.downloads import DOWNLOADS, DownloadChoice


class OwnerRoutes(NamedTuple):
    """Where the tables of studies, corpora or probes are served."""

    plural: str
    singular: str
    kind: type[HasTables]
    open: Callable[[Workspace, str], HasTables]

    @property
    def prefix(self) -> str:
        return f"/{self.plural}/{{{self.singular}}}"


OWNERS = (
    OwnerRoutes("studies", "study", Study, Workspace.study),
    OwnerRoutes("corpora", "corpus", Corpus, Workspace.corpus),
    OwnerRoutes("probes", "probe", Probe, Workspace.probe),
)


def page_limit(limit: int | None) -> int | None:
    if limit and limit > MAX_PAGE:
        raise LexpairError(f"The limit of a page is at most {MAX_PAGE:,} rows. A download holds them all.")
    return limit


def select_page(owner: HasTables, table: str, texts: Iterable[tuple[str, str]], size: int | None = None) -> Selection:
    """One page of a table: by default of the table's own `page_size`, or else of `size`."""
    spec = owner.spec(table)
    filters = spec.query.gather(texts)
    limit = page_limit(spec.query.of(filters).limit)
    return owner.select(table, filters | {"limit": limit or spec.page_size or size})


def answer_table(owner: HasTables, table: str, query: QueryTexts) -> dict[str, Any] | Response:
    choice, texts = DownloadChoice.split(query)
    if not choice.wants_download:
        return select_page(owner, table, texts).page()
    spec = owner.spec(table)
    if choice.format != "json" and spec.spreadsheet_at_path:
        spec = spec.spreadsheet_at_path
    return choice.download(owner.select(spec.name, spec.query.of(spec.query.gather(texts)).filters()))


def _add_route(router: APIRouter, owners: OwnerRoutes, spec: TableSpec[Any, Any]) -> None:
    def endpoint(request: Request, query: QueryTexts, workspace: WorkspaceDep) -> object:
        return answer_table(owners.open(workspace, request.path_params[owners.singular]), spec.name, query)

    owner = {"name": owners.singular, "in": "path", "required": True, "schema": {"type": "string"}}
    note = f" Its CSV and xlsx hold the table {spec.spreadsheet_at_path.name}." if spec.spreadsheet_at_path else ""
    router.add_api_route(
        f"/{spec.route}",
        endpoint,
        name=spec.name,
        summary=spec.title,
        description=spec.description + note,
        response_model=spec.response or Page[spec.row],  # type: ignore[name-defined]
        responses=DOWNLOADS,
        openapi_extra={"parameters": [owner, *described(spec.query, DownloadChoice)]},
    )


def table_router(owners: OwnerRoutes) -> APIRouter:
    router = new_router(owners.plural, owners.prefix)
    for spec in owners.kind.tables.values():
        _add_route(router, owners, spec)
    return router

"""What the pages' routers share."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ValidationError

from lexpair.output.queries import Query
from lexpair.study import Study
from lexpair_backend.api.common import RetryingRoute
from lexpair_frontend.rendering import render

Model = TypeVar("Model", bound=BaseModel)


def page_router() -> APIRouter:
    return APIRouter(route_class=RetryingRoute, default_response_class=HTMLResponse)


def study_page(template: str, study: Study, **context: Any) -> str:
    """A page under the study's tabs."""
    return render(template, study.workspace, study=study, corpus=study.corpus, **context)


def offset_with_rows(query: Query, page_size: int, rows: int) -> int:
    """The offset that is asked for, or that of the last page if it lies past the end."""
    last_row = max(0, rows - 1)
    return query.offset if query.offset <= last_row else last_row - last_row % (query.limit or page_size)


async def _filled(request: Request) -> dict[str, str]:
    """A form also sends the fields that were left empty."""
    return {key: value for key, value in request.query_params.items() if value.strip()}


Filled = Annotated[dict[str, str], Depends(_filled)]


def parse(model: type[Model], values: Mapping[str, object]) -> Model:
    try:
        return model.model_validate({key: value for key, value in values.items() if key in model.model_fields})
    except ValidationError as error:
        raise RequestValidationError(
            [problem | {"loc": ("query", *problem["loc"])} for problem in error.errors()]
        ) from None

"""The dashboard's routes. Each names its inputs and hands over to `lexpair_frontend`."""

from typing import Annotated, TypeVar

from fastapi import Depends, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from pydantic import BaseModel, Field, ValidationError

from lexpair import LexpairError, Workspace
from lexpair.corpus import Corpus, named_class
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError
from lexpair.formats.recognise import FORMATS
from lexpair.live import ExampleQuery
from lexpair.present import paper
from lexpair.store.results import MAX_PAGE, PairQuery
from lexpair.study import Study
from lexpair.workspace import PUBLISHED
from lexpair_backend.api.common import JobsDep, WorkspaceDep, new_router
from lexpair_backend.api.uploads import MAX_FILES, PreviewParams, describe_upload
from lexpair_backend.guards import MAX_UPLOAD_BYTES
from lexpair_backend.jobs import ACTIVE
from lexpair_frontend import corpus_pages, rendering, study_pages
from lexpair_frontend.links import url
from lexpair_frontend.rendering import render

Model = TypeVar("Model", bound=BaseModel)

router = new_router("pages")
router.default_response_class = HTMLResponse


class Sentences(ExampleQuery):
    limit: int = Field(default=20, ge=1, le=MAX_PAGE)


async def _filled(request: Request) -> dict[str, str]:
    """A form also sends the fields that were left empty."""
    return {key: value for key, value in request.query_params.items() if value.strip()}


Filled = Annotated[dict[str, str], Depends(_filled)]


def _parse(model: type[Model], values: dict[str, str]) -> Model:
    try:
        return model.model_validate({key: value for key, value in values.items() if key in model.model_fields})
    except ValidationError as error:
        raise RequestValidationError(
            [problem | {"loc": ("query", *problem["loc"])} for problem in error.errors()]
        ) from None


def _in_context(workspace: Workspace, corpus: str, study: str) -> tuple[Corpus, Study | None]:
    return workspace.corpus(corpus), workspace.study(study) if study else None


@router.get("/static/plotly.min.js")
def plotly() -> Response:
    return FileResponse(
        rendering.plotly_script(), media_type="text/javascript", headers={"Cache-Control": "max-age=86400"}
    )


@router.get("/")
def home(workspace: WorkspaceDep, jobs: JobsDep) -> str:
    active = [] if workspace.public else [job for job in jobs.all() if job["state"] in ACTIVE]
    corpora = [corpus.info() for corpus in workspace.corpora()]
    return render(
        "home.html", workspace, studies=workspace.studies(), corpora=corpora, lexicons=workspace.lexicons(), jobs=active
    )


@router.get("/studies/{study}")
def study_overview(study: str, workspace: WorkspaceDep) -> str:
    return study_pages.overview(workspace.study(study))


@router.get("/studies/{study}/pairs")
def study_pairs(study: str, values: Filled, workspace: WorkspaceDep) -> str:
    return study_pages.pairs(workspace.study(study), _parse(PairQuery, values))


@router.get("/studies/{study}/derivations")
def study_derivations(study: str, values: Filled, workspace: WorkspaceDep) -> str:
    return study_pages.derivations(workspace.study(study), values)


@router.get("/studies/{study}/frames")
def study_frames(study: str, workspace: WorkspaceDep, pos: str = "", relation: str = "", frame: str = "") -> str:
    return study_pages.frames(workspace.study(study), named_class(pos), relation, frame)


@router.get("/studies/{study}/groups")
def study_groups(study: str, workspace: WorkspaceDep, by: str = "", pos: str = "") -> str:
    return study_pages.groups(workspace.study(study), by, named_class(pos))


@router.get("/studies/{study}/compare")
def study_comparison(study: str, workspace: WorkspaceDep, other: Annotated[str, Query(alias="with")] = "") -> str:
    return study_pages.comparison(workspace.study(study), workspace.study(other) if other else None)


@router.get("/studies/{study}/settings")
def study_settings(study: str, workspace: WorkspaceDep) -> str:
    found = workspace.study(study)
    return study_pages.settings_form(found.corpus, found)


@router.get("/studies/{study}/export")
def study_exports(study: str, workspace: WorkspaceDep) -> str:
    return study_pages.exports(workspace.study(study))


@router.get("/published")
def published(workspace: WorkspaceDep) -> str:
    for corpus in workspace.corpora():
        if not corpus.has_text:
            return study_pages.published(
                corpus, next((one for one in workspace.studies() if one.name == PUBLISHED), None)
            )
    return render("published.html", workspace, evidence=None, paper=paper)


@router.get("/corpora/{corpus}", response_model=None)
def corpus_report(corpus: str, workspace: WorkspaceDep) -> str | Response:
    found = workspace.corpus(corpus)
    return corpus_pages.corpus_page(found) if found.has_text else RedirectResponse("/published")


@router.get("/corpora/{corpus}/new-study")
def new_study(corpus: str, workspace: WorkspaceDep) -> str:
    workspace.database.require_writable()
    return study_pages.settings_form(workspace.corpus(corpus), None)


@router.get("/corpora/{corpus}/pair", response_model=None)
def pair(corpus: str, values: Filled, workspace: WorkspaceDep, study: str = "") -> str | Response:
    found, named = _in_context(workspace, corpus, study)
    a, b, pos = values.get("a", ""), values.get("b", ""), values.get("pos")
    if not (a or b) or not (found.has_text or (a and b)):
        return corpus_pages.lookup_page(found, named, a, b)
    if not (a and b):
        return RedirectResponse(url(f"/corpora/{found.name}/word", word=a or b, pos=pos, study=study or None))
    try:
        return corpus_pages.pair_page(found, named, a, b, pos, values.get("by"), _parse(Sentences, values))
    except (ConflictError, ForbiddenError):
        raise
    except LexpairError as problem:
        return HTMLResponse(
            corpus_pages.lookup_page(found, named, a, b, problem), 404 if isinstance(problem, NotFoundError) else 422
        )


@router.get("/corpora/{corpus}/word", response_model=None)
def word(corpus: str, word: str, workspace: WorkspaceDep, pos: str = "", study: str = "") -> str | Response:
    found, named = _in_context(workspace, corpus, study)
    try:
        return corpus_pages.word_page(found, named, word, pos or None)
    except NotFoundError as problem:
        return HTMLResponse(corpus_pages.lookup_page(found, named, word, "", problem), 404)


@router.get("/add")
def add(workspace: WorkspaceDep, kind: str = "corpus") -> str:
    workspace.database.require_writable()
    limits = {"max_bytes": MAX_UPLOAD_BYTES, "max_files": MAX_FILES}
    return render("add.html", workspace, kind="lexicon" if kind == "lexicon" else "corpus", **limits)


@router.get("/uploads/{upload}")
def upload_preview(upload: str, values: Filled, workspace: WorkspaceDep) -> str:
    options = _parse(PreviewParams, {"kind": "corpus"} | values)
    return corpus_pages.upload_page(
        workspace, describe_upload(workspace, upload, options), options.model_dump(), sorted(FORMATS)
    )


@router.get("/jobs/{job}")
def job_progress(job: str, workspace: WorkspaceDep, jobs: JobsDep) -> str:
    return render("job.html", workspace, job=jobs.get(job))

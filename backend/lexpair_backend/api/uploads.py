"""Uploads, and their previews."""

from typing import Annotated, Any, Literal

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from lexpair import LexpairError, Workspace
from lexpair.formats.base import ReadOptions
from lexpair.ingest.preview import preview
from lexpair.lexicon.importing import preview_lexicon
from lexpair.store.uploads import save_upload, uploaded
from lexpair_backend.api import models
from lexpair_backend.api.common import WorkspaceDep, new_router

MAX_FILES = 1000

router = new_router("uploads", "/uploads")

_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {"schema": {"type": "object", "properties": {"files": _FILES}, "required": ["files"]}}


class PreviewParams(models.Reading):
    kind: Literal["corpus", "lexicon"] | None = None


@router.post(
    "",
    status_code=201,
    response_model=models.Upload,
    openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": _FORM}}},
)
async def upload_files(request: Request, query: Annotated[PreviewParams, Query()], workspace: WorkspaceDep) -> object:
    """Up to 1,000 files and 4 GB, streamed to disk and kept for a day."""
    workspace.database.require_writable()
    async with request.form(max_files=MAX_FILES, max_fields=10) as form:
        files = [(part.filename or "", part.file) for _, part in form.multi_items() if isinstance(part, UploadFile)]
        if not files:
            raise LexpairError(
                "The request holds no file. Send multipart/form-data with one or more parts named files."
            )
        upload = await run_in_threadpool(save_upload, workspace.folders, files)
    return await run_in_threadpool(preview_upload, upload, query, workspace)


@router.get("/{upload}", response_model=models.Upload)
def preview_upload(upload: str, query: Annotated[PreviewParams, Query()], workspace: WorkspaceDep) -> object:
    """The preview again, with other options."""
    return describe_upload(workspace, upload, query)


@router.delete("/{upload}", status_code=204)
def remove_upload(upload: str, workspace: WorkspaceDep) -> None:
    uploaded(workspace.folders, upload)
    workspace.folders.forget_uploads(upload)


def describe_upload(workspace: Workspace, upload: str, query: PreviewParams) -> dict[str, Any]:
    """Files that cannot be read yet are kept, since an option may mend that."""
    workspace.database.require_writable()
    sources = uploaded(workspace.folders, upload)
    options = {key: value for key, value in query.model_dump(exclude={"kind"}).items() if value}
    readers = {"corpus": lambda: preview(sources, ReadOptions(**options)), "lexicon": lambda: preview_lexicon(sources)}
    answer, problems = {"id": upload, "files": [source.name for source in sources]}, []
    for kind in [query.kind] if query.kind else readers:
        try:
            return answer | {"preview": readers[kind](), "problem": None}
        except LexpairError as error:
            problems.append(str(error))
    return answer | {"preview": None, "problem": problems[0]}

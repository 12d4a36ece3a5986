"""Uploads, and their previews."""

from typing import Annotated, Any, Literal

from fastapi import Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from lexpair import LexpairError, Workspace
from lexpair.corpus import Corpus
from lexpair.formats.base import LineEnds
from lexpair.inputs import preview_corpus, preview_lexicon
from lexpair.lexicon.options import LexiconOptions
from lexpair.store.uploads import Upload, uploaded
from lexpair_backend.api.common import Body, WorkspaceDep, new_router
from lexpair_backend.receiving import MAX_FILES, receive_upload

router = new_router("uploads", "/uploads")

_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_FORM = {"schema": {"type": "object", "properties": {"files": _FILES}, "required": ["files"]}}

Globs = Annotated[list[Annotated[str, Field(min_length=1, max_length=1000)]], Field(max_length=MAX_FILES)]


class ReadingOptions(Body):
    """The options of `lexpair add` for reading. None of them names a path."""

    format: str | None = Field(default=None, max_length=20)
    encoding: str | None = Field(default=None, pattern=r"^[\w-]{1,30}$")
    columns: str | None = Field(default=None, max_length=500)
    tag_map: str | None = Field(default=None, max_length=5000)
    text_field: str = Field(default="text", max_length=200)
    lines: LineEnds | None = Field(default=None, description="By default it is decided for each document.")
    keep_labels: bool = Field(default=False, description="Keep the speakers' labels and time stamps of transcripts.")
    sample: float | None = Field(
        default=None, allow_inf_nan=False, description="For raw text: the share of the documents to read, up to 1."
    )
    seed: int | None = Field(default=None, description="Which sample of that share. The default is 0.")
    include: Globs = Field(default=[], description="Files to read, though they would be skipped.")
    exclude: Globs = Field(default=[], description="Files or folders to skip.")

    def for_corpus(self) -> dict[str, Any]:
        given = self.model_dump(include=set(ReadingOptions.model_fields), exclude_unset=True)
        numbers = {name: given[name] for name in ("sample", "seed") if given.get(name) is not None}  # 0 is a value
        return {name: value for name, value in given.items() if value} | numbers


class PreviewParams(ReadingOptions):
    kind: Literal["corpus", "lexicon"] | None = None
    language: str | None = Field(default=None, max_length=40, description="For a wordnet that names none.")

    def for_lexicon(self) -> dict[str, str | None]:
        return self.model_dump(include=set(LexiconOptions.model_fields))


@router.post(
    "", status_code=201, openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": _FORM}}}
)
async def upload_files(request: Request, query: Annotated[PreviewParams, Query()], workspace: WorkspaceDep) -> Upload:
    """Up to 1,000 files and 4 GB, streamed to disk and kept for a day."""
    upload = await receive_upload(request, workspace.folders)
    return await run_in_threadpool(describe_upload, workspace, upload, query)


@router.get("/{upload}")
def preview_upload(upload: str, query: Annotated[PreviewParams, Query()], workspace: WorkspaceDep) -> Upload:
    """The preview again, with other options."""
    return describe_upload(workspace, upload, query)


@router.delete("/{upload}", status_code=204)
def remove_upload(upload: str, workspace: WorkspaceDep) -> None:
    uploaded(workspace.folders, upload)
    workspace.folders.forget_uploads(upload)


def describe_upload(workspace: Workspace, upload: str, query: PreviewParams, to: Corpus | None = None) -> Upload:
    """Files that cannot be read yet are kept, since an option may mend that.

    Files that would add nothing `to` a corpus have neither a preview nor a problem.
    """
    workspace.database.require_writable()
    sources = uploaded(workspace.folders, upload)
    names, problems = [source.name for source in sources], []
    for kind in [query.kind] if query.kind else ["corpus", "lexicon"]:
        try:
            shown = (
                (to.preview_batch if to else preview_corpus)(sources, **query.for_corpus())
                if kind == "corpus"
                else preview_lexicon(sources, **query.for_lexicon())
            )
            return {"id": upload, "files": names, "preview": shown, "problem": None}
        except LexpairError as error:
            problems.append(str(error))
    return {"id": upload, "files": names, "preview": None, "problem": problems[0]}

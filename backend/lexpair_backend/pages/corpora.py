"""The pages that add texts, and a corpus's report."""

from fastapi.responses import RedirectResponse, Response

from lexpair.ingest.recognise import FORMATS
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.api.uploads import MAX_FILES, PreviewParams, describe_upload
from lexpair_backend.guards import MAX_UPLOAD_BYTES
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_frontend import corpus_pages
from lexpair_frontend.rendering import render

router = page_router()


@router.get("/corpora/{corpus}", response_model=None)
def corpus_report(corpus: str, workspace: WorkspaceDep) -> str | Response:
    found = workspace.corpus(corpus)
    return corpus_pages.corpus_page(found) if found.has_text else RedirectResponse("/published")


@router.get("/add")
def add(workspace: WorkspaceDep, kind: str = "corpus") -> str:
    workspace.database.require_writable()
    limits = {"max_bytes": MAX_UPLOAD_BYTES, "max_files": MAX_FILES}
    return render("add.html", workspace, kind="lexicon" if kind == "lexicon" else "corpus", **limits)


@router.get("/uploads/{upload}")
def upload_preview(upload: str, values: Filled, workspace: WorkspaceDep) -> str:
    options = parse(PreviewParams, {"kind": "corpus"} | values)
    return corpus_pages.upload_page(
        workspace, describe_upload(workspace, upload, options), options.model_dump(), sorted(FORMATS)
    )

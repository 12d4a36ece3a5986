"""The pages that add texts, and a corpus's report."""

from fastapi.responses import RedirectResponse, Response

from lexpair.corpus import CountsCorpus
from lexpair.ingest.recognise import FORMATS
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.api.uploads import PreviewParams, describe_upload
from lexpair_backend.guards import MAX_UPLOAD_BYTES
from lexpair_backend.pages import corpus_views as corpus_pages
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_backend.receiving import MAX_FILES
from lexpair_frontend.rendering import render

router = page_router()


@router.get("/corpora/{corpus}", response_model=None)
def corpus_report(corpus: str, workspace: WorkspaceDep) -> str | Response:
    found = workspace.corpus(corpus)
    if isinstance(found, CountsCorpus):
        return RedirectResponse("/published")
    return corpus_pages.corpus_page(workspace, found)


@router.get("/add")
def add(workspace: WorkspaceDep, kind: str = "corpus") -> str:
    workspace.database.require_writable()
    limits = {"max_bytes": MAX_UPLOAD_BYTES, "max_files": MAX_FILES}
    return render("add.html", workspace, kind="lexicon" if kind == "lexicon" else "corpus", **limits)


@router.get("/uploads/{upload}")
def upload_preview(upload: str, values: Filled, workspace: WorkspaceDep) -> str:
    query = parse(PreviewParams, {"kind": "corpus"} | values)
    described = describe_upload(workspace, upload, query)
    if query.kind == "lexicon":
        return corpus_pages.lexicon_upload_page(workspace, described, query.for_lexicon())
    return corpus_pages.corpus_upload_page(workspace, described, query.for_corpus(), sorted(FORMATS))

"""The pages that add texts, and a corpus's report."""

import re
from typing import Any, cast

from fastapi import Request
from fastapi.responses import RedirectResponse, Response

from lexpair.ingest.rows import ImportSummary
from lexpair.ingest.wording import describe_formats, doubts, left_out, nothing_new, report_notes, sample_notes
from lexpair.inputs import format_names
from lexpair.store.uploads import Upload
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.api.uploads import PreviewParams, describe_upload
from lexpair_backend.guards import MAX_UPLOAD_BYTES
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_backend.receiving import MAX_FILES
from lexpair_frontend.rendering import render

router = page_router()
_NAME_CHARS = 60
_TABLES = (".csv", ".tsv", ".xlsx")
_SUFFIXES = re.compile(r"(\.[A-Za-z][A-Za-z0-9]*)+$")


@router.get("/corpora/{corpus}", response_model=None)
def corpus_report(corpus: str, workspace: WorkspaceDep) -> str | Response:
    found = workspace.corpus(corpus)
    if not found.has_text:
        return RedirectResponse("/published")
    info = found.info()
    return render(
        "corpus.html",
        workspace,
        corpus=found,
        info=info,
        studies=[study for study in workspace.studies() if study.row.corpus == corpus],
        offered=found.visible_fields(field["name"] for field in info["fields"]),
        always_public=[field["name"] for field in found.visible_fields([])],
        **_in_words(cast(ImportSummary, info["report"])),
    )


@router.get("/add")
def add(workspace: WorkspaceDep, kind: str = "corpus", to: str = "") -> str:
    workspace.database.require_writable()
    limits = {"max_bytes": MAX_UPLOAD_BYTES, "max_files": MAX_FILES}
    context = {"kind": "lexicon" if kind == "lexicon" else "corpus", "to": workspace.corpus(to) if to else None}
    return render("add.html", workspace, **context, **limits)


@router.get("/uploads/{upload}")
def upload_preview(upload: str, values: Filled, request: Request, response: Response, workspace: WorkspaceDep) -> str:
    response.headers["Cache-Control"] = "no-store"  # by the time of Back, the upload may be used up
    globs = {key: list(filter(None, request.query_params.getlist(key))) for key in ("include", "exclude")}
    to = workspace.corpus(values["to"]) if "to" in values else None
    query = parse(PreviewParams, {"kind": "corpus", **(to.reading_options() if to else {}), **values, **globs})
    described = describe_upload(workspace, upload, query, to)
    context: dict[str, Any] = {
        "kind": query.kind,
        "upload": described,
        "name": values.get("name") or _name(described) or query.kind,
    }
    context |= {"to": to, "nothing_new": nothing_new(to.name) if to else None}
    if query.kind == "lexicon":
        return render("upload.html", workspace, **context, options=query.for_lexicon())
    words = _in_words(cast(ImportSummary, described["preview"])) if described["preview"] else {}
    return render("upload.html", workspace, **context, **words, options=query.for_corpus(), formats=format_names())


def _in_words(report: ImportSummary) -> dict[str, list[str]]:
    notes = [describe_formats(report), *report_notes(report)]
    return {"doubts": doubts(report), "notes": notes, "left_out": sample_notes(report) + left_out(report)}


def _name(upload: Upload) -> str:
    """A name to suggest: that of the folder, or of the first file. A table among texts holds their metadata."""
    likeliest = min(upload["files"], key=lambda file: ("/" not in file, file.lower().endswith(_TABLES)))
    first = _SUFFIXES.sub("", likeliest.partition("/")[0])
    return re.sub(r"[^A-Za-z0-9._-]+", "-", first)[:_NAME_CHARS].strip("-_.")

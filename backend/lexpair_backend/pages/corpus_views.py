"""The pages of a corpus: its upload and its report."""

import re
from typing import cast

from lexpair import Workspace
from lexpair.corpus import Corpus, sharing_sentence
from lexpair.index.disclosure import Restricted
from lexpair.ingest.rows import ImportSummary
from lexpair.ingest.wording import describe_formats, doubts, report_notes
from lexpair.store.uploads import Upload
from lexpair_frontend.rendering import render

_NAME_CHARS = 60
_TABLES = (".csv", ".tsv", ".xlsx")
_SUFFIXES = re.compile(r"(\.[A-Za-z][A-Za-z0-9]*)+$")


def corpus_page(workspace: Workspace, corpus: Corpus) -> str:
    info = corpus.info()
    studies = [study for study in workspace.studies() if study.row.corpus == corpus.name]
    words = _in_words(cast(ImportSummary, info["report"]))
    sharing = {
        "sharing": sharing_sentence(info, corpus.visible_fields(info["public_fields"])),
        "offered": corpus.visible_fields(field["name"] for field in info["fields"]),
        "always_public": [field["name"] for field in corpus.visible_fields([])],
        "least_documents": Restricted.min_documents,
    }
    return render("corpus.html", workspace, corpus=corpus, info=info, studies=studies, **words, **sharing)


def corpus_upload_page(workspace: Workspace, upload: Upload, options: dict[str, str], formats: list[str]) -> str:
    words = _in_words(cast(ImportSummary, upload["preview"])) if upload["preview"] else {}
    context = {"upload": upload, "options": options, "formats": formats, "name": _name(upload) or "corpus"}
    return render("upload.html", workspace, kind="corpus", **context, **words)


def lexicon_upload_page(workspace: Workspace, upload: Upload, options: dict[str, str | None]) -> str:
    name = _name(upload) or "lexicon"
    return render("upload.html", workspace, kind="lexicon", upload=upload, options=options, name=name)


def _in_words(report: ImportSummary) -> dict[str, list[str]]:
    return {"doubts": doubts(report), "notes": [describe_formats(report), *report_notes(report)]}


def _name(upload: Upload) -> str:
    """A name to suggest: that of the folder, or of the first file. A table among texts holds their metadata."""
    likeliest = min(upload["files"], key=lambda file: ("/" not in file, file.lower().endswith(_TABLES)))
    first = _SUFFIXES.sub("", likeliest.partition("/")[0])
    return re.sub(r"[^A-Za-z0-9._-]+", "-", first)[:_NAME_CHARS].strip("-_.")

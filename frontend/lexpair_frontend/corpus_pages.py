"""The pages of a corpus: its upload and its report."""

import re
from typing import Any

from lexpair import Workspace
from lexpair.corpus import Corpus
from lexpair.present.report_notes import report_notes
from lexpair_frontend.rendering import render


def corpus_page(corpus: Corpus) -> str:
    info = corpus.info()
    studies = [study for study in corpus.workspace.studies() if study.row.corpus == corpus.name]
    return render(
        "corpus.html", corpus.workspace, corpus=corpus, info=info, studies=studies, notes=report_notes(info["report"])
    )


def upload_page(workspace: Workspace, upload: dict[str, Any], options: dict[str, Any], formats: list[str]) -> str:
    preview, kind = upload["preview"], options.pop("kind")
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", upload["files"][0].partition(".")[0]).strip("-_")[:60] or kind
    notes = report_notes(preview) if preview and kind == "corpus" else []
    return render(
        "upload.html", workspace, upload=upload, kind=kind, options=options, formats=formats, name=name, notes=notes
    )

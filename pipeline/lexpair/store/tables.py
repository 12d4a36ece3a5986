"""The table of a corpus's files."""

from typing import Any

from lexpair.ingest.rows import Outcome, PlannedFile
from lexpair.ingest.stored_plan import load_plan
from lexpair.output.queries import Query
from lexpair.output.tables import TableSpec
from lexpair.store.corpus import StoredCorpus


class FileQuery(Query):
    outcome: Outcome | None = None


def _files(corpus: StoredCorpus, query: FileQuery) -> list[PlannedFile]:
    index = corpus.index
    if (files := load_plan(corpus.workspace.folders.indexes / corpus.row.folder, corpus.name)) is not None:
        return files
    # A corpus of 0.2.0 or before lists the first hundred skipped files, the unreadable ones first.
    report: Any = corpus.row.details["report"]
    unread = report.get("unreadable_file_count", 0)
    files = [
        PlannedFile(file=file["file"], outcome="unread" if place < unread else "skipped", reason=file["reason"])
        for place, file in enumerate(report["skipped_files"])
    ]
    return files + [PlannedFile(file=name, outcome="read", reason="") for name in index.documents.files()]


FILES = TableSpec[StoredCorpus, Any](
    name="files",
    title="Files",
    description="What became of each file, and why. An unread file may hold text that the corpus lacks.",
    row=PlannedFile,
    query=FileQuery,
    fetch=_files,
    page_size=100,
)

TABLES = (FILES,)

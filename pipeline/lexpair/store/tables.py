"""The table of a corpus's files."""

from typing import Any, cast

from lexpair.ingest.rows import Outcome, PlannedFile, Report
from lexpair.ingest.stored_plan import load_plan, plan_from_report
from lexpair.output.queries import Query
from lexpair.output.tables import TableSpec
from lexpair.store.corpus import StoredCorpus


class FileQuery(Query):
    outcome: Outcome | None = None


def _files(corpus: StoredCorpus, query: FileQuery) -> list[PlannedFile]:
    index = corpus.index
    stored = load_plan(corpus.workspace.folders.indexes / corpus.row.folder, corpus.name)
    return stored or plan_from_report(cast(Report, corpus.row.details["report"]), index.documents.files())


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

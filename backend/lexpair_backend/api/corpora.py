"""Corpora."""

from pydantic import Field

from lexpair.output.paging import Page
from lexpair.store.details import CorpusInfo
from lexpair_backend.api.common import JobsDep, Name, WorkspaceDep, new_router
from lexpair_backend.api.uploads import ReadingOptions
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import AddCorpus

router = new_router("corpora", "/corpora")


class NewCorpus(ReadingOptions):
    name: Name
    upload: str = Field(pattern=r"^[0-9a-f]{32}$")
    replace: bool = False
    append: bool = Field(default=False, description="Add the files to the corpus of this name, read with its options.")
    shareable: bool = False
    study: bool = Field(default=False, description="Also compute a study of the same name, with the default settings.")


@router.get("")
def list_corpora(workspace: WorkspaceDep) -> Page[CorpusInfo]:
    corpora = [corpus.info() for corpus in workspace.corpora()]
    return {"data": corpora, "count": len(corpora)}


@router.post("", status_code=202)
def add_corpus(body: NewCorpus, jobs: JobsDep, workspace: WorkspaceDep) -> Job:
    """Import an upload. A table among its files that lists the others is their metadata."""
    if body.append:
        workspace.corpus(body.name).stored.require_text()
    task = AddCorpus(
        name=body.name,
        upload=body.upload,
        options=body.for_corpus(),
        replace=body.replace or body.append,
        append=body.append,
        shareable=body.shareable,
        study=body.name if body.study else None,
    )
    return jobs.submit(task)


@router.get("/{corpus}")
def get_corpus(corpus: str, workspace: WorkspaceDep) -> CorpusInfo:
    return workspace.corpus(corpus).info()


@router.delete("/{corpus}", status_code=204)
def remove_corpus(corpus: str, workspace: WorkspaceDep) -> None:
    workspace.remove("corpus", corpus)

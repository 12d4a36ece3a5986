"""Corpora."""

from lexpair.store import catalogue
from lexpair.store.uploads import uploaded
from lexpair.workspace import PUBLISHED
from lexpair_backend.api import models
from lexpair_backend.api.common import JobsDep, WorkspaceDep, listed, new_router
from lexpair_backend.api.models import Page

router = new_router("corpora")


@router.get("/health")
def health(workspace: WorkspaceDep) -> dict[str, str]:
    """Whether the workspace opens. It never needs a token."""
    with workspace.database.reading() as connection:
        catalogue.find(connection, "corpus", "")
    return {"status": "ok"}


@router.get("/corpora", response_model=Page[models.Corpus])
def list_corpora(workspace: WorkspaceDep) -> object:
    return listed([corpus.info() for corpus in workspace.corpora()])


@router.post("/corpora", status_code=202, response_model=models.Job)
def add_corpus(body: models.NewCorpus, workspace: WorkspaceDep, jobs: JobsDep) -> object:
    uploaded(workspace.folders, body.upload)
    with workspace.database.reading() as connection:
        catalogue.require_free(connection, "corpus", body.name, body.replace)
    options = body.model_dump(exclude={"name", "upload", "study"})
    return jobs.start(
        "corpus", name=body.name, upload=body.upload, options=options, study=body.name if body.study else None
    )


@router.post("/published", status_code=202, response_model=models.Job)
def add_published(jobs: JobsDep) -> object:
    """Download the authors' COCA results, and study them as coca-published."""
    return jobs.start("published", name=PUBLISHED, study=PUBLISHED)


@router.get("/corpora/{corpus}", response_model=models.Corpus)
def get_corpus(corpus: str, workspace: WorkspaceDep) -> object:
    return workspace.corpus(corpus).info()


@router.delete("/corpora/{corpus}", status_code=204)
def remove_corpus(corpus: str, workspace: WorkspaceDep) -> None:
    workspace.remove("corpus", corpus)

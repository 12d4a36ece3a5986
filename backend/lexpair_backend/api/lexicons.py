"""Lexicons."""

from lexpair.store import catalogue
from lexpair.store.uploads import uploaded
from lexpair_backend.api import models
from lexpair_backend.api.common import JobsDep, WorkspaceDep, listed, new_router

router = new_router("lexicons", "/lexicons")


@router.get("", response_model=models.Page[models.Lexicon])
def list_lexicons(workspace: WorkspaceDep) -> object:
    return listed(workspace.lexicons())


@router.post("", status_code=202, response_model=models.Job)
def add_lexicon(body: models.NewLexicon, workspace: WorkspaceDep, jobs: JobsDep) -> object:
    uploaded(workspace.folders, body.upload)
    with workspace.database.reading() as connection:
        catalogue.require_free(connection, "lexicon", body.name, body.replace)
    return jobs.start("lexicon", name=body.name, upload=body.upload, options={"replace": body.replace})


@router.delete("/{lexicon}", status_code=204)
def remove_lexicon(lexicon: str, workspace: WorkspaceDep) -> None:
    workspace.remove("lexicon", lexicon)

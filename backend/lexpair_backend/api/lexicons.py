"""Lexicons."""

from typing import Annotated

from pydantic import Field

from lexpair.lexicon.options import LexiconOptions
from lexpair.lexicon.rows import LexiconInfo
from lexpair.output.paging import Page
from lexpair_backend.api.common import JobsDep, Name, WorkspaceDep, new_router
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import AddLexicon

router = new_router("lexicons", "/lexicons")


class NewLexicon(LexiconOptions):
    name: Name
    upload: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    replace: bool = False


@router.get("")
def list_lexicons(workspace: WorkspaceDep) -> Page[LexiconInfo]:
    lexicons = workspace.lexicons()
    return {"data": lexicons, "count": len(lexicons)}


@router.post("", status_code=202)
def add_lexicon(body: NewLexicon, jobs: JobsDep) -> Job:
    """Add an uploaded pair list or wordnet."""
    options = body.model_dump(include=set(LexiconOptions.model_fields), exclude_none=True)
    return jobs.submit(AddLexicon(name=body.name, upload=body.upload, replace=body.replace, options=options))


@router.delete("/{lexicon}", status_code=204)
def remove_lexicon(lexicon: str, workspace: WorkspaceDep) -> None:
    workspace.remove("lexicon", lexicon)

"""Whether the workspace opens, and the changes to it that need no upload."""

from pydantic import Field

from lexpair.settings import Settings
from lexpair_backend.api.common import Body, JobsDep, Name, WorkspaceDep, new_router
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import AddPublished, RunStudy

router = new_router("workspace")


class StudyRequest(Body):
    corpus: Name
    name: Name | None = None
    settings: Settings = Field(
        default_factory=Settings, description="An existing study keeps those that are not given."
    )
    typed_where: dict[str, str] = Field(
        default={}, description="More values for `where`, as a person types them, beside those that it lists."
    )
    replace: bool = Field(default=True, description="With false, the name of an existing study is refused.")


class Sharing(Body):
    """What is left out stays as it is."""

    shareable: bool | None = Field(default=None, description="Whether a public site may show the corpus's text.")
    public_fields: list[str] | None = Field(
        default=None, description="All the fields that it shows otherwise, beside year and decade."
    )


@router.get("/health")
def check_health(workspace: WorkspaceDep) -> dict[str, str]:
    """Whether the workspace opens. It never needs a token."""
    workspace.names("corpus")
    return {"status": "ok"}


@router.post("/studies", status_code=202)
def compute_study(body: StudyRequest, jobs: JobsDep) -> Job:
    """Compute a study. An existing one is recomputed, and its old results are served until the new are ready."""
    name, changes = body.name or body.corpus, body.settings.model_dump(include=body.settings.model_fields_set)
    for field, values in Settings().updated({"where": body.typed_where}).where.items():
        changes.setdefault("where", {}).setdefault(field, []).extend(values)
    return jobs.submit(RunStudy(name=name, study=name, corpus=body.corpus, settings=changes, replace=body.replace))


@router.post("/published", status_code=202)
def load_published(jobs: JobsDep) -> Job:
    """Download the authors' COCA results, and study them as coca-published."""
    return jobs.submit(AddPublished())


@router.patch("/corpora/{corpus}", status_code=204)
def change_sharing(corpus: str, body: Sharing, workspace: WorkspaceDep) -> None:
    workspace.corpus(corpus)
    if body.public_fields is not None:
        workspace.set_public_fields(corpus, body.public_fields)
    if body.shareable is not None:
        workspace.set_shareable(corpus, body.shareable)

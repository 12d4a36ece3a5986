"""What is said of a job."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

JobState = Literal["queued", "running", "done", "failed", "cancelled"]


class ImportResult(TypedDict, total=False):
    """The result of a job that added texts."""

    new_files: int
    new_documents: int
    """What a batch has added to its corpus."""
    not_studied: str
    """Why the study that was asked for was not computed."""


class Job(TypedDict):
    """A job that has not ended as done has changed nothing."""

    id: str
    kind: str
    name: str
    study: str | None
    state: JobState
    stage: str | None
    progress: float
    """The share of the present stage that is done."""
    error: str | None
    created_at: str
    result: NotRequired[Any]
    """What a job has to say beyond what it published. A list of jobs leaves it out."""

"""What a workspace stores of a corpus, and says of its jobs."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from lexpair.results.imports import CountsReport, Field, Report

JobState = Literal["queued", "running", "done", "failed", "cancelled"]


class TextDetails(TypedDict):
    has_text: Literal[True]
    shareable: bool
    report: Report
    fields: list[Field]
    public_fields: NotRequired[list[str]]


class CountsDetails(TypedDict):
    """Of the counts that the paper's authors published."""

    has_text: Literal[False]
    shareable: bool
    report: CountsReport
    fields: list[Field]
    public_fields: NotRequired[list[str]]


CorpusDetails = TextDetails | CountsDetails


class Control(TypedDict):
    """An error's way out on a page: a link, or a button that sends the request again with some changes."""

    label: str
    link: NotRequired[str]
    resend: NotRequired[dict[str, bool]]


class Notice(TypedDict):
    """An error as a page words it."""

    message: str
    control: Control | None


class NotStudied(TypedDict):
    """The result of a job that added a corpus without the study that was asked for."""

    not_studied: str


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

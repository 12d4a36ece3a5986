"""What the database holds of a corpus and of a study, beside the study's pairs and tables."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from lexpair.analysis.published_rows import PublishedEvidence
from lexpair.analysis.rows import Finding
from lexpair.index.rows import FieldSummary
from lexpair.ingest.rows import Report, Sampled
from lexpair.lexicon.fit import Fit
from lexpair.lexicon.rows import Control


class CountsReport(TypedDict):
    """In place of an import report, for the counts that the paper's authors published."""

    sentences: int
    published: PublishedEvidence


class TextDetails(TypedDict):
    has_text: Literal[True]
    shareable: bool
    report: Report
    fields: list[FieldSummary]
    public_fields: NotRequired[list[str]]


class CountsDetails(TypedDict):
    """The details of the corpus that holds the authors' published counts."""

    has_text: Literal[False]
    shareable: bool
    report: CountsReport
    fields: list[FieldSummary]
    public_fields: NotRequired[list[str]]


CorpusDetails = TextDetails | CountsDetails


class CorpusInfo(TypedDict):
    name: str
    documents: int | None
    sentences: int
    tokens: int | None
    has_text: bool
    shareable: bool
    public_fields: list[str]
    """The fields that a public site shows beside year and decade, even if the corpus is not shareable."""
    report: Report | CountsReport
    fields: list[FieldSummary]
    fingerprint: str
    created_at: str


class CountingDetails(TypedDict):
    """What a computation says of itself."""

    sentences: int
    has_text: bool
    relations: list[str]
    control: Control | None
    pairs: int
    """How many are observed."""
    findings: list[Finding]
    too_short: int | None
    too_long: int | None
    repeats: NotRequired[int | None]
    """The sentences that `drop_repeats` left out; None if it is off."""
    unscored: int
    extra_columns: list[str]
    constructions: NotRequired[list[str]]
    """Their names, in the order of the table."""


def is_complete(details: CountingDetails) -> bool:
    """A study that lexpair 0.1.1 stored has no intervals, no counts by document and no constructions."""
    return "constructions" in details


class Provenance(TypedDict):
    corpus_fingerprint: str
    lexicon_fingerprint: str
    lexicon_kind: Literal["wordnet", "list"]
    annotator: str | None
    tokens: int | None
    shareable: bool
    version: str
    notes: list[str]
    fit: NotRequired[Fit | None]
    repeated_share: NotRequired[float | None]
    """The share of the whole corpus's sentences that repeat an earlier one, if its import measured it."""
    sample: NotRequired[Sampled]
    """Only if the corpus was a sample of its files' documents."""


class StudyDetails(CountingDetails, Provenance):
    """The column `details` of a study's row."""


class StudyInfo(StudyDetails):
    name: str
    corpus: str
    lexicon: str
    out_of_date: bool
    settings: dict[str, Any]
    created_at: str

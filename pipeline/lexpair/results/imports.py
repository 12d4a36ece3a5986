"""What an import says of itself, and what is said of a corpus. Keys that older versions did not store are optional."""

from typing import NotRequired

from typing_extensions import TypedDict

from lexpair.results.lexicons import LexiconPreview
from lexpair.results.published import PublishedEvidence


class SkippedFile(TypedDict):
    file: str
    reason: str


class SkippedLine(SkippedFile):
    line: int


class Tidied(TypedDict):
    """What was taken out of raw text, or mended in it."""

    gutenberg_words: int
    html_tags: int
    line_numbers: int
    hyphens: int
    """Words that were broken at a line's end."""


class Reading(TypedDict):
    """How files were read. The report says it of them all, and the preview of a sample."""

    files: int
    documents: int
    tokens: int
    formats: dict[str, int]
    """Each format's number of files."""
    tokens_by_format: NotRequired[dict[str, int]]
    layouts: list[str]
    encodings: dict[str, int]
    annotator: str | None
    classes: dict[str, float]
    """Each class's share of the tokens."""
    unknown_tags: dict[str, int]
    masked_tokens: int
    replaced_bytes: int
    """How many bytes did not fit their file's encoding."""
    replaced_words: NotRequired[list[str]]
    lines: NotRequired[dict[str, int]]
    """In how many documents of raw text the lines were read as `wrapped`, and in how many as `sentences`."""
    tidied: NotRequired[Tidied]
    skipped_line_count: int
    skipped_lines: list[SkippedLine]
    skipped_file_count: int
    skipped_files: list[SkippedFile]
    unreadable_file_count: NotRequired[int]
    """How many of the skipped files may hold texts of the corpus, unlike a README or a picture."""
    metadata_table: NotRequired[str]
    documents_without_metadata: NotRequired[int]
    long_share: NotRequired[float]
    """The share of tokens in sentences too long for a study with the default settings."""
    short_share: NotRequired[float]
    """The share of tokens in sentences too short for one."""
    known_share: NotRequired[float]
    """The share of content words that the built-in wordnet knows."""
    repeated_share: NotRequired[float]
    """Of the sentences that a study keeps by default, the share that repeat an earlier one."""


class Report(Reading):
    sentences: int


class CountsReport(TypedDict):
    """In place of an import report, for the counts that the paper's authors published."""

    sentences: int
    published: PublishedEvidence


class Field(TypedDict):
    name: str
    distinct: int
    values: dict[str, int]
    """Each value's number of documents; empty if there are too many values to group by."""


class Token(TypedDict):
    form: str
    lemma: str
    pos: str


class Preview(Reading):
    """With how the first file starts."""

    file: str
    format: str
    layout: str
    encoding: str | None
    metadata: dict[str, str]
    fields: list[Field]
    is_whole: bool
    """The sample is all of the input."""
    sentences: list[list[Token]]


class Upload(TypedDict):
    id: str
    files: list[str]
    preview: Preview | LexiconPreview | None
    """How the files read as a corpus or as a lexicon."""
    problem: str | None
    """Why there is no preview."""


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
    fields: list[Field]
    fingerprint: str
    created_at: str

"""What an import says of itself, and what is said of a corpus. Keys that older versions did not store are optional."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from lexpair.index.rows import FieldSummary

Outcome = Literal["unread", "partly read", "skipped", "metadata", "read"]
"""An `unread` file may hold text that the corpus lacks. A `skipped` one holds none, or the user excluded it."""
READ: tuple[Outcome, ...] = ("read", "partly read")


class PlannedFile(TypedDict):
    file: str
    outcome: Outcome
    reason: str
    """For a file that is read, its format."""


class SkippedFile(TypedDict):
    file: str
    reason: str


class SkippedLine(SkippedFile):
    line: int


class Tidied(TypedDict):
    """What was taken out of raw text, or mended in it."""

    gutenberg_words: int
    html_tags: int
    markdown_lines: NotRequired[int]
    """Lines of front matter and code."""
    link_addresses: NotRequired[int]
    quoted_lines: NotRequired[int]
    running_heads: NotRequired[int]
    """Lines that were a running head, a page number, or both."""
    line_numbers: int
    hyphens: int
    """Words that were broken at a line's end."""
    speaker_labels: NotRequired[int]
    time_stamps: NotRequired[int]


class NewsDownloads(TypedDict):
    files: int
    articles: int
    """With those that were then left out as no English prose."""


class Sampled(TypedDict):
    """The sample of raw text's documents that was read."""

    share: float
    seed: int
    passed_over: int
    """How many documents are not in it."""


class ImportSummary(TypedDict):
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
    news: NotRequired[NewsDownloads]
    sample: NotRequired[Sampled]
    rows_left_out: NotRequired[dict[str, int]]
    """How many rows of tables were no English prose, by reason: `foreign`, `code` or `placeholder`."""
    tree_sentences: NotRequired[int]
    """How many sentences have a dependency tree."""
    broken_trees: NotRequired[int]
    """How many others had one that is not valid. They are kept without it."""
    skipped_line_count: int
    skipped_lines: list[SkippedLine]
    skipped_file_count: int
    skipped_files: list[SkippedFile]
    unreadable_file_count: NotRequired[int]
    """How many of the skipped files may hold texts of the corpus, unlike a README or a picture."""
    other_format_file_count: NotRequired[int]
    """How many of them hold text that could be read, but in another format than the corpus."""
    partly_read_file_count: NotRequired[int]
    known_file_count: NotRequired[int]
    """How many files the latest batch skipped because the corpus had them, or their text."""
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


class Report(ImportSummary):
    sentences: int
    batches: NotRequired[int]
    """In how many the corpus was added, if in more than one."""


class PreviewToken(TypedDict):
    form: str
    lemma: str
    pos: str


class Preview(ImportSummary):
    """With how the first file starts."""

    file: str
    format: str
    layout: str
    encoding: str | None
    metadata: dict[str, str]
    fields: list[FieldSummary]
    plan: list[PlannedFile]
    """Every file of the input. Documents beyond the sample are not opened, and may yet prove unreadable."""
    is_whole: bool
    """The sample is all of the input."""
    sentences: list[list[PreviewToken]]

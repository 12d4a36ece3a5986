"""What every reader of a document returns, or raises."""

from dataclasses import dataclass, field

from lexpair.files.faults import UnreadableError
from lexpair.formats.news.article import Article


@dataclass(frozen=True)
class RunningText:
    paragraphs: list[str]
    """A newline inside a paragraph is a break that the writer made, as in verse or an address."""
    fields: dict[str, str] = field(default_factory=dict)
    parts_left_out: list[tuple[str, str]] = field(default_factory=list)
    """For the import report: the parts that may hold text but could not be read, each with the reason."""
    tally: dict[str, int] = field(default_factory=dict)
    """For the import report: counts of what the reader left out."""
    articles: list[Article] = field(default_factory=list)
    """Those of a news download. They are read instead of the paragraphs."""


def damaged(cause: object) -> UnreadableError:
    return UnreadableError(f"truncated or damaged ({cause}). Save or copy it again")


def encrypted() -> UnreadableError:
    return UnreadableError("encrypted. Save a copy without the password or the copy protection")

"""What is said of a study's counts, which come either from a corpus's sentences or from the authors' file."""

from dataclasses import dataclass

from lexpair.ingest.wording import sample_share
from lexpair.output.numbers import count, joined, plural
from lexpair.store.details import StudyDetails


@dataclass(frozen=True)
class OwnCounts:
    """Counts that lexpair made."""

    details: StudyDetails
    lists_unobserved = True
    about = "About the corpus"
    caveat_of_checks = ""
    lacking_before = "no intervals, no counts by document and no constructions"

    @property
    def sampled(self) -> str:
        """What precedes the corpus's name if it is a sample."""
        sample = self.details.get("sample")
        return f"the {sample_share(sample)} sample " if sample else ""

    @property
    def left_out(self) -> str:
        """The sentences that were left out, in brackets, to follow the number of kept sentences."""
        lengths = {"too short": self.details["too_short"], "too long": self.details["too_long"]}
        parts = [f"{count(sentences)} {why}" for why, sentences in lengths.items() if sentences]
        if (repeats := self.details.get("repeats")) is not None:
            parts.append(plural(repeats, "repeat"))
        return f" ({joined(parts)} left out)" if parts else ""


class AuthorsCounts:
    """The counts that were recovered from the authors' published scores."""

    lists_unobserved = False
    about = "The authors’ counts, beside their printed tables"
    caveat_of_checks = " These counts lack the pairs that never meet (n = 0)."
    lacking_before = "no intervals"
    sampled = ""
    left_out = ""


def source_of(details: StudyDetails) -> OwnCounts | AuthorsCounts:
    return OwnCounts(details) if details["has_text"] else AuthorsCounts()

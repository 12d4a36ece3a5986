"""What a reader should know before a study's findings."""

from dataclasses import dataclass
from typing import Literal

from lexpair.analysis.rows import HOLDS
from lexpair.ingest.wording import doubts
from lexpair.lexicon.wording import fit_notes
from lexpair.metrics import MANY_REPEATS
from lexpair.output.numbers import percent, plural
from lexpair.studies.results import StudyResults

SMALL_CORPUS = 1_000_000


@dataclass(frozen=True)
class Caution:
    text: str
    see: Literal["import report", "settings"] | None = None
    """Where a page sends the reader."""
    assignment: str = ""
    """The change of a setting that removes the cause."""

    def with_option(self) -> str:
        """The text for a reader who has no page to follow."""
        return f"{self.text.removesuffix('.')} (--set {self.assignment})." if self.assignment else self.text


def cautions(results: StudyResults) -> list[Caution]:
    """The gravest first."""
    info, settings = results.info, results.settings
    found = []
    if results.report:
        found += [Caution(text, "import report") for text in doubts(results.report, settings.lexicon == "wordnet")]
    if not info["sentences"]:
        found.append(Caution("No sentence is kept. Allow more lengths, or more documents.", "settings"))
    if (share := info.get("repeated_share") or 0) > MANY_REPEATS and not settings.drop_repeats:
        text = (
            f"{percent(share)} of this corpus's sentences repeat an earlier one, which inflates the scores of their "
            "pairs. A study can count each only once."
        )
        found.append(Caution(text, "settings", "drop_repeats=true"))
    found += map(Caution, [*info["notes"], *fit_notes(info.get("fit"), settings)])
    if 0 < info["sentences"] < SMALL_CORPUS and any(row["verdict"] != HOLDS for row in info["findings"]):
        found.append(
            Caution(
                f"This corpus is small for such a study: {plural(info['sentences'], 'sentence')}, where the paper has "
                "17.7 million. A claim that is not shown here may well hold in more text."
            )
        )
    return found

"""A study's answer at a glance: the grid of its verdicts, and the checks that disagree with them."""

from dataclasses import dataclass

from lexpair.analysis.rows import HOLDS, NOT_SEPARATED, REVERSED, CheckResult, Verdict
from lexpair.metrics import CHECKS, CLAIMS, WITHOUT_COORDINATION
from lexpair.output.labels import CLASS_WORDS
from lexpair.output.numbers import joined
from lexpair.studies.results import StudyResults

DISPUTED = "†"
"""Marks a verdict with which a check disagrees."""
EVERY_CHECK = CHECKS | {"constructions": WITHOUT_COORDINATION}
_TESTED = (HOLDS, REVERSED, NOT_SEPARATED)


@dataclass(frozen=True)
class GridCell:
    verdict: Verdict
    disputed: bool


class VerdictGrid:
    def __init__(self, results: StudyResults) -> None:
        self._alpha = results.settings.alpha
        self._found = {(row["claim"], row["pos"]): row["verdict"] for row in results.info["findings"]}
        self._disagreeing = [row for row in (*results.checks, *results.construction_checks) if self._disagrees(row)]

    def _disagrees(self, check: CheckResult) -> bool:
        """A test that could not be made disagrees with nothing, but a reversed check always counts."""
        found, checked = self._found.get((check["claim"], check["pos"])), check["verdict"]
        return checked != found and (checked == REVERSED or (checked in _TESTED and found in _TESTED))

    def rows(self) -> dict[str, list[GridCell]]:
        """For each class, a cell for each of `CLAIMS`."""
        disputed = {(row["claim"], row["pos"]) for row in self._disagreeing}
        return {
            pos: [GridCell(self._found[claim, pos], (claim, pos) in disputed) for claim in CLAIMS]
            for pos in dict.fromkeys(pos for _, pos in self._found)
        }

    def key(self) -> str:
        """How to read the grid."""
        text = (
            f"Holds: against every other relation, at p < {self._alpha:g}. "
            "“Not separated” and “too few pairs” refute nothing."
        )
        return f"{text} {DISPUTED}: a check disagrees." if self._disagreeing else text

    def disagreements(self) -> list[str]:
        """A line for each check that disagrees in some class."""
        lines = []
        for name, check in EVERY_CHECK.items():
            classes: dict[Verdict, list[str]] = {}
            for row in self._disagreeing:
                if row["check"] == name:
                    classes.setdefault(row["verdict"], []).append(CLASS_WORDS[row["pos"]])
            if classes:
                results = "; ".join(f"{verdict} among {joined(words)}" for verdict, words in classes.items())
                lines.append(f"{check.title}: {results}.")
        return lines

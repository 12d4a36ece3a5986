"""What the tables, sentences, figures and files of a study are made from."""

from dataclasses import dataclass, fields
from functools import cached_property

from lexpair.results.imports import Reading
from lexpair.results.studies import (
    CheckResult,
    Derivation,
    Distribution,
    RelationTest,
    StudyInfo,
    SummaryRow,
    Unscored,
)
from lexpair.settings import Settings


@dataclass(frozen=True)
class StudyResults:
    """A study without its pairs, and without anything that quotes its corpus."""

    info: StudyInfo
    report: Reading | None
    """That of its corpus's import, if the corpus has text and is still the one that was studied."""
    summary: list[SummaryRow]
    tests: list[RelationTest]
    checks: list[CheckResult]
    distributions: list[Distribution]
    derivations: list[Derivation]
    unscored: list[Unscored]

    @classmethod
    def tables(cls) -> list[str]:
        """The stored tables that it holds."""
        return [field.name for field in fields(cls) if field.name not in ("info", "report")]

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.info["settings"])

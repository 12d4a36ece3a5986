"""What the tables, sentences, figures and files of a study are made from."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import cast

from lexpair.analysis.construction_rows import Binomial, Coordination, RelationConstruction
from lexpair.analysis.link_rows import RelationLink
from lexpair.analysis.rows import CheckResult, Derivation, Distribution, RelationTest, SummaryRow
from lexpair.ingest.rows import ImportSummary
from lexpair.lexicon.rows import Unscored
from lexpair.output.answers import own_copy
from lexpair.settings import Settings
from lexpair.store.details import StudyInfo
from lexpair.studies.group_comparison import fields_to_group_by, has_groups_to_test
from lexpair.studies.pairs import binomials
from lexpair.studies.rows import StudyTables
from lexpair.studies.stored import StoredStudy


@dataclass(frozen=True)
class StudyResults:
    """A study without its pairs, and without anything that quotes its corpus."""

    info: StudyInfo
    report: ImportSummary | None
    """That of its corpus's import, if the corpus has text and is still the one that was studied."""
    fields: list[str]
    """The metadata fields by which the documents can be grouped, the likeliest first."""
    has_groups_to_test: bool
    summary: list[SummaryRow]
    tests: list[RelationTest]
    checks: list[CheckResult]
    distributions: list[Distribution]
    derivations: list[Derivation]
    unscored: list[Unscored]
    constructions: list[RelationConstruction]
    coordination: list[Coordination]
    binomials: list[Binomial]
    construction_checks: list[CheckResult]
    links: list[RelationLink]

    @classmethod
    def of(cls, study: StoredStudy) -> "StudyResults":
        names = [field.name for field in fields(cls) if field.name in StudyTables.__annotations__]
        tables = {name: study.load(name) for name in names}
        tables["binomials"] = binomials(study)
        if study.out_of_date or not study.corpus.has_text:
            return cls(study.info(), report=None, fields=[], has_groups_to_test=False, **own_copy(tables))
        corpus = study.corpus.info()
        report, has_groups = cast(ImportSummary, corpus["report"]), has_groups_to_test(corpus, study.settings.where)
        return cls(study.info(), report, fields_to_group_by(corpus), has_groups, **own_copy(tables))

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.info["settings"])

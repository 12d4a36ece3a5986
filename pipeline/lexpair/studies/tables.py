"""The tables of a study. docs/contributing.md says how to add one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from lexpair.analysis.construction_rows import Binomial, Coordination, PairConstruction, RelationConstruction
from lexpair.analysis.pair_rows import StoredPair
from lexpair.analysis.rows import CheckResult, Derivation, Distribution, Finding, RelationTest, SummaryRow
from lexpair.errors import LexpairError
from lexpair.index.rows import RelationFrame
from lexpair.lexicon.rows import Unscored
from lexpair.metrics import CHECKS, CLAIMS, METRICS
from lexpair.output.printed import Link
from lexpair.output.queries import CellQuery, ClassFilter, Query, RelationFilter, choose, one_of
from lexpair.output.spreadsheets import Row, Sheet, columns_of, spread
from lexpair.output.tables import Fetched, TableSpec
from lexpair.store.pairs import PairQuery
from lexpair.studies import frames, pairs
from lexpair.studies.group_comparison import fields_to_group_by
from lexpair.studies.paper_tables import DERIVATION_KEYS
from lexpair.studies.rows import (
    CheckComparison,
    DerivedPairRow,
    FindingComparison,
    GroupPair,
    RelationGroup,
    SharedPair,
)
from lexpair.studies.stored import StoredStudy, open_study
from lexpair.studies.wording import Wording

StudyTable = TableSpec[StoredStudy, Any]


def pair_link(row: Row, **more: object) -> Link:
    return {"a": row["w"], "b": row["v"], "pos": row["pos"], **more}


# The paper's tables

PAIRS = StudyTable(
    name="pairs",
    title="Pairs",
    description="The pairs with their counts and scores, the strongest first.",
    row=StoredPair,
    query=PairQuery,
    fetch=pairs.matching_pairs,
    public=True,
    page_size=50,
    link=lambda row, query: pair_link(row),
)

SUMMARY = StudyTable(
    name="summary",
    title="Summary",
    description="Tables 1 to 4 and 6: a row for each class and relation.",
    row=SummaryRow,
    query=CellQuery,
    fetch=lambda study, query: study.load("summary"),
    public=True,
    flatten=partial(Sheet.of, [*columns_of(SummaryRow), *(f"bold_{metric}" for metric in METRICS)]),
    sheet="Summary",
)


class MetricQuery(CellQuery):
    metric: Annotated[str | None, one_of("metric", METRICS)] = Field(default=None, examples=list(METRICS))


TESTS = StudyTable(
    name="tests",
    title="Tests",
    description="Every two relations of a class, on each metric.",
    row=RelationTest,
    query=MetricQuery,
    fetch=lambda study, query: study.load("tests"),
    public=True,
    sheet="Tests",
)

DISTRIBUTIONS = StudyTable(
    name="distributions",
    title="Distributions",
    description="The boxes and points of Figures 1 to 4.",
    row=Distribution,
    query=CellQuery,
    fetch=lambda study, query: study.load("distributions"),
    public=True,
)


class DerivationQuery(CellQuery):
    pos: ClassFilter = None
    derived_pos: ClassFilter = None
    derived_relation: RelationFilter = None


DERIVATIONS = StudyTable(
    name="derivations",
    title="Derivations",
    description="Table 5.",
    row=Derivation,
    query=DerivationQuery,
    fetch=lambda study, query: study.load("derivations"),
    public=True,
    flatten=partial(Sheet.of, [*DERIVATION_KEYS, "pairs", "significant"]),
)


class DerivedPairQuery(DerivationQuery):
    derived_significant: bool | None = None


DERIVED_PAIRS = StudyTable(
    name="derived-pairs",
    title="Derived pairs",
    description="The pairs behind Table 5.",
    row=DerivedPairRow,
    query=DerivedPairQuery,
    fetch=lambda study, query: spread(study.load("derivations"), "examples", columns_of(DerivedPairRow)),
    public=True,
    path="derivations/pairs",
    link=lambda row, query: pair_link(row),
)

UNSCORED = StudyTable(
    name="unscored",
    title="Rows that could not be scored",
    description="The rows of a pair list that got no scores, and why; the first 10,000.",
    row=Unscored,
    query=Query,
    fetch=lambda study, query: Fetched(study.load("unscored")[query.page], study.details["unscored"]),
    public=True,
    sheet="Not scored",
)


# Verdicts. Each kind has a table with a row for each verdict, and one with a row for each comparison behind those.


class ClaimQuery(CellQuery):
    claim: Annotated[str | None, one_of("claim", CLAIMS)] = Field(default=None, examples=list(CLAIMS))


COMPARISONS = StudyTable(
    name="comparisons",
    title="The comparisons behind the findings",
    description="The focus against each other relation, for each claim and class.",
    row=FindingComparison,
    query=ClaimQuery,
    fetch=lambda study, query: spread(study.details["findings"], "comparisons", columns_of(FindingComparison)),
    public=True,
    path="findings/comparisons",
    sheet="Comparisons",
)

FINDINGS = StudyTable(
    name="findings",
    title="Findings",
    description="The verdict on each claim in each class.",
    row=Finding,
    query=ClaimQuery,
    fetch=lambda study, query: study.info()["findings"],
    public=True,
    flatten=partial(Sheet.of, ["claim", "pos", "verdict", "text"]),
    sheet="Findings",
    spreadsheet_at_path=COMPARISONS,
)


class CheckQuery(CellQuery):
    check: Annotated[str | None, one_of("check", CHECKS)] = Field(default=None, examples=list(CHECKS))


def _worded_checks(study: StoredStudy, stored: str) -> list[Row]:
    wording = Wording(study.info())
    return [{**row, "text": wording.check(row)} for row in study.load(stored)]


CHECK_COMPARISONS = StudyTable(
    name="checks",
    title="The comparisons behind the checks",
    description="The focus against each other relation, for each check and class.",
    row=CheckComparison,
    query=CheckQuery,
    fetch=lambda study, query: spread(study.load("checks"), "comparisons", columns_of(CheckComparison)),
    public=True,
    path="checks/comparisons",
    sheet="Checks",
)

CHECK_VERDICTS = StudyTable(
    name="check-verdicts",
    title="Checks",
    description="The verdict of each check in each class.",
    row=CheckResult,
    query=CheckQuery,
    fetch=lambda study, query: _worded_checks(study, "checks"),
    public=True,
    path="checks",
    flatten=partial(Sheet.of, ["check", "pos", "verdict", "text"]),
    spreadsheet_at_path=CHECK_COMPARISONS,
)

CONSTRUCTION_CHECK_COMPARISONS = replace(
    CHECK_COMPARISONS,
    name="construction-checks",
    title="The comparisons without compound and coordinated sentences",
    description="The focus against each other relation in each class, at equal word frequency.",
    query=CellQuery,
    fetch=lambda study, query: spread(study.load("construction_checks"), "comparisons", columns_of(CheckComparison)),
    path="constructions/checks/comparisons",
)

CONSTRUCTION_CHECK_VERDICTS = replace(
    CHECK_VERDICTS,
    name="construction-check-verdicts",
    title="The check without compound and coordinated sentences",
    description="Whether the focus stays strongest in each class.",
    query=CellQuery,
    fetch=lambda study, query: _worded_checks(study, "construction_checks"),
    path="constructions/checks",
    spreadsheet_at_path=CONSTRUCTION_CHECK_COMPARISONS,
)


# Frames and constructions


class FrameQuery(CellQuery):
    leading: bool = Field(default=False, description="Only those that the dashboard's table shows.")


def _frames(study: StoredStudy, query: FrameQuery) -> Sequence[Row]:
    study.corpus.require_text()
    return frames.leading_rows(study, frames.FRAMES) if query.leading else study.load("frames")


FRAMES = StudyTable(
    name="frames",
    title="Frames",
    description="The commonest frames of each relation.",
    row=RelationFrame,
    query=FrameQuery,
    fetch=_frames,
    flatten=partial(Sheet.of, columns_of(RelationFrame, without=["examples"])),
)


class ConstructionQuery(CellQuery):
    construction: str | None = Field(default=None, max_length=200)

    def passes(self, row: Row, name: str, value: object) -> bool:
        """A table's `fetch` picks the construction, since only the study knows the choices."""
        return name == "construction" or super().passes(row, name, value)


def _constructions(study: StoredStudy, query: ConstructionQuery) -> Sequence[Row]:
    name = query.construction and choose("construction", query.construction, study.constructions())
    return [row for row in study.load("constructions") if name in (None, row["construction"])]


CONSTRUCTIONS = StudyTable(
    name="constructions",
    title="Constructions",
    description="The sentences and pairs of each relation in each construction.",
    row=RelationConstruction,
    query=ConstructionQuery,
    fetch=_constructions,
    public=True,
    sheet="Constructions",
)


class ConstructionPairQuery(ConstructionQuery):
    pos: ClassFilter = None
    construction: str | None = Field(
        default=None, max_length=200, description="elsewhere adds up all that are not coordinated."
    )
    min_votes: int = Field(default=0, ge=0)


def _construction_pairs(study: StoredStudy, query: ConstructionPairQuery) -> Sequence[Row]:
    rows = pairs.pairs_by_construction(study, query.pos, query.relation, query.construction)
    return [row for row in rows if row["w_first"] + row["v_first"] >= query.min_votes]


CONSTRUCTION_PAIRS = StudyTable(
    name="construction-pairs",
    title="Pairs by construction",
    description="Each observed pair's sentences and word order in each construction, the most sentences first.",
    row=PairConstruction,
    query=ConstructionPairQuery,
    fetch=_construction_pairs,
    public=True,
    path="constructions/pairs",
    page_size=50,
    link=lambda row, query: pair_link(row, construction=row["construction"]),
)

COORDINATION = StudyTable(
    name="coordination",
    title="Order in coordination",
    description="Each relation's order within coordination, and elsewhere.",
    row=Coordination,
    query=CellQuery,
    fetch=lambda study, query: study.load("coordination"),
    public=True,
    path="constructions/order",
    sheet="Coordination",
)

BINOMIALS = StudyTable(
    name="binomials",
    title="Binomials",
    description="The coordinated pairs whose order is the most fixed.",
    row=Binomial,
    query=CellQuery,
    fetch=lambda study, query: pairs.binomials(study),
    public=True,
    path="constructions/binomials",
    sheet="Binomials",
)


# Groups of documents, and another study


class GroupQuery(CellQuery):
    by: str | None = Field(default=None, description="A metadata field. Default: the likeliest.")

    def field_in(self, study: StoredStudy) -> str:
        study.corpus.require_text()
        if field := self.by or next(iter(fields_to_group_by(study.corpus.info())), None):
            return field
        raise LexpairError(f"The corpus {study.row.corpus} has no field to group its documents by.")


Unit = Annotated[
    str | None, Field(description="A field, such as author. The documents that share a value of it count as one.")
]


class RelationGroupQuery(GroupQuery):
    unit: Unit = None


def _groups(study: StoredStudy, query: RelationGroupQuery) -> Sequence[Row]:
    from lexpair.index.groups import Groups
    from lexpair.studies.groups import RelationsByGroup

    view, by = study.view(), query.field_in(study)

    def count() -> list[RelationGroup]:
        groups, related = Groups.by(view, by), pairs.related_pairs(study)
        if not related:
            return []
        return RelationsByGroup(view, groups, query.unit, related).rows(study.relations, study.settings.alpha)

    return study.remembered(("groups", by, query.unit), count)


GROUPS = StudyTable(
    name="groups",
    title="Relations by group",
    description="Each relation's strength, rate, order and distance in each group of documents, with intervals.",
    row=RelationGroup,
    query=RelationGroupQuery,
    fetch=_groups,
    public=True,
    sheet="Groups",
)


class GroupPairQuery(GroupQuery):
    pos: ClassFilter = None
    by: str = Field(description="A metadata field.")
    group: str = Field(description="One of its values; empty for the documents without one.")


def _group_pairs(study: StoredStudy, query: GroupPairQuery) -> Sequence[Row]:
    from lexpair.studies.groups import pairs_in_group

    view, by, group = study.view(), query.by, query.group
    return study.remembered(("group", by, group), lambda: pairs_in_group(view, by, group, pairs.related_pairs(study)))


GROUP_PAIRS = StudyTable(
    name="group-pairs",
    title="Pairs in a group",
    description="The related pairs that share a sentence in one group, the commonest first.",
    row=GroupPair,
    query=GroupPairQuery,
    fetch=_group_pairs,
    public=True,
    path="groups/pairs",
    link=lambda row, query: pair_link(row, by=query.by, within=f"{query.by}={query.group}"),
)


class OtherStudyQuery(Query):
    other: str = Field(alias="with", description="The study to compare with.")


def differing_pairs(study: StoredStudy, other: StoredStudy, query: OtherStudyQuery) -> Fetched:
    from lexpair.studies.agreement import agreement

    rows = agreement(study, other)["differing"]
    return Fetched(rows[query.page], len(rows), out_of_date=other.out_of_date)


DIFFERING = StudyTable(
    name="differing",
    title="The pairs that differ most",
    description="The pairs whose PMI differs most between this study and another.",
    row=SharedPair,
    query=OtherStudyQuery,
    fetch=lambda study, query: differing_pairs(study, open_study(study.workspace, query.other), query),
    public=True,
    path="compare/pairs",
    link=lambda row, query: pair_link(row),
)


TABLES: Iterable[StudyTable] = (
    PAIRS,
    SUMMARY,
    TESTS,
    FINDINGS,
    COMPARISONS,
    CHECK_VERDICTS,
    CHECK_COMPARISONS,
    CONSTRUCTION_CHECK_VERDICTS,
    CONSTRUCTION_CHECK_COMPARISONS,
    DISTRIBUTIONS,
    DERIVATIONS,
    DERIVED_PAIRS,
    GROUPS,
    GROUP_PAIRS,
    FRAMES,
    CONSTRUCTIONS,
    CONSTRUCTION_PAIRS,
    COORDINATION,
    BINOMIALS,
    UNSCORED,
    DIFFERING,
)
"""In the order of the workbook's sheets."""

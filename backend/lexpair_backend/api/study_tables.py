"""The tables of a study. Each is JSON, or a download with the same filters."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

from fastapi import Depends, Query, Response
from pydantic import Field

from lexpair.analysis import rows as studies
from lexpair.index.rows import RelationFrame
from lexpair.lexicon.rows import Unscored
from lexpair.output.paging import Page
from lexpair.output.printed import ALL_CLASSES
from lexpair.studies import tables as listings
from lexpair.studies.frames import Frames
from lexpair.studies.rows import GroupPair, RelationGroup
from lexpair.study import Study
from lexpair.words import CONTROL, Pos
from lexpair_backend.api.common import WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, TableParams

router = new_router("studies", "/studies/{study}")
Row = Mapping[str, Any]


def _study(study: str, workspace: WorkspaceDep) -> Study:
    return workspace.study(study)


StudyDep = Annotated[Study, Depends(_study)]


def download(query: TableParams, study: Study, table: str, rows: Iterable[Row]) -> Response:
    make_sheet = partial(listings.sheet, table)
    return query.download(f"{study.name}-{table}", rows, make_sheet, out_of_date=study.row.out_of_date)


class CellParams(TableParams):
    pos: Pos | Literal["all"] | None = Field(default=None, description="all: the rows that cover all classes.")
    relation: str | None = None
    related: bool = Field(default=False, description="Leave the control out.")

    by_equality: ClassVar[tuple[str, ...]] = ()
    """Further parameters that keep the rows with their value."""

    def matches(self, row: Row) -> bool:
        relations = [row.get(key) for key in ("relation", "relation_a", "relation_b")]
        if self.related and CONTROL in relations:
            return False
        if "relation" not in row:
            relations += [comparison["relation"] for comparison in row.get("comparisons", ())]
        return (
            self.pos in (None, row["pos"] or ALL_CLASSES)
            and (not self.relation or self.relation in relations)
            and all(getattr(self, key) in (None, row[key]) for key in self.by_equality)
        )

    def answer(self, study: Study, table: str, rows: Iterable[Row] | None = None) -> Page[Row] | Response:
        """The matching rows of a table; by default, of all that the study has stored."""
        data = list(filter(self.matches, study.table_rows(table) if rows is None else rows))
        if not self.wants_download:
            return {"data": data, "count": len(data)}
        if self.format != "json":  # a spreadsheet has a row for each comparison, and the filters choose among those
            data = list(filter(self.matches, listings.flattened(table, data)))
        return download(self, study, table, data)


class DerivedPair(studies.RelationCell, studies.DerivedPair):
    derived_pos: Pos
    derived_relation: str


class TestParams(CellParams):
    metric: str | None = None
    by_equality = ("metric",)


class ClaimParams(CellParams):
    claim: str | None = None
    by_equality = ("claim",)


class CheckParams(CellParams):
    check: str | None = None
    by_equality = ("check",)


class DerivationParams(CellParams):
    derived_pos: Pos | None = None
    derived_relation: str | None = None
    by_equality = ("derived_pos", "derived_relation")


class FrameParams(CellParams):
    leading: bool = Field(default=False, description="Only the frames that the dashboard's table shows.")


class GroupParams(CellParams):
    by: str = Field(description="A metadata field.")


class GroupPairParams(GroupParams):
    group: str = Field(description="One of its values; empty for the documents without one.")


@router.get("/summary", response_model=Page[studies.SummaryRow], responses=DOWNLOADS)
def summary(study: StudyDep, query: Annotated[CellParams, Query()]) -> object:
    """Tables 1 to 4 and 6: a row for each class and relation."""
    return query.answer(study, "summary")


@router.get("/tests", response_model=Page[studies.RelationTest], responses=DOWNLOADS)
def tests(study: StudyDep, query: Annotated[TestParams, Query()]) -> object:
    """Every two relations of a class, on each metric."""
    return query.answer(study, "tests")


@router.get("/findings", response_model=Page[studies.Finding], responses=DOWNLOADS)
def findings(study: StudyDep, query: Annotated[ClaimParams, Query()]) -> object:
    """Each claim in each class. A download has a row for each comparison."""
    return query.answer(study, "comparisons")


@router.get("/checks", response_model=Page[studies.CheckResult], responses=DOWNLOADS)
def checks(study: StudyDep, query: Annotated[CheckParams, Query()]) -> object:
    """Each check in each class. A download has a row for each comparison."""
    return query.answer(study, "checks")


@router.get("/distributions", response_model=Page[studies.Distribution], responses=DOWNLOADS)
def distributions(study: StudyDep, query: Annotated[CellParams, Query()]) -> object:
    """The boxes and points of Figures 1 to 4."""
    return query.answer(study, "distributions")


@router.get("/derivations", response_model=Page[studies.Derivation], responses=DOWNLOADS)
def derivations(study: StudyDep, query: Annotated[DerivationParams, Query()]) -> object:
    """Table 5."""
    return query.answer(study, "derivations")


@router.get("/derivations/pairs", response_model=Page[DerivedPair], responses=DOWNLOADS)
def derived_pairs(study: StudyDep, query: Annotated[DerivationParams, Query()]) -> object:
    """The pairs behind Table 5."""
    return query.answer(study, "derived-pairs", listings.flattened("derived-pairs", study.rows("derivations")))


@router.get("/frames", response_model=Page[RelationFrame], responses=DOWNLOADS)
def frames(study: StudyDep, query: Annotated[FrameParams, Query()]) -> object:
    """The commonest frames of each relation. Rows whose `pos` is null cover all classes."""
    rows = study.table_rows("frames")
    if query.leading:
        info, shared = study.info(), study.shared_sentences()
        shown = {pos: Frames(info, rows, shared, pos).leading() for pos in {row["pos"] for row in rows}}
        rows = [row for row in rows if row["frame"] in shown[row["pos"]]]
    return query.answer(study, "frames", rows)


@router.get("/groups", response_model=Page[RelationGroup], responses=DOWNLOADS)
def groups(study: StudyDep, query: Annotated[GroupParams, Query()]) -> object:
    """Each relation by a metadata field, like for like. Rows whose `pos` is null cover all classes."""
    return query.answer(study, "groups", study.groups(query.by))


@router.get("/groups/pairs", response_model=Page[GroupPair], responses=DOWNLOADS)
def group_pairs(study: StudyDep, query: Annotated[GroupPairParams, Query()]) -> object:
    """The related pairs that share a sentence in one group, the commonest first."""
    return query.answer(study, "group-pairs", study.group_pairs(query.by, query.group))


@router.get("/unscored", response_model=Page[Unscored], responses=DOWNLOADS)
def unscored(study: StudyDep, query: Annotated[TableParams, Query()]) -> object:
    """The rows of a pair list that could not be scored, and why; the first 10,000."""
    rows = study.rows("unscored")
    if query.wants_download:
        return download(query, study, "unscored", rows)
    return {"data": rows, "count": study.details["unscored"]}

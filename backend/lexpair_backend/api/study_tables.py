"""The tables of a study. Each is JSON, or a download with the same filters."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal

from fastapi import Depends, Query
from pydantic import Field

from lexpair.present import listings
from lexpair.present.frames import Frames
from lexpair.present.tables import ALL_CLASSES
from lexpair.results import studies
from lexpair.results.paging import Page
from lexpair.study import Study
from lexpair.words import CONTROL, Pos
from lexpair_backend.api.common import WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, TableParams

router = new_router("studies", "/studies/{study}")
Row = Mapping[str, Any]


def _study(study: str, workspace: WorkspaceDep) -> Study:
    return workspace.study(study)


StudyDep = Annotated[Study, Depends(_study)]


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

    def answer(self, study: Study, table: str, rows: Iterable[Row]) -> object:
        if self.wants_download:
            return self.flat_answer(study, table, rows)
        return _page(filter(self.matches, rows))

    def flat_answer(self, study: Study, table: str, rows: Iterable[Row]) -> object:
        """Also as JSON, with a row for each item of the list that the stored rows hold."""
        matching = filter(self.matches, listings.flattened(table, rows))
        name, columns = f"{study.name}-{table}", listings.COLUMNS[table]
        return self.download(name, columns, matching, out_of_date=study.row.out_of_date)


def _page(rows: Iterable[Row]) -> Page[Row]:
    data = list(rows)
    return {"data": data, "count": len(data)}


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
    return query.answer(study, "summary", study.rows("summary"))


@router.get("/tests", response_model=Page[studies.RelationTest], responses=DOWNLOADS)
def tests(study: StudyDep, query: Annotated[TestParams, Query()]) -> object:
    """Every two relations of a class, on each metric."""
    return query.answer(study, "tests", study.rows("tests"))


@router.get("/findings", response_model=Page[studies.Finding], responses=DOWNLOADS)
def findings(study: StudyDep, query: Annotated[ClaimParams, Query()]) -> object:
    """Each claim in each class. A download has a row for each comparison."""
    return query.answer(study, "comparisons", study.info()["findings"])


@router.get("/checks", response_model=Page[studies.CheckResult], responses=DOWNLOADS)
def checks(study: StudyDep, query: Annotated[CheckParams, Query()]) -> object:
    """Each check in each class. A download has a row for each comparison."""
    return query.answer(study, "checks", study.worded_checks())


@router.get("/distributions", response_model=Page[studies.Distribution], responses=DOWNLOADS)
def distributions(study: StudyDep, query: Annotated[CellParams, Query()]) -> object:
    """The boxes and points of Figures 1 to 4."""
    return query.answer(study, "distributions", study.rows("distributions"))


@router.get("/derivations", response_model=Page[studies.Derivation], responses=DOWNLOADS)
def derivations(study: StudyDep, query: Annotated[DerivationParams, Query()]) -> object:
    """Table 5."""
    return query.answer(study, "derivations", study.rows("derivations"))


@router.get("/derivations/pairs", response_model=Page[studies.DerivedPair], responses=DOWNLOADS)
def derived_pairs(study: StudyDep, query: Annotated[DerivationParams, Query()]) -> object:
    """The pairs behind Table 5."""
    return query.flat_answer(study, "derived-pairs", study.rows("derivations"))


@router.get("/frames", response_model=Page[studies.RelationFrame], responses=DOWNLOADS)
def frames(study: StudyDep, query: Annotated[FrameParams, Query()]) -> object:
    """The commonest frames of each relation. Rows whose `pos` is null cover all classes."""
    rows = study.frame_rows()
    if query.leading:
        info, shared = study.info(), study.shared_sentences()
        shown = {pos: Frames(info, rows, shared, pos).leading() for pos in {row["pos"] for row in rows}}
        rows = [row for row in rows if row["frame"] in shown[row["pos"]]]
    return query.answer(study, "frames", rows)


@router.get("/groups", response_model=Page[studies.RelationGroup], responses=DOWNLOADS)
def groups(study: StudyDep, query: Annotated[GroupParams, Query()]) -> object:
    """Each relation by a metadata field, like for like. Rows whose `pos` is null cover all classes."""
    return query.answer(study, "groups", study.groups(query.by))


@router.get("/groups/pairs", response_model=Page[studies.GroupPair], responses=DOWNLOADS)
def group_pairs(study: StudyDep, query: Annotated[GroupPairParams, Query()]) -> object:
    """The related pairs that share a sentence in one group, the commonest first."""
    return query.answer(study, "group-pairs", study.group_pairs(query.by, query.group))


@router.get("/unscored", response_model=Page[studies.Unscored], responses=DOWNLOADS)
def unscored(study: StudyDep, query: Annotated[TableParams, Query()]) -> object:
    """The rows of a pair list that could not be scored, and why; the first 10,000."""
    rows = study.rows("unscored")
    if query.wants_download:
        sheet = listings.sheet("unscored", rows)
        return query.download_sheet(f"{study.name}-unscored", sheet, out_of_date=study.row.out_of_date)
    return {"data": rows, "count": study.details["unscored"]}

"""The pages that list a declared table's rows. Every table has a plain one, and some have one of their own."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from fastapi import Request

from lexpair.lookups.rows import MAX_SAMPLE
from lexpair.output.answers import HasTables
from lexpair.output.printed import Table
from lexpair.output.queries import Query
from lexpair.output.tables import Selection
from lexpair.studies.constructions import with_meaning
from lexpair.studies.wording import Wording
from lexpair.study import Study
from lexpair_backend.api.common import QueryTexts, StudyDep, WorkspaceDep
from lexpair_backend.api.tables import OWNERS, OwnerRoutes, select_page
from lexpair_backend.pages.common import offset_with_rows, page_router, study_page
from lexpair_frontend.rendering import render

router = page_router()
_ROWS_ON_A_PAGE = 50
_LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Listing:
    """A page of a table in its default drawing."""

    table: Table
    query: Query
    count: int
    asked: dict[str, Any]
    """The parameters that a link to another page of it keeps."""

    @classmethod
    def of(cls, owner: HasTables, name: str, texts: QueryTexts, hidden: Collection[str] = ()) -> "Listing":
        """The `hidden` columns are left out if a filter fixes their value."""
        selection = page_with_rows(owner, name, texts)
        fixed = [column for column in hidden if column in selection.query.filters()]
        table = selection.printed(without=[*fixed, "out_of_date"])  # The page's notice says that.
        return cls(table, selection.query, selection.fetched.count, asked_of(selection.query, texts))


def page_with_rows(owner: HasTables, name: str, texts: QueryTexts, total: int | None = None) -> Selection:
    """The page that is asked for, or the last one if that lies past the end. `total` rows can be listed, if not all."""
    selection = select_page(owner, name, texts, _ROWS_ON_A_PAGE)
    offset = offset_with_rows(selection.query, _ROWS_ON_A_PAGE, total or selection.fetched.count)
    if offset == selection.query.offset:
        return selection
    return select_page(owner, name, [*texts, ("offset", str(offset))], _ROWS_ON_A_PAGE)


def asked_of(query: Query, texts: QueryTexts) -> dict[str, Any]:
    """The filters, and `limit` if the address has one."""
    return query.filters() | ({"limit": query.limit} if dict(texts).get("limit") else {})


def _add_plain_page(owners: OwnerRoutes) -> None:
    @router.get(f"{owners.prefix}/tables/{{table}}")
    def plain_table(table: str, request: Request, texts: QueryTexts, workspace: WorkspaceDep) -> str:
        name = request.path_params[owners.singular]
        owner = owners.open(workspace, name)
        context = {"listing": Listing.of(owner, table, texts), "home": f"/{owners.plural}/{name}", "name": table}
        if isinstance(owner, Study):
            return study_page("table.html", owner, **context)
        return render("table.html", workspace, **context)


for _owners in OWNERS:
    _add_plain_page(_owners)


@router.get("/studies/{study}/pairs")
def pairs(study: StudyDep, texts: QueryTexts) -> str:
    selection = page_with_rows(study, "pairs", texts)
    query = selection.query
    return study_page("pairs.html", study, query=query, asked=asked_of(query, texts), page=selection.page())


@router.get("/studies/{study}/unscored")
def unscored(study: StudyDep, texts: QueryTexts) -> str:
    kept = len(study.rows("unscored"))
    selection = page_with_rows(study, "unscored", texts, kept)
    query, rows = selection.query, selection.fetched.rows
    return study_page("unscored.html", study, query=query, asked=asked_of(query, texts), rows=rows, kept=kept)


@router.get("/studies/{study}/derivations")
def derivations(study: StudyDep, texts: QueryTexts) -> str:
    filters = select_page(study, "derived-pairs", texts).query.filters()
    significant = filters.pop("derived_significant", None)
    return study_page("derivations.html", study, rows=study.rows("derivations", **filters), significant=significant)


@router.get("/studies/{study}/constructions/pairs")
def construction_pairs(study: StudyDep, texts: QueryTexts) -> str:
    listing = Listing.of(study, "construction-pairs", texts, hidden=("pos", "relation", "construction"))
    filters = listing.query.filters()
    context = {
        "sentences": sum(row["sentences"] for row in study.rows("construction-pairs", **filters)),
        "named": with_meaning(filters["construction"], study.settings) if "construction" in filters else "",
        "wording": Wording(study.info()),
        "largest_sample": MAX_SAMPLE,
        "largest_seed": _LARGEST_SEED,
    }
    return study_page("construction_pairs.html", study, listing=listing, **context)


@router.get("/studies/{study}/groups/pairs")
def group_pairs(study: StudyDep, texts: QueryTexts) -> str:
    listing = Listing.of(study, "group-pairs", texts, hidden=("pos", "relation"))
    sentences = sum(row["n"] for row in study.rows("group-pairs", **listing.query.filters()))
    return study_page("group_pairs.html", study, listing=listing, sentences=sentences, wording=Wording(study.info()))

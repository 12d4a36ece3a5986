"""The tables that compare parts of a study's corpus."""

from collections.abc import Iterable
from typing import Annotated, Literal, cast

import numpy as np
from pydantic import BeforeValidator, Field

from lexpair.output.printed import ALL_CLASSES
from lexpair.output.queries import CellQuery, ClassFilter, Query
from lexpair.output.spreadsheets import Row, columns_of
from lexpair.output.tables import Fetched
from lexpair.parts import wording
from lexpair.parts.findings import group_findings
from lexpair.parts.rows import GroupFinding, KeyPair, KeyPairPage, Trend, TrendPage
from lexpair.settings import as_list, spell_value
from lexpair.studies.pairs import related_pairs
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import StudyTable, Unit, pair_link

_AS_IN_WHERE = "Values of the field, as `where` takes them: Democratic, or 1945.."


def values_of(text: str | None) -> list[str]:
    return cast(list[str], as_list(text or ""))


def _as_typed(given: object) -> str:
    """Python may give a list of values or a number."""
    if not (values := as_list(given)) or not isinstance(values, list):
        raise ValueError("name a value of the field, or a range")
    return spell_value([*map(str, values)])


GroupValues = Annotated[str, BeforeValidator(_as_typed), Field(max_length=2000)]


class ByQuery(CellQuery):
    by: str = Field(description="A metadata field.")


class KeyPairQuery(ByQuery):
    group: GroupValues = Field(description=_AS_IN_WHERE)
    against: GroupValues | None = Field(default=None, description="The same for the other side. Default: the rest.")
    unit: Unit = None
    key: bool | None = None
    commoner_in: Literal["group", "against"] | None = None


class TrendQuery(ByQuery):
    unit: Unit = None
    significant: bool | None = None
    direction: Literal["rising", "falling"] | None = None


def _page(answer: Row, query: KeyPairQuery | TrendQuery, row: type) -> Fetched:
    """Rows over all classes have no meaning here, so `pos=all` filters nothing."""
    matching = query.model_copy(update={"pos": None if query.pos == ALL_CLASSES else query.pos}).select(answer["data"])
    columns = columns_of(row)
    rows = [{name: one[name] for name in columns} for one in matching[query.page]]
    page = {"by": query.by, "unit": query.unit, **answer, "data": rows, "count": len(matching)}
    return Fetched.of_page(page, note=answer["text"])


def _key_pairs(study: StoredStudy, query: KeyPairQuery) -> Fetched:
    from lexpair.parts.choosing import two_groups, without_a_value
    from lexpair.parts.pair_tests import DividedPairs

    view, alpha = study.view(), study.settings.alpha

    def count() -> Row:
        division = two_groups(view, query.by, values_of(query.group), values_of(query.against) or None, query.unit)
        rows, tested = DividedPairs(view, related_pairs(study), division).key_pairs(alpha)
        text = wording.key_sentence(rows, tested, division.parts, alpha)
        text += without_a_value(view, query.by, division, view.index.documents.codes(query.by) == 0)
        return {"data": rows, "parts": division.parts, "tested": tested, "text": text}

    answer = study.remembered(("key pairs", query.by, query.group, query.against, query.unit), count)
    return _page(answer, query, KeyPair)


def _trends(study: StoredStudy, query: TrendQuery) -> Fetched:
    from lexpair.parts.choosing import two_halves, without_a_value
    from lexpair.parts.pair_tests import DividedPairs

    view, alpha = study.view(), study.settings.alpha

    def count() -> Row:
        division, x = two_halves(view, query.by, query.unit)
        rows, tested = DividedPairs(view, related_pairs(study), division).trends(x, alpha)
        text = wording.trend_sentence(rows, tested, query.by, alpha)
        text += without_a_value(view, query.by, division, np.isnan(view.index.documents.numbers(query.by)))
        return {"data": rows, "parts": division.parts, "tested": tested, "text": text}

    return _page(study.remembered(("trends", query.by, query.unit), count), query, Trend)


KEY_PAIRS = StudyTable(
    name="key-pairs",
    title="Key pairs",
    description="Whether each related pair is commoner in one group of documents than in another, the surest first.",
    row=KeyPair,
    query=KeyPairQuery,
    fetch=_key_pairs,
    public=True,
    page_size=50,
    response=KeyPairPage,
    link=lambda row, query: pair_link(row),
)

TRENDS = StudyTable(
    name="trends",
    title="Trends",
    description="Whether each related pair rises or falls with a number or a date of the documents, the surest first.",
    row=Trend,
    query=TrendQuery,
    fetch=_trends,
    public=True,
    page_size=50,
    response=TrendPage,
    link=lambda row, query: pair_link(row),
)


class GroupFindingQuery(Query):
    by: str = Field(description="A metadata field.")
    pos: ClassFilter = None


GROUP_FINDINGS = StudyTable(
    name="group-findings",
    title="Findings by group",
    description="The verdicts of the studies that differ from this one only in their values of one field.",
    row=GroupFinding,
    query=GroupFindingQuery,
    fetch=lambda study, query: group_findings(study, query.by),
    public=True,
    path="groups/findings",
)

STUDY_TABLES: Iterable[StudyTable] = (KEY_PAIRS, TRENDS, GROUP_FINDINGS)

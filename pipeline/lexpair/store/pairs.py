"""The queries over a study's stored pairs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import ColumnElement, Connection, Integer, Select, cast, func, select, union_all

from lexpair.analysis.construction_rows import PairConstruction
from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.errors import LexpairError, listing
from lexpair.store import schema
from lexpair.store.schema import pairs
from lexpair.words import CONTROL, Pos, fold

MAX_PAGE = 1000
MAX_RANKS = 20_000
"""How many pairs are fetched by one statement; SQLite takes about 32,000 values in one."""
_ROUNDING = 1e-9
_VOTES = pairs.c.w_first + pairs.c.v_first
_SORTABLE: dict[str, ColumnElement[Any]] = {name: pairs.c[name] for name in PAIR_COLUMNS} | {"votes": _VOTES}


class Paging(BaseModel):
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    offset: int = Field(default=0, ge=0, le=10**12)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """From keyword arguments. A misspelt filter must not quietly filter nothing, and MAX_PAGE is only for HTTP."""
        limit = given.get("limit")
        if isinstance(limit, int) and limit > MAX_PAGE:
            return cls.of({**given, "limit": MAX_PAGE}).model_copy(update={"limit": limit})
        try:
            return cls.model_validate(given, extra="forbid")
        except ValidationError as error:
            problem = error.errors()[0]
            raise LexpairError(
                f"{problem['loc'][0]}: {problem['msg']}. The filters are: {listing(cls.model_fields, 20)}."
            ) from None


class PairQuery(Paging):
    pos: Pos | None = None
    relation: str | None = Field(default=None, max_length=200)
    q: str | None = Field(default=None, max_length=200, description="Text that either word contains.")
    word: str | None = Field(default=None, max_length=500, description="One of the two words, whole.")
    significant: bool | None = None
    observed: bool | Literal["any"] = Field(
        default=True, description="false lists the unobserved pairs, any both kinds."
    )
    ordered: bool | None = Field(default=None, description="Whether the pair has a preferred order.")
    min_n: int = Field(default=0, ge=0, le=10**12)
    min_votes: int = Field(default=0, ge=0, le=10**12)
    min_documents: int = Field(default=0, ge=0, le=10**12)
    max_document_share: float | None = Field(
        default=None, ge=0, le=1, description="The most of a pair's sentences that one document may hold."
    )
    ordered_documents: bool | None = Field(
        default=None, description="Whether the pair has a preferred order when each document counts once."
    )
    construction: str | None = Field(default=None, max_length=200, description="One in which the pair occurs.")
    sort: str = Field(default="-g2", pattern=f"^-?({'|'.join(_SORTABLE)})$", description="A column; - for falling.")

    _least_in_construction: int = 0

    def with_construction_in(self, sentences: int, documents: int) -> "PairQuery":
        """A query whose `construction`, if any, counts only in so many sentences of a pair in so many documents."""
        if not self.construction:
            return self
        narrowed = self.model_copy(update={"min_documents": max(self.min_documents, documents)})
        narrowed._least_in_construction = sentences
        return narrowed


def find_pairs(connection: Connection, study: int, query: PairQuery) -> tuple[list[Sequence[Any]], int]:
    ranks = connection.scalars(_ordered_ranks(connection, study, query).limit(query.limit).offset(query.offset)).all()
    count = query.offset + len(ranks)
    if not 0 < len(ranks) < query.limit:
        count = connection.scalar(select(func.count()).where(*_conditions(connection, study, query))) or 0
    return pairs_ranked(connection, study, ranks), count


def ranks_matching(connection: Connection, study: int, query: PairQuery) -> Sequence[int]:
    return connection.scalars(_ordered_ranks(connection, study, query)).all()


def pairs_ranked(connection: Connection, study: int, ranks: Sequence[int]) -> list[Sequence[Any]]:
    """Whole rows, in the order of the ranks. Sorting only the ranks is several times faster than sorting rows."""
    found = connection.execute(_pairs(study).add_columns(pairs.c.rank).where(pairs.c.rank.in_(ranks)))
    by_rank = {row[-1]: row for row in found}
    return [by_rank[rank] for rank in ranks]


def _ordered_ranks(connection: Connection, study: int, query: PairQuery) -> Select[Any]:
    order = []
    if query.sort != "-g2":  # which is the order of the ranks
        column = _SORTABLE[query.sort.removeprefix("-")]
        order.append((column.desc() if query.sort.startswith("-") else column.asc()).nulls_last())
    return select(pairs.c.rank).where(*_conditions(connection, study, query)).order_by(*order, pairs.c.rank)


def pairs_of(connection: Connection, study: int, words: Sequence[str]) -> list[Sequence[Any]]:
    """The pairs that hold a word, or two, strongest first."""
    query = _pairs(study).where(*(_holds(study, word) for word in words)).order_by(pairs.c.rank)
    return list(connection.execute(query))


def pairs_in_documents(connection: Connection, study: int, least: int) -> set[tuple[str, str, str]]:
    """Class, w and v of the pairs that share a sentence in at least so many documents."""
    query = select(pairs.c.pos, pairs.c.w, pairs.c.v).where(pairs.c.study_id == study, pairs.c.documents >= least)
    return {(pos, w, v) for pos, w, v in connection.execute(query)}


def pair_constructions(
    connection: Connection, study: int, pos: Pos | None, relation: str | None, construction: str | None
) -> list[PairConstruction]:
    """The counts of the observed pairs in one construction, or in each; the most sentences first."""
    query = PairQuery(pos=pos, relation=relation, construction=construction)
    columns = select(pairs.c.pos, pairs.c.relation, pairs.c.w, pairs.c.v, pairs.c.constructions)
    found = connection.execute(columns.where(*_conditions(connection, study, query)).order_by(pairs.c.rank))
    rows = [
        PairConstruction(
            pos=pair.pos,
            relation=pair.relation,
            w=pair.w,
            v=pair.v,
            construction=name,
            sentences=sentences,
            w_first=w_first,
            v_first=v_first,
        )
        for pair in found
        for name, (sentences, w_first, v_first) in (pair.constructions or {}).items()
        if not construction or name == construction
    ]
    return sorted(rows, key=lambda row: -row["sentences"])


def count_stronger(connection: Connection, study: int, pair: Mapping[str, Any]) -> int:
    """How many observed pairs of the same class and relation have a higher G²."""
    conditions = _conditions(connection, study, PairQuery(pos=pair["pos"], relation=pair["relation"]))
    return connection.scalar(select(func.count()).where(*conditions, pairs.c.g2 > pair["g2"] + _ROUNDING)) or 0


def _holds(study: int, word: str) -> ColumnElement[bool]:
    # Asked for the ranks alone, SQLite uses the two indexes; asked for whole rows, it would scan the study.
    sides = [select(pairs.c.rank).where(pairs.c.study_id == study, side == word) for side in (pairs.c.w, pairs.c.v)]
    return pairs.c.rank.in_(union_all(*sides))


def _pairs(study: int) -> Select[Any]:
    return select(*(pairs.c[name] for name in PAIR_COLUMNS), pairs.c.extra).where(pairs.c.study_id == study)


def _conditions(connection: Connection, study: int, query: PairQuery) -> list[ColumnElement[bool]]:
    conditions = [pairs.c.study_id == study]
    for name in ("pos", "relation", "significant", "observed"):
        value = getattr(query, name)
        if value not in (None, "") and (name, value) != ("observed", "any"):
            conditions.append(pairs.c[name] == value)
    if query.q and (text := fold(query.q.strip())):
        conditions.append((func.instr(pairs.c.w, text) > 0) | (func.instr(pairs.c.v, text) > 0))
    if query.word:
        conditions.append(_holds(study, fold(query.word)))
    if query.ordered is not None:
        conditions.append(pairs.c.order_score != 0 if query.ordered else pairs.c.order_score == 0)
    if query.min_n:
        conditions.append(pairs.c.n >= query.min_n)
    if query.min_votes:
        conditions.append(query.min_votes <= _VOTES)
    if query.min_documents:
        conditions.append(pairs.c.documents >= query.min_documents)
    if query.max_document_share is not None:
        conditions.append(pairs.c.largest_document_share <= query.max_document_share)
    if query.ordered_documents is not None:
        settings = connection.execute(
            select(schema.studies.c.settings).where(schema.studies.c.id == study)
        ).scalar_one()
        has_order = pairs.c.order_p_documents < settings["alpha"]
        conditions.append(has_order if query.ordered_documents else ~has_order)
    if query.construction:
        # Old builds of SQLite have no JSON functions. A cast reads the number at the start of a text.
        key = json.dumps(query.construction) + ":["
        place = func.instr(pairs.c.constructions, key)
        sentences = cast(func.substr(pairs.c.constructions, place + len(key)), Integer)
        conditions += [place > 0, sentences >= query._least_in_construction]
    return conditions


class RelatedPair(NamedTuple):
    pos: Pos
    relation: str
    w: str
    v: str
    broader: str | None
    f_w: int
    f_v: int
    n: int
    expected: float
    g2: float
    documents: int | None
    extra: list[Any] | None


def related_pairs(connection: Connection, study: int) -> list[RelatedPair]:
    """The pairs, the control aside, whose words both occur, together or not."""
    columns = select(*(pairs.c[name] for name in RelatedPair._fields))
    query = columns.where(pairs.c.study_id == study, pairs.c.relation != CONTROL, pairs.c.f_v > 0)
    return [RelatedPair(*row) for row in connection.execute(query.order_by(pairs.c.rank))]


def shared_sentences(connection: Connection, study: int) -> dict[tuple[str, str], int]:
    """Σn of the observed pairs, by class and relation. Unlike the summary, it covers a class with only a control."""
    cell = pairs.c.pos, pairs.c.relation
    query = select(*cell, func.sum(pairs.c.n)).where(pairs.c.study_id == study, pairs.c.observed).group_by(*cell)
    return {(pos, relation): total for pos, relation, total in connection.execute(query)}

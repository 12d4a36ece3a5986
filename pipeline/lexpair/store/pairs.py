"""The queries over a study's stored pairs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field
from sqlalchemy import ColumnElement, Connection, Integer, Select, case, cast, func, select, union_all

from lexpair.analysis.construction_rows import NamedPair, PairConstruction
from lexpair.analysis.link_rows import PairLink
from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.output.queries import ClassFilter, Query, RelationFilter, choose
from lexpair.store import schema
from lexpair.store.schema import pairs
from lexpair.words import CONTROL, Pos, fold

MAX_RANKS = 20_000
"""How many pairs are fetched by one statement; SQLite takes about 32,000 values in one."""
_ROUNDING = 1e-9
_VOTES = pairs.c.w_first + pairs.c.v_first
_SORTABLE: dict[str, ColumnElement[Any]] = {name: pairs.c[name] for name in PAIR_COLUMNS} | {"votes": _VOTES}


def _sort_key(key: str) -> str:
    column = key.removeprefix("-")
    return key.removesuffix(column) + choose("column to sort by", column, _SORTABLE)


class PairQuery(Query):
    pos: ClassFilter = None
    relation: RelationFilter = None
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
    construction: str | None = Field(
        default=None, max_length=200, description="One in which the pair occurs, or elsewhere."
    )
    sort: Annotated[str, AfterValidator(_sort_key)] = Field(
        default="-g2", description="A column or votes, with - in front for falling.", examples=["-n", "distance"]
    )


class ConstructionFilter(NamedTuple):
    """A query's `construction`, as the study and the public site's rule resolve it."""

    name: str
    inverted: bool
    """Whether the sentences outside the construction count, and not those in it."""
    min_sentences: int
    min_documents: int


def find_ranks(
    connection: Connection, study: int, query: PairQuery, construction: ConstructionFilter | None
) -> tuple[Sequence[int], int]:
    """The ranks of the pairs on the query's page, in its order, and how many pairs match in all."""
    conditions, order = _conditions(connection, study, query), []
    if construction:
        conditions += _in_construction(construction)
    if query.sort != "-g2":  # which is the order of the ranks
        column = _SORTABLE[query.sort.removeprefix("-")]
        order.append((column.desc() if query.sort.startswith("-") else column.asc()).nulls_last())
    ordered = select(pairs.c.rank).where(*conditions).order_by(*order, pairs.c.rank)
    ranks = connection.scalars(ordered.limit(query.limit).offset(query.offset)).all()
    if ranks and len(ranks) != query.limit:  # this is the last page
        return ranks, query.offset + len(ranks)
    return ranks, connection.scalar(select(func.count()).where(*conditions)) or 0


def _in_construction(wanted: ConstructionFilter) -> list[ColumnElement[bool]]:
    # Old builds of SQLite have no JSON functions. A cast reads the number at the start of a text.
    key = json.dumps(wanted.name) + ":["
    place = func.instr(pairs.c.constructions, key)
    inside = case((place > 0, cast(func.substr(pairs.c.constructions, place + len(key)), Integer)), else_=0)
    sentences = pairs.c.n - inside if wanted.inverted else inside
    return [sentences >= wanted.min_sentences, pairs.c.documents >= wanted.min_documents]


def pairs_ranked(connection: Connection, study: int, ranks: Sequence[int]) -> list[Sequence[Any]]:
    """Whole rows, in the order of the ranks. Sorting only the ranks is several times faster than sorting rows."""
    found = connection.execute(_pairs(study).add_columns(pairs.c.rank).where(pairs.c.rank.in_(ranks)))
    by_rank = {row[-1]: row for row in found}
    return [by_rank[rank] for rank in ranks]


def pairs_of(connection: Connection, study: int, words: Sequence[str]) -> list[Sequence[Any]]:
    """The pairs that hold a word, or two, strongest first."""
    query = _pairs(study).where(*(_holds(study, word) for word in words)).order_by(pairs.c.rank)
    return list(connection.execute(query))


def pairs_in_documents(connection: Connection, study: int, least: int) -> set[tuple[str, str, str]]:
    """Class, w and v of the pairs that share a sentence in at least so many documents."""
    query = select(pairs.c.pos, pairs.c.w, pairs.c.v).where(pairs.c.study_id == study, pairs.c.documents >= least)
    return {(pos, w, v) for pos, w, v in connection.execute(query)}


def pair_constructions(
    connection: Connection, study: int, pos: Pos | None, relation: str | None
) -> list[PairConstruction]:
    """The counts of the observed pairs in each construction, the most sentences first."""
    rows = [
        PairConstruction(**pair, construction=name, sentences=sentences, w_first=w_first, v_first=v_first)
        for pair, name, (sentences, w_first, v_first) in _parts(connection, study, pos, relation, "constructions")
    ]
    return sorted(rows, key=lambda row: -row["sentences"])


def pair_links(connection: Connection, study: int, pos: Pos | None, relation: str | None) -> list[PairLink]:
    """The same for each link."""
    rows = [
        PairLink(**pair, link=name, sentences=sentences, steps=steps)
        for pair, name, (sentences, steps) in _parts(connection, study, pos, relation, "links")
    ]
    return sorted(rows, key=lambda row: -row["sentences"])


def _parts(
    connection: Connection, study: int, pos: Pos | None, relation: str | None, column: str
) -> Iterator[tuple[NamedPair, str, list[int]]]:
    """Each observed pair with each name and counts that a column has for it."""
    columns = select(pairs.c.pos, pairs.c.relation, pairs.c.w, pairs.c.v, pairs.c[column])
    conditions = _conditions(connection, study, PairQuery(pos=pos, relation=relation))
    for own_pos, label, w, v, parts in connection.execute(columns.where(*conditions).order_by(pairs.c.rank)):
        for name, counts in (parts or {}).items():
            yield NamedPair(pos=own_pos, relation=label, w=w, v=v), name, counts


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
        if value is not None and (name, value) != ("observed", "any"):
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

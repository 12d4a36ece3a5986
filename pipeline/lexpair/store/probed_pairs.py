"""A study's related pairs, with the columns that groups and probes need."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from lexpair.store.results import require_current
from lexpair.store.schema import pairs
from lexpair.words import CONTROL, Pos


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
    require_current(connection, study)
    columns = select(*(pairs.c[name] for name in RelatedPair._fields))
    query = columns.where(pairs.c.study_id == study, pairs.c.relation != CONTROL, pairs.c.f_v > 0)
    return [RelatedPair(*row) for row in connection.execute(query.order_by(pairs.c.rank))]

"""Sums over a study's stored pairs."""

from sqlalchemy import Connection, func, select

from lexpair.store.schema import pairs


def shared_sentences(connection: Connection, study: int) -> dict[tuple[str, str], int]:
    """Σn of the observed pairs, by class and relation. Unlike the summary, it covers a class with only a control."""
    cell = pairs.c.pos, pairs.c.relation
    query = select(*cell, func.sum(pairs.c.n)).where(pairs.c.study_id == study, pairs.c.observed).group_by(*cell)
    return {(pos, relation): total for pos, relation, total in connection.execute(query)}

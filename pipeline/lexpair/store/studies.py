"""Writing a study's results, and reading its stored tables."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, insert, select

from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.errors import SupersededError
from lexpair.store import catalogue, schema
from lexpair.store.bulk import NULL, insert_columns
from lexpair.store.catalogue import NewStudy
from lexpair.store.checksums import Checksum
from lexpair.store.database import timestamp
from lexpair.store.schema import pairs

if TYPE_CHECKING:
    from lexpair.native.arrays import Array


_CHUNK = 2000  # rows whose values are still in the processor's cache when they are bound
_STORED = ("observed", *PAIR_COLUMNS, "constructions", "links")


def save_study(
    connection: Connection,
    study: NewStudy,
    table: Mapping[str, "Array"],
    extra: Sequence[str],
    tables: Mapping[str, Any],
) -> None:
    """Put a study in the place of any of its name. `extra` names the columns that came with a pair list."""
    if study["name"] in catalogue.names(connection, "study"):
        catalogue.remove(connection, "study", study["name"])
    added = connection.execute(insert(schema.studies).values(**study, out_of_date=False, created_at=timestamp()))
    number = added.lastrowid
    connection.execute(
        insert(schema.study_tables), [{"study_id": number, "name": name, "rows": rows} for name, rows in tables.items()]
    )

    order = (-table["g2"]).argsort(kind="stable")
    checksum = Checksum()
    for start in range(0, len(order), _CHUNK):
        rows = order[start : start + _CHUNK]
        columns: dict[str, Any] = {name: table[name][rows] for name in _STORED}
        columns["rank"] = list(range(start, start + len(rows)))
        others = zip(*(table[name][rows] for name in extra))
        columns["extra"] = list(map(json.dumps, others)) if extra else [NULL] * len(rows)
        checksum.add_pairs(columns)
        insert_columns(connection, pairs, columns | {"study_id": [number] * len(rows)})
    checksum.store(connection, number)


def require_current(connection: Connection, study: int) -> None:
    if not connection.scalar(select(schema.studies.c.id).where(schema.studies.c.id == study)):
        raise SupersededError("This study has been recomputed or removed since it was opened. Open it again.")


def load_table(connection: Connection, study: int, name: str) -> list[Any]:
    """One of `StudyTables`. It is empty if the release that stored the study had no such table."""
    table = schema.study_tables
    return connection.scalar(select(table.c.rows).where(table.c.study_id == study, table.c.name == name)) or []

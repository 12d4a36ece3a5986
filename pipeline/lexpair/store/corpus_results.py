"""Results that depend on a corpus alone, and are kept until it is replaced or removed."""

import json
from typing import Any

import xxhash
from sqlalchemy import Connection, delete, insert, select

from lexpair.errors import SupersededError
from lexpair.store.schema import corpora, corpus_results


def save(connection: Connection, folder: str, name: str, rows: object) -> None:
    """`folder` is that of the corpus's record, and `rows` anything that JSON can hold."""
    if not connection.scalar(select(corpora.c.name).where(corpora.c.folder == folder)):
        raise SupersededError("The corpus has been replaced or removed since this was started. Start it again.")
    text = json.dumps(rows)
    row = {"folder": folder, "name": name, "rows": text, "checksum": _checksum(text)}
    connection.execute(insert(corpus_results).prefix_with("OR REPLACE").values(row))


def load(connection: Connection, folder: str, name: str) -> Any:
    """None if it has not been computed. One that is damaged counts as such, since it can be computed again."""
    table = corpus_results
    row = connection.execute(select(table).where(table.c.folder == folder, table.c.name == name)).first()
    return json.loads(row.rows) if row and row.checksum == _checksum(row.rows) else None


def drop_orphans(connection: Connection) -> None:
    connection.execute(delete(corpus_results).where(corpus_results.c.folder.not_in(select(corpora.c.folder))))


def _checksum(text: str) -> str:
    return xxhash.xxh3_128_hexdigest(text.encode())

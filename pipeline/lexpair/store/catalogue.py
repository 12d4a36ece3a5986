"""The rows that name corpora, lexicons and studies. Each change here is published by one commit."""

import re
from typing import Any, Literal

from sqlalchemy import Connection, Row, delete, insert, select, update

from lexpair.errors import ConflictError, LexpairError, NotFoundError, listing
from lexpair.store import schema
from lexpair.store.database import timestamp

Kind = Literal["corpus", "lexicon", "study"]
TABLES = {"corpus": schema.corpora, "lexicon": schema.lexicons, "study": schema.studies}
BUILT_IN_LEXICON = "wordnet"
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$"
_MAKERS = {"corpus": "lexpair add", "lexicon": "lexpair add-lexicon", "study": "lexpair run"}


def check_name(kind: Kind, name: str) -> None:
    if not re.fullmatch(NAME_PATTERN, name):
        raise LexpairError(
            f"{name!r} cannot name a {kind}. Use up to 100 letters, digits, '.', '-' and '_', starting with a letter "
            "or digit."
        )
    if (kind, name) == ("lexicon", BUILT_IN_LEXICON):
        raise ConflictError(
            f"The lexicon {name} is built in, and can be neither replaced nor removed. Choose another name."
        )


def every(connection: Connection, kind: Kind) -> list[Row[Any]]:
    return list(connection.execute(select(TABLES[kind]).order_by(TABLES[kind].c.name)))


def find(connection: Connection, kind: Kind, name: str) -> Row[Any] | None:
    query = select(TABLES[kind]).where(TABLES[kind].c.name == name)
    return connection.execute(query).first() if name.isascii() else None


def get(connection: Connection, kind: Kind, name: str) -> Row[Any]:
    if row := find(connection, kind, name):
        return row
    names = [BUILT_IN_LEXICON] * (kind == "lexicon") + [row.name for row in every(connection, kind)]
    way_out = f"The workspace has: {listing(names)}." if names else f"Make one with `{_MAKERS[kind]}`."
    raise NotFoundError(f"There is no {kind} {name!r}. {way_out}")


def require_free(connection: Connection, kind: Kind, name: str, replace: bool) -> None:
    check_name(kind, name)
    if not replace and find(connection, kind, name):
        raise ConflictError(f"The {kind} {name} exists already. Choose another name, or replace it with --replace.")


def publish(
    connection: Connection, kind: Kind, name: str, folder: str, fingerprint: str, details: dict[str, Any]
) -> None:
    """Name a sealed folder. The studies of what it replaces stay readable, and are marked out of date."""
    table = TABLES[kind]
    connection.execute(delete(table).where(table.c.name == name))
    row = {"name": name, "folder": folder, "fingerprint": fingerprint, "details": details, "created_at": timestamp()}
    connection.execute(insert(table).values(row))
    connection.execute(update(schema.studies).where(schema.studies.c[kind] == name).values(out_of_date=True))


def remove(connection: Connection, kind: Kind, name: str) -> None:
    if (kind, name) == ("lexicon", BUILT_IN_LEXICON):
        check_name(kind, name)
    row = get(connection, kind, name)
    if kind == "study":
        for table in (schema.pairs, schema.study_tables):
            connection.execute(delete(table).where(table.c.study_id == row.id))
    elif users := list(connection.scalars(select(schema.studies.c.name).where(schema.studies.c[kind] == name))):
        raise ConflictError(f"The {kind} {name} is used by a study: {listing(users)}. Remove the study first.")
    connection.execute(delete(TABLES[kind]).where(TABLES[kind].c.name == name))

"""The SQLite file: opening it, migrating it, and one transaction for each answer."""

import json
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path, PurePath
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from lexpair.errors import ConflictError, DamagedError, ForbiddenError, LexpairError
from lexpair.store.schema import REVISION

FILE_NAME = "lexpair.sqlite"
BUSY_SECONDS = 30
OLDEST_SQLITE = (3, 32)
"""The first that takes thousands of values in one statement."""
_PRIMARY_CODE = 0xFF
"""The bits of an SQLite error code that give its kind."""
_MIGRATING = threading.Lock()
"""Alembic keeps the running migration in module globals, so a process can run only one at a time."""


def timestamp(days_ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(timespec="microseconds")


class Database:
    """It keeps the rollback journal, since WAL fails in read-only folders and on network drives."""

    def __init__(self, root: Path, read_only: bool) -> None:
        _require_recent_sqlite()
        self._path = path = root / FILE_NAME
        self._may_write = all(os.access(place, os.W_OK) for place in (root, path) if place.exists())
        self.read_only = read_only or not self._may_write
        self._engine = _engine(path, self._may_write, query_only=self.read_only)
        revision = None
        if path.exists():
            with self.reading() as connection:
                revision = _revision(connection)
        if revision is None and any((root / "indexes").glob("*")):
            raise DamagedError(
                f"The workspace has indexes, but its {FILE_NAME} is missing or empty. Restore that file."
            )
        if revision is not None and revision > REVISION:
            raise ConflictError(
                "This workspace was written by a newer lexpair, and is left untouched. Upgrade lexpair."
            )
        if revision != REVISION:
            if self.read_only:
                self._use_a_copy()
            with self._transaction("BEGIN IMMEDIATE") as connection:
                migrate(connection, root)

    def _use_a_copy(self) -> None:
        self._copy = tempfile.TemporaryDirectory()
        copy = Path(self._copy.name, FILE_NAME)
        if self._path.exists():
            shutil.copyfile(self._path, copy)
        self._engine = _engine(copy, may_write=True, query_only=False)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self.require_writable()
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def require_writable(self) -> None:
        if self.read_only:
            raise ForbiddenError(
                "This workspace is read-only. To change it, work on a copy in a folder that you can write to."
            )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                if begin != "BEGIN":  # spilling would shut readers out from then until the commit
                    connection.exec_driver_sql("PRAGMA cache_spill = OFF")
                connection.exec_driver_sql(begin)
                yield connection
                connection.commit()
        except DBAPIError as error:
            explained = self._explain(error.orig)
            if explained is None:
                raise
            raise explained from None

    def _explain(self, error: BaseException | None) -> LexpairError | None:
        code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            if not self._may_write and self._path.with_name(f"{FILE_NAME}-journal").exists():
                return ConflictError(
                    "A change to this workspace was interrupted, and undoing it needs permission to write. "
                    "Run `lexpair check` as a user who has that."
                )
            return ConflictError(
                f"The database cannot be used ({error}); nothing was changed. Check disk space and permissions."
            )
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return _damage(error)
        if code == sqlite3.SQLITE_BUSY:
            return ConflictError(
                f"Another program has held the database for {BUSY_SECONDS} seconds. Close it, and try again."
            )
        return None


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise LexpairError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and lexpair needs {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} "
            "or newer. Install it under a Python from conda or uv, which brings its own."
        )


def address_of(path: PurePath) -> str:
    """SQLite takes no host in an address, so the server of a Windows share goes into its path."""
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("file://", "file:////", 1)


def _engine(path: Path, may_write: bool, query_only: bool) -> Engine:
    """Even a reader opens the file for writing if it may: only so can SQLite undo the commit of a killed writer."""
    address = f"{address_of(path)}?mode={'rwc' if may_write else 'ro'}"

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
        if query_only:
            connection.execute("PRAGMA query_only = ON")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=NullPool, json_deserializer=_parse_json)


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise _damage("a stored value cannot be read") from None


def _damage(cause: object) -> DamagedError:
    return DamagedError(f"The workspace's {FILE_NAME} is damaged ({cause}). Restore it from a backup.")


def _revision(connection: Connection) -> str | None:
    if connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first():
        return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    return None


def migrate(connection: Connection, root: Path) -> None:
    """Bring the schema up to date, within the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "root": root})
    config.set_main_option("script_location", "lexpair_migrations:.")
    with _MIGRATING:
        command.upgrade(config, "head")

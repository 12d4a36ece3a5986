"""The SQLite file: opening it, migrating it, and one transaction for each answer."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from lexpair.errors import ConflictError, DamagedError, ForbiddenError, LexpairError
from lexpair.store.schema import REVISION

FILE_NAME = "lexpair.sqlite"
BUSY_SECONDS = 30


def timestamp(days_ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(timespec="microseconds")


class Database:
    """It keeps the rollback journal, since WAL fails in read-only folders and on network drives."""

    def __init__(self, root: Path, read_only: bool) -> None:
        path = root / FILE_NAME
        self.read_only = read_only or not all(os.access(place, os.W_OK) for place in (root, path) if place.exists())
        self._engine = _engine(path, self.read_only)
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
                self._copy = tempfile.TemporaryDirectory()
                if path.exists():
                    shutil.copyfile(path, Path(self._copy.name, FILE_NAME))
                self._engine = _engine(Path(self._copy.name, FILE_NAME), False)
            with self._transaction("BEGIN IMMEDIATE") as connection:
                migrate(connection, root)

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
            explained = _explain(error.orig)
            if explained is None:
                raise
            raise explained from None


def _engine(path: Path, read_only: bool) -> Engine:
    def connect() -> sqlite3.Connection:
        address = f"{path.as_uri()}?mode={'ro' if read_only else 'rwc'}"
        return sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)

    return create_engine("sqlite://", creator=connect, poolclass=NullPool)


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
    command.upgrade(config, "head")


def _explain(error: BaseException | None) -> LexpairError | None:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        return ConflictError(
            f"The database cannot be used ({error}); nothing was changed. Check disk space and permissions."
        )
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DamagedError(f"The workspace's {FILE_NAME} is damaged ({error}). Restore it from a backup.")
    if code == sqlite3.SQLITE_BUSY:
        return ConflictError(
            f"Another program has held the database for {BUSY_SECONDS} seconds. Close it, and try again."
        )
    return None

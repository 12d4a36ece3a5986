"""The folders beside the database. One that no row of the database names is deleted by the next writer."""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, delete, select

from lexpair.progress import Progress
from lexpair.store import schema
from lexpair.store.database import Database, timestamp

UPLOAD_DAYS = 1
_OURS = re.compile(r"[0-9a-f]{32}")


def new_id() -> str:
    return uuid.uuid4().hex


class Folders:
    def __init__(self, root: Path, database: Database) -> None:
        self.indexes, self.uploads = root / "indexes", root / "uploads"
        self._lock_path, self.database = root / "write.lock", database

    @contextmanager
    def write_lock(self, progress: Progress) -> Iterator[None]:
        """Be the one writer. Unnamed folders are deleted before and after, which undoes what was not published."""
        from filelock import FileLock, Timeout

        self.database.require_writable()
        lock = FileLock(self._lock_path)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                progress("Waiting for another writer", 0.0)
        try:
            self._sweep()
            yield
        finally:
            try:
                self._sweep()
            finally:
                lock.release()

    def new_index(self) -> Path:
        """Only under the write lock."""
        folder = self.indexes / new_id()
        folder.mkdir(parents=True)
        return folder

    def tidy(self) -> None:
        """Delete the unnamed folders, unless a writer is at work."""
        if self.database.read_only or not self._unnamed():
            return
        from filelock import FileLock, Timeout

        with suppress(Timeout), FileLock(self._lock_path, blocking=False):
            self._sweep()

    def _sweep(self) -> None:
        for folder in self._unnamed():
            shutil.rmtree(folder, ignore_errors=True)

    def _unnamed(self) -> list[Path]:
        # Listed before the rows are read: an upload's row is written before its folder.
        found = [
            folder
            for parent in (self.indexes, self.uploads)
            for folder in parent.glob("*")
            if _OURS.fullmatch(folder.name)
        ]
        named = self.named()
        return [folder for folder in found if folder.name not in named]

    def named(self) -> set[str]:
        with self.database.reading() as connection:
            columns = (schema.corpora.c.folder, schema.lexicons.c.folder, schema.probes.c.folder, schema.uploads.c.id)
            return {name for column in columns for name in connection.scalars(select(column))}

    def forget_uploads(self, *ids: str) -> None:
        """Delete these uploads, and any that has waited too long."""
        with self.database.writing() as connection:
            names = drop_uploads(connection, *ids)
        for name in names:
            shutil.rmtree(self.uploads / name, ignore_errors=True)


def drop_uploads(connection: Connection, *ids: str) -> list[str]:
    """Delete the rows of these uploads and of any that has waited too long, and say which those were."""
    table = schema.uploads
    is_gone = table.c.id.in_(ids) | (table.c.created_at < timestamp(UPLOAD_DAYS))
    names = list(connection.scalars(select(table.c.id).where(is_gone)))
    connection.execute(delete(table).where(is_gone))
    return names

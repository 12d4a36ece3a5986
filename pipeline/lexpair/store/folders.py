"""The folders beside the database. Whatever no row names is rubbish."""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import delete, select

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
    def turn(self, progress: Progress) -> Iterator[None]:
        """Be the one writer. Rubbish is swept before, and after too, which undoes whatever was not published."""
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
        """Only during a turn."""
        folder = self.indexes / new_id()
        folder.mkdir(parents=True)
        return folder

    def tidy(self) -> None:
        """Sweep, unless there is nothing to sweep or a writer is at work."""
        if self.database.read_only or not self._rubbish():
            return
        from filelock import FileLock, Timeout

        with suppress(Timeout), FileLock(self._lock_path, blocking=False):
            self._sweep()

    def _sweep(self) -> None:
        for folder in self._rubbish():
            shutil.rmtree(folder, ignore_errors=True)

    def _rubbish(self) -> list[Path]:
        # Listed before the rows are read: an upload's row is written before its folder.
        found = [
            folder
            for parent in (self.indexes, self.uploads)
            for folder in parent.glob("*")
            if _OURS.fullmatch(folder.name)
        ]
        with self.database.reading() as connection:
            columns = (schema.corpora.c.folder, schema.lexicons.c.folder, schema.uploads.c.id)
            named = {name for column in columns for name in connection.scalars(select(column))}
        return [folder for folder in found if folder.name not in named]

    def forget_uploads(self, *ids: str) -> None:
        """Drop these uploads, and any that has waited too long."""
        table = schema.uploads
        with self.database.writing() as connection:
            gone = delete(table).where(table.c.id.in_(ids) | (table.c.created_at < timestamp(UPLOAD_DAYS)))
            names = list(connection.scalars(gone.returning(table.c.id)))
        for name in names:
            shutil.rmtree(self.uploads / name, ignore_errors=True)

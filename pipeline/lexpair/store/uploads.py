"""Files sent to the server. They are stored under numbers: a name that a client chose is never part of a path."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from sqlalchemy import insert, select, update
from typing_extensions import TypedDict

from lexpair.errors import NotFoundError, printable
from lexpair.files.sources import Source
from lexpair.ingest.rows import Preview
from lexpair.lexicon.rows import LexiconPreview
from lexpair.store import schema
from lexpair.store.database import timestamp
from lexpair.store.folders import UPLOAD_DAYS, Folders, new_id

LONGEST_NAME = 400


class Incoming:
    """An upload that is being received. Only one of its files is open at a time."""

    def __init__(self, uploads: Path) -> None:
        self.id = new_id()
        self.folder = uploads / self.id
        self.names: list[str] = []
        self._file: IO[bytes] | None = None

    def start_file(self, name: str) -> IO[bytes]:
        """The name keeps the folders that the client sent, since they may be metadata."""
        self.close()
        self._file = (self.folder / str(len(self.names))).open("wb")
        parts = (part.strip() for part in re.split(r"[/\\]", printable(name[-LONGEST_NAME:])))
        self.names.append("/".join(part for part in parts if part.strip(".")) or "upload")
        return self._file

    def close(self) -> None:
        if self._file:
            self._file.close()


@contextmanager
def receiving(folders: Folders) -> Iterator[Incoming]:
    """The upload exists once the block has ended without an error."""
    folders.forget_uploads()
    incoming, table = Incoming(folders.uploads), schema.uploads
    with folders.database.writing() as connection:  # the row comes first, or a writer could delete the folder
        connection.execute(insert(table).values(id=incoming.id, names=[], created_at=timestamp()))
    try:
        incoming.folder.mkdir(parents=True)
        with closing(incoming):
            yield incoming
        with folders.database.writing() as connection:
            connection.execute(update(table).where(table.c.id == incoming.id).values(names=incoming.names))
    except BaseException:
        folders.forget_uploads(incoming.id)
        raise


def uploaded(folders: Folders, upload: str) -> list[Source]:
    """Several files are read as if they were a folder."""
    with folders.database.reading() as connection:
        names = connection.scalar(select(schema.uploads.c.names).where(schema.uploads.c.id == upload))
    paths = [folders.uploads / upload / str(number) for number in range(len(names or ()))]
    if not names or not all(path.is_file() for path in paths):
        raise NotFoundError(
            f"There is no such upload. One is deleted when it is added or discarded, or after {UPLOAD_DAYS} day."
        )
    is_named = len(names) == 1 and "/" not in names[0]
    return [Source(path, name, path.stat().st_size, is_named) for path, name in zip(paths, names)]


class Upload(TypedDict):
    id: str
    files: list[str]
    preview: Preview | LexiconPreview | None
    """How the files read as a corpus or as a lexicon."""
    problem: str | None
    """Why there is no preview."""

"""Files sent to the server. They are stored under numbers: a name that a client chose is never part of a path."""

import re
import shutil
from collections.abc import Sequence
from typing import IO

from sqlalchemy import insert, select

from lexpair.errors import NotFoundError, printable
from lexpair.files.sources import Source
from lexpair.store import schema
from lexpair.store.database import timestamp
from lexpair.store.folders import UPLOAD_DAYS, Folders, new_id


def save_upload(folders: Folders, files: Sequence[tuple[str, IO[bytes]]]) -> str:
    folders.forget_uploads()
    upload, names = (
        new_id(),
        [printable(re.split(r"[/\\]", name)[-1][-200:]).strip(". ") or "upload" for name, _ in files],
    )
    with folders.database.writing() as connection:  # the row comes first, or a writer could sweep the folder
        connection.execute(insert(schema.uploads).values(id=upload, names=names, created_at=timestamp()))
    try:
        (folders.uploads / upload).mkdir(parents=True)
        for number, (_, content) in enumerate(files):
            with (folders.uploads / upload / str(number)).open("wb") as file:
                shutil.copyfileobj(content, file, 1 << 20)
    except BaseException:
        folders.forget_uploads(upload)
        raise
    return upload


def uploaded(folders: Folders, upload: str) -> list[Source]:
    """Several files are read as if they were a folder."""
    with folders.database.reading() as connection:
        names = connection.scalar(select(schema.uploads.c.names).where(schema.uploads.c.id == upload))
    paths = [folders.uploads / upload / str(number) for number in range(len(names or ()))]
    if not names or not all(path.is_file() for path in paths):
        raise NotFoundError(
            f"There is no such upload; one is kept until it is used, for {UPLOAD_DAYS} day. Upload the files again."
        )
    return [Source(path, name, path.stat().st_size, len(names) == 1) for path, name in zip(paths, names)]

"""`lexpair check`: whether everything in a workspace is as it was written."""

from collections.abc import Iterator

from sqlalchemy import select

from lexpair.errors import ConflictError, Recompute
from lexpair.progress import Progress
from lexpair.store import checksums
from lexpair.store.catalogue import CorpusRecord, LexiconRecord
from lexpair.store.schema import studies
from lexpair.store.storage import Storage


def find_damage(storage: Storage, progress: Progress) -> list[str]:
    return [
        *_in_database(storage),
        *_in_studies(storage, progress),
        *_in_folders(storage, progress),
    ]


def _in_database(storage: Storage) -> list[str]:
    with storage.database.reading() as connection:
        verdicts = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
    return [f"The database is damaged: {verdict}. Restore it from a backup." for verdict in verdicts if verdict != "ok"]


def _in_studies(storage: Storage, progress: Progress) -> Iterator[str]:
    names = storage.names("study")
    for done, name in enumerate(names):
        progress(f"Checking the study {name}", done / len(names))
        with storage.database.reading() as connection:  # one for each, so that a writer can commit in between
            study = connection.execute(select(studies.c.id, studies.c.corpus).where(studies.c.name == name)).first()
            is_damaged = study and not checksums.is_as_written(connection, study.id)
        if study and is_damaged:
            yield f"The study {name} is damaged: it is not as it was written. {Recompute(study.corpus, name)}"


def _in_folders(storage: Storage, progress: Progress) -> Iterator[str]:
    records = [*storage.records(CorpusRecord), *storage.records(LexiconRecord)]
    for done, folder in enumerate(map(storage.open_folder, records)):
        progress(f"Checking the {folder.owner}", done / len(records))
        try:
            for name in folder.manifest["files"]:
                folder.read(name)
        except ConflictError as error:
            yield str(error)

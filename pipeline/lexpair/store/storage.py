"""What a workspace has stored, opened for reading: all that a corpus or a study needs to answer questions."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING

from lexpair.errors import LexpairError
from lexpair.lexicon import stored
from lexpair.store import active_jobs, catalogue
from lexpair.store.cache import Recent, Value
from lexpair.store.catalogue import CorpusRecord, FolderRecord, Kind, LexiconRecord, Record, StudyRecord
from lexpair.store.database import Database
from lexpair.store.folders import Folders

if TYPE_CHECKING:
    from lexpair.files.sealed import Sealed
    from lexpair.index.reader import Index
    from lexpair.lexicon.base import Lexicon

CONTENT = "content.arrow"
"""The one file of a lexicon, or of a corpus of counts."""
OPEN_FOLDERS = 8
REMEMBERED_ANSWERS = 256


class Storage:
    """A `public` one is read-only, and quotes only shareable corpora."""

    def __init__(self, root: Path, public: bool) -> None:
        self.root, self.public = root, public
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LexpairError(
                f"{root} cannot be a workspace ({error.strerror}). Name a folder with --workspace."
            ) from None
        self.database = Database(root, read_only=public)
        self.folders = Folders(root, self.database)
        self._open, self._answers = Recent(OPEN_FOLDERS), Recent(REMEMBERED_ANSWERS)
        self.folders.tidy()

    def corpus_record(self, name: str) -> CorpusRecord:
        with self.database.reading() as connection:
            return catalogue.get(connection, CorpusRecord, name)

    def study_record(self, name: str) -> StudyRecord:
        with self.database.reading() as connection:
            return catalogue.get(connection, StudyRecord, name)

    def lexicon_record(self, name: str) -> LexiconRecord | None:
        """None for the built-in WordNet."""
        if name == catalogue.BUILT_IN_LEXICON:
            return None
        with self.database.reading() as connection:
            return catalogue.get(connection, LexiconRecord, name)

    def records(self, of: type[Record]) -> list[Record]:
        with self.database.reading() as connection:
            return catalogue.records(connection, of)

    def names(self, kind: Kind) -> list[str]:
        with self.database.reading() as connection:
            return catalogue.names(connection, kind)

    def job_computing(self, study: str) -> str | None:
        """The id of a server's job that is computing this study, or waits to. A read-only workspace names none."""
        if self.database.read_only:
            return None
        with self.database.reading() as connection:
            return active_jobs.job_computing(connection, study)

    def remembered(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gives, kept for as long as its key is among those used lately."""
        return self._answers.get(key, make)

    def remembers(self, key: Hashable) -> bool:
        return self._answers.has(key)

    def open_folder(self, record: FolderRecord) -> "Sealed":
        from lexpair.files.sealed import Sealed

        return Sealed(self.folders.indexes / record.folder, record.fingerprint, record.kind, record.name)

    def open_index(self, corpus: CorpusRecord) -> "Index":
        from lexpair.index.reader import Index

        def load() -> Index:
            return Index(self.open_folder(corpus))

        self._open.forget(lambda folder: not (self.folders.indexes / folder).exists())  # replaced by another process
        if not self._open.get(corpus.folder, load).folder.is_as_verified():
            self._open.forget(lambda folder: folder == corpus.folder)
        return self._open.get(corpus.folder, load)

    def open_lexicon(self, name: str) -> "Lexicon":
        from lexpair.lexicon import wordnet

        record = self.lexicon_record(name)
        if record is None:
            return wordnet.built_in()
        return self._open.get(
            record.folder, lambda: stored.open_lexicon(record.details, self.open_folder(record).read(CONTENT))
        )

    def close_unnamed(self) -> None:
        """Let go of the memory maps of what was replaced or removed, which would keep its disk space in use."""
        named = self.folders.named()
        self._open.forget(lambda folder: folder not in named)

"""New corpora, lexicons, studies and probes, which nobody sees until one commit publishes them all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from sqlalchemy import Connection

from lexpair.errors import ConflictError
from lexpair.lexicon.options import LexiconOptions
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.store import catalogue
from lexpair.store.catalogue import CorpusRecord, FolderRecord, Kind, LexiconRecord
from lexpair.store.database import timestamp
from lexpair.store.details import TextDetails
from lexpair.store.storage import CONTENT, Storage

if TYPE_CHECKING:
    import pyarrow as pa

    from lexpair.files.sources import Given
    from lexpair.formats.base import ReadOptions
    from lexpair.ingest.appending import Earlier


@contextmanager
def drafting(storage: Storage, compute: Compute, progress: Progress) -> Iterator["Draft"]:
    """Wait for the write lock. What is drafted is published if the block ends without an error, else none of it."""
    draft = Draft(storage, compute, progress)
    with storage.folders.write_lock(progress):
        try:
            yield draft
            progress("Saving", 0.0)
            with storage.database.writing() as connection:
                for step in draft.steps:
                    step(connection)
        finally:
            storage.close_unnamed()


class Draft:
    def __init__(self, storage: Storage, compute: Compute, progress: Progress) -> None:
        self.storage, self.compute, self.progress = storage, compute, progress
        self.steps: list[Callable[[Connection], object]] = []
        """What the commit will do. Any step can undo them all, by raising an error."""
        self._names_at_start = {kind: storage.names(kind) for kind in get_args(Kind)}

    def add_corpus(
        self,
        name: str,
        paths: "Given | Iterable[Given]",
        options: "ReadOptions",
        metadata: str | Path | None,
        shareable: bool,
        replace: bool,
    ) -> CorpusRecord:
        return self._index(name, self.new_folder("corpus", name, replace), paths, options, metadata, shareable, None)

    def append_to_corpus(
        self,
        name: str,
        paths: "Given | Iterable[Given]",
        options: Mapping[str, Any],
        metadata: str | Path | None,
        shareable: bool,
    ) -> CorpusRecord:
        """The first batch makes the corpus. One without a new file changes nothing, and gives the stored record."""
        from lexpair.formats.base import ReadOptions
        from lexpair.ingest.appending import Earlier

        if name not in self._names_at_start["corpus"] and name not in self.storage.names("corpus"):
            return self.add_corpus(name, paths, ReadOptions.of(options), metadata, shareable, replace=False)
        stored = self.storage.corpus_record(name)
        if stored.details["has_text"] is not True:
            raise ConflictError(f"The corpus {name} holds only counts, so no texts can be added to it.")
        if shareable and not stored.details["shareable"]:
            raise ConflictError(
                f"The corpus {name} is not shareable, and a batch cannot be so alone. Append it without sharing, and "
                f"then share the whole with: lexpair share {name}"
            )
        earlier = Earlier(name, self.storage.open_index(stored), stored.details["report"])
        self.keep_removed("corpus", name)
        folder = self.storage.folders.new_index()
        return self._index(name, folder, paths, earlier.options_with(options), metadata, shareable, earlier)

    def _index(
        self, name: str, folder: Path, paths: "Given | Iterable[Given]", options: "ReadOptions",
        metadata: str | Path | None, shareable: bool, earlier: "Earlier | None",
    ) -> CorpusRecord:  # fmt: skip
        from lexpair.ingest.build import build_index
        from lexpair.ingest.metadata import read_metadata

        table = read_metadata(Path(metadata), options.encoding) if metadata else None
        built = build_index(folder, paths, options, table, self.compute, self.progress, earlier)
        if built is None:
            return self.storage.corpus_record(name)
        details = TextDetails(has_text=True, shareable=shareable, report=built.report, fields=built.fields)
        corpus = CorpusRecord(name, folder.name, built.fingerprint, timestamp(), details)
        self.publish(corpus)
        return corpus

    def add_lexicon(
        self, name: str, paths: "Given | Sequence[Given]", options: LexiconOptions, replace: bool
    ) -> LexiconRecord:
        from lexpair.lexicon.importing import read_lexicon

        folder = self.new_folder("lexicon", name, replace)
        self.progress("Reading the lexicon", 0.0)
        content, details = read_lexicon(paths, folder, options)
        lexicon = LexiconRecord(name, folder.name, seal_content(folder, content), timestamp(), details)
        self.publish(lexicon)
        return lexicon

    def new_folder(self, kind: Kind, name: str, replace: bool) -> Path:
        with self.storage.database.reading() as connection:
            catalogue.require_free(connection, kind, name, replace)
        return self.storage.folders.new_index()

    def publish(self, record: FolderRecord) -> None:
        if record.name in self._names_at_start[record.kind]:
            self.keep_removed(record.kind, record.name)
        self.steps.append(lambda connection: catalogue.publish(connection, record))

    def keep_removed(self, kind: Kind, name: str) -> None:
        """Publish nothing if this is gone by then. Removing does not wait for the write lock."""
        self.steps.append(lambda connection: catalogue.require_not_removed(connection, kind, name))


def seal_content(folder: Path, content: "pa.Buffer") -> str:
    """Write the one file of a lexicon or of a corpus of counts, and give the folder's fingerprint."""
    from lexpair.files import sealed

    return sealed.seal(folder, {CONTENT: sealed.write(folder, CONTENT, content)}, {})

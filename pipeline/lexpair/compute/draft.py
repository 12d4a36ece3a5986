"""New corpora, lexicons, studies and probes, which nobody sees until one commit publishes them all."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from lexpair.compute.planning import StudyPlan, plan_study, study_to_replace
from lexpair.compute.probes import seal_probe
from lexpair.compute.storage import CONTENT, Storage
from lexpair.errors import ConflictError
from lexpair.lexicon.options import LexiconOptions
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.results.imports import CountsReport
from lexpair.results.probes import ProbeContent, ProbeDetails
from lexpair.results.studies import Provenance
from lexpair.results.workspace import CountsDetails, TextDetails
from lexpair.store import catalogue, results
from lexpair.store.catalogue import CorpusRecord, FolderRecord, Kind, LexiconRecord, NewStudy, ProbeRecord
from lexpair.store.database import timestamp
from lexpair.version import __version__

if TYPE_CHECKING:
    import pyarrow as pa

    from lexpair.compute.studies import ComputedStudy
    from lexpair.files.sources import Given
    from lexpair.formats.base import ReadOptions

PUBLISHED = "coca-published"


@contextmanager
def drafting(storage: Storage, compute: Compute, progress: Progress) -> Iterator["Draft"]:
    """Wait for the turn to write. What is drafted is published if the block ends without an error, else none of it."""
    with storage.folders.turn(progress):
        draft = Draft(storage, compute, progress)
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
        self._storage, self._compute, self.progress = storage, compute, progress
        self.steps: list[Callable[[Connection], object]] = []
        """What the commit will do. Any step can undo them all, by raising an error."""

    def add_corpus(
        self,
        name: str,
        paths: "Given | Iterable[Given]",
        options: "ReadOptions",
        metadata: str | Path | None,
        shareable: bool,
        replace: bool,
    ) -> CorpusRecord:
        from lexpair.ingest.build import build_index
        from lexpair.ingest.metadata import read_metadata

        folder = self._new_folder("corpus", name, replace)
        table = read_metadata(Path(metadata), options.encoding) if metadata else None
        built = build_index(folder, paths, options, table, self._compute, self.progress)
        details = TextDetails(has_text=True, shareable=shareable, report=built.report, fields=built.fields)
        corpus = CorpusRecord(name, folder.name, built.fingerprint, timestamp(), details)
        self._publish(corpus)
        return corpus

    def add_lexicon(
        self, name: str, paths: "Given | Sequence[Given]", options: LexiconOptions, replace: bool
    ) -> LexiconRecord:
        from lexpair.lexicon.importing import read_lexicon

        folder = self._new_folder("lexicon", name, replace)
        self.progress("Reading the lexicon", 0.0)
        content, details = read_lexicon(paths, folder, options)
        lexicon = LexiconRecord(name, folder.name, _seal(folder, content), timestamp(), details)
        self._publish(lexicon)
        return lexicon

    def add_published(self, file: str | Path | None) -> None:
        """The authors' counts, and their study."""
        from lexpair.compute import published
        from lexpair.files import bundle

        require_room_for_published(self._storage)
        folder = self._storage.folders.new_index()
        self.progress("Recovering the counts" if file else "Downloading", 0.0)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            table, evidence = published.recover(Path(file) if file else published.download(Path(scratch)))
        report = CountsReport(sentences=published.SENTENCES, published=evidence)
        details = CountsDetails(has_text=False, shareable=False, report=report, fields=[])
        corpus = CorpusRecord(PUBLISHED, folder.name, _seal(folder, bundle.pack_table(table)), timestamp(), details)
        self._publish(corpus)
        self.add_study(plan_study(self._storage, corpus, None, {}))

    def add_study(self, plan: StudyPlan) -> None:
        computed = self._compute_study(plan)

        def save(connection: Connection) -> None:
            # Removing does not wait for its turn, so what the study was planned with may be gone by now.
            corpus = catalogue.get(connection, CorpusRecord, plan.corpus.name)
            if plan.lexicon:
                catalogue.get(connection, LexiconRecord, plan.lexicon.name)
            if plan.replaces:
                require_not_removed(connection, plan.name)
            study = NewStudy(
                name=plan.name,
                corpus=corpus.name,
                lexicon=plan.settings.lexicon,
                settings=plan.settings.model_dump(),
                details={**computed.details, **_provenance(plan, corpus)},
            )
            results.save_study(connection, study, computed.pairs, computed.extra, computed.tables)

        self.steps.append(save)

    def add_probe(self, name: str, details: ProbeDetails, content: ProbeContent, replace: bool) -> None:
        folder = self._new_folder("probe", name, replace)
        self._publish(ProbeRecord(name, folder.name, seal_probe(folder, details, content), timestamp(), details))

    def _compute_study(self, plan: StudyPlan) -> "ComputedStudy":
        from lexpair.compute import studies
        from lexpair.files import bundle

        if plan.corpus.details["has_text"]:
            index, lexicon = self._storage.open_index(plan.corpus), self._storage.open_lexicon(plan.settings.lexicon)
            return studies.study_index(index, lexicon, plan.settings, self._compute, self.progress)
        from lexpair.compute import published

        self.progress("Analysing", 0.0)
        table = bundle.unpack_table(self._storage.open_folder(plan.corpus).read(CONTENT))
        return published.study_published(table, plan.settings)

    def _new_folder(self, kind: Kind, name: str, replace: bool) -> Path:
        with self._storage.database.reading() as connection:
            catalogue.require_free(connection, kind, name, replace)
        return self._storage.folders.new_index()

    def _publish(self, record: FolderRecord) -> None:
        self.steps.append(lambda connection: catalogue.publish(connection, record))


def require_not_removed(connection: Connection, study: str) -> None:
    if study not in catalogue.names(connection, "study"):
        raise ConflictError(f"The study {study} was removed while it was to be recomputed, and stays removed.")


def require_room_for_published(storage: Storage) -> None:
    """The authors' counts replace only themselves, never a corpus or a study that a user gave their name."""
    if PUBLISHED in storage.names("corpus") and storage.corpus_record(PUBLISHED).details["has_text"]:
        raise ConflictError(f"A corpus of your own is named {PUBLISHED}, as the authors' counts are. Remove it first.")
    study_to_replace(storage, PUBLISHED, PUBLISHED)


def _seal(folder: Path, content: "pa.Buffer") -> str:
    from lexpair.files import sealed

    return sealed.seal(folder, {CONTENT: sealed.write(folder, CONTENT, content)}, {})


def _provenance(plan: StudyPlan, corpus: CorpusRecord) -> Provenance:
    from lexpair.lexicon.wordnet import built_in_fingerprint

    report = corpus.details["report"] if corpus.details["has_text"] is True else None
    return {
        "corpus_fingerprint": corpus.fingerprint,
        "lexicon_fingerprint": plan.lexicon.fingerprint if plan.lexicon else built_in_fingerprint(),
        "lexicon_kind": plan.lexicon.details["kind"] if plan.lexicon else "wordnet",
        "annotator": report["annotator"] if report else None,
        "tokens": report["tokens"] if report else None,
        "repeated_share": report.get("repeated_share") if report else None,
        "shareable": corpus.details["shareable"],
        "version": __version__,
        "notes": plan.notes,
        "fit": plan.fit,
    }

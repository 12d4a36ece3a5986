"""The public entry: the few verbs that the command line, the server and notebooks all call."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexpair import __version__
from lexpair.compute.cache import CONTENT, Opened
from lexpair.compute.planning import StudyPlan, plan_study
from lexpair.corpus import Corpus
from lexpair.errors import ConflictError, LexpairError
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.store import catalogue, results
from lexpair.store.catalogue import Kind
from lexpair.store.database import Database
from lexpair.store.folders import Folders
from lexpair.study import Study

if TYPE_CHECKING:
    from lexpair.compute.studies import Computed
    from lexpair.files.sources import Given

PUBLISHED = "coca-published"


def default_root() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("LEXPAIR_WORKSPACE") or user_data_path("lexpair", appauthor=False))


class Workspace:
    """A folder with the database and the indexes. A `public` one is read-only, and quotes only shareable corpora."""

    def __init__(self, path: str | Path | None = None, *, public: bool = False) -> None:
        self.root, self.public = Path(path or default_root()).expanduser().resolve(), public
        try:
            self.root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LexpairError(
                f"{self.root} cannot be a workspace ({error.strerror}). Name a folder with --workspace."
            ) from None
        self.database = Database(self.root, read_only=public)
        self.folders = Folders(self.root, self.database)
        self.opened = Opened(self.database, self.folders)
        self.folders.tidy()

    def __repr__(self) -> str:
        return f"<Workspace {self.root}>"

    def corpus(self, name: str) -> Corpus:
        with self.database.reading() as connection:
            return Corpus(self, catalogue.get(connection, "corpus", name))

    def study(self, name: str) -> Study:
        with self.database.reading() as connection:
            return Study(self, catalogue.get(connection, "study", name))

    def corpora(self) -> list[Corpus]:
        with self.database.reading() as connection:
            return [Corpus(self, row) for row in catalogue.every(connection, "corpus")]

    def studies(self) -> list[Study]:
        with self.database.reading() as connection:
            return [Study(self, row) for row in catalogue.every(connection, "study")]

    def lexicons(self) -> list[dict[str, Any]]:
        with self.database.reading() as connection:
            rows = catalogue.every(connection, "lexicon")
        built_in = {"name": catalogue.BUILT_IN_LEXICON, "kind": "wordnet", "built_in": True}
        return [built_in, *({"name": row.name, "built_in": False, **row.details} for row in rows)]

    def add_corpus(
        self,
        name: str,
        paths: "Given | Sequence[Given]",
        *,
        metadata: str | Path | None = None,
        shareable: bool = False,
        replace: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        **options: Any,
    ) -> Corpus:
        """Index files, folders and archives. For `options`, see `lexpair.formats.base.ReadOptions`."""
        from lexpair.formats.base import ReadOptions
        from lexpair.ingest.build import build_index
        from lexpair.ingest.metadata import read_metadata

        reading, compute = ReadOptions(**options), Compute(workers, scheduler)

        def write(folder: Path) -> tuple[str, dict[str, Any]]:
            table = read_metadata(Path(metadata)) if metadata else None
            built = build_index(folder, paths, reading, table, compute, progress)
            return built.fingerprint, {
                "has_text": True,
                "shareable": shareable,
                "report": built.report,
                "fields": built.fields,
            }

        self._store("corpus", name, replace, progress, write)
        return self.corpus(name)

    def add_lexicon(
        self, name: str, path: "Given | Sequence[Given]", *, replace: bool = False, progress: Progress = silent
    ) -> dict[str, Any]:
        """Add a pair list, or a folder in WordNet's database format."""
        from lexpair.lexicon.importing import read_lexicon

        def write(folder: Path) -> tuple[str, dict[str, Any]]:
            progress("Reading the lexicon", 0.0)
            content, details = read_lexicon(path, folder)
            return _seal_one(folder, content), details

        self._store("lexicon", name, replace, progress, write)
        return next(lexicon for lexicon in self.lexicons() if lexicon["name"] == name)

    def add_published(self, file: str | Path | None = None, *, progress: Progress = silent) -> Study:
        """Load the authors' COCA counts, from their file or by downloading it, and study them."""
        from lexpair.compute import published
        from lexpair.files import bundle

        def write(folder: Path) -> tuple[str, dict[str, Any]]:
            progress("Recovering the counts" if file else "Downloading", 0.0)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                table, evidence = published.recover(Path(file) if file else published.download(Path(scratch)))
            report = {"sentences": published.SENTENCES, "published": evidence}
            return _seal_one(folder, bundle.pack_table(table)), {
                "has_text": False,
                "shareable": False,
                "report": report,
                "fields": [],
            }

        is_ours = not any(corpus.name == PUBLISHED and corpus.has_text for corpus in self.corpora())
        self._store("corpus", PUBLISHED, is_ours, progress, write)
        return self.run_study(PUBLISHED, progress=progress)

    def _store(
        self,
        kind: Kind,
        name: str,
        replace: bool,
        progress: Progress,
        write: Callable[[Path], tuple[str, dict[str, Any]]],
    ) -> None:
        catalogue.check_name(kind, name)
        with self.folders.turn(progress):
            with self.database.reading() as connection:
                catalogue.require_free(connection, kind, name, replace)
                old = catalogue.find(connection, kind, name)
            folder = self.folders.new_index()
            fingerprint, details = write(folder)
            with self.database.writing() as connection:
                catalogue.publish(connection, kind, name, folder.name, fingerprint, details)
            if old:
                self.opened.forget(old.folder)

    def run_study(
        self,
        corpus: str,
        name: str | None = None,
        settings: Mapping[str, Any] | None = None,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        **changes: Any,
    ) -> Study:
        """Compute a study, by default named as its corpus. An existing one keeps the settings that are not given."""
        compute = Compute(workers, scheduler)
        with self.folders.turn(progress):
            plan = plan_study(self, corpus, name, {**(settings or {}), **changes})
            computed = self._compute(plan, compute, progress)
            progress("Saving", 0.0)
            row = {
                "name": plan.name,
                "corpus": corpus,
                "lexicon": plan.settings.lexicon,
                "settings": plan.settings.model_dump(),
            }
            row["details"] = computed.details | _provenance(plan)
            with self.database.writing() as connection:
                # Deletions do not wait for their turn, so what was counted may be gone by now.
                catalogue.get(connection, "corpus", corpus)
                if plan.lexicon:
                    catalogue.get(connection, "lexicon", plan.lexicon.name)
                results.save_study(connection, row, computed.pairs, computed.extra, computed.tables)
                return Study(self, catalogue.get(connection, "study", plan.name))

    def _compute(self, plan: StudyPlan, compute: Compute, progress: Progress) -> "Computed":
        from lexpair.compute import studies
        from lexpair.files import bundle

        if plan.corpus.has_text:
            lexicon = self.opened.lexicon(plan.settings.lexicon)
            return studies.study_index(plan.corpus.index, lexicon, plan.settings, compute, progress)
        from lexpair.compute import published

        table = bundle.unpack_table(self.opened.folder("corpus", plan.corpus.row).read(CONTENT))
        return studies.study_counts(published.counts_of(table), plan.settings, "unrelated pairs")

    def remove(self, kind: Kind, name: str) -> None:
        """Remove a corpus, a lexicon or a study. What a study uses cannot be removed."""
        if kind not in catalogue.TABLES:
            raise LexpairError(f"There is no kind {kind!r}. Remove a corpus, a lexicon or a study.")
        with self.database.writing() as connection:
            row = catalogue.find(connection, kind, name)
            catalogue.remove(connection, kind, name)
        if row and kind != "study":
            self.opened.forget(row.folder)
            self.folders.tidy()

    def check(self, progress: Progress = silent) -> list[str]:
        """What is wrong with the database or with any stored file; nothing if all is as it was written."""
        with self.database.reading() as connection:
            verdicts = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
            kinds: tuple[Kind, ...] = ("corpus", "lexicon")
            folders = [self.opened.folder(kind, row) for kind in kinds for row in catalogue.every(connection, kind)]
        problems = [
            f"The database is damaged: {verdict}. Restore it from a backup." for verdict in verdicts if verdict != "ok"
        ]
        for done, folder in enumerate(folders):
            progress(f"Checking the {folder.owner}", done / len(folders))
            try:
                for name in folder.manifest["files"]:
                    folder.read(name)
            except ConflictError as error:
                problems.append(str(error))
        return problems


def _seal_one(folder: Path, content: Any) -> str:
    from lexpair.files import sealed

    return sealed.seal(folder, {CONTENT: sealed.write(folder, CONTENT, content)}, {})


def _provenance(plan: StudyPlan) -> dict[str, Any]:
    from lexpair.lexicon.wordnet import built_in_fingerprint

    corpus = plan.corpus.row
    return {
        "corpus_fingerprint": corpus.fingerprint,
        "lexicon_fingerprint": plan.lexicon.fingerprint if plan.lexicon else built_in_fingerprint(),
        "lexicon_kind": plan.lexicon.details["kind"] if plan.lexicon else "wordnet",
        "annotator": corpus.details["report"].get("annotator"),
        "tokens": corpus.details["report"].get("tokens"),
        "shareable": corpus.details["shareable"],
        "version": __version__,
        "notes": plan.notes,
    }

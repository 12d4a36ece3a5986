"""The public entry: the few verbs that the command line, the server and notebooks all call."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from lexpair.corpus import Corpus
from lexpair.errors import LexpairError
from lexpair.lexicon.options import LexiconOptions
from lexpair.lexicon.rows import LexiconInfo
from lexpair.lexicon.stored import lexicon_info
from lexpair.output.answers import Answer, own_copy
from lexpair.output.queries import choose
from lexpair.parallel import Compute
from lexpair.parts.findings import plan_group_studies
from lexpair.probes.comparison import ScoreComparison
from lexpair.probes.probe import Probe
from lexpair.probes.rows import DEFAULT_DTYPE, DEFAULT_PAIRS
from lexpair.probes.stored import add_probe, damaged_probes, default_name, open_probe, stored_probes
from lexpair.progress import Progress, silent
from lexpair.settings import as_list
from lexpair.store import catalogue
from lexpair.store.catalogue import CorpusRecord, Kind, LexiconRecord, StudyRecord
from lexpair.store.checking import find_damage
from lexpair.store.corpus import StoredCorpus
from lexpair.store.draft import drafting
from lexpair.store.storage import Storage
from lexpair.studies.plan import plan_study
from lexpair.studies.saving import PUBLISHED, add_published, add_study
from lexpair.studies.stored import StoredStudy, open_study
from lexpair.study import Study

if TYPE_CHECKING:
    from lexpair.files.sources import Given


def default_root() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("LEXPAIR_WORKSPACE") or user_data_path("lexpair", appauthor=False))


class Workspace(Storage):
    """A folder with the database and the indexes. A `public` one is read-only, and quotes only shareable corpora."""

    def __init__(self, path: str | Path | None = None, *, public: bool = False) -> None:
        super().__init__(Path(path or default_root()).expanduser().resolve(), public)

    def __repr__(self) -> str:
        return f"<Workspace {self.root}>"

    def corpus(self, name: str) -> Corpus:
        return Corpus(StoredCorpus(self, self.corpus_record(name)))

    def study(self, name: str) -> Study:
        return Study(open_study(self, name))

    def corpora(self) -> list[Corpus]:
        return [Corpus(StoredCorpus(self, record)) for record in self.records(CorpusRecord)]

    def studies(self) -> list[Study]:
        return [Study(StoredStudy(self, record)) for record in self.records(StudyRecord)]

    def lexicons(self) -> list[LexiconInfo]:
        added = [lexicon_info(record.name, record.details) for record in self.records(LexiconRecord)]
        return own_copy([lexicon_info(catalogue.BUILT_IN_LEXICON, None), *added])

    def probe(self, name: str) -> Probe:
        return Probe(open_probe(self, name))

    def probes(self) -> list[Probe]:
        return list(map(Probe, stored_probes(self)))

    def owner_of(self, table: str, name: str) -> Study | Corpus | Probe:
        """The study, corpus or probe of this name, whichever kind has the table."""
        table = choose("table", table, [*Study.tables, *Corpus.tables, *Probe.tables])
        if table in Study.tables:
            return self.study(name)
        return self.corpus(name) if table in Corpus.tables else self.probe(name)

    def add_corpus(
        self,
        name: str,
        paths: "Given | Iterable[Given]",
        *,
        metadata: str | Path | None = None,
        shareable: bool = False,
        replace: bool = False,
        append: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        **options: Any,
    ) -> Corpus:
        """Index files, folders and archives. For `options`, see `lexpair.formats.base.ReadOptions`.

        With `append`, the files that the corpus lacks are added to it, read with its options.
        """
        from lexpair.formats.base import ReadOptions

        catalogue.check_name("corpus", name)
        if append and replace:
            raise LexpairError("A corpus is either appended to or replaced. Leave out one of the two.")
        with drafting(self, Compute(workers, scheduler), progress) as draft:
            if append:
                record = draft.append_to_corpus(name, paths, options, metadata, shareable)
            else:
                record = draft.add_corpus(name, paths, ReadOptions.of(options), metadata, shareable, replace)
        return Corpus(StoredCorpus(self, record))

    def add_lexicon(
        self,
        name: str,
        path: "Given | Sequence[Given]",
        *,
        replace: bool = False,
        progress: Progress = silent,
        **options: str | None,
    ) -> LexiconInfo:
        """Add a pair list, or a wordnet in WN-LMF or the database format. See `LexiconOptions` for the options."""
        catalogue.check_name("lexicon", name)
        reading = LexiconOptions.of(options)
        with drafting(self, Compute(), progress) as draft:
            return lexicon_info(name, draft.add_lexicon(name, path, reading, replace).details)

    def add_published(self, file: str | Path | None = None, *, progress: Progress = silent) -> Study:
        """Load the authors' COCA counts, from their file or by downloading it, and study them."""
        with drafting(self, Compute(), progress) as draft:
            add_published(draft, file)
        return self.study(PUBLISHED)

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
        with drafting(self, Compute(workers, scheduler), progress) as draft:
            plan = plan_study(self, self.corpus_record(corpus), name, {**(settings or {}), **changes})
            add_study(draft, plan)
        return self.study(plan.name)

    def run_group_studies(
        self, study: str, by: str, groups: Sequence[object] | None = None, *, progress: Progress = silent
    ) -> Answer:
        """Compute a study like this one for each group that lacks one, and give the verdicts of all.

        The groups are the field's values, or those given as `where` takes them, such as "1945..1989".
        """
        with drafting(self, Compute(), progress) as draft:
            for plan in plan_group_studies(open_study(self, study), by, groups):
                add_study(draft, plan)
        return self.study(study).rows("group-findings", by=by)

    def run_probe(
        self,
        study: str,
        model: str | Path,
        name: str | None = None,
        *,
        revision: str | None = None,
        dtype: str = DEFAULT_DTYPE,
        prompts: str | Path | None = None,
        pairs: int = DEFAULT_PAIRS,
        device: str | None = None,
        replace: bool = False,
        progress: Progress = silent,
    ) -> ScoreComparison:
        """Ask a language model, by its hub name or folder, for a study's pairs, and store its answers as a probe.

        `revision` is a branch, tag or commit on the hub. `dtype` is float32, bfloat16 or float16.
        """
        from lexpair.probes.run import run_probe

        drawn_from, model = open_study(self, study), os.path.expanduser(model)  # noqa: PTH111 - a hub name is no path
        name = name or default_name(model, revision)
        self.database.require_writable()
        with self.database.reading() as connection:
            catalogue.require_free(connection, "probe", name, replace)
        replaces = name in self.names("probe")
        # The model may take an hour, so other writers wait only while its answers are saved.
        details, content = run_probe(
            drawn_from,
            model,
            revision=revision or None,
            dtype=dtype,
            device=device,
            prompt_file=Path(prompts) if prompts else None,
            pairs=pairs,
            progress=progress,
        )
        with drafting(self, Compute(), progress) as draft:
            if replaces:
                draft.keep_removed("probe", name)
            add_probe(draft, name, details, content, replace)
        return self.study(study).beside(name)

    def set_shareable(self, corpus: str, shareable: bool = True) -> None:
        """Let a public site show a corpus's text, or stop it. The text of a corpus that was replaced stays hidden."""
        with self.database.writing() as connection:
            catalogue.set_shareable(connection, corpus, bool(shareable))

    def set_public_fields(self, corpus: str, fields: str | Iterable[str]) -> None:
        """Name all the fields that a public site shows of a corpus that is not shareable, beside year and decade."""
        names = cast(list[str], as_list(fields if isinstance(fields, str) else list(fields)))
        with self.database.writing() as connection:
            catalogue.set_public_fields(connection, corpus, names)

    def remove(self, kind: Kind, name: str) -> None:
        """Remove a corpus, a lexicon, a study or a probe. What a study uses cannot be removed."""
        if kind not in catalogue.TABLES:
            raise LexpairError(f"There is no kind {kind!r}. Remove a corpus, a lexicon, a study or a probe.")
        with self.database.writing() as connection:
            catalogue.remove(connection, kind, name)
        self.close_unnamed()
        self.folders.tidy()

    def check(self, progress: Progress = silent) -> list[str]:
        """What is wrong with the database, a study or a stored file; nothing if all is as it was written."""
        return [*find_damage(self, progress), *damaged_probes(self)]

"""Adding a study, or the authors' counts with theirs, to a draft."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from lexpair.errors import ConflictError
from lexpair.store import catalogue
from lexpair.store.catalogue import CorpusRecord, LexiconRecord, NewStudy
from lexpair.store.database import timestamp
from lexpair.store.details import CountsDetails, CountsReport, Provenance
from lexpair.store.draft import Draft, seal_content
from lexpair.store.storage import Storage
from lexpair.store.studies import save_study
from lexpair.studies.plan import StudyPlan, plan_study, study_to_replace
from lexpair.version import __version__

if TYPE_CHECKING:
    from lexpair.studies.run import ComputedStudy


PUBLISHED = "coca-published"


def add_study(draft: Draft, plan: StudyPlan) -> None:
    computed = _compute(draft, plan)

    def save(connection: Connection) -> None:
        # Removing does not wait for the write lock, so what the study was planned with may be gone by now.
        corpus = catalogue.get(connection, CorpusRecord, plan.corpus.name)
        if plan.lexicon:
            catalogue.get(connection, LexiconRecord, plan.lexicon.name)
        if plan.replaces:
            catalogue.require_not_removed(connection, "study", plan.name)
        study = NewStudy(
            name=plan.name,
            corpus=corpus.name,
            lexicon=plan.settings.lexicon,
            settings=plan.settings.model_dump(),
            details={**computed.details, **_provenance(plan, corpus)},
        )
        save_study(connection, study, computed.pairs, computed.extra, computed.tables)

    draft.steps.append(save)


def _compute(draft: Draft, plan: StudyPlan) -> "ComputedStudy":
    from lexpair.studies.run import study_index

    storage = draft.storage
    if plan.corpus.details["has_text"]:
        index, lexicon = storage.open_index(plan.corpus), storage.open_lexicon(plan.settings.lexicon)
        return study_index(index, lexicon, plan.settings, draft.compute, draft.progress)
    from lexpair.studies import published

    draft.progress("Analysing", 0.0)
    return published.study_published(published.stored_counts(storage, plan.corpus), plan.settings)


def add_published(draft: Draft, file: str | Path | None) -> None:
    """The authors' counts, and their study."""
    from lexpair.files import bundle
    from lexpair.studies import published

    require_room_for_published(draft.storage)
    folder = draft.storage.folders.new_index()
    draft.progress("Recovering the counts" if file else "Downloading", 0.0)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        table, evidence = published.recover(Path(file) if file else published.download(Path(scratch)))
    report = CountsReport(sentences=published.SENTENCES, published=evidence)
    details = CountsDetails(has_text=False, shareable=False, report=report, fields=[])
    fingerprint = seal_content(folder, bundle.pack_table(table))
    corpus = CorpusRecord(PUBLISHED, folder.name, fingerprint, timestamp(), details)
    draft.publish(corpus)
    add_study(draft, plan_study(draft.storage, corpus, None, {}))


def require_room_for_published(storage: Storage) -> None:
    """The authors' counts replace only themselves, never a corpus or a study that a user gave their name."""
    if PUBLISHED in storage.names("corpus") and storage.corpus_record(PUBLISHED).details["has_text"]:
        raise ConflictError(f"A corpus of your own is named {PUBLISHED}, as the authors' counts are. Remove it first.")
    study_to_replace(storage, PUBLISHED, PUBLISHED)


def _provenance(plan: StudyPlan, corpus: CorpusRecord) -> Provenance:
    from lexpair.lexicon.wordnet import built_in_fingerprint

    report = corpus.details["report"] if corpus.details["has_text"] is True else None
    provenance: Provenance = {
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
    if report and "sample" in report:
        provenance["sample"] = report["sample"]
    return provenance

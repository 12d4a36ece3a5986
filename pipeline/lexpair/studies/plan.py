"""The settings that a study will run with. Whatever can be refused before counting is refused here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lexpair.errors import ConflictError, LexpairError, listing
from lexpair.lexicon.fit import Fit
from lexpair.settings import COUNTS_ONLY_SETTINGS, Settings
from lexpair.store import catalogue
from lexpair.store.catalogue import CorpusRecord, LexiconRecord, StudyRecord
from lexpair.store.storage import Storage
from lexpair.words import CONTROL

COUNTS_ONLY_ALPHA = 1 / 64


@dataclass(frozen=True)
class StudyPlan:
    name: str
    corpus: CorpusRecord
    lexicon: LexiconRecord | None
    settings: Settings
    notes: list[str]
    fit: Fit | None
    """How well the lexicon covers the corpus; None for a corpus of counts."""
    replaces: StudyRecord | None


def plan_study(storage: Storage, corpus: CorpusRecord, name: str | None, changes: Mapping[str, Any]) -> StudyPlan:
    name = name or corpus.name
    old = study_to_replace(storage, corpus.name, name)
    stored = Settings.model_validate(old.settings) if old else Settings()
    settings = stored.updated(changes)
    if not corpus.details["has_text"]:
        _check_counts_only(corpus, settings)
    elif settings.where:
        storage.open_index(corpus).documents.select(settings.where)
    if settings.constructions not in ("", stored.constructions):
        from lexpair.index.patterns import checked_table

        settings = settings.updated({"constructions": checked_table(settings.constructions)})

    lexicon = storage.lexicon_record(settings.lexicon)
    if lexicon and lexicon.details["kind"] == "list":
        labels = list(lexicon.details["relations"])
    else:
        labels = storage.open_lexicon(settings.lexicon).labels(settings)
    focus, notes = _choose_focus([label for label in labels if label != CONTROL], settings, "focus" in changes)
    return StudyPlan(
        name, corpus, lexicon, settings.updated({"focus": focus}), notes, _fit(storage, corpus, settings), old
    )


def _fit(storage: Storage, corpus: CorpusRecord, settings: Settings) -> Fit | None:
    from lexpair.studies.fit import check_fit

    if corpus.details["has_text"] is False:
        return None
    lexicon = storage.open_lexicon(settings.lexicon)
    return check_fit(storage.open_index(corpus), corpus.details["report"], lexicon, settings)


def study_to_replace(storage: Storage, corpus: str, name: str) -> StudyRecord | None:
    """The study that has this name, if any. One of another corpus is never replaced."""
    catalogue.check_name("study", name)
    with storage.database.reading() as connection:
        old = catalogue.find(connection, StudyRecord, name)
    if old and old.corpus != corpus:
        raise ConflictError(
            f"The study {name} is of the corpus {old.corpus}. Choose another name, or remove that study first."
        )
    return old


def _choose_focus(labels: list[str], settings: Settings, was_given: bool) -> tuple[str, list[str]]:
    """The focus as the lexicon spells it, and a note if another relation had to be taken."""
    from lexpair.lexicon.base import default_focus

    for label in labels:
        if label.casefold() == settings.focus.casefold():
            return label, []
    if was_given:
        raise LexpairError(
            f"The lexicon {settings.lexicon} has no relation {settings.focus!r}. Set focus to one of: "
            f"{listing(labels, 40)}."
        )
    focus = default_focus(labels)
    return focus, [
        f"The lexicon has no {settings.focus}, so the findings are about {focus}. The settings can name another."
    ]


def _check_counts_only(corpus: CorpusRecord, settings: Settings) -> None:
    if fixed := [key for key in settings.changed() if key not in COUNTS_ONLY_SETTINGS]:
        raise ConflictError(
            f"The corpus {corpus.name} holds only counts, so {listing(fixed)} cannot be changed. "
            f"Its studies take {listing(COUNTS_ONLY_SETTINGS)}."
        )
    if settings.alpha > COUNTS_ONLY_ALPHA:
        raise ConflictError(
            f"The corpus {corpus.name} lacks the word order of pairs in fewer than 8 sentences, which an alpha "
            f"above 1/64 would need. Set alpha to {COUNTS_ONLY_ALPHA} or less."
        )

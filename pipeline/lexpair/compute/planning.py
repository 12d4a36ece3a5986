"""The settings that a study will run with. Whatever can be refused before counting is refused here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sqlalchemy import Row

from lexpair.corpus import Corpus
from lexpair.errors import ConflictError, LexpairError, listing
from lexpair.settings import Settings
from lexpair.store import catalogue
from lexpair.words import CONTROL

if TYPE_CHECKING:
    from lexpair.workspace import Workspace

COUNTS_ONLY_SETTINGS = ("alpha", "signed", "min_cooccurrences", "focus")
COUNTS_ONLY_ALPHA = 1 / 64


@dataclass
class StudyPlan:
    name: str
    corpus: Corpus
    lexicon: Row[Any] | None
    settings: Settings
    notes: list[str]


def plan_study(workspace: "Workspace", corpus_name: str, name: str | None, changes: Mapping[str, Any]) -> StudyPlan:
    corpus, name = workspace.corpus(corpus_name), name or corpus_name
    catalogue.check_name("study", name)
    with workspace.database.reading() as connection:
        old = catalogue.find(connection, "study", name)
    if old and old.corpus != corpus.name:
        raise ConflictError(
            f"The study {name} is of the corpus {old.corpus}. Choose another name, or remove that study first."
        )
    settings = (Settings.model_validate(old.settings) if old else Settings()).updated(changes)
    if not corpus.has_text:
        _check_counts_only(corpus, settings)
    elif settings.where:
        corpus.index.documents.select(settings.where)

    lexicon = workspace.opened.lexicon_row(settings.lexicon)
    is_list = lexicon is not None and lexicon.details["kind"] == "list"
    labels = (
        lexicon.details["relations"]
        if lexicon and is_list
        else workspace.opened.lexicon(settings.lexicon).labels(settings)
    )
    labels = [label for label in labels if label != CONTROL]
    focus, notes = next((label for label in labels if label.casefold() == settings.focus.casefold()), None), []
    if focus is None and "focus" in changes:
        raise LexpairError(
            f"The lexicon {settings.lexicon} has no relation {settings.focus!r}. Set focus to one of: "
            f"{listing(labels, 40)}."
        )
    if focus is None:
        focus = "ANT" if "ANT" in labels else labels[0]
        notes.append(
            f"The lexicon has no {settings.focus}, so the findings are about {focus}. Set focus to choose another."
        )
    return StudyPlan(name, corpus, lexicon, settings.updated({"focus": focus}), notes)


def _check_counts_only(corpus: Corpus, settings: Settings) -> None:
    if fixed := [key for key in settings.changed() if key not in COUNTS_ONLY_SETTINGS]:
        raise ConflictError(
            f"The corpus {corpus.name} holds only counts, so {listing(fixed)} cannot be changed. "
            f"Its studies take {listing(COUNTS_ONLY_SETTINGS)}."
        )
    if settings.alpha > COUNTS_ONLY_ALPHA:
        raise ConflictError(
            f"The corpus {corpus.name} lacks the votes of pairs in fewer than 8 sentences, which an alpha above 1/64 "
            f"would need. Set alpha to {COUNTS_ONLY_ALPHA} or less."
        )

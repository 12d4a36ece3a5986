"""The page of a corpus's opposites, and the part of a word's page that has its own."""

from lexpair.lookups.word import WordLookup
from lexpair.opposites import wording
from lexpair.opposites.ranking import other_classes, word_opposites
from lexpair.opposites.rows import COMMONEST_WORDS
from lexpair.words import named_class
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.pages.common import page_router
from lexpair_frontend.rendering import render

router = page_router()
OPPOSITES_SHOWN = 5


@router.get("/corpora/{corpus}/opposites")
def opposites(corpus: str, workspace: WorkspaceDep, study: str = "", pos: str = "") -> str:
    found, of_study = workspace.corpus(corpus), workspace.study(study) if study else None
    return render(
        "opposites.html",
        workspace,
        corpus=found,
        study=of_study,
        where=of_study.settings.where if of_study else {},
        found=found.opposite_list(pos, study or None).stored(),
        pos=named_class(pos),
        commonest=COMMONEST_WORDS,
        opposite_words=wording,
    )


def word_part(lookup: WordLookup) -> dict[str, object]:
    """What parts/word_opposites.html needs."""
    found = word_opposites(lookup, slice(OPPOSITES_SHOWN)) if lookup.term.is_lemma else None
    others = found["other_classes"] if found else other_classes(lookup)
    return {"opposites": found, "other_classes": others, "opposite_words": wording}

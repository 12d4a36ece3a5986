"""The page of a corpus's opposites, and the part of a word's page that has its own."""

from lexpair.corpus import Corpus
from lexpair.lookups.word import WordLookup
from lexpair.opposites import wording as opposites
from lexpair.opposites.ranking import word_opposites
from lexpair.opposites.rows import COMMONEST_WORDS
from lexpair.opposites.stored import OppositeList
from lexpair.study import Study
from lexpair_frontend.rendering import render

OPPOSITES_SHOWN = 5


def word_part(lookup: WordLookup) -> dict[str, object]:
    """What parts/word_opposites.html needs."""
    found = None if lookup.term.is_form else word_opposites(lookup, slice(OPPOSITES_SHOWN))
    return {"opposites": found, "opposite_words": opposites}


def list_page(corpus: Corpus, study: Study | None, pos: str | None) -> str:
    scope = corpus.scope(study.name if study else None)
    context = {
        "found": OppositeList(corpus.workspace, scope, pos).stored(),
        "pos": pos,
        "commonest": COMMONEST_WORDS,
        "opposite_words": opposites,
    }
    return render("opposites.html", corpus.workspace, corpus=corpus, study=study, where=scope.settings.where, **context)

"""Opposites, from the corpus alone."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from lexpair.lookups.queries import Stretch
from lexpair.opposites.ranking import word_opposites
from lexpair.opposites.rows import CorpusOpposites, WordOpposites
from lexpair.opposites.stored import OppositeList
from lexpair.opposites.tables import list_sheet, word_sheet
from lexpair_backend.api.common import Body, JobsDep, Name, WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, TableParams
from lexpair_backend.api.lookups import Context, Limit, Word
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import RankOpposites

router = new_router("corpora", "/corpora/{corpus}/opposites")


class OppositeParams(Stretch, TableParams, Context):
    word: Word | None = Field(default=None, description="Without one, the corpus's stored list.")
    pos: str | None = Field(default=None, description="NOUN, VERB, ADJ or ADV: the class of the word, or of the pairs.")
    limit: Limit = 10


class Ranking(Body):
    study: Name | None = None


@router.get("", response_model=WordOpposites | CorpusOpposites, responses=DOWNLOADS)
def opposites(
    corpus: str, query: Annotated[OppositeParams, Query()], workspace: WorkspaceDep
) -> WordOpposites | CorpusOpposites | Response:
    """A word's likeliest opposites, or the corpus's best pairs, the best first."""
    found, rows = workspace.corpus(corpus), slice(None) if query.wants_download else query.rows
    if query.word:
        lookup = found.look_up_word(query.word, query.pos, query.study)
        of_word = word_opposites(lookup, rows)
        if query.wants_download:
            return query.download_page(f"{lookup.scope.name}-opposites", of_word, word_sheet)
        return of_word
    scope = found.scope(query.study)
    listed = OppositeList(workspace, scope, query.pos).require_stored()
    if query.wants_download:
        return query.download_page(f"{scope.name}-opposites", listed, list_sheet)
    return listed | {"data": listed["data"][rows]}


@router.post("", status_code=202)
def rank_opposites(corpus: str, body: Ranking, jobs: JobsDep) -> Job:
    """Rank the pairs among the corpus's commonest words, and store the best."""
    return jobs.submit(RankOpposites(name=corpus, settings_of=body.study))

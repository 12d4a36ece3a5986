"""The questions that are counted live in a corpus."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, cast

from fastapi import Query, Response
from pydantic import BaseModel, Field

from lexpair.index.rows import Completion
from lexpair.lookups.queries import SentenceQuery, Stretch
from lexpair.lookups.rows import ConstructionCount, PairFrame, PairGroup, PairPage, PairResult, Sentence, WordPage
from lexpair.lookups.tables import partner_sheet, sentence_sheet
from lexpair.output.paging import Page
from lexpair.output.spreadsheets import sheet_of
from lexpair.store.pairs import MAX_PAGE
from lexpair_backend.api.common import WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, TableParams

router = new_router("corpora")
Word = Annotated[
    str, Field(min_length=1, max_length=500, description="Like men, or with its own class: live/VERB, with/FORM.")
]
Limit = Annotated[int, Field(ge=1, le=MAX_PAGE)]
_EVERY_ROW = slice(None)


class Context(BaseModel):
    pos: str | None = Field(default=None, description="NOUN, VERB, ADJ, ADV or FORM, for words without their own.")
    study: str | None = Field(default=None, description="The study whose settings apply; else the defaults do.")


class PairParams(Context):
    a: Word
    b: Word

    @property
    def asked(self) -> tuple[str, str, str | None, str | None]:
        return self.a, self.b, self.pos, self.study


class PairTableParams(TableParams, PairParams):
    pass


class ExampleParams(SentenceQuery, PairTableParams):
    limit: Limit = 50


class FrameParams(Stretch, PairTableParams):
    limit: Limit = 50


class GroupParams(PairTableParams):
    by: str


class WordParams(Stretch, TableParams, Context):
    word: Word
    limit: Limit = 30

    def answer(self, name: str, page_of: Callable[[slice], WordPage]) -> WordPage | Response:
        if self.wants_download:
            return self.download_page(name, page_of(_EVERY_ROW), partner_sheet)
        return page_of(self.rows)


@router.get("/corpora/{corpus}/pair")
def count_pair(corpus: str, query: Annotated[PairParams, Query()], workspace: WorkspaceDep) -> PairResult:
    """Any two words, in either order. `readings` says how they were read."""
    return cast(PairResult, workspace.corpus(corpus).pair(*query.asked))


@router.get("/corpora/{corpus}/pair/examples", response_model=PairPage[Sentence], responses=DOWNLOADS)
def pair_examples(
    corpus: str, query: Annotated[ExampleParams, Query()], workspace: WorkspaceDep
) -> PairPage[Sentence] | Response:
    """The sentences that hold the pair. `first` and `second` are its two closest occurrences."""
    lookup = workspace.corpus(corpus).look_up_quotable(*query.asked)
    found = lookup.concordance(query)
    if query.wants_download:
        flat = partial(sentence_sheet, fields=lookup.scope.index.documents.fields)
        return query.download_page(
            f"{lookup.scope.name}-sentences", {**lookup.page([]), "data": found.sentences()}, flat
        )
    return lookup.page(found.sentences(query.rows), len(found))


@router.get("/corpora/{corpus}/pair/frames", response_model=PairPage[PairFrame], responses=DOWNLOADS)
def pair_frames(
    corpus: str, query: Annotated[FrameParams, Query()], workspace: WorkspaceDep
) -> PairPage[PairFrame] | Response:
    """The wording between the two words where they stand close, commonest first."""
    lookup = workspace.corpus(corpus).look_up_quotable(*query.asked)
    if query.wants_download:
        page = lookup.page(lookup.live.frames(_EVERY_ROW))
        return query.download_page(f"{lookup.scope.name}-frames", page, sheet_of(PairFrame))
    return lookup.page(lookup.live.frames(query.rows), lookup.live.hits.frame_count)


@router.get("/corpora/{corpus}/pair/constructions", response_model=PairPage[ConstructionCount], responses=DOWNLOADS)
def pair_constructions(
    corpus: str, query: Annotated[PairTableParams, Query()], workspace: WorkspaceDep
) -> PairPage[ConstructionCount] | Response:
    """The pair's sentences and votes in each construction."""
    lookup = workspace.corpus(corpus).look_up_quotable(*query.asked)
    page = lookup.page(lookup.live.constructions())
    if query.wants_download:
        return query.download_page(f"{lookup.scope.name}-constructions", page, sheet_of(ConstructionCount))
    return page


@router.get("/corpora/{corpus}/pair/groups", response_model=PairPage[PairGroup], responses=DOWNLOADS)
def pair_groups(
    corpus: str, query: Annotated[GroupParams, Query()], workspace: WorkspaceDep
) -> PairPage[PairGroup] | Response:
    """The pair's scores and their intervals, for each value of a field."""
    lookup = workspace.corpus(corpus).look_up_pair(*query.asked)
    page = lookup.page(lookup.live.groups(query.by))
    if query.wants_download:
        return query.download_page(f"{lookup.scope.name}-groups", page, sheet_of(PairGroup))
    return page


@router.get("/corpora/{corpus}/words")
def complete_word(
    corpus: str, workspace: WorkspaceDep, q: str = "", limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 10
) -> Page[Completion]:
    """The commonest words that start with `q`."""
    words = workspace.corpus(corpus).words(q, limit)
    return Page(data=words, count=len(words))


@router.get("/corpora/{corpus}/partners", response_model=WordPage, responses=DOWNLOADS)
def word_partners(corpus: str, query: Annotated[WordParams, Query()], workspace: WorkspaceDep) -> WordPage | Response:
    """A word's strongest partners of its own class, by signed G²."""
    lookup = workspace.corpus(corpus).look_up_word(query.word, query.pos, query.study)
    return query.answer(f"{lookup.scope.name}-partners", lookup.partners)


@router.get("/corpora/{corpus}/relatives", response_model=WordPage, responses=DOWNLOADS)
def word_relatives(corpus: str, query: Annotated[WordParams, Query()], workspace: WorkspaceDep) -> WordPage | Response:
    """Every word that the lexicon relates to this one, and why a study leaves any out."""
    lookup = workspace.corpus(corpus).look_up_word(query.word, query.pos, query.study)
    return query.answer(f"{lookup.scope.name}-relatives", lookup.relatives)

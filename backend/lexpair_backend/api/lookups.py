"""The questions that are counted live in a corpus."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, Field

from lexpair.compute.live import ExampleQuery
from lexpair.present.spreadsheets import tabulated
from lexpair.results.lookups import Completion, PairFrame, PairGroup, PairResult, Partners, Sentence
from lexpair.results.paging import Page
from lexpair.store.results import MAX_PAGE, Paging
from lexpair_backend.api.common import ALSO_CSV, Format, WorkspaceDep, as_csv, listed, new_router

router = new_router("corpora")
Word = Annotated[str, Field(min_length=1, max_length=500)]


class PairParams(BaseModel):
    a: Word
    b: Word
    pos: str | None = Field(
        default=None, description="NOUN, VERB, ADJ or ADV. Default: the rarer word's commonest class."
    )
    study: str | None = Field(
        default=None, description="The study whose settings apply. Default: the default settings."
    )

    def words(self) -> dict[str, Any]:
        return self.model_dump(include=set(PairParams.model_fields))


class ExampleParams(ExampleQuery, PairParams):
    format: Format = Field(default="json", description="A CSV holds every match, whatever the paging.")


class FrameParams(Paging, PairParams):
    format: Format = "json"


class GroupParams(PairParams):
    by: str
    format: Format = "json"


@router.get("/corpora/{corpus}/pair", response_model=PairResult)
def count_pair(corpus: str, query: Annotated[PairParams, Query()], workspace: WorkspaceDep) -> object:
    """Any two words, in either order."""
    return workspace.corpus(corpus).pair(**query.words())


@router.get("/corpora/{corpus}/pair/examples", response_model=Page[Sentence], responses=ALSO_CSV)
def pair_examples(corpus: str, query: Annotated[ExampleParams, Query()], workspace: WorkspaceDep) -> object:
    """The sentences that hold the pair. `first` and `second` are its two closest occurrences."""
    if query.format == "json":
        return workspace.corpus(corpus).examples(**query.model_dump(exclude={"format"}))
    quote, _ = workspace.corpus(corpus).quotable(**query.words()).examples(query)
    return as_csv(f"{corpus}-sentences", *tabulated(quote(slice(None))))


@router.get("/corpora/{corpus}/pair/frames", response_model=Page[PairFrame], responses=ALSO_CSV)
def pair_frames(corpus: str, query: Annotated[FrameParams, Query()], workspace: WorkspaceDep) -> object:
    page = workspace.corpus(corpus).frames(**query.model_dump(exclude={"format"}))
    return listed(page["data"], query.format, f"{corpus}-frames", page["count"])


@router.get("/corpora/{corpus}/pair/groups", response_model=Page[PairGroup], responses=ALSO_CSV)
def pair_groups(corpus: str, query: Annotated[GroupParams, Query()], workspace: WorkspaceDep) -> object:
    return listed(workspace.corpus(corpus).groups(by=query.by, **query.words()), query.format, f"{corpus}-groups")


@router.get("/corpora/{corpus}/words", response_model=Page[Completion])
def complete_word(
    corpus: str, workspace: WorkspaceDep, q: str = "", limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 10
) -> object:
    return listed(workspace.corpus(corpus).words(q, limit))


@router.get("/corpora/{corpus}/partners", response_model=Partners, responses=ALSO_CSV)
def word_partners(
    corpus: str,
    word: Annotated[str, Query(min_length=1, max_length=500)],
    workspace: WorkspaceDep,
    pos: str | None = None,
    study: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 30,
    format: Format = "json",
) -> object:
    """A word's strongest partners of its own class, by signed G²."""
    page = workspace.corpus(corpus).partners(word, pos, study, limit)
    return listed(page["data"], format, f"{corpus}-partners") if format == "csv" else page

"""A pair that is counted live. The tables of a pair and of a word are served by `tables`."""

from lexpair.lookups.queries import PairQuestion
from lexpair.lookups.rows import PairResult
from lexpair_backend.api.common import QueryTexts, WorkspaceDep, described, new_router

router = new_router("corpora")


@router.get("/corpora/{corpus}/pair", response_model=PairResult, openapi_extra={"parameters": described(PairQuestion)})
def count_pair(corpus: str, query: QueryTexts, workspace: WorkspaceDep) -> object:
    """Any two words, in either order. `readings` says how they were read."""
    asked = PairQuestion.of(dict(query))
    return workspace.corpus(corpus).pair(asked.a, asked.b, asked.pos, asked.study)

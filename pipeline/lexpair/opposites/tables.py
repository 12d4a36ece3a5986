"""The table of opposites: a word's, or the corpus's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import Field

from lexpair.lookups.queries import Context, Word
from lexpair.lookups.tables import CorpusTable, look_up_word, of_word
from lexpair.opposites.rows import ANTONYMS, CorpusOpposites, Evidence, WordOpposites
from lexpair.output.files import name_for
from lexpair.output.queries import Query
from lexpair.output.spreadsheets import Row, Sheet
from lexpair.output.tables import Fetched
from lexpair.store.corpus import StoredCorpus

CANDIDATE = "candidate"


class OppositeQuery(Query, Context):
    word: Word | None = Field(default=None, description="Without one, the corpus's stored list.")
    pos: str | None = Field(default=None, description="NOUN, VERB, ADJ or ADV: the class of the word, or of the pairs.")


def _opposites(corpus: StoredCorpus, query: OppositeQuery) -> Fetched:
    from lexpair.lookups.scope import Scope
    from lexpair.opposites.ranking import word_opposites
    from lexpair.opposites.stored import OppositeList

    if query.word:
        lookup = look_up_word(corpus, query.word, query)
        fetched = of_word(lookup, query, "opposites", word_opposites(lookup, query.page))
        return replace(fetched, flatten=partial(_sheet, words=["word"]))
    scope = Scope(corpus, query.study)
    listed = OppositeList(scope, query.pos).require()
    return Fetched.of_page(
        {**listed, "data": listed["data"][query.page]},
        flatten=partial(_sheet, words=["word1", "word2"]),
        file_name=name_for(f"{scope.name}-opposites", {"pos": listed["pos"]}),
    )


def _sheet(rows: Iterable[Row], words: Sequence[str]) -> Sheet:
    """With `word1` and `word2`, it is a pair list whose `relation` says whether the lexicon has them as antonyms."""
    rows = list(rows)
    constructions = list(dict.fromkeys(name for row in rows for name in row["constructions"]))
    own = [*words, "pos", "score", "convincing", "n", "documents", "affixed"]

    def cells(row: Row) -> list[Any]:
        relation = ANTONYMS if ANTONYMS in row["links"] else CANDIDATE
        counts = (row["constructions"].get(name, 0) for name in constructions)
        contexts = [" ".join(one["word"] for one in row["contexts"])] if "word" in words else []
        return [*(row[name] for name in own), relation, " ".join(row["links"]), *counts, *contexts]

    columns = [*own, "relation", "links", *(f"n_{name}" for name in constructions)]
    return Sheet([*columns, "contexts"] if "word" in words else columns, map(cells, rows))


OPPOSITES = CorpusTable(
    name="opposites",
    title="Opposites",
    description="A word's likeliest opposites, or the corpus's best pairs, the best first.",
    row=Evidence,
    query=OppositeQuery,
    fetch=_opposites,
    public=True,
    page_size=10,
    response=WordOpposites | CorpusOpposites,
)

TABLES = (OPPOSITES,)

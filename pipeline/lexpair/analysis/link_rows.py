"""What a study says of the links between its pairs in the dependency tree."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from lexpair.analysis.construction_rows import NamedPair
from lexpair.output.drawing import Column
from lexpair.output.numbers import count, fine_percent
from lexpair.output.queries import one_of
from lexpair.words import Pos

LINKS = {
    "conjuncts": "rich, proud and poor",
    "one_word": "a parent child bond",
    "dependent": "the answer to a question",
    "nested": "children who lost their parents",
    "same_role": "from older members to younger ones",
    "same_head": "parents love children",
    "apart": "anything else",
}
"""Each link with an example. A sentence has the first that applies."""
LinkFilter = Annotated[str | None, one_of("link", LINKS), Field(description=", ".join(LINKS))]
PATH_REACH = 4
"""The most steps of a path that a study counts."""
HOW_TO_GET_TREES = (
    "Links in the dependency tree need a corpus with trees: add CoNLL-U with heads, or raw text with "
    "`--annotator spacy:MODEL --parse`."
)


class LinkCount(TypedDict):
    link: str
    sentences: Annotated[int, Column("Sentences", count)]
    steps: Annotated[int, Column("Steps", count)]
    """The sum over those sentences."""


class _Cell(TypedDict):
    pos: Pos | None
    """None covers all four classes."""
    relation: str


class RelationLink(_Cell, LinkCount):
    """Over a relation's observed pairs."""

    pairs: Annotated[int, Column("Pairs", count)]
    share: Annotated[float | None, Column("Share", fine_percent)]
    """Of the relation's sentences that have a tree."""


class PairLink(NamedPair, LinkCount):
    pass

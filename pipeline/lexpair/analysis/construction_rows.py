"""What a study says of the constructions that its pairs occur in. Rows whose `pos` is None cover all four classes."""

from collections.abc import Sequence
from typing import Annotated

from typing_extensions import TypedDict

from lexpair.output.drawing import Column
from lexpair.output.numbers import count
from lexpair.output.queries import choose
from lexpair.words import Pos

OTHER_CONSTRUCTION = "other"
"""What no row of the table matches."""
COORDINATED = "coordinated"
COMPOUND = "compound"
ELSEWHERE = "elsewhere"
KEPT_BINOMIALS = 25
"""How many are stored for each class and relation."""


class RelationConstruction(TypedDict):
    """Over a relation's observed pairs."""

    pos: Pos | None
    relation: str
    construction: str
    sentences: int
    pairs: int
    share: float | None
    """Of the relation's sentences."""


class Coordination(TypedDict):
    """The order of a relation's observed pairs, in one place: COORDINATED or ELSEWHERE."""

    pos: Pos | None
    relation: str
    place: str
    votes: int
    w_first: int
    pairs: int
    """Those with MIN_LEAN_VOTES in that place."""
    preferred_order: int
    """How many of these pass the binomial test on those votes."""
    preferred_order_share: float | None


class Binomial(TypedDict):
    """A pair that has a preferred order when it is coordinated."""

    pos: Pos
    relation: str
    first: str
    second: str
    votes: int
    share: float
    """Of the votes, in this order."""
    order_p: float


class NamedPair(TypedDict):
    pos: Pos
    relation: str
    w: str
    v: str


class PairConstruction(NamedPair):
    construction: str
    sentences: Annotated[int, Column("Sentences", count)]
    w_first: Annotated[int, Column("In this order", count)]
    v_first: Annotated[int, Column("Reversed", count)]


def construction_named(name: str, names: Sequence[str]) -> str:
    """The one of a table's constructions that a filter names, or ELSEWHERE."""
    return choose("construction", name, [*names, ELSEWHERE] if is_elsewhere(ELSEWHERE, names) else names)


def is_elsewhere(name: str, names: Sequence[str]) -> bool:
    """Whether a name stands for all the table's constructions but COORDINATED."""
    return name == ELSEWHERE and name not in names and COORDINATED in names

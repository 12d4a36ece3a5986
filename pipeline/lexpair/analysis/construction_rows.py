"""What a study says of the constructions that its pairs occur in. Rows whose `pos` is None cover all four classes."""

from typing_extensions import TypedDict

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


class PairConstruction(TypedDict):
    pos: Pos
    relation: str
    w: str
    v: str
    construction: str
    sentences: int
    w_first: int
    v_first: int

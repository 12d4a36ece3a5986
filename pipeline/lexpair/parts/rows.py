"""The rows of a comparison of parts. A rate is shared sentences in 10,000."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from lexpair.analysis.rows import RelationCell, Verdict
from lexpair.output.drawing import Column
from lexpair.output.numbers import p_value
from lexpair.output.paging import Page
from lexpair.words import Pos


class _TestedPair(RelationCell):
    w: str
    v: str
    documents: int
    """How many of the compared documents, or units, hold the pair."""


class KeyPair(_TestedPair):
    n_group: int
    n_against: int
    rate_group: float
    rate_against: float
    log_ratio: float | None
    """log₂ of the first rate over the second, in sentences of the same lengths. None if one side lacks the pair."""
    log_ratio_low: float | None
    log_ratio_high: float | None
    commoner_in: Literal["group", "against"]
    """Where it is commoner than the lengths of the sentences explain."""
    p: Annotated[float, Column("p", p_value)]
    q: Annotated[float, Column("q", p_value)]
    key: bool
    """Whether q is under the study's alpha."""
    pmi_group: float | None
    pmi_against: float | None


class Trend(_TestedPair):
    n: int
    direction: Literal["rising", "falling"]
    z: float
    p: Annotated[float, Column("p", p_value)]
    q: Annotated[float, Column("q", p_value)]
    significant: bool
    """Whether q is under the study's alpha."""
    n_early: int
    n_late: int
    """In the two halves that the answer's `parts` name. The test uses each document's own number."""
    rate_early: float
    rate_late: float


class ComparedPart(TypedDict):
    values: list[str] | None
    """As `where` takes them; None for the rest of the documents."""
    documents: int
    """Or units."""
    sentences: int


class _Tested(TypedDict):
    by: str
    unit: str | None
    parts: list[ComparedPart]
    tested: int
    """The pairs over which q is adjusted, whatever the filters."""
    text: str


class KeyPairPage(Page[KeyPair], _Tested):
    pass


class TrendPage(Page[Trend], _Tested):
    pass


class GroupFinding(TypedDict):
    """A verdict of the study of one group."""

    group: str
    study: str
    sentences: int
    claim: str
    pos: Pos
    verdict: Verdict

"""The answers to questions that are counted live."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from lexpair.results.lexicons import LeftOut, Standing
from lexpair.results.paging import Page
from lexpair.results.pairs import PairColumns
from lexpair.words import Pos

Order = Literal["w_first", "v_first", "both"]


class Pair(dict[str, Any]):
    """A pair's columns, as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class Completion(TypedDict):
    word: str
    pos: str
    sentences: int


class Bar(TypedDict):
    distance: int
    """Positive where w comes first, and 0 for both orders."""
    sentences: int


class PairResult(PairColumns):
    """A pair that was looked up. A corpus that holds only counts lacks the keys that need sentences."""

    corpus: str
    study: str | None
    sentences: int
    """N, the kept sentences."""
    alpha: float
    left_out: LeftOut | None
    documents: int | None
    largest_document_share: NotRequired[float | None]
    repeated_share: NotRequired[float | None]
    """The share of the pair's sentences that repeat an earlier one."""
    histogram: NotRequired[list[Bar]]
    extra: NotRequired[dict[str, Any]]


class Source(TypedDict):
    """Where a sentence comes from."""

    document: str
    file: str
    metadata: dict[str, str]


class Quotation(TypedDict):
    """A sentence, and the same cut around the two closest occurrences, which are `first` and `second`."""

    text: str
    before: str
    first: str
    between: str
    second: str
    after: str


class _Measures(TypedDict):
    order: Order
    distance: int
    frame: str | None


class Sentence(Quotation, _Measures, Source):
    pass


class PairFrame(TypedDict):
    frame: str
    sentences: int
    w_is_x: int
    v_is_x: int


class PairGroup(TypedDict):
    """A pair in the documents that have one value of a field. G² is left out, since groups differ in size."""

    group: str
    sentences: int
    f_w: int
    f_v: int
    n: int
    expected: float
    pmi: float | None
    w_first: int
    v_first: int
    order_share: float | None
    distance: float | None
    relative_distance: float | None


class Company(TypedDict):
    """How another word shares sentences with the one that was asked for."""

    word: str
    f: int
    n: int
    expected: float
    g2: float
    pmi: float | None


class Partner(Company, Standing):
    expected_nearby: NotRequired[float | None]


class Partners(Page[Partner]):
    word: str
    pos: Pos
    f: int
    classes: dict[str, int]
    """The lemma's sentences in each class, in the whole corpus."""

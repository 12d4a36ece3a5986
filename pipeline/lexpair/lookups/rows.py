"""The answers to questions that are counted live."""

from typing import Any, Generic, Literal, NotRequired

from typing_extensions import TypedDict

from lexpair.analysis.construction_rows import NamedPair
from lexpair.analysis.pair_rows import Intervals, PairColumns
from lexpair.analysis.rows import Contrast, Rate
from lexpair.index.rows import SentenceSource
from lexpair.lexicon.rows import LeftOut, Standing
from lexpair.output.paging import Item, Page
from lexpair.words import Pos, TermClass

Order = Literal["w_first", "v_first", "both"]
FARTHEST_BIN = 20
"""The histogram's outermost bars hold this distance and every greater one."""


class Bar(TypedDict):
    distance: int
    """Positive where w comes first, and 0 for both orders."""
    sentences: int


class CountedTerm(TypedDict):
    word: str
    pos: TermClass
    occurrences: int | None
    """The term's tokens in the whole corpus; None for a phrase, and where that is not known or not shown."""


class Reading(CountedTerm):
    """How a typed word was read."""

    typed: str
    read_as: Literal["given", "lemma", "inflected", "form", "phrase"]
    """With the class that it was given; else as the lemma that it spells, another lemma, a form or a phrase."""
    mostly: CountedTerm | None
    """What the word is more often, if it was read as the lemma that it spells."""


class OtherReading(TypedDict):
    """Something else that the two typed words could mean."""

    words: list[CountedTerm]
    n: int
    """The sentences that they share."""


class PairResult(PairColumns, Intervals):
    """A pair that was looked up. A corpus that holds only counts lacks the keys that need sentences."""

    pos: TermClass | None  # type: ignore[misc]
    """None where the two words differ in it."""
    pos_w: TermClass | None
    pos_v: TermClass | None
    readings: list[Reading]
    """In the order in which the words were typed."""
    other_readings: list[OtherReading]
    corpus: str
    study: str | None
    where: dict[str, list[str]]
    """The study's subcorpus."""
    sentences: int
    """N, the kept sentences."""
    alpha: float
    left_out: LeftOut | None
    expected_by_length: NotRequired[float]
    """`expected` worked out within each band of sentence lengths, and summed."""
    p_by_length: NotRequired[float]
    two_documents_share: NotRequired[float | None]
    """The share of `n` in the two documents with the most."""
    repeated_share: NotRequired[float | None]
    """The share of the pair's sentences that repeat an earlier one."""
    histogram: NotRequired[list[Bar]]
    extra: NotRequired[dict[str, Any]]


class _PairQuotation(TypedDict):
    """A sentence, and the same cut around the two closest occurrences, which are `first` and `second`."""

    text: str
    before: str
    first: str
    between: str
    second: str
    after: str


class _WordQuotation(TypedDict):
    """A sentence, and the same cut around the term's first occurrence, which is `match`."""

    text: str
    before: str
    match: str
    after: str


class _Measures(TypedDict):
    order: Order
    distance: int
    frame: str | None
    construction: str
    link: str | None
    path: str | None
    """Like X ↑nsubj ↓obj Y. Both are None for a sentence without a tree."""


class _Identified(TypedDict):
    id: str
    """Like d12s4: the fourth sentence of the corpus's twelfth document, whatever a study keeps."""


class _Neighbours(TypedDict):
    preceding: NotRequired[str]
    following: NotRequired[str]
    """The sentences around it in its document, if `neighbours` asks for some."""


class Sentence(_Identified, _PairQuotation, _Measures, SentenceSource, _Neighbours):
    pass


class WordSentence(_Identified, _WordQuotation, SentenceSource, _Neighbours):
    pass


class PairFrame(TypedDict):
    frame: str
    sentences: int
    w_is_x: int
    v_is_x: int


class ConstructionCount(TypedDict):
    construction: str
    sentences: int
    share: float | None
    w_first: int
    v_first: int


MIN_CONTEXT_DOCUMENTS = 3


class ContextWord(TypedDict):
    """A content word that stands near a pair."""

    word: str
    pos: Pos
    sentences: int
    """Those of the pair's in which it does."""
    documents: int
    f: int
    """Its own kept sentences."""
    g2: float


class _GroupScores(TypedDict):
    group: str
    sentences: int
    mean_length: float
    """The mean length of the group's kept sentences, in words."""
    f_w: int
    f_v: int
    n: int
    documents: int
    expected: float
    pmi: float | None
    adjusted_pmi: float | None
    """What `pmi` would be if all groups had sentences of the same lengths."""
    w_first: int
    v_first: int
    order_share: float | None
    distance: float | None
    relative_distance: float | None


class PairGroup(_GroupScores, Intervals, Contrast, Rate):
    """A pair in the documents that have one value of a field. G² is left out, since groups differ in size."""

    n_by_length: float
    """What `n` would be at the whole's rate in sentences of the group's lengths."""
    rate_p: float | None
    """That of the test of key pairs, against all other documents."""
    rate_trend: float | None
    """Where the groups are numbers or dates: the z of the pair's trend, positive if it rises. All have the same."""
    rate_trend_p: float | None


class PairPage(Page[Item], Generic[Item]):
    """Some of a pair's sentences, frames, constructions or groups."""

    w: str
    v: str
    readings: list[Reading]


class PairGroupPage(PairPage[PairGroup]):
    text: str
    """What the tests find."""


class _PartnerScores(TypedDict):
    word: str
    pos: Pos | Literal["PHRASE"]
    f: int | None
    n: int | None
    expected: float | None
    g2: float | None
    pmi: float | None


class Partner(_PartnerScores, Standing):
    """How another word shares sentences with the one asked for. The numbers are None where a site hides them,
    and for a relative that is a phrase, which only a lookup of the pair counts.
    """


class OtherTerm(CountedTerm):
    """Something else that one typed word could mean."""

    sentences: int | None
    """Its kept sentences; None for a form or a phrase, which is counted only when asked for."""


class WordPage(Page[Item], Generic[Item]):
    """Some of a word's partners, relatives or sentences."""

    word: str
    pos: TermClass
    f: int
    """The word's kept sentences."""
    classes: dict[str, int]
    """The lemma's sentences in each class, in the whole corpus."""
    reading: Reading
    other_readings: list[OtherTerm]
    as_pair: list[str] | None
    """The two words of a phrase such as "war and peace", which may have been meant as a pair."""


MAX_SAMPLE = 1000


class SampledSentence(NamedPair, Sentence):
    """A sentence, and the pair for which it was drawn."""

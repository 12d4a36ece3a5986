"""Scores from elsewhere beside a study's co-occurrence: a probe's ranks, or a numeric column of a pair list."""

from typing import Literal

from typing_extensions import TypedDict

from lexpair.analysis.rows import Comparison, RelationCell, Verdict
from lexpair.probes.rows import ProbeInfo
from lexpair.words import Pos

MIN_SENTENCES = 5_000_000
"""A smaller corpus measures co-occurrence too noisily to hold it equal."""
Condition = Literal["overall", "at equal co-occurrence"]
OVERALL: Condition = "overall"
AT_EQUAL: Condition = "at equal co-occurrence"


class Origin(TypedDict):
    """Where the scores come from. One of the two is None."""

    probe: str | None
    column: str | None


class ScoredPair(RelationCell, Origin):
    cue: str
    answer: str
    f_cue: int
    f_answer: int
    n: int
    g2: float
    """Negative for words that avoid each other, whatever the study's `signed`."""
    score: float | None
    """The answer's median rank when its own relation is asked for, or the column's value."""
    tested: bool
    """Whether it is in the tests and intervals. Of a probe's pairs, one for each answer is."""
    ranks: dict[str, int | float]
    """The answer's median rank, by the relation that the prompts asked for."""
    wording_ranks: dict[str, dict[str, int]]
    """The same for each wording."""


class AnswerRow(RelationCell):
    """One answer of a model to one prompt, with the counts of its pair."""

    probe: str
    model: str
    revision: str
    wording: str
    asked: str
    cue: str
    answer: str
    rank: int
    log_probability: float
    f_cue: int
    f_answer: int
    n: int
    expected: float
    g2: float


class _Estimates(TypedDict):
    estimates: dict[str, float]
    """Each wording's. A column has none."""


class Leaning(_Estimates):
    wordings_for: int
    wordings_against: int
    """How many wordings lean each way."""


class Success(RelationCell, Origin, _Estimates):
    """How a relation's answers fare when the prompts ask for `asked`."""

    asked: str
    pairs: int
    unscored: int
    """The pairs whose answer is more than one token."""
    tested: int
    """One pair for each answer. The numbers that follow are of these."""
    among_ten: int | float
    """The mean over the wordings."""
    share: float | None
    share_low: float | None
    share_high: float | None
    median_rank: float | None
    candidates: int


class Correlation(RelationCell, Origin, Leaning):
    """Spearman's, with both words' frequencies partialled out. Positive: a higher G², a better rank or higher value."""

    tested: int
    correlation: float | None
    correlation_low: float | None
    correlation_high: float | None
    p: float | None
    verdict: Verdict
    """On its being positive."""


class WordedComparison(Comparison, Leaning):
    pass


class Advantage(Origin):
    """Whether the focus has better ranks, or higher values, than each other relation of a class."""

    check: Condition
    pos: Pos
    verdict: Verdict
    comparisons: list[WordedComparison]


class ComparedScores(TypedDict):
    origin: Origin
    probe: ProbeInfo | None
    pairs: list[ScoredPair]
    success: list[Success]
    correlations: list[Correlation]
    advantages: list[Advantage]
    unread: list[str]
    """The pairs whose cell in the column is neither a number nor blank, each with that cell."""

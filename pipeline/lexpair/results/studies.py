"""What a study stores and answers, beside its pairs. Rows whose `pos` is None cover all four classes."""

from enum import StrEnum
from typing import Any, Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from lexpair.results.constructions import Binomial, Coordination, RelationConstruction
from lexpair.results.fit import Fit
from lexpair.words import Pos

Verdict = Literal["holds", "reversed", "not separated", "too few pairs", "not possible"]
HOLDS: Verdict = "holds"
REVERSED: Verdict = "reversed"
NOT_SEPARATED: Verdict = "not separated"
TOO_FEW: Verdict = "too few pairs"
NOT_POSSIBLE: Verdict = "not possible"


class Control(StrEnum):
    """Where a study's control came from. The value is what sentences call it."""

    UNRELATED = "unrelated pairs"
    OTHER_PAIRINGS = "other pairings of your words"
    LISTED = "your UNR pairs"


class Cell(TypedDict):
    """One relation in one class."""

    pos: Pos
    relation: str


@with_config(ConfigDict(extra="allow"))
class SummaryRow(Cell):
    """Tables 1 to 4 and 6. For each metric, `bold_METRIC` says whether the relation differs from every other."""

    listed: int
    pairs: int
    sentences: int
    mean_g2: float | None
    median_g2: float | None
    significant: int
    significant_share: float | None
    significant_on_one_sentence: int
    mean_order_score: float | None
    preferred_order: int
    preferred_order_share: float | None
    lean_w_first: int
    lean_v_first: int
    mean_distance: float | None
    distinct_w: int
    pairs_per_w: float | None


class RankTest(TypedDict):
    """Two groups of scores, a and b. `probability` is that of a score of a exceeding one of b, ties counting ½."""

    n_a: int
    n_b: int
    test: str
    statistic: float | None
    p: float | None
    probability: float | None
    probability_low: NotRequired[float | None]
    """With `probability_high`, the interval at the level 1 - alpha. Only a Brunner-Munzel test has one."""
    probability_high: NotRequired[float | None]


class _TwoRelations(TypedDict):
    metric: str
    pos: Pos
    relation_a: str
    relation_b: str


class RelationTest(_TwoRelations, RankTest):
    significant: bool


class Comparison(TypedDict):
    """The focus against one other relation. `probability` is that of the focus bearing the claim out."""

    relation: str
    focus_pairs: int
    pairs: int
    test: str
    probability: float | None
    probability_low: NotRequired[float | None]
    probability_high: NotRequired[float | None]
    p: float | None
    outcome: Verdict


class Judgement(TypedDict):
    verdict: Verdict
    comparisons: list[Comparison]


class Finding(Judgement):
    claim: str
    pos: Pos
    paper_verdict: Verdict
    """The verdict without the check that confirms the claim."""
    text: NotRequired[str]
    """The finding in a sentence. It is worded on reading."""


class CheckResult(Judgement):
    check: str
    claim: str
    pos: Pos
    text: NotRequired[str]


class Points(TypedDict):
    w: list[str]
    v: list[str]
    n: list[int]
    g2: list[float]
    value: list[float]


class Distribution(Cell):
    """A box of one of Figures 1 to 4, and the named points beside it."""

    figure: str
    pairs: int
    low: float
    q1: float
    median: float
    q3: float
    high: float
    points: Points


class DerivedPair(TypedDict):
    w: str
    v: str
    derived_w: str
    derived_v: str
    derived_significant: bool


class DerivationCount(Cell):
    """A row of Table 5."""

    derived_pos: Pos
    derived_relation: str
    pairs: int
    significant: int


class Derivation(DerivationCount):
    examples: list[DerivedPair]


class FramePair(TypedDict):
    pos: Pos
    a: str
    b: str
    sentences: int


class RelationFrame(TypedDict):
    pos: Pos | None
    relation: str
    frame: str
    sentences: int
    pairs: int
    examples: list[FramePair]


class Unscored(TypedDict):
    """A row of a pair list that has no scores."""

    row: int
    word1: str
    word2: str
    relation: str
    reason: str


class RelationGroup(TypedDict):
    """One relation in one group of documents. `n` and `expected` are sums over its pairs."""

    group: str
    pos: Pos | None
    relation: str
    sentences: int
    mean_length: float
    """Of the group's kept sentences, in words."""
    n: int
    expected: float
    pmi: float | None
    adjusted_pmi: float | None
    """The same, if every group had the same pairs in sentences of the same lengths."""


class GroupPair(Cell):
    """One pair in one group of documents, with the whole corpus's w and v."""

    w: str
    v: str
    f_w: int
    f_v: int
    n: int
    expected: float
    pmi: float | None


class StudyTables(TypedDict):
    """The tables that are stored with a study, by name."""

    summary: list[SummaryRow]
    tests: list[RelationTest]
    checks: list[CheckResult]
    distributions: list[Distribution]
    derivations: list[Derivation]
    frames: list[RelationFrame]
    unscored: list[Unscored]
    constructions: list[RelationConstruction]
    coordination: list[Coordination]
    binomials: list[Binomial]
    construction_checks: list[CheckResult]


class CountingDetails(TypedDict):
    """What a computation says of itself."""

    sentences: int
    has_text: bool
    relations: list[str]
    control: Control | None
    pairs: int
    """How many are observed."""
    findings: list[Finding]
    too_short: int | None
    too_long: int | None
    repeats: NotRequired[int | None]
    """The sentences that `drop_repeats` left out; None if it is off."""
    unscored: int
    extra_columns: list[str]
    constructions: NotRequired[list[str]]
    """Their names, in the order of the table."""


def is_complete(details: CountingDetails) -> bool:
    """A study that lexpair 0.1.1 stored has no intervals, no counts by document and no constructions."""
    return "constructions" in details


class Provenance(TypedDict):
    corpus_fingerprint: str
    lexicon_fingerprint: str
    lexicon_kind: Literal["wordnet", "list"]
    annotator: str | None
    tokens: int | None
    shareable: bool
    version: str
    notes: list[str]
    fit: NotRequired[Fit | None]
    repeated_share: NotRequired[float | None]
    """Of the whole corpus, if its import measured it."""


class StudyDetails(CountingDetails, Provenance):
    """The column `details` of a study's row."""


class StudyInfo(StudyDetails):
    name: str
    corpus: str
    lexicon: str
    out_of_date: bool
    settings: dict[str, Any]
    created_at: str


class SharedPair(Cell):
    """A pair that two studies have, with the second study's values as `_other`."""

    w: str
    v: str
    n: int
    pmi: float
    n_other: int
    pmi_other: float
    difference: float


class Agreement(TypedDict):
    shared_pairs: int
    rank_correlation: float | None
    differing: list[SharedPair]
    points: dict[str, list[Any]]
    """The columns of `SharedPair`, for pairs at even steps of `difference`."""


class ComparedStudy(StudyInfo):
    summary: list[SummaryRow]


class SideBySide(Agreement):
    studies: list[ComparedStudy]
    note: str

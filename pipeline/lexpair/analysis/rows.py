"""The rows that the analysis gives, beside the pairs. Rows whose `pos` is None cover all four classes."""

from typing import Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from lexpair.analysis.construction_rows import Binomial, Coordination, RelationConstruction
from lexpair.analysis.link_rows import RelationLink
from lexpair.words import Pos

Verdict = Literal["holds", "reversed", "depends on wording", "not separated", "too few pairs", "not possible"]
HOLDS: Verdict = "holds"
REVERSED: Verdict = "reversed"
DEPENDS: Verdict = "depends on wording"
"""Only a probe has wordings."""
NOT_SEPARATED: Verdict = "not separated"
TOO_FEW: Verdict = "too few pairs"
NOT_POSSIBLE: Verdict = "not possible"


class Rate(TypedDict):
    rate: float
    """Shared sentences in 10,000."""
    rate_low: float | None
    rate_high: float | None


class Contrast(TypedDict):
    """A group's strength against the whole's, like for like, in bits. It is None for a group that cannot be tested."""

    difference: float | None
    difference_low: float | None
    difference_high: float | None
    difference_p: float | None
    slope: float | None
    """Where groups are numbers or dates, the change in `difference` for a step of 1 or a day. All have the same."""
    slope_p: float | None


class RelationCell(TypedDict):
    """One relation in one class."""

    pos: Pos
    relation: str


@with_config(ConfigDict(extra="allow"))
class SummaryRow(RelationCell):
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


class Comparison(TypedDict, total=False):
    """The focus against one other relation. `probability` is that of the focus bearing the claim out.

    In a table of comparisons, a verdict that has none is a row without these keys.
    """

    relation: str
    focus_pairs: int
    pairs: int
    test: str
    probability: float | None
    probability_low: float | None
    probability_high: float | None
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


class Distribution(RelationCell):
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


class DerivationCount(RelationCell):
    """A row of Table 5."""

    derived_pos: Pos
    derived_relation: str
    pairs: int
    significant: int


class Derivation(DerivationCount):
    examples: list[DerivedPair]


class AnalysisTables(TypedDict):
    """The tables that counts alone give, by the names under which they are stored."""

    summary: list[SummaryRow]
    tests: list[RelationTest]
    checks: list[CheckResult]
    distributions: list[Distribution]
    derivations: list[Derivation]
    constructions: list[RelationConstruction]
    coordination: list[Coordination]
    binomials: list[Binomial]
    construction_checks: list[CheckResult]
    links: list[RelationLink]

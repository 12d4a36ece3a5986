"""What the authors' file shows about the printed paper. G² is unsigned here, as in the paper."""

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from lexpair.analysis.rows import DerivationCount, Finding, SummaryRow
from lexpair.words import Pos


class _NamedPair(TypedDict):
    pos: Pos
    w: str
    v: str


class EvenSplit(_NamedPair):
    w_first: float
    v_first: float
    order_p: float


class RepelledPair(_NamedPair):
    n: int
    expected: float
    g2: float


@with_config(ConfigDict(extra="allow"))
class PublishedSummaryRow(SummaryRow):
    share_with_8: float | None
    """Of the significant pairs, those in at least 8 sentences."""


class PaperResults(TypedDict):
    """What the authors' counts give, whatever settings a study of them has."""

    findings: list[Finding]
    """With the paper's unsigned G²."""
    signed_findings: list[Finding]
    pairs_per_w: dict[str, float]
    """Table 6's average for each relation, in which a lemma of several classes counts once."""


class PublishedEvidence(TypedDict):
    rows: int
    related_pairs: int
    order_p_depends_on_n_alone: int
    even_splits: list[EvenSplit]
    repelled_significant: int
    repelled: list[RepelledPair]
    summary: list[PublishedSummaryRow]
    derivations: list[DerivationCount]
    largest_g2_error: float

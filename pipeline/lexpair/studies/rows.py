"""The rows that a study answers with, beyond those of its analysis. A `pos` of None covers all four classes."""

from typing import Annotated, Any

from typing_extensions import TypedDict

from lexpair.analysis.rows import (
    AnalysisTables,
    Comparison,
    Contrast,
    DerivedPair,
    Rate,
    RelationCell,
    SummaryRow,
    Verdict,
)
from lexpair.index.rows import RelationFrame, RelationPath
from lexpair.lexicon.rows import Unscored
from lexpair.output.drawing import Column
from lexpair.output.numbers import count, fixed, small
from lexpair.store.details import StudyInfo
from lexpair.words import Pos


class _JudgedClaim(TypedDict):
    claim: str
    pos: Pos
    verdict: Verdict


class FindingComparison(_JudgedClaim, Comparison):
    """One of the comparisons behind a finding."""


class _JudgedCheck(TypedDict):
    check: str
    pos: Pos
    verdict: Verdict


class CheckComparison(_JudgedCheck, Comparison):
    """One of the comparisons behind a check's verdict."""


class _DerivationKind(TypedDict):
    pos: Pos
    derived_pos: Pos
    relation: str
    derived_relation: str


class DerivedPairRow(_DerivationKind, DerivedPair):
    """One of the pairs behind a row of Table 5."""


class _GroupStrength(TypedDict):
    group: str
    pos: Pos | None
    relation: str
    sentences: int
    mean_length: float
    """The mean length of the group's kept sentences, in words."""
    n: int
    expected: float
    pmi: float | None
    adjusted_pmi: float | None
    """What `pmi` would be if every group had the same pairs in sentences of the same lengths."""
    documents: int
    """The group's documents, or its units."""


class RelationGroup(_GroupStrength, Contrast, Rate):
    """One relation in one group of documents. `n` and `expected` are sums over its pairs."""

    order_share: float | None
    """The share of its sentences with the more frequent word first."""
    distance: float | None
    order_share_low: float | None
    order_share_high: float | None
    distance_low: float | None
    distance_high: float | None


class GroupPair(RelationCell):
    """One pair in one group of documents, with the whole corpus's w and v."""

    w: str
    v: str
    f_w: Annotated[int, Column("With the first", count)]
    f_v: Annotated[int, Column("With the second", count)]
    n: Annotated[int, Column("With both", count)]
    expected: Annotated[float, Column("Expected", small)]
    pmi: Annotated[float | None, Column("PMI", fixed)]


class SharedPair(RelationCell):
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


class StudyTables(AnalysisTables):
    """The tables that are stored with a study, by name."""

    frames: list[RelationFrame]
    paths: list[RelationPath]
    unscored: list[Unscored]

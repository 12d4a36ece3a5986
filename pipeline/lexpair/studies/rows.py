"""The rows that a study answers with, beyond those of its analysis. A `pos` of None covers all four classes."""

from typing import Any

from typing_extensions import TypedDict

from lexpair.analysis.rows import AnalysisTables, RelationCell, SummaryRow
from lexpair.index.rows import RelationFrame
from lexpair.lexicon.rows import Unscored
from lexpair.store.details import StudyInfo
from lexpair.words import Pos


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


class GroupPair(RelationCell):
    """One pair in one group of documents, with the whole corpus's w and v."""

    w: str
    v: str
    f_w: int
    f_v: int
    n: int
    expected: float
    pmi: float | None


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
    unscored: list[Unscored]

"""The type of the answer to how a list's numeric column follows co-occurrence."""

from typing import Literal

from typing_extensions import TypedDict  # on Python 3.11, pydantic cannot read the standard library's

Trend = Literal["rises", "falls", "unclear", "too few", "constant", "id"]
"""The last three say why there was no test."""


class RatingCorrelation(TypedDict):
    """Spearman's correlation of a column with signed G², plain and with both words' frequencies partialled out."""

    column: str
    rows: int
    """Those with a score and a number. With `unscored` and `without_number`, they are all of the list's rows."""
    pairs: int
    """The distinct pairs in those rows, which are what is correlated."""
    never_meet: int
    """Those of the pairs that share no sentence."""
    unscored: int
    without_number: int
    correlation: float | None
    correlation_low: float | None
    correlation_high: float | None
    p: float | None
    verdict: Trend
    partial: float | None
    partial_low: float | None
    partial_high: float | None
    partial_p: float | None
    partial_verdict: Trend

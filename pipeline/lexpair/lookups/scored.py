"""A user's list with the scores of each row, and that list as a file and in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NotRequired

import pandas as pd

from lexpair.errors import NotFoundError, listing
from lexpair.lexicon.wording import english_notes
from lexpair.lookups.rating_figures import ratings_caption, ratings_figure
from lexpair.lookups.rating_rows import RatingCorrelation
from lexpair.lookups.rating_statistics import correlation_of
from lexpair.lookups.rating_wording import NO_COLUMN, evidence, finding
from lexpair.lookups.ratings import Ratings, ratings_of
from lexpair.output import notebook
from lexpair.output.files import write_sheet
from lexpair.output.numbers import plural
from lexpair.output.paging import Page
from lexpair.output.spreadsheets import Sheet
from lexpair.settings import Settings

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True, repr=False)
class ScoredList:
    """The four tables have the same rows, in the user's order."""

    frame: pd.DataFrame
    """The user's columns, and then the `scores`. One of these gets another title if the user has taken its own."""
    scores: pd.DataFrame
    """The scores under their own titles, the terms that were counted, and the `reason` where there is no score."""
    words: pd.DataFrame
    """`word1` and `word2` in lower case, without any class."""
    others: pd.DataFrame
    """The user's columns that hold neither the words nor their classes."""
    notes: list[str]
    settings: Settings
    is_english: bool
    """Whether the corpus is."""

    @property
    def unscored(self) -> int:
        return int(self.scores.reason.notna().sum())

    def __repr__(self) -> str:
        return "\n".join([summary(self), *self.findings()])

    def _repr_html_(self) -> str:
        return notebook.paragraphs(summary(self), *self.findings())

    @cached_property
    def ratings(self) -> dict[str, Ratings]:
        return ratings_of(self.others, self.scores)

    @cached_property
    def correlation_rows(self) -> list[RatingCorrelation]:
        return [correlation_of(one, self.settings.alpha) for one in self.ratings.values()]

    @property
    def drawn_columns(self) -> list[str]:
        """The numeric columns that are worth a figure: no id, and not the same for every pair."""
        return [name for name, one in self.ratings.items() if not one.is_id and one.pairs.value.nunique() > 1]

    def correlations(self) -> pd.DataFrame:
        """A row for each numeric column: its correlation with signed G², plain and with frequencies partialled out."""
        return pd.DataFrame(self.correlation_rows, columns=list(RatingCorrelation.__annotations__))

    def findings(self) -> list[str]:
        """A sentence for each numeric column."""
        return [finding(row) for row in self.correlation_rows]

    def sentences(self) -> list[tuple[str, str]]:
        """Each finding with its evidence."""
        return [(finding(row), evidence(row, self.settings.alpha)) for row in self.correlation_rows]

    def figure(self, column: str | None = None) -> "Figure":
        """A numeric column against signed G², by default the first that is no id."""
        from plotly.graph_objects import Figure

        return Figure(self.figure_data(column))

    def figure_data(self, column: str | None = None) -> dict[str, Any]:
        """What `figure` draws, as the dictionary that Plotly.js takes."""
        return ratings_figure(self._ratings_in(column))

    def caption(self, column: str | None = None) -> str:
        return ratings_caption(self._ratings_in(column))

    def _ratings_in(self, column: str | None) -> Ratings:
        if not self.ratings:
            raise NotFoundError(NO_COLUMN)
        name = [*self.drawn_columns, *self.ratings][0] if column is None else str(column)
        if name not in self.ratings:
            raise NotFoundError(f"The list has no numeric column {name!r}. Choose one of: {listing(self.ratings)}.")
        return self.ratings[name]


class ScoredPage(Page[dict[str, Any]]):
    """Each row has the user's columns and then the scores. A download of all rows has only `data` and `count`."""

    unscored: NotRequired[int]
    """The rows, on all pages, that have a `reason` in place of scores."""
    notes: NotRequired[list[str]]
    correlations: NotRequired[list[RatingCorrelation]]
    """One for each numeric column, over the rows of all pages."""


_ROWS_AT_A_TIME = 10_000
_NUMBER = r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?"
"""Without leading zeros, and short enough to lose no digit: "007" and a long id stay text."""


def summary(scored: ScoredList) -> str:
    rows, unscored = len(scored.frame), scored.unscored
    if not unscored:
        return f"Scored {plural(rows, 'row')}."
    return f"Scored {rows - unscored:,} of {plural(rows, 'row')}. Each of the others has the reason why not."


def notes_on(scored: ScoredList) -> list[str]:
    return scored.notes + english_notes(scored.is_english, scored.settings)


def frame_sheet(frame: pd.DataFrame) -> Sheet:
    def rows() -> Iterator[list[Any]]:
        for start in range(0, len(frame), _ROWS_AT_A_TIME):
            yield from frame.iloc[start : start + _ROWS_AT_A_TIME].to_numpy(object, na_value=None).tolist()

    return Sheet([str(title) for title in frame.columns], rows())


def with_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """For formats with types: a column of a file's text that holds only numbers, as numbers."""
    typed = frame.copy()
    for title, column in frame.select_dtypes("str").items():
        filled = column.where(column != "")
        if filled.notna().any() and filled.dropna().str.fullmatch(_NUMBER).all():
            typed[title] = pd.to_numeric(filled, dtype_backend="numpy_nullable")
    return typed


def write_scores(frame: pd.DataFrame, kind: str, path: Path) -> None:
    """CSV keeps the user's cells as they were typed."""
    if kind == "parquet":
        with_numbers(frame).to_parquet(path, index=False)
    else:
        write_sheet(frame_sheet(frame if kind == "csv" else with_numbers(frame)), "Scores", kind, path)

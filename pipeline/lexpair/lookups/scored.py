"""A user's list with the scores of each row, and that list as a file and in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NotRequired

import pandas as pd

from lexpair.lexicon.wording import english_notes
from lexpair.output.files import write_sheet
from lexpair.output.numbers import plural
from lexpair.output.paging import Page
from lexpair.output.spreadsheets import Sheet
from lexpair.settings import Settings


@dataclass(frozen=True)
class ScoredList:
    """The three tables have the same rows, in the user's order."""

    frame: pd.DataFrame
    """The user's columns, and then the `scores`. One of these gets another title if the user has taken its own."""
    scores: pd.DataFrame
    """The scores under their own titles, the terms that were counted, and the `reason` where there is no score."""
    words: pd.DataFrame
    """`word1` and `word2` in lower case, without any class."""
    notes: list[str]
    settings: Settings
    is_english: bool
    """Whether the corpus is."""

    @property
    def unscored(self) -> int:
        return int(self.scores.reason.notna().sum())


class ScoredPage(Page[dict[str, Any]]):
    """Each row has the user's columns and then the scores. A download of all rows has only `data` and `count`."""

    unscored: NotRequired[int]
    """The rows, on all pages, that have a `reason` in place of scores."""
    notes: NotRequired[list[str]]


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

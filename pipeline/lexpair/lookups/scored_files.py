"""A scored list as a file and in a sentence."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from lexpair.lexicon.wording import english_notes
from lexpair.lookups.scored import ScoredList
from lexpair.output.files import write_sheet
from lexpair.output.numbers import plural
from lexpair.output.spreadsheets import Sheet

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

"""The numeric columns of a scored list, such as ratings, each as one value a pair beside the pair's counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexpair.files.sheets import cell_text
from lexpair.index.number_columns import are_mostly_numbers, cleaned, numbers_of
from lexpair.native.arrays import Array

_ID_TITLE = re.compile(
    r"(?i:(.*[\W_])?id|#|idx|index|unnamed: \d+"
    r"|(row|item|pair|trial|subject|participant|rater)[\W_]?(id|no|nr|number)?)"
    r"|.*[a-z]I[Dd]"
)
_FEWEST_TO_RUN = 4
"""Fewer whole numbers than this may follow each other by chance."""


@dataclass(frozen=True)
class Ratings:
    column: str
    pairs: pd.DataFrame
    """For each pair with a score and a number: the mean `value` of its `rows`, signed `g2`, and from the first of
    those rows `n`, `f1`, `f2`, `counted1`, `class1`, `counted2` and `class2`."""
    unscored: int
    """The rows without a score."""
    without_number: int
    """The scored rows whose cell is empty or no clear number."""
    is_id: bool


def ratings_of(cells: pd.DataFrame, scores: pd.DataFrame) -> dict[str, Ratings]:
    """The columns of `cells` in which most filled cells are numbers, by title. `scores` has the same rows."""
    if not (columns := list(_numeric_columns(cells))):
        return {}
    has_score = scores.g2.notna().to_numpy()
    scored = _with_pair_numbers(scores[has_score])
    found: dict[str, Ratings] = {}
    for title, values in columns:
        while title in found:
            title += "_"
        rows = scored.assign(value=values[has_score]).dropna(subset="value")
        by_pair = rows.groupby("pair").value
        pairs = rows.assign(value=by_pair.transform("mean"), rows=by_pair.transform("size")).drop_duplicates("pair")
        found[title] = Ratings(title, pairs, len(scores) - len(scored), len(scored) - len(rows), _is_id(title, values))
    return found


def _numeric_columns(cells: pd.DataFrame) -> Iterator[tuple[str, Array]]:
    """Each one's title and values, with NaN where a cell has none."""
    for title, column in cells.items():
        if column.dtype.kind in "iuf":
            values = column.to_numpy(float, na_value=np.nan)
            if np.isfinite(values).any():
                yield str(title), np.where(np.isfinite(values), values, np.nan)
            continue
        texts = cleaned(map(cell_text, column.to_numpy(object, na_value="")))
        if are_mostly_numbers(texts, numbers := numbers_of(texts)):
            yield str(title), np.array([numbers.get(text, np.nan) for text in texts])


def _with_pair_numbers(scores: pd.DataFrame) -> pd.DataFrame:
    """Rows that count the same two terms, in either order, get the same number as their `pair`."""
    terms, distinct = pd.factorize(
        pd.concat([scores[f"counted{side}"] + "/" + scores[f"class{side}"] for side in "12"])
    )
    low, high = np.sort(terms.reshape(2, -1), axis=0)
    g2, excess = scores.g2.to_numpy(float), (scores.n - scores.expected).to_numpy(float)
    kept = scores[["n", "f1", "f2", "counted1", "class1", "counted2", "class2"]]
    return kept.assign(pair=low * len(distinct) + high, g2=np.copysign(g2, excess))


def _is_id(title: str, values: Array) -> bool:
    """Whether whole numbers have an id's title, or count the rows. The ranks of a sorted list only seem to."""
    known = values[~np.isnan(values)]
    if (known % 1).any() or "rank" in title.lower():
        return False
    return bool(_ID_TITLE.fullmatch(title) or (len(known) >= _FEWEST_TO_RUN and (np.diff(known) == 1).all()))

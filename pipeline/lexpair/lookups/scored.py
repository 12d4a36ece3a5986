"""A user's list with the scores of each row."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NotRequired

from lexpair.output.paging import Page
from lexpair.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class ScoredList:
    """The three tables have the same rows, in the user's order."""

    frame: "pd.DataFrame"
    """The user's columns, and then the `scores`. One of these gets another title if the user has taken its own."""
    scores: "pd.DataFrame"
    """The scores under their own titles, the classes that were used, and the `reason` where there is no score."""
    words: "pd.DataFrame"
    """The lemmas `word1` and `word2`, as they were read."""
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

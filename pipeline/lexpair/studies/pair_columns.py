"""The columns of the pair table. A score that is not named here is shown all the same, under its own name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from lexpair.analysis.pair_rows import COLUMN_MEANINGS, COLUMN_TYPES
from lexpair.output.numbers import BLANK, count, fixed, p_value, percent, size, small
from lexpair.output.spreadsheets import Row


@dataclass(frozen=True)
class ScoreColumn:
    title: str
    meaning: str
    write: Callable[[Any], str]
    keys: tuple[str, ...]
    """The pair's columns that it shows, with a colon between two."""
    sort: str
    """What a first click on its title sorts by."""
    minor: bool = False
    """Whether a narrow screen shows it only when the table is sorted by it. Many studies have no value in it."""

    def is_shown(self, pairs: Sequence[Row], sort: str) -> bool:
        return not self.minor or sort in self.keys or any(pair[self.keys[0]] is not None for pair in pairs)

    def text(self, pair: Row) -> str:
        if all(pair[key] is None for key in self.keys):
            return BLANK
        return " : ".join(self.write(pair[key]) for key in self.keys)


def _score(key: str, title: str, meaning: str, write: Callable[[Any], str], *, rising: bool = False) -> ScoreColumn:
    return ScoreColumn(title, meaning, write, (key,), key if rising else f"-{key}")


_NAMED = [
    _score("n", "Sentences", "those that hold both words", count),
    _score("expected", "Expected", "the sentences that chance would give", small),
    _score("g2", "G²", "strength", size),
    _score("p", "p", "that of G²", p_value, rising=True),
    _score("pmi", "PMI", "log₂ of sentences over expected", fixed),
    ScoreColumn(
        "Word order",
        "sentences with the more frequent word first, against the reverse",
        count,
        ("w_first", "v_first"),
        "-votes",
    ),
    _score("order_score", "Order score", "the balance of the two orders from −1 to +1, or 0 if not significant", fixed),
    _score("distance", "Distance", "the mean, in tokens", lambda value: fixed(value, 1), rising=True),
    _score("documents", "Documents", "those in which the two share a sentence", count),
    _score("largest_document_share", "Largest", "the share of the sentences in the document with the most", percent),
    ScoreColumn(
        "Order by document",
        "documents that mostly have the more frequent word first, against the reverse",
        count,
        ("w_first_documents", "v_first_documents"),
        "-w_first_documents",
    ),
    _score("order_p_documents", "Document p", "that of the order by document", p_value, rising=True),
    ScoreColumn(
        "Sense share",
        "the linked senses’ share of a word’s uses in the wordnet’s counts, the smaller of the two",
        percent,
        ("sense_share",),
        "-sense_share",
        minor=True,
    ),
    ScoreColumn(
        "Tree distance",
        "the mean steps between the two in the dependency tree",
        lambda value: fixed(value, 1),
        ("tree_distance",),
        "tree_distance",
        minor=True,
    ),
]
_ONLY_IN_DOWNLOADS = {"f_w", "f_v", "order_p", "order_share", "relative_distance", "expected_nearby"}


def _unnamed() -> list[ScoreColumn]:
    known = _ONLY_IN_DOWNLOADS | {key for column in _NAMED for key in column.keys}
    writers = {int: count, float: size}
    return [
        _score(key, key, COLUMN_MEANINGS[key].removesuffix("."), writers[kind])
        for key, kind in COLUMN_TYPES.items()
        if kind in writers and key not in known
    ]


SCORE_COLUMNS = [*_NAMED, *_unnamed()]

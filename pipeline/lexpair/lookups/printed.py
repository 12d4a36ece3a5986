"""A pair's scores, for its page and the terminal."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lexpair.lookups.rows import PairResult
from lexpair.lookups.sides import sides_of
from lexpair.lookups.wording import interval_sentence
from lexpair.output.numbers import count, fixed, p_value, percent, small
from lexpair.output.printed import Cell, Table
from lexpair.studies.pair_columns import SCORE_COLUMNS

_OF_ORDER = ("w_first", "order_score", "w_first_documents", "order_p_documents")
"""The pair table has these for the more frequent word. Here each word is named."""


class MainScore(NamedTuple):
    title: str
    value: str
    note: str


def _tokens(distance: float | None) -> str:
    return fixed(distance, 1)


def _interval(row: Mapping[str, Any], key: str, write: Callable[[Any], str]) -> str:
    return "" if row.get(f"{key}_low") is None else f"{write(row[f'{key}_low'])} to {write(row[f'{key}_high'])}"


def main_scores(pair: PairResult) -> list[MainScore]:
    first, _ = sides_of(pair)
    row = first.first_in(pair)
    scores = [MainScore("Shared sentences", count(pair["n"]), f"{small(pair['expected'])} by chance")]
    for title, key, write in (
        ("Strength (PMI)", "pmi", fixed),
        (f"“{first.name}” first", "order_share", percent),
        ("Tokens apart", "distance", _tokens),
    ):
        if row[key] is not None:
            interval = _interval(row, key, write)
            scores.append(MainScore(title, write(row[key]), interval and f"interval {interval}"))
    return scores


def all_scores(pair: PairResult) -> Table:
    caption = interval_sentence(pair) if pair["documents"] else ""
    table = Table("Scores", caption, ["Score", "Meaning", "Value", "Interval"], labels=2)
    values: Mapping[str, Any] = pair

    def add(title: str, meaning: str, key: str, write: Callable[[Any], str], row: Mapping[str, Any] = values) -> None:
        if row.get(key) is not None:
            table.rows.append([Cell(text) for text in (title, meaning, write(row[key]), _interval(row, key, write))])

    sides = sides_of(pair)
    add("Kept sentences", "all that were counted", "sentences", count)
    for side in sides:
        add(f"With “{side.name}”", "the sentences that hold it", f"f_{side.letter}", count)
    for column in SCORE_COLUMNS:
        if column.keys[0] not in _OF_ORDER:
            add(column.title, column.meaning, column.keys[0], column.write)
    add("Expected by length", "by chance, in sentences as long as those of each word", "expected_by_length", small)
    add("Length p", "that of the shared sentences against those", "p_by_length", p_value)
    add("Relative distance", "distance over what shuffled words give", "relative_distance", fixed)
    for side in sides:
        add(f"“{side.name}” first", "sentences", side.order, count)
    add(f"Share with “{sides[0].name}” first", "of those two", "order_share", percent, sides[0].first_in(pair))
    add("Order p", "that of an even split", "order_p", p_value)
    for side in sides:
        add(f"“{side.name}” mostly first", "documents", f"{side.order}_documents", count)
    add("Document p", "that of an even split of those", "order_p_documents", p_value)
    add("Repeats", "the share of its sentences that repeat an earlier one", "repeated_share", percent)
    return table

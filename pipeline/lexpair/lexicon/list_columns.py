"""Which of a pair list's columns hold the words, their classes and the relation."""

import re
from collections.abc import Sequence
from typing import Literal

import pandas as pd

from lexpair.errors import LexpairError, listing
from lexpair.files.sheets import column_name
from lexpair.words import class_named

MAX_LABELS = 40

Role = Literal["word1", "word2", "relation", "pos", "pos1", "pos2"]
Roles = dict[Role, int]
"""The place of each column that has a role."""

_TITLES: dict[Role, tuple[str, ...]] = {
    "word1": ("word1", "w1", "lemma1", "w", "term1", "worda"),
    "word2": ("word2", "w2", "lemma2", "v", "term2", "wordb"),
    "relation": ("relation", "label", "rel"),
    "pos": ("pos", "class", "partofspeech"),
    "pos1": ("pos1", "class1"),
    "pos2": ("pos2", "class2"),
}
_ONCE_FOR_EACH_WORD: dict[str, tuple[Role, Role]] = {"word": ("word1", "word2"), "pos": ("pos1", "pos2")}
_NUMBER = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?")
_NO_OR_YES = re.compile(r"[01]([.,]0+)?")
_NO_ROLE = ("-", "_")
_ROWS_UNDER_A_TITLE = 100


def roles_of(titles: Sequence[str], name: str) -> Roles:
    if not names_both_words(titles):
        raise LexpairError(
            f"{name} has no columns word1 and word2, only {listing(filter(None, titles))}. "
            "Rename them, or set --columns to its columns in order, such as relation,word1,word2."
        )
    return _roles(titles)


def names_both_words(titles: Sequence[str]) -> bool:
    return _roles(titles).keys() >= {"word1", "word2"}


def _roles(titles: Sequence[str]) -> Roles:
    names = [column_name(title) for title in titles]
    roles: Roles = {}
    for title, both in _ONCE_FOR_EACH_WORD.items():
        places = [place for place, name in enumerate(names) if name == title]
        if len(places) == len(both):
            roles.update(zip(both, places))
    for role, choices in _TITLES.items():
        places = [names.index(choice) for choice in choices if choice in names]
        if places and places[0] not in roles.values():
            roles[role] = places[0]
    return roles


def starts_with_header(cells: pd.DataFrame, named: Sequence[str]) -> bool:
    """Whether the first row is a header: it has known titles, or text above numbers. `named` comes from --columns."""
    first = cells.iloc[0].tolist()
    roles = _roles(named or ["word1", "word2"])
    word_places = roles.get("word1"), roles.get("word2")
    beside_words = [column_name(cell) for place, cell in enumerate(first) if place not in word_places]
    return (
        names_both_words(first)
        or any(name in _TITLES["relation"] + _TITLES["pos"] for name in beside_words)
        or any(_is_title_of_numbers(column) for _, column in cells.head(_ROWS_UNDER_A_TITLE).items())
    )


def _is_title_of_numbers(column: pd.Series) -> bool:
    title, *below = column
    is_missing_value = title.lower() in ("", "-", "na", "n/a", "nan")
    return not is_missing_value and not _NUMBER.fullmatch(title) and _are_numbers(set(below) - {""})


def _are_numbers(values: set[str]) -> bool:
    return bool(values) and all(map(_NUMBER.fullmatch, values))


def named_columns(columns: str, width: int, name: str) -> list[str]:
    """A title for each of `width` columns, from --columns. A column that the option does not name gets ""."""
    named = [title.strip() for title in columns.split(",")]
    if not names_both_words(named):
        raise LexpairError("--columns must name word1 and word2, as in relation,word1,word2.")
    if len(named) > width:
        raise LexpairError(f"--columns names {len(named)} columns, and {name} has {width}.")
    return ["" if title in _NO_ROLE else title for title in named] + [""] * (width - len(named))


def usual_columns(cells: pd.DataFrame) -> list[str]:
    """Titles for a list without any: two words, and then a class and a relation where columns look like them."""
    titles: list[str] = []
    # A row of totals or remarks has fewer cells than a row with a pair, and says nothing of the columns.
    filled = (cells != "").sum(axis=1)
    for _, column in cells[filled >= filled.median()].items():
        values = set(column.unique()) - {""}
        if not values:
            titles.append("")
        elif "word2" not in titles and not _are_numbers(values):
            titles.append("word2" if "word1" in titles else "word1")
        elif _are_classes(values):
            titles.append("" if titles.count("pos") == 2 else "pos")
        else:
            titles.append("relation" if "relation" not in titles and _are_labels(values) else "")
    if titles.count("pos") == 2:
        titles[titles.index("pos")] = "pos1"
        titles[titles.index("pos")] = "pos2"
    return titles


def _are_classes(values: set[str]) -> bool:
    """Whether all values name classes. "s" does not count: in a list, A and S mean antonym and synonym."""
    return all(class_named(value) and value.lower() != "s" for value in values)


def _are_labels(values: set[str]) -> bool:
    """Whether a column's values can be relation labels. Numbers are taken for ratings, unless they are 0 and 1."""
    return all(map(_NO_OR_YES.fullmatch, values)) if _are_numbers(values) else len(values) <= MAX_LABELS

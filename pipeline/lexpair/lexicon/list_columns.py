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
    "relation": ("relation", "label", "rel", "relationtype", "reltype", "relationship"),
    "pos": ("pos", "class", "partofspeech"),
    "pos1": ("pos1", "class1"),
    "pos2": ("pos2", "class2"),
}
_ONCE_FOR_EACH_WORD: dict[str, tuple[Role, Role]] = {"word": ("word1", "word2"), "pos": ("pos1", "pos2")}
_NUMBER = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?")
_NO_OR_YES = re.compile(r"[01]([.,]0+)?")
_MISSING = ("", "-", "?", "na", "n/a", "n.a.", "#n/a", "nan")
_HEADWORDS = ("word", "words", "lemma", "term", "target")
_RELATION_NAME = re.compile(r"(?i)ant|syn|hyp|hol|opposites?|(ant|syn|hyper|(co-?)?hyp|mer|hol)[oóô]?n[iy]m\w*")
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
        or bool(headword_places(cells))
        or any(name in _TITLES["relation"] + _TITLES["pos"] for name in beside_words)
        or any(_is_title_of_numbers(column) for _, column in cells.head(_ROWS_UNDER_A_TITLE).items())
    )


def headword_places(cells: pd.DataFrame) -> list[int]:
    """Under a header like Word,Antonym: the place of the word, and then of each column named for a relation.

    The two titles must head the first two columns of words, or the row is a pair with its label: target,goal,SYN.
    """
    titles = cells.iloc[0].tolist()
    places = [
        place
        for place, title in enumerate(titles)
        if title and column_name(title) not in _TITLES["pos"]
        if not _is_title_of_numbers(cells[place].head(_ROWS_UNDER_A_TITLE))
    ]
    related = [place for place in places[1:] if _RELATION_NAME.fullmatch(titles[place])]
    is_header = related and related[0] == places[1] and column_name(titles[places[0]]) in _HEADWORDS
    return [places[0], *related] if is_header and not names_both_words(titles) else []


def headword_columns(titles: Sequence[str], places: Sequence[int], name: str) -> list[str]:
    """The titles, with word1 and word2 at the `headword_places`."""
    if len(places) > 2:
        relations = listing(titles[place] for place in places[1:])
        raise LexpairError(f"{name} has a column for each of {relations}. Give a pair a row, as word1,word2,relation.")
    renamed = dict(zip(places, ("word1", "word2")))
    return [renamed.get(place, title) for place, title in enumerate(titles)]


def may_hold_labels(column: pd.Series) -> bool:
    """Whether most rows have a value in a column, and those could tell relations apart."""
    values = set(column.unique()) - {""}
    return len(values) > 1 and _are_labels(values) and (column != "").mean() > 0.5


def names_relations(column: pd.Series) -> bool:
    """Whether a quarter of the rows or more name a relation. One "ant" or "opposite" may be a word among others."""
    names = list(filter(_RELATION_NAME.fullmatch, column.unique()))
    return bool(column.isin(names).mean() >= 0.25)


def _is_title_of_numbers(column: pd.Series) -> bool:
    title, *below = column
    return title.lower() not in _MISSING and not _NUMBER.fullmatch(title) and _are_numbers(set(below) - {""})


def _are_numbers(values: set[str]) -> bool:
    """Whether most of the values are numbers. A remark in place of one rating does not make labels of the others."""
    known = [value for value in values if value.lower() not in _MISSING]
    return 2 * sum(1 for value in known if _NUMBER.fullmatch(value)) > len(known)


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
    if _are_numbers(values):
        return all(map(_NO_OR_YES.fullmatch, filter(_NUMBER.fullmatch, values)))
    return len(values) <= MAX_LABELS

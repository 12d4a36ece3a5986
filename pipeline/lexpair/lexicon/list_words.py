"""The lemmas and classes that the rows of a pair list name."""

import re
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
import pandas as pd

from lexpair.files.sheets import cell_text
from lexpair.lexicon.list_columns import Role
from lexpair.lexicon.list_reader import ListTable
from lexpair.words import CLASSES, FORM, PHRASE, Typed, term_class_named

WITH_ITSELF = "a word paired with itself"
_CLASSES = [*CLASSES, FORM, PHRASE, ""]
_WITH_CLASS = rf"(?i)(.+)[-/_.]({'|'.join(CLASSES)}|[nvajr])"
"""A word with its class as a suffix, as benchmarks write it: cat-n."""


def words_of(table: ListTable) -> pd.DataFrame:
    """Each row's `word1`, `word2`, `pos1` and `pos2` (empty if not given), and the `reason` why it cannot be used."""
    typed = column_of(table, "word1"), column_of(table, "word2")
    # One "vitamin-a" is a word, but where most words end so, the letter is their class.
    has_suffixes = pd.concat(typed).str.fullmatch(_WITH_CLASS).mean() > 0.5
    read = cache(_read_with_suffix if has_suffixes else Typed.of)
    pair_class = column_of(table, "pos")
    word1, pos1 = _lemmas_and_classes(typed[0], read, column_of(table, "pos1"), pair_class)
    word2, pos2 = _lemmas_and_classes(typed[1], read, column_of(table, "pos2"), pair_class)
    words = pd.DataFrame({"word1": word1, "word2": word2, "pos1": pos1, "pos2": pos2, "reason": ""})
    is_across_classes = (pos1 != pos2) & (pos1 != "") & (pos2 != "")
    faults = {
        "a word is missing": (word1 == "") | (word2 == ""),
        WITH_ITSELF: (word1 == word2) & ~is_across_classes,
        "pos is not NOUN, VERB, ADJ or ADV": ~(pos1.isin(_CLASSES) & pos2.isin(_CLASSES)),
    }
    return with_reasons(words, faults)


def with_reasons(rows: pd.DataFrame, faults: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Give each row that has no `reason` yet the name of the first of `faults` that applies to it."""
    first = np.select(list(faults.values()), range(len(faults)), len(faults))
    return rows.assign(reason=rows.reason.where(rows.reason != "", pd.array([*faults, ""], "str").take(first)))


def column_of(table: ListTable, role: Role) -> pd.Series:
    """The column with this role as stripped text, indexed from 0. It is all "" if the list lacks it."""
    if role not in table.roles:
        return pd.Series("", pd.RangeIndex(len(table.cells)), "str")
    column = table.cells.iloc[:, table.roles[role]].reset_index(drop=True)
    return each_distinct(column, lambda value: "" if pd.isna(value) else cell_text(value).strip())


def each_distinct(column: pd.Series, function: Callable[[str], str]) -> pd.Series:
    """Map `function` over a column, calling it only once for each distinct value."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return pd.Series(pd.array([function(value) for value in values.tolist()], "str").take(codes), column.index)


def _read_with_suffix(text: str) -> Typed:
    found = re.fullmatch(_WITH_CLASS, text)
    return Typed.of(found[1], found[2]) if found else Typed.of(text)


def _lemmas_and_classes(
    typed: pd.Series, read: Callable[[str], Typed], own_class: pd.Series, pair_class: pd.Series
) -> tuple[pd.Series, pd.Series]:
    """A word's class is that of its own column, or else the one written on it, or else that of the pair."""
    given = own_class.where(own_class != "", each_distinct(typed, lambda text: read(text).pos or ""))
    given = given.where(given != "", pair_class)
    return each_distinct(typed, lambda text: read(text).word), each_distinct(
        given, lambda text: term_class_named(text) or text
    )

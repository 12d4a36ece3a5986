"""A user's own list of pairs, with any relation labels."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lexpair.errors import LexpairError, listing
from lexpair.files import sheets
from lexpair.lexicon.base import EXTRA, ChooseClass, ListPairs, left_out
from lexpair.lexicon.keys import NEITHER, pair_keys
from lexpair.lexicon.listing import Listing, as_listing
from lexpair.lexicon.wordnet import LABELS
from lexpair.results.lexicons import ListDetails, Standing
from lexpair.results.studies import Control, Unscored
from lexpair.settings import Settings
from lexpair.words import CLASSES, CONTROL, class_named, fold

MAX_LABELS = 40
MAX_PAIRS = 5_000_000
_HEADERS = {
    "word1": ("word1", "w1", "lemma1", "w"),
    "word2": ("word2", "w2", "lemma2", "v"),
    "relation": ("relation", "label", "rel"),
    "pos": ("pos", "class", "partofspeech"),
}
_REPEAT = "listed before; counted once"


def read_pair_list(path: Path, name: str) -> pa.Table:
    """Every row, with the `reason` for which it is left out, if any."""
    rows = sheets.read_table(path, name, lambda cells: len(_find_columns(cells).keys() - {"pos"}) == 3)
    header = next(rows, (0, []))[1]
    if not header:
        raise LexpairError(f"{name} has no header row with the columns word1, word2 and relation. Add one.")
    numbers, cells = [], []
    for number, row in rows:
        numbers.append(number)
        cells += row[: len(header)] + [""] * (len(header) - len(row))
        if len(numbers) > MAX_PAIRS:
            raise LexpairError(f"{name} has more than {MAX_PAIRS:,} rows, which is the limit. Split it.")
    found = _find_columns(header)
    columns = {key: cells[found[key] :: len(header)] if key in found else [""] * len(numbers) for key in _HEADERS}
    table = pd.DataFrame({key: pd.array(values, "str") for key, values in columns.items()}).assign(row=numbers)
    for place, title in enumerate(header):
        if title and place not in found.values():
            table[EXTRA + title + "_" * (EXTRA + title in table)] = pd.array(cells[place :: len(header)], "str")
    table = _cleaned(table)
    labels = table.relation[table.reason == ""].unique()
    if not len(labels):
        first = f" (row {table.row[0]}: {table.reason[0]})" if len(table) else ""
        raise LexpairError(
            f"{name} has no pair that can be used{first}. Give two single words and a relation in each row."
        )
    if len(labels) > MAX_LABELS or list(labels) == [CONTROL]:
        raise LexpairError(f"{name} has the labels {listing(labels, 5)}. It needs 1 to {MAX_LABELS} besides {CONTROL}.")
    return pa.Table.from_pandas(table, preserve_index=False)


def _find_columns(cells: list[str]) -> dict[str, int]:
    names = [sheets.column_name(cell) for cell in cells]
    found = {key: [names.index(name) for name in choices if name in names] for key, choices in _HEADERS.items()}
    return {key: places[0] for key, places in found.items() if places}


def _each_distinct(column: pd.Series, function: Any) -> pd.Series:
    codes, values = pd.factorize(column)
    return pd.Series(pd.array([function(value) for value in values], "str").take(codes), column.index)


def _cleaned(table: pd.DataFrame) -> pd.DataFrame:
    spellings = {label.casefold(): label for label in (*LABELS, CONTROL)}
    given = table.pos
    table = table.assign(
        word1=_each_distinct(table.word1, fold),
        word2=_each_distinct(table.word2, fold),
        relation=_each_distinct(
            table.relation, lambda label: spellings.setdefault(label.casefold(), " ".join(label.split()))
        ),
        pos=_each_distinct(given, lambda text: class_named(text) or text),
    )
    faults = {
        "a word or the relation is missing": (table[["word1", "word2", "relation"]] == "").any(axis=1),
        "a multi-word entry": (table.word1 + table.word2).str.contains("[\\s_\u00a0]"),
        "a word paired with itself": table.word1 == table.word2,
        "pos is not NOUN, VERB, ADJ or ADV": ~table.pos.isin([*CLASSES, ""]),
    }
    reasons = pd.array([*faults, ""], "str").take(np.select(list(faults.values()), range(len(faults)), len(faults)))
    return _without_repeats(table.assign(reason=reasons))


def _without_repeats(table: pd.DataFrame) -> pd.DataFrame:
    usable = table[table.reason == ""]
    words = pd.factorize(pd.concat([usable.word1, usable.word2]))[0].reshape(2, -1) * (len(CLASSES) + 1)
    keys = pd.Series(pair_keys(*(words + pd.factorize(usable.pos)[0])), usable.index)
    repeated = keys[keys.duplicated(keep=False)]
    clash = usable.relation[repeated.index].groupby(repeated).transform("nunique") > 1
    reason = table.reason.copy()
    reason.loc[repeated.index[repeated.duplicated()]] = _REPEAT
    reason.loc[clash.index[clash.astype(bool)]] = "listed under more than one relation"
    return table.assign(reason=reason)


class PairList:
    def __init__(self, table: pa.Table) -> None:
        self._table = table.to_pandas()

    @cached_property
    def _usable(self) -> pd.DataFrame:
        return self._table[self._table.reason == ""]

    def labels(self, settings: Settings | None = None) -> list[str]:
        return sorted(self._usable.relation.unique(), key=lambda label: label == CONTROL)

    def describe(self) -> ListDetails:
        left_out = _left_out(self._table)
        relations = {label: int((self._usable.relation == label).sum()) for label in self.labels()}
        return {
            "kind": "list",
            "pairs": len(self._usable),
            "relations": relations,
            "left_out_count": len(left_out),
            "left_out": left_out[:1000],
        }

    def listing(self, settings: Settings, choose_class: ChooseClass) -> Listing:
        return as_listing(self.pairs(settings, choose_class))

    def pairs(self, settings: Settings, choose_class: ChooseClass) -> ListPairs:
        table = self._table.copy()
        open_rows = table.index[(table.reason == "") & (table.pos == "")]
        if len(open_rows):
            chosen = choose_class(table.word1[open_rows].tolist(), table.word2[open_rows].tolist())
            table.loc[open_rows, "pos"] = [pos or "" for pos in chosen]
            table = _without_repeats(table)
        pairs, labels = table[table.reason == ""], self.labels()
        # A pair of which the corpus has neither word has no class. It is counted, to nothing, as a pair of nouns.
        suffix = _each_distinct(pairs.pos, lambda pos: f"\t{CLASSES.index(pos or 'NOUN')}")
        numbers, words = pd.factorize(pd.concat([pairs.word1 + suffix, pairs.word2 + suffix]), sort=True)
        keys = pair_keys(*numbers.reshape(2, -1))
        order = np.argsort(keys, kind="stable")
        pairs, keys = pairs.iloc[order].reset_index(drop=True), keys[order]
        return ListPairs(
            words=words.tolist(),
            keys=keys,
            labels=labels,
            relation=pd.Index(labels).get_indexer(pairs.relation),
            broader=np.full(len(keys), NEITHER),
            control=Control.LISTED if CONTROL in labels else Control.OTHER_PAIRINGS,
            linked=lambda: keys,
            rows=pairs.filter(regex=f"^(row$|{EXTRA})").assign(has_class=pairs.pos != ""),
            left_out=_left_out(table),
        )

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[Standing]:
        table = self._table
        rows = table[
            ((table.word1 == lemma) | (table.word2 == lemma)) & table.pos.isin([pos, ""]) & (table.reason != _REPEAT)
        ]

        def verdict(other: str) -> Standing:
            own = rows[(rows.word1 == other) | (rows.word2 == other)]
            if own.empty:
                return left_out([], "the list does not hold this pair")
            rule = own.reason.iloc[0] or "the list has it in another class, or under more than one relation"
            return left_out(own.relation.unique().tolist(), rule)

        return [verdict(other) for other in others]


def _left_out(table: pd.DataFrame) -> list[Unscored]:
    return list(table.loc[table.reason != "", ["row", "word1", "word2", "relation", "reason"]].to_dict("records"))

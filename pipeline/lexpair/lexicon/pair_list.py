"""A user's own list of pairs as a lexicon, with any relation labels."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from lexpair.errors import LexpairError, listing
from lexpair.lexicon.base import EXTRA, ChooseClass, Closeness, ListPairs, left_out
from lexpair.lexicon.keys import NEITHER, pair_keys
from lexpair.lexicon.list_columns import MAX_LABELS
from lexpair.lexicon.list_reader import ListTable
from lexpair.lexicon.list_words import column_of, each_distinct, with_reasons, words_of
from lexpair.lexicon.rows import Control, LinkedSense, ListDetails, Relative, Standing, Unscored
from lexpair.lexicon.wordnet import LABELS, default_closeness
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.words import CLASSES, CONTROL, word_key

UNLABELLED = "listed"
"""The relation of every pair of a list that has no column for it."""
_SHOWN_LEFT_OUT = 1000
_REPEAT = "listed before; counted once"
_ACROSS_CLASSES = "a study keeps to one class; “score” counts pairs across classes"
_NO_COMMON_CLASS = "the corpus has the words in different classes; give the row a pos, or use “score”"


def list_table(table: ListTable, name: str) -> pa.Table:
    """What is stored of a list: every row, with the `reason` for which it is left out, if any."""
    words = words_of(table)
    rows = words[["word1", "word2"]].assign(
        relation=_labels(table), pos=words.pos1.where(words.pos1 != "", words.pos2), row=table.cells.index
    )
    for place, title in enumerate(table.cells):
        if place not in table.roles.values():
            rows[EXTRA + title] = table.cells[title].array
    faults = {
        "a multi-word entry; “score” counts phrases": (rows.word1 + rows.word2).str.contains("[ _]"),
        "a study pairs lemmas; “score” counts forms and phrases": ~rows.pos.isin([*CLASSES, ""]),
        "the relation is missing": rows.relation == "",
        _ACROSS_CLASSES: (words.pos2 != "") & (words.pos2 != rows.pos),
    }
    rows = _without_repeats(with_reasons(rows.assign(reason=words.reason), faults))

    labels = rows.relation[rows.reason == ""].unique()
    if not len(labels):
        first = f" (row {rows.row[0]}: {rows.reason[0]})" if len(rows) else ""
        raise LexpairError(f"{name} has no pair that can be used{first}. Give two single words of one class a row.")
    if len(labels) > MAX_LABELS or list(labels) == [CONTROL]:
        raise LexpairError(f"{name} has the labels {listing(labels, 5)}. It needs 1 to {MAX_LABELS} besides {CONTROL}.")
    return pa.Table.from_pandas(rows, preserve_index=False)


def _labels(table: ListTable) -> pd.Series | str:
    """Each row's relation. Labels that differ only in case are merged, under the built-in or the first spelling."""
    spellings = {label.casefold(): label for label in (*LABELS, CONTROL)}
    if "relation" not in table.roles:
        return spellings.get(table.label.casefold(), table.label) if table.label else UNLABELLED
    return each_distinct(
        column_of(table, "relation"), lambda label: spellings.setdefault(label.casefold(), " ".join(label.split()))
    )


def _without_repeats(table: pd.DataFrame) -> pd.DataFrame:
    usable = table[table.reason == ""]
    lemmas = pd.factorize(pd.concat([usable.word1, usable.word2]))[0].reshape(2, -1)
    classes, class_names = pd.factorize(usable.pos)
    keys = pd.Series(pair_keys(*(lemmas * len(class_names) + classes)), usable.index)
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

    def describe(self, notes: list[str]) -> ListDetails:
        unusable = self._table[self._table.reason != ""]
        return ListDetails(
            kind="list",
            pairs=len(self._usable),
            relations={label: int((self._usable.relation == label).sum()) for label in self.labels()},
            left_out_count=len(unusable),
            left_out=_unscored(unusable.head(_SHOWN_LEFT_OUT)),
            notes=notes,
        )

    def pairs(self, settings: Settings, choose_class: ChooseClass) -> ListPairs:
        table = self._table.copy()
        open_rows = table.index[(table.reason == "") & (table.pos == "")]
        if len(open_rows):
            pos1, pos2 = choose_class(table.word1[open_rows].tolist(), table.word2[open_rows].tolist())
            table.loc[open_rows, "pos"] = np.where(pos1 != "", pos1, pos2)
            table.loc[open_rows[(pos1 != pos2) & (pos1 != "") & (pos2 != "")], "reason"] = _NO_COMMON_CLASS
            table = _without_repeats(table)
        pairs, labels = table[table.reason == ""], self.labels()
        # If the corpus has neither word, the pair has no class. It is counted as nouns, and its counts are 0.
        classes = pairs.pos.where(pairs.pos != "", "NOUN")
        numbers, words = _numbered(pd.concat([pairs.word1, pairs.word2]), pd.concat([classes, classes]))
        keys = pair_keys(*numbers.reshape(2, -1))
        order = np.argsort(keys, kind="stable")
        pairs, keys = pairs.iloc[order].reset_index(drop=True), keys[order]
        return ListPairs(
            words=words,
            keys=keys,
            labels=labels,
            relation=pd.Index(labels).get_indexer(pairs.relation),
            broader=np.full(len(keys), NEITHER),
            control=Control.LISTED if CONTROL in labels else Control.OTHER_PAIRINGS,
            linked=lambda: keys,
            rows=pairs.filter(regex=f"^(row$|{EXTRA})").assign(has_class=pairs.pos != ""),
            left_out=_unscored(table[table.reason != ""]),
        )

    def closeness(self, first: Sequence[str], second: Sequence[str], settings: Settings) -> Array:
        """A `Closeness` for each pair in each class. For a row without a class, WordNet tells the classes apart."""
        asked = pd.DataFrame({"word1": first, "word2": second}, dtype="str").assign(place=range(len(first)))
        both_ways = pd.concat([asked, asked.rename(columns={"word1": "word2", "word2": "word1"})])
        rows = self._usable[self._usable.word1.isin(both_ways.word1)].merge(both_ways, on=["word1", "word2"])
        degree = np.where(rows.relation == settings.focus, Closeness.FOCUS, Closeness.PAIR)
        found = np.full((len(first), len(CLASSES)), Closeness.NONE)
        for number, pos in enumerate(CLASSES):
            own = (rows.pos == pos).to_numpy()
            np.maximum.at(found[:, number], rows.place.to_numpy()[own], degree[own])
        classless = asked.iloc[rows.place[rows.pos == ""].unique()]
        if len(classless):
            by_wordnet = default_closeness(classless.word1.tolist(), classless.word2.tolist())
            found[classless.place] = np.maximum(found[classless.place], np.maximum(by_wordnet, Closeness.NO_CLASS))
        return found

    def sense_share(self, lemmas: Sequence[str], pos: str, label: str, settings: Settings) -> float | None:
        return None

    def linked_senses(self, lemmas: Sequence[str], pos: str, label: str, settings: Settings) -> list[LinkedSense]:
        return []

    def relatives(self, lemma: str, pos: str, settings: Settings) -> list[Relative]:
        rows = self._rows_of(lemma, pos)
        others = sorted({*rows.word1, *rows.word2} - {lemma, ""})
        return [
            Relative(word=other, **found) for other, found in zip(others, self.explain(lemma, others, pos, settings))
        ]

    def explain(self, lemma: str, others: Sequence[str], pos: str, settings: Settings) -> list[Standing]:
        """Why a study lacks each pair. Pairs that it has are not asked about: only it knows a classless row's class."""
        rows_with: dict[str, list[Unscored]] = {}
        for row in _unscored(self._rows_of(lemma, pos)):
            rows_with.setdefault(row["word2"] if row["word1"] == lemma else row["word1"], []).append(row)

        def standing(rows: list[Unscored]) -> Standing:
            if not rows:
                return left_out([], "the list does not hold this pair")
            rule = rows[0]["reason"] or "the list has it in another class, or under more than one relation"
            return left_out(list(dict.fromkeys(row["relation"] for row in rows)), rule)

        return [standing(rows_with.get(other, [])) for other in others]

    def _rows_of(self, lemma: str, pos: str) -> pd.DataFrame:
        table = self._table
        has_word = (table.word1 == lemma) | (table.word2 == lemma)
        return table[has_word & table.pos.isin([pos, ""]) & (table.reason != _REPEAT)]


def _numbered(lemmas: pd.Series, classes: pd.Series) -> tuple[Array, list[str]]:
    """Each word's place among the sorted distinct words, and those words' keys."""
    lemma_numbers, spellings = pd.factorize(lemmas, sort=True)
    class_numbers = pd.Index(CLASSES).get_indexer(classes)
    numbers, words = pd.factorize(lemma_numbers * len(CLASSES) + class_numbers, sort=True)
    lemma_of, class_of = np.divmod(words, len(CLASSES))
    return numbers, [word_key(lemma, CLASSES[pos]) for lemma, pos in zip(spellings[lemma_of].tolist(), class_of)]


def _unscored(rows: pd.DataFrame) -> list[Unscored]:
    return list(rows[["row", "word1", "word2", "relation", "reason"]].to_dict("records"))

"""`lexpair score`: the scores of each row of a list, whatever its words' classes."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexpair.errors import ForbiddenError, listing
from lexpair.index.classes import candidate_classes, choose_classes
from lexpair.index.coverage import looks_english
from lexpair.index.reader import Index
from lexpair.index.vocabulary import Vocabulary
from lexpair.lexicon.base import Closeness, Lexicon
from lexpair.lexicon.list_reader import ListTable
from lexpair.lexicon.list_words import words_of
from lexpair.lookups.any_pairs import score_pairs
from lexpair.lookups.scored import ScoredList
from lexpair.native.arrays import Array
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.words import CLASSES, word_key

OUR_SUFFIX = "_lexpair"
"""Ends the title of a score where the user's list has a column of that title."""
_NO_CLASS = -1
_ONLY_FOR_STUDIES = ("p", "significant", "order_score", "order_p", "order_share", "relative_distance")
_KNOWN_WITHOUT_A_WORD = ("f1", "f2", "n")


class _Side(NamedTuple):
    """The first words of the rows, or the second."""

    lemmas: Array
    given: Array
    """The class that the list names, or _NO_CLASS."""
    frequency: Array
    """In each class, in the whole corpus."""

    @classmethod
    def of(cls, lemmas: pd.Series, classes: pd.Series, vocabulary: Vocabulary) -> "_Side":
        numbers, distinct = pd.factorize(lemmas)
        frequency = vocabulary.by_class(distinct.tolist())[numbers]
        return cls(lemmas.to_numpy(object), pd.Index(CLASSES).get_indexer(classes), frequency)

    @property
    def weights(self) -> Array:
        """The frequencies by which to choose a class. A class that is given has all the weight."""
        is_given = self.given[:, None] == np.arange(len(CLASSES))
        return np.where(is_given.any(axis=1, keepdims=True), is_given, self.frequency)

    def keys(self, rows: Array, classes: Array) -> list[str]:
        return [word_key(lemma, CLASSES[pos]) for lemma, pos in zip(self.lemmas[rows], classes.tolist())]

    def class_names(self, classes: Array) -> "pd.api.extensions.ExtensionArray":
        """A word that the corpus lacks has no class, unless the list gives one."""
        return pd.array(CLASSES, "str").take(np.where(self.weights.any(axis=1), classes, _NO_CLASS), allow_fill=True)

    def absence(self, row: int, pos: int) -> str:
        """Why no kept sentence has this row's word."""
        word = f"“{self.lemmas[row]}”"
        if self.frequency[row, pos]:
            return f"no kept sentence has {word} as {CLASSES[pos]}"
        if self.frequency[row].any():
            return f"the corpus has {word}, but not as {CLASSES[pos]}"
        return f"the corpus lacks the lemma {word}"


Count = Callable[[list[str], list[str]], dict[str, Array]]
"""The columns of the pairs with these first and second words."""


def score_list(
    index: Index, table: ListTable, lexicon: Lexicon, settings: Settings, compute: Compute, progress: Progress
) -> ScoredList:
    if not index.disclosure.may_quote:
        raise ForbiddenError(
            "A public workspace scores lists only on a shareable corpus, since scores would tell its rare words."
        )
    progress("Listing pairs", 0.0)
    words = words_of(table)
    usable = words[words.reason == ""]
    first = _Side.of(usable.word1, usable.pos1, index.vocabulary)
    second = _Side.of(usable.word2, usable.pos2, index.vocabulary)
    count = partial(score_pairs, index, settings=settings, compute=compute, progress=progress)
    counted, class1, class2 = _count_and_choose(first, second, _closeness(first, second, lexicon, settings), count)

    scores = _as_scores(counted).assign(class1=first.class_names(class1), class2=second.class_names(class2))
    scores["reason"] = _absences([(first, class1, scores.f1), (second, class2, scores.f2)])
    scores = scores.set_axis(usable.index).reindex(words.index)
    scores["reason"] = scores.reason.fillna(words.reason[words.reason != ""])
    frame, notes = _with_users_columns(table.cells, scores)
    lemmas = words[["word1", "word2"]]
    return ScoredList(frame, scores, lemmas, table.notes + notes, settings, looks_english(index.vocabulary))


def _closeness(first: _Side, second: _Side, lexicon: Lexicon, settings: Settings) -> Array:
    closeness = np.full(first.frequency.shape, Closeness.NONE)
    undecided = np.flatnonzero((first.given == _NO_CLASS) | (second.given == _NO_CLASS))
    if len(undecided):
        closeness[undecided] = lexicon.closeness(
            first.lemmas[undecided].tolist(), second.lemmas[undecided].tolist(), settings
        )
    return closeness


def _count_and_choose(first: _Side, second: _Side, closeness: Array, count: Count) -> tuple[pd.DataFrame, Array, Array]:
    """Each row's counts, and the two classes that they are for.

    The choice of class rests on counts, so the one pass over the corpus counts a row in each class that it could be in,
    or else with each word in its commonest.
    """
    candidates = candidate_classes(closeness, first.weights, second.weights)
    open_rows, classes = np.nonzero(candidates)
    other_rows = np.flatnonzero(~candidates.any(axis=1))
    rows = np.concatenate([open_rows, other_rows])
    tried1, tried2 = (np.concatenate([classes, side.weights[other_rows].argmax(axis=1)]) for side in (first, second))
    counted = pd.DataFrame(count(first.keys(rows, tried1), second.keys(rows, tried2)))

    place, shared = np.zeros((2, *candidates.shape), np.int64)
    place[rows, tried1], shared[rows, tried1] = np.arange(len(rows)), counted.n
    class1, class2 = choose_classes(closeness, first.weights, second.weights, shared)
    return counted.iloc[place[np.arange(len(class1)), class1]].reset_index(drop=True), class1, class2


def _as_scores(counted: pd.DataFrame) -> pd.DataFrame:
    """A pair that lacks a word keeps its counts. Its scores would be zeros that say nothing about the pair."""
    scores = counted.drop(columns=list(_ONLY_FOR_STUDIES)).rename(columns=_for_rows)
    lacks_a_word = (scores.f1 == 0) | (scores.f2 == 0)
    scores = scores.astype(dict.fromkeys(scores.select_dtypes("integer"), "Int64"))
    scores.loc[lacks_a_word, scores.columns.difference(_KNOWN_WITHOUT_A_WORD)] = None
    return scores


def _for_rows(column: str) -> str:
    """A study's w and v are the more and the less frequent word. A row keeps its own order."""
    return {"f_w": "f1", "f_v": "f2"}.get(column) or re.sub("^v_", "word2_", re.sub("^w_", "word1_", column))


def _absences(sides: list[tuple[_Side, Array, pd.Series]]) -> pd.Series:
    """From each side with its classes and its kept sentences, the reason of each row that lacks a word."""
    reasons: dict[int, list[str]] = {}
    for side, classes, sentences in sides:
        for row in np.flatnonzero(sentences == 0).tolist():
            reasons.setdefault(row, []).append(side.absence(row, classes[row]))
    return pd.Series({row: "; ".join(both) for row, both in reasons.items()}, dtype="str")


def _with_users_columns(cells: pd.DataFrame, scores: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The user's columns and then ours, and a note if some of ours had to be renamed."""
    frame, renamed = cells.copy(), []
    for name, column in scores.items():
        title = str(name)
        while title in frame.columns:
            title += OUR_SUFFIX
        if title != name:
            renamed.append(title)
        frame[title] = column.array
    if not renamed:
        return frame, []
    return frame, [f"The list's own columns keep their titles, so some scores are named {listing(renamed)}."]

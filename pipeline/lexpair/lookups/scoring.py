"""`lexpair score`: the scores of each row of a list, whatever its words' classes."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexpair.errors import ForbiddenError, listing
from lexpair.index.coverage import looks_english
from lexpair.index.reader import Index
from lexpair.lexicon.base import Lexicon
from lexpair.lexicon.list_reader import ListTable
from lexpair.lexicon.list_words import WITH_ITSELF, words_of
from lexpair.lookups.any_pairs import CountedPairs
from lexpair.lookups.reading import PairReader
from lexpair.lookups.scored import ScoredList
from lexpair.lookups.spelling import Spelling, spellings_of
from lexpair.native.arrays import Array
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.words import FORM, Term, Typed

OUR_SUFFIX = "_lexpair"
"""Ends the title of a score where the user's list has a column of that title."""
_ONLY_FOR_STUDIES = ("p", "significant", "order_score", "order_p", "order_share", "relative_distance")
_KNOWN_WITHOUT_A_WORD = ("f1", "f2", "n")
_WITH_ITS_LEMMA = "a written form paired with its own lemma, which only a lookup counts"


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
    spellings, typed = _spellings(index, usable)
    reader = PairReader(spellings, typed, lexicon, settings)
    counted = CountedPairs(index, reader.terms, reader.candidates(), settings, compute, progress)
    chosen = reader.choose(counted.shared)

    scores = _as_scores(pd.DataFrame(counted.scores(chosen)))
    reasons = _absences(spellings, typed, reader.terms, chosen, scores[["f1", "f2"]].to_numpy(np.int64))
    faults = dict.fromkeys(_with_own_lemma(spellings, typed, reader.terms, chosen), _WITH_ITS_LEMMA)
    faults |= dict.fromkeys(np.flatnonzero(counted.are_one(chosen)).tolist(), WITH_ITSELF)
    scores = scores.assign(**_as_read(spellings, typed, reader.terms, chosen)).drop(index=list(faults))
    scores = scores.reindex(range(len(usable))).assign(reason=pd.Series(reasons | faults, dtype="str"))
    scores = scores.set_axis(usable.index).reindex(words.index)
    scores["reason"] = scores.reason.fillna(words.reason[words.reason != ""])
    frame, notes = _with_users_columns(table.cells, scores)
    as_typed = words[["word1", "word2"]]
    of_words = {place for role, place in table.roles.items() if role != "relation"}
    others = table.cells.iloc[:, [place for place in range(table.cells.shape[1]) if place not in of_words]]
    return ScoredList(frame, scores, as_typed, others, table.notes + notes, settings, looks_english(index.vocabulary))


def _spellings(index: Index, rows: pd.DataFrame) -> tuple[list[Spelling], Array]:
    """The distinct words, and each row's two places among them.

    A list is taken to hold lemmas, so a row of two of the corpus's lemmas is read as nothing else.
    """
    words, classes = (pd.concat([rows[f"{name}1"], rows[f"{name}2"]]) for name in ("word", "pos"))
    places, different = pd.MultiIndex.from_arrays([words, classes]).factorize()
    spellings = spellings_of(index, [Typed(word, pos or None) for word, pos in different])
    pairs = places.reshape(2, -1).T
    of_lemmas = np.array([one.spells_a_lemma for one in spellings], bool)[pairs].all(axis=1, keepdims=True)
    variants, places = np.unique(2 * pairs + of_lemmas, return_inverse=True)
    chosen = [(spellings[variant // 2], variant % 2) for variant in variants.tolist()]
    return [one.only_as_lemma() if as_lemma else one for one, as_lemma in chosen], places.reshape(-1, 2)


def _as_read(spellings: Sequence[Spelling], typed: Array, terms: Sequence[Term], chosen: Array) -> dict[str, object]:
    """The columns that say what was counted. A word that the corpus lacks has no class, unless the list gives one."""
    has_class = np.array([bool(one.typed.pos) or one.is_known for one in spellings], bool)[typed]
    words, classes = (pd.array([term[field] for term in terms], "str") for field in range(2))
    return {
        **{
            f"class{side + 1}": classes.take(np.where(has_class, chosen, -1)[:, side], allow_fill=True)
            for side in (0, 1)
        },
        **{f"counted{side + 1}": words.take(chosen[:, side]) for side in (0, 1)},
    }


def _with_own_lemma(spellings: Sequence[Spelling], typed: Array, terms: Sequence[Term], chosen: Array) -> list[int]:
    """The rows in which a token could be both words. Their lemma would need a count of its own."""
    forms = np.argwhere(np.array([term.pos == FORM for term in terms], bool)[chosen]).tolist()
    return [row for row, side in forms if terms[chosen[row, 1 - side]] in spellings[typed[row, side]].uses.lemmas]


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


def _absences(
    spellings: Sequence[Spelling], typed: Array, terms: Sequence[Term], chosen: Array, sentences: Array
) -> dict[int, str]:
    """The reason of each row that has a word without kept `sentences`."""
    reasons: dict[int, list[str]] = {}
    for row, side in np.argwhere(sentences == 0).tolist():
        reasons.setdefault(row, []).append(_absence(spellings[typed[row, side]], terms[chosen[row, side]]))
    return {row: "; ".join(both) for row, both in reasons.items()}


def _absence(spelling: Spelling, term: Term) -> str:
    word = f"“{term.word}”"
    if term.is_phrase:
        return f"no kept sentence has the phrase {word}"
    if term in spelling.lemmas or (term.is_form and spelling.uses.tokens):
        return f"no kept sentence has {word} as {term.pos}"
    if spelling.lemmas or spelling.uses.tokens:
        return f"the corpus has {word}, but not as {term.pos}"
    return f"the corpus lacks the lemma {word}"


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

"""Lemmas: those learnt from the training data, then WordNet's, then a guess from the ending.

A form has one lemma in a class, whatever its finer tag. Otherwise a slip of the tagger would make two words of one,
which then seem to attract each other. Only between two verbs that share a form, as in "saw", does the tag decide.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np

from lexpair.annotate.morphology import NONE, Analyses, Morphology
from lexpair.files import bundle
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.strings import Strings
from lexpair.parallel import once
from lexpair.tokens.batch import UNKNOWN
from lexpair.tokens.tagsets import treebank_class
from lexpair.words import NOUN, OTHER, VERB, fold

MODEL = bundle.PACKAGE_DATA / "tagger.arrow"
FUNCTION_WORD = UNKNOWN + 1
"""A class of the lemmatiser's own, for words that count as other but have a lemma."""

_FUNCTION_TAGS = ("ADP", "CCONJ", "DET", "INTJ", "PART", "PRON", "SCONJ")
_WITHOUT_S = (re.compile(r"(?:(?<=ss|sh|ch)|(?<=x))es$|(?<=.[^ius])s$"), "")
_GUESSES = {
    NOUN: [(re.compile(r"(?<=..)ies$"), "y"), _WITHOUT_S],
    VERB: [
        (re.compile(r"(?<=..)ie[sd]$"), "y"),
        _WITHOUT_S,
        (re.compile(r"([bdgmnpt])\1(ed|ing)$"), r"\1"),
        (re.compile(r"(at|[iy][sz]|[cguv]|[^aeiou]l|ur|[^aeiou][aio][dkmb])(?<!ll)(?<!ng)(ed|ing)$"), r"\1e"),
        (re.compile(r"(?<=..)(ed|ing)$"), ""),
    ],
}
_GUESSED_LETTERS = 6  # no ending above is longer
_VERB_ENDS = list(b"sdg")  # the last letters of those for verbs
_LATIN_PLURAL_ENDS = list(b"ai")
_BASE_VERB_TAG = re.compile(r"V[BV][PBI0]?", re.IGNORECASE)


class Inflected(IntEnum):
    """Whether a verb's tag says that it is inflected."""

    NO = 0
    YES = 1
    UNSAID = 2


@cache
def inflection_of(tag: str) -> Inflected:
    if _BASE_VERB_TAG.fullmatch(tag):
        return Inflected.NO
    return Inflected.UNSAID if tag.upper() in ("VERB", "AUX", "V") else Inflected.YES


def lemma_class(upos: str, xpos: str) -> int:
    """The class as which a treebank's word is lemmatised."""
    if upos == "AUX":
        return VERB
    return FUNCTION_WORD if upos in _FUNCTION_TAGS else treebank_class(upos, xpos)


def is_two_verbs(analyses: Analyses) -> Array:
    """A mask of the words that are both a verb and an inflection of another verb, such as "saw"."""
    return np.asarray((analyses.uses[:, VERB] > 0) & (analyses.base[:, VERB] != NONE))


class Lemmatiser:
    def __init__(self, words: Sequence[str] = (), classes: Sequence[int] = (), lemmas: Sequence[str] = ()) -> None:
        """The arguments list the exceptions learnt in training: each word, its class and its lemma."""
        self.morphology, self._taught, self._lemmas = Morphology(), Interner(), Strings.of(lemmas)
        rows = self._taught.add(words)
        self._learnt = np.full((self._taught.size + 1, FUNCTION_WORD + 1), NONE)
        self._learnt[rows, np.array(classes, int)] = np.arange(len(rows))

    def lemmas(self, forms: Strings, classes: Array, inflections: Array) -> Strings:
        """The lemma of each form in its class. A name, a number or a punctuation mark is its own lemma."""
        chosen = np.flatnonzero((classes < OTHER) | (classes == FUNCTION_WORD))
        written, classes = forms.take(chosen), classes[chosen]
        words = written.map(fold)
        learnt = self._learnt[self._taught.find_strings(words), classes]
        content, taught = np.flatnonzero((classes < OTHER) & (learnt == NONE)), np.flatnonzero(learnt != NONE)
        in_capitals = _ends_in_capital(written)[content]
        by_rule = self._by_rule(words.take(content), classes[content], inflections[chosen[content]], in_capitals)
        return forms.put(chosen, words.put(content, by_rule).put(taught, self._lemmas.take(learnt[taught])))

    def _by_rule(self, words: Strings, classes: Array, inflections: Array, in_capitals: Array) -> Strings:
        analyses, own = self.morphology.analyse(words), (np.arange(words.size), classes)
        uses, base, last = analyses.uses[own], analyses.base[own], _last_bytes(words)
        # WordNet lists "men" and "years" as lemmas too, so the commoner analysis decides.
        inflected = analyses.base_uses[own] >= uses
        by_tag = is_two_verbs(analyses) & (classes == VERB) & (inflections != Inflected.UNSAID)
        inflected[by_tag] = inflections[by_tag] == Inflected.YES
        is_acronym = in_capitals & (classes == NOUN) & (analyses.is_name | (base == NONE))  # AIDS is no plural
        looks_latin = (classes == NOUN) & (uses > 0) & np.isin(last, _LATIN_PLURAL_ENDS)  # "cola" is no plural either
        inflected &= ~(is_acronym | looks_latin)

        listed = np.flatnonzero(inflected & (base != NONE))
        has_ending = np.where(classes == VERB, np.isin(last, _VERB_ENDS), (classes == NOUN) & (last == ord("s")))
        unknown = np.flatnonzero(inflected & (base == NONE) & has_ending)
        guesses = list(map(_guess, words.take(unknown).to_list(), classes[unknown].tolist()))
        return words.put(listed, self.morphology.spell(base[listed])).put(unknown, Strings.of(guesses))


def _last_bytes(words: Strings) -> Array:
    return np.asarray(words.heap[words.offsets[:-1] + words.lengths - 1])


def _ends_in_capital(words: Strings) -> Array:
    last = _last_bytes(words)
    return np.asarray((ord("A") <= last) & (last <= ord("Z")))


def _guess(word: str, pos: int) -> str:
    if "." in word:  # an address or a file
        return word
    for ending, stem_end in _GUESSES[pos]:
        if ending.search(word, len(word) - _GUESSED_LETTERS):
            return ending.sub(stem_end, word)
    return word


@once
def built_in_lemmatiser() -> Lemmatiser:
    model = bundle.unpack(bundle.mapped(MODEL), "lemma_words", "lemma_classes", "lemmas")
    return Lemmatiser(model["lemma_words"].to_pylist(), model["lemma_classes"].tolist(), model["lemmas"].to_pylist())

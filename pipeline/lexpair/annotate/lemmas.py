"""Lemmas: those learnt from the training data, then WordNet's, then a guess from the ending."""

import re
from enum import IntEnum

import numpy as np

from lexpair.annotate.morphology import NONE, Morphology
from lexpair.files import bundle
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.strings import Strings
from lexpair.parallel import once
from lexpair.words import NOUN, OTHER, VERB, fold

MODEL = bundle.PACKAGE_DATA / "tagger.arrow"

_WITHOUT_S = (re.compile(r"(?:(?<=ss|sh|ch)|(?<=x))es$|(?<=.[^s])s$"), "")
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
_BASE_TAG = re.compile(r"NN[01]?|NR|V[BV][PBI0]?|JJ|AJ0|W?RB|AV0|QL", re.IGNORECASE)
_UNIVERSAL_TAG = re.compile(r"NOUN|VERB|ADJ|ADV")


class Inflected(IntEnum):
    NO = 0
    YES = 1
    UNSAID = 2


def inflection_of(tag: str) -> Inflected:
    if _UNIVERSAL_TAG.fullmatch(tag):
        return Inflected.UNSAID
    return Inflected.NO if _BASE_TAG.fullmatch(tag) else Inflected.YES


class Lemmatiser:
    def __init__(self, learnt: dict[tuple[str, int, int], str]) -> None:
        """`learnt` holds the lemmas that differ from the rules', by word, class and whether it is inflected."""
        self.morphology, self._taught, self._lemmas = Morphology(), Interner(), Strings.of(list(learnt.values()))
        rows = self._taught.add([word for word, _, _ in learnt])
        self._learnt = np.full((self._taught.size + 1, OTHER, 2), NONE)
        self._learnt[rows, [key[1] for key in learnt], [key[2] for key in learnt]] = np.arange(len(learnt))

    def lemmas(self, forms: Strings, classes: Array, inflections: Array) -> Strings:
        """What is no content word is its own lemma."""
        content = np.flatnonzero(classes < OTHER)
        words = forms.take(content).map(fold)
        return forms.put(content, self._of_words(words, classes[content], inflections[content]))

    def _of_words(self, words: Strings, classes: Array, inflections: Array) -> Strings:
        readings, own = self.morphology.readings(words), (np.arange(words.size), classes)
        uses, base = readings.uses[own], readings.base[own]
        # Where the tag does not say, the commoner reading decides.
        inflected = np.where(inflections == Inflected.UNSAID, readings.base_uses[own] > uses, inflections > 0)
        # WordNet's rules are for inflected tags only: it lists "men" and "years" as lemmas too.
        by_rule = np.flatnonzero((base != NONE) & (inflected | (classes == VERB) & (uses == 0)))
        unknown = np.flatnonzero((base == NONE) & inflected & (uses == 0))
        guesses = list(map(_guess, words.take(unknown).to_list(), classes[unknown].tolist()))
        learnt = self._learnt[self._taught.find_strings(words), classes, inflected.astype(int)]
        taught = np.flatnonzero(learnt != NONE)
        words = words.put(by_rule, self.morphology.spell(base[by_rule])).put(unknown, Strings.of(guesses))
        return words.put(taught, self._lemmas.take(learnt[taught]))


def _guess(word: str, pos: int) -> str:
    for ending, stem_end in _GUESSES.get(pos, ()):
        if ending.search(word, len(word) - 6):
            return ending.sub(stem_end, word)
    return word


@once
def built_in_lemmatiser() -> Lemmatiser:
    model = bundle.unpack(bundle.mapped(MODEL), "lemma_words", "lemma_classes", "lemma_inflected", "lemmas")
    keys = zip(model["lemma_words"].to_pylist(), model["lemma_classes"].tolist(), model["lemma_inflected"].tolist())
    return Lemmatiser(dict(zip(keys, model["lemmas"].to_pylist())))

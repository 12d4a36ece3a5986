import numpy as np
import pytest

from lexpair.annotate.lemmas import Lemmatiser, inflection_of
from lexpair.native.strings import Strings
from lexpair.words import ADJ, ADV, NOUN, OTHER, VERB

CASES = [
    ("Men", NOUN, "NNS", "man"),
    ("women", NOUN, "NNS", "woman"),
    ("years", NOUN, "NNS", "year"),
    ("cities", NOUN, "NNS", "city"),
    ("boxes", NOUN, "NNS", "box"),
    ("comics", NOUN, "NNS", "comic"),
    ("news", NOUN, "NN", "news"),
    ("Cafés", NOUN, "NNS", "café"),
    ("blorgies", NOUN, "NNS", "blorgy"),
    ("hoping", VERB, "VBG", "hope"),
    ("hopping", VERB, "VBG", "hop"),
    ("stared", VERB, "VBD", "stare"),
    ("saw", VERB, "VBD", "see"),
    ("saw", VERB, "VB", "saw"),
    ("saw", VERB, "VERB", "see"),
    ("blogged", VERB, "VBD", "blog"),
    ("uberized", VERB, "VBN", "uberize"),
    ("hotter", ADJ, "JJR", "hot"),
    ("happiest", ADJ, "JJS", "happy"),
    ("faster", ADV, "RBR", "fast"),
    ("Walls", OTHER, "NNP", "Walls"),
]


@pytest.fixture(scope="module")
def lemmas():
    lemmatiser = Lemmatiser({("wrote", VERB, 1): "scribble"})

    def of(*cases):
        forms, classes, tags, _ = zip(*cases)
        inflections = np.array(list(map(inflection_of, tags)))
        return lemmatiser.lemmas(Strings.of(forms), np.array(classes), inflections).to_list()

    return of


def test_lemmas_are_the_same_together_and_alone(lemmas):
    assert lemmas(*CASES) == [lemmas(case)[0] for case in CASES] == [lemma for *_, lemma in CASES]


def test_a_learnt_lemma_comes_before_the_rules(lemmas):
    assert lemmas(("Wrote", VERB, "VBD", None), ("wrote", NOUN, "NN", None)) == ["scribble", "wrote"]

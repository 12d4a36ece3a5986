import numpy as np
import pytest

from lexpair.annotate.lemmas import Inflected, Lemmatiser, built_in_lemmatiser, inflection_of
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
    ("AIDS", NOUN, "NNS", "aids"),
    ("aids", NOUN, "NN", "aid"),
    ("YEARS", NOUN, "NNS", "year"),
    ("physics", NOUN, "NNS", "physics"),
    ("Walls", OTHER, "NNP", "Walls"),
]


@pytest.fixture(scope="module")
def lemmas():
    lemmatiser = Lemmatiser(["wrote"], [VERB], ["scribble"])

    def of(*cases):
        forms, classes, tags, _ = zip(*cases)
        inflections = np.array(list(map(inflection_of, tags)))
        return lemmatiser.lemmas(Strings.of(forms), np.array(classes), inflections).to_list()

    return of


def test_lemmas_are_the_same_together_and_alone(lemmas):
    assert lemmas(*CASES) == [lemmas(case)[0] for case in CASES] == [lemma for *_, lemma in CASES]


def test_a_learnt_lemma_comes_before_the_rules(lemmas):
    assert lemmas(("Wrote", VERB, "VBD", None), ("wrote", NOUN, "NN", None)) == ["scribble", "wrote"]


@pytest.mark.parametrize(
    ("form", "pos", "lemma"),
    [
        ("min", NOUN, "min"),
        ("mins", NOUN, "min"),
        ("cola", NOUN, "cola"),
        ("men", NOUN, "man"),
        ("criteria", NOUN, "criterion"),
        ("homologs", NOUN, "homolog"),
        ("seas", NOUN, "sea"),
        ("shorter", ADJ, "short"),
        ("leaned", VERB, "lean"),
        ("wandering", VERB, "wander"),
    ],
)
def test_a_form_has_one_lemma_in_a_class_whatever_its_tag(form, pos, lemma):
    found = built_in_lemmatiser().lemmas(Strings.of([form] * 3), np.full(3, pos), np.array(Inflected))
    assert found.to_list() == [lemma] * 3

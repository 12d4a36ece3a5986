"""What the tagger knows about a form."""

import re

import numpy as np

from lexpair.annotate.lemmas import Lemmatiser

# How many tokens away each feature is still consulted, in the order of `features_of`.
REACH = np.array([2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], np.int32)
WORD, SHAPE, READINGS, ENDING = 0, 1, 2, 4
EDGE = "\0"
"""The form that stands before and after a sentence."""

_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "x" * 26 + "X" * 26 + "d" * 10
)
_REPEATS = re.compile(r"(.)\1+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "-", "…": "...", "[": "(", "]": ")"})


def features_of(form: str, lemmatiser: Lemmatiser) -> tuple[str, ...]:
    form = form[:40] if form.isascii() else form[:40].translate(_PLAIN)
    word = form.lower()
    shape = _shape(form)
    allowed, shares = lemmatiser.readings(word)
    if not allowed and "-" in word[1:-1]:
        allowed = "-" + lemmatiser.readings(word.rpartition("-")[2])[0]
    case = shape[:2]
    return (
        "w" + word,
        "s" + shape,
        "r" + allowed + shares,
        "u" + shares,
        "2" + word[-2:],
        "3" + word[-3:],
        "c" + case + allowed,
        "f" + form,
        "1" + word[-1:],
        "4" + word[-4:],
        "5" + word[-5:],
        "p" + word[:2],
        "q" + word[:3],
        "e" + allowed + word[-2:],
        "k" + case + word[-3:],
        "l" + case + str(min(len(word), 8)),
    )


def _shape(form: str) -> str:
    if form.isalpha():
        return (
            "x"
            if form.islower()
            else "Xx"
            if form[1:].islower()
            else "X" * min(len(form), 2)
            if form.isupper()
            else "xX"
        )
    return _REPEATS.sub(r"\1", form.translate(_SHAPES))[:5]

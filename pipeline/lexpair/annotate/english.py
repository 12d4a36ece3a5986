"""Detecting a file that is plainly not English, before it is tokenised. Rows are judged in `web_rows`."""

import re
from itertools import islice

import numpy as np

from lexpair.annotate.features import word_features
from lexpair.annotate.lemmas import built_in_lemmatiser
from lexpair.annotate.model import built_in_model
from lexpair.annotate.prose import plain_letters
from lexpair.native.arrays import Array
from lexpair.native.strings import Strings

_FUNCTION_WORDS = re.compile(r" (?:the|and|that|with|you|this|are|have|for|from) ")
_WORDS = re.compile(r"[^\W\d_]+")
_NO_PROSE = re.compile(r"[\d@/\\_=]|\w\.\w")  # addresses, paths and codes
_WINDOWS, _WINDOW_CHARS = 10, 400
_MIN_LETTERS = 40  # less than this is too little to judge
_CHARS_A_FUNCTION_WORD = 600  # a text that has them more often is plainly English
_MIN_LOWER_CASE_SHARE = 0.25

ADVICE = "the text is not English; add it as CoNLL-U from a tagger for its language, or use --annotator spacy:MODEL"


def is_foreign(text: str) -> bool:
    """Whether a file with this text is plainly not English. The tagger's model is loaded only for doubtful text."""
    words = _doubtful_words(_sample_of(text))
    if not words:
        return False
    letters = np.array(list(map(len, words)))
    return bool(2 * letters[are_known(Strings.of(words))].sum() < letters.sum())


def are_known(words: Strings) -> Array:
    """Which words the tagger has met or WordNet lists, inflections included."""
    words = words.map(plain_letters)
    is_trained = built_in_model().numbers_of(word_features(words)) > 0
    return is_trained | built_in_lemmatiser().morphology.analyse(words).is_listed


def _sample_of(text: str) -> str:
    """Evenly spaced excerpts of a text, since its start may be nothing but headers."""
    if len(text) <= _WINDOWS * _WINDOW_CHARS:
        return text
    return " ".join(text[start : start + _WINDOW_CHARS] for start in range(0, len(text), len(text) // _WINDOWS))


def _doubtful_words(sample: str) -> list[str]:
    """The words by which to judge a sample; none if it is plainly English, or if they are too few."""
    if any(islice(_FUNCTION_WORDS.finditer(sample), len(sample) // _CHARS_A_FUNCTION_WORD, None)):
        return []
    # Names say nothing about the language, so capitalised words are passed over.
    prose = " ".join(chunk for chunk in sample.split() if not (chunk.isascii() and _NO_PROSE.search(chunk)))
    every = _WORDS.findall(prose)
    words = [word for word in every if not word[0].isupper()]
    # A list of titles or names has a few stray words in lower case, which say nothing either.
    return words if sum(map(len, words)) >= max(_MIN_LETTERS, sum(map(len, every)) * _MIN_LOWER_CASE_SHARE) else []

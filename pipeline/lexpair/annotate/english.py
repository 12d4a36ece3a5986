"""Detecting text that is plainly not English."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from lexpair.annotate.features import word_features
from lexpair.annotate.lemmas import built_in_lemmatiser
from lexpair.annotate.model import built_in_model
from lexpair.annotate.prose import plain_letters
from lexpair.native.arrays import Array
from lexpair.native.strings import Strings
from lexpair.tokens.documents import DocumentTable
from lexpair.tokens.pieces import Piece, Texts

_FUNCTION_WORDS = re.compile(r" (?:the|and|that|with|you|this|are|have|for|from) ")
_WORDS = re.compile(r"[^\W\d_]+")
_NO_PROSE = re.compile(r"[\d@/\\_=]|\w\.\w")  # addresses, paths and codes
_WINDOWS, _WINDOW_CHARS = 10, 400
_FILE_LETTERS, _ROW_LETTERS = 40, 200  # less than this is too little to judge
_CHARS_A_FUNCTION_WORD = 600  # a text that has them more often is plainly English
_MIN_LOWER_CASE_SHARE = 0.25

ADVICE = "the text is not English; add it as CoNLL-U from a tagger for its language, or use --annotator spacy:MODEL"


def is_foreign(text: str) -> bool:
    """Whether a file with this text is plainly not English. The tagger's model is loaded only for doubtful text."""
    return bool(_foreign([text], _FILE_LETTERS))


def are_known(words: Strings) -> Array:
    """Which words the tagger has met or WordNet lists, inflections included."""
    words = words.map(plain_letters)
    is_trained = built_in_model().numbers_of(word_features(words)) > 0
    return is_trained | built_in_lemmatiser().morphology.analyse(words).is_listed


def english_texts(pieces: Sequence[Piece]) -> tuple[DocumentTable, list[str]]:
    """The pieces' documents and their texts. A row in another language is a bad line, and is left out."""
    documents, texts, _, are_rows = Texts.join([piece.content for piece in pieces])
    is_long = np.fromiter(map(len, texts), np.int64, len(texts)) >= _ROW_LETTERS
    judged = [place for place in np.flatnonzero(is_long).tolist() if are_rows[place]]
    rejected = {judged[place] for place in _foreign([texts[place] for place in judged], _ROW_LETTERS)}
    if not rejected:
        return documents, texts
    lines = [(piece, line) for piece in pieces for line in piece.content.lines]
    for piece, line in (lines[place] for place in sorted(rejected)):
        piece.lines.reject(line, ADVICE)
    kept = [place for place in range(len(texts)) if place not in rejected]
    return documents.take(kept), [texts[place] for place in kept]


def _sample_of(text: str) -> str:
    """Evenly spaced excerpts of a text, since its start may be nothing but headers."""
    if len(text) <= _WINDOWS * _WINDOW_CHARS:
        return text
    return " ".join(text[start : start + _WINDOW_CHARS] for start in range(0, len(text), len(text) // _WINDOWS))


def _foreign(texts: Sequence[str], min_letters: int) -> list[int]:
    """Which texts have hardly any English function words, and most of their letters in words that English lacks."""
    samples = {place: _sample_of(text) for place, text in enumerate(texts) if len(text) >= min_letters}
    suspects = {place: words for place, sample in samples.items() if (words := _doubtful_words(sample, min_letters))}
    if not suspects:
        return []
    words = [word for own in suspects.values() for word in own]
    owners = np.repeat(list(suspects), [len(own) for own in suspects.values()])
    letters = np.array(list(map(len, words)))
    balance = np.bincount(owners, np.where(are_known(Strings.of(words)), letters, -letters))
    return list(np.flatnonzero(balance < 0).tolist())


def _doubtful_words(sample: str, min_letters: int) -> list[str]:
    """The words by which to judge a sample; none if it is plainly English, or if they are too few."""
    if any(islice(_FUNCTION_WORDS.finditer(sample), len(sample) // _CHARS_A_FUNCTION_WORD, None)):
        return []
    # Names say nothing about the language, so capitalised words are passed over.
    prose = " ".join(chunk for chunk in sample.split() if not (chunk.isascii() and _NO_PROSE.search(chunk)))
    every = _WORDS.findall(prose)
    words = [word for word in every if not word[0].isupper()]
    # A list of titles or names has a few stray words in lower case, which say nothing either.
    return words if sum(map(len, words)) >= max(min_letters, sum(map(len, every)) * _MIN_LOWER_CASE_SHARE) else []

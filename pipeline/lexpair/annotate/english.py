"""Telling text that is plainly not English."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from lexpair.errors import LexpairError
from lexpair.native.arrays import Array
from lexpair.native.strings import Strings
from lexpair.tokens.pieces import Piece, Text

_FUNCTION_WORDS = re.compile(r" (?:the|and|that|with|you|this|are|have|for|from) ")
_WORDS = re.compile(r"[^\W\d_]+")
_NO_PROSE = re.compile(r"[\d@/\\_=]|\w\.\w")  # addresses, paths and codes
_WINDOWS, _WINDOW_CHARS = 10, 400
_FILE_LETTERS, _ROW_LETTERS = 40, 200  # less than this is too little to judge
_ADVICE = "the text is not English; add it as CoNLL-U from a tagger for its language, or use --annotator spacy:MODEL"

AreKnown = Callable[[Strings], Array]


def english_texts(pieces: Sequence[Piece], are_known: AreKnown) -> list[Text]:
    """A file that starts in another language is refused. A row in one is a bad line, and is left out."""
    openings = [piece for piece in pieces if piece.first]
    samples = [" ".join(_sample_of(text.text) for text in piece.content[:50]) for piece in openings]
    for place in _foreign(samples, are_known, _FILE_LETTERS):
        raise LexpairError(f"{openings[place].file}, line {openings[place].content[0].line}: {_ADVICE}.")
    texts = [(piece, text) for piece in pieces for text in piece.content]
    rejected = set(_foreign([text.text if text.is_row else "" for _, text in texts], are_known, _ROW_LETTERS))
    for piece, text in (texts[place] for place in sorted(rejected)):
        piece.lines.reject(text.line, _ADVICE)
    return [text for place, (_, text) in enumerate(texts) if place not in rejected]


def _sample_of(text: str) -> str:
    """Stretches from all over a text, since its start may be nothing but headers."""
    if len(text) <= _WINDOWS * _WINDOW_CHARS:
        return text
    return " ".join(text[start : start + _WINDOW_CHARS] for start in range(0, len(text), len(text) // _WINDOWS))


def _foreign(texts: Sequence[str], are_known: AreKnown, min_letters: int) -> list[int]:
    """Which texts have hardly any English function words, and most of their letters in words that English lacks."""
    samples = {place: _sample_of(text) for place, text in enumerate(texts) if len(text) >= min_letters}
    suspects = {place: words for place, sample in samples.items() if (words := _doubtful_words(sample, min_letters))}
    if not suspects:
        return []
    words = [word for own in suspects.values() for word in own]
    owners = np.repeat(list(suspects), [len(own) for own in suspects.values()])
    balance = np.bincount(owners, np.where(are_known(Strings.of(words)), 1, -1) * list(map(len, words)))
    return list(np.flatnonzero(balance < 0).tolist())


def _doubtful_words(sample: str, min_letters: int) -> list[str]:
    """The words by which to judge a sample; none if it is plainly English, or if they are too few."""
    if any(islice(_FUNCTION_WORDS.finditer(sample), len(sample) // 600, None)):  # more than one in 600 characters
        return []
    # Names say nothing about the language, so capitalised words are passed over.
    prose = " ".join(chunk for chunk in sample.split() if not (chunk.isascii() and _NO_PROSE.search(chunk)))
    every = _WORDS.findall(prose)
    words = [word for word in every if not word[0].isupper()]
    # A list of titles or names has a few stray words in lower case, which say nothing either.
    return words if sum(map(len, words)) >= max(min_letters, sum(map(len, every)) / 4) else []

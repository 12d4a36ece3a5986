"""Telling text that is plainly not English."""

import re
from collections.abc import Callable

_FUNCTION_WORDS = re.compile(r" (?:the|and|that|with|you|this|are|have|for|from) ")
_WORDS = re.compile(r"[^\W\d_]+")
_NO_PROSE = re.compile(r"[\d@/\\_=]|\w\.\w")  # addresses, paths and codes
_WINDOWS, _WINDOW_CHARS = 10, 400

ADVICE = "the text is not English; add it as CoNLL-U from a tagger for its language, or use --annotator spacy:MODEL"


def sample_of(text: str) -> str:
    """Stretches from all over a text, since its start may be nothing but headers."""
    if len(text) <= _WINDOWS * _WINDOW_CHARS:
        return text
    return " ".join(text[start : start + _WINDOW_CHARS] for start in range(0, len(text), len(text) // _WINDOWS))


def is_foreign(text: str, is_known: Callable[[str], bool], min_letters: int) -> bool:
    """Hardly any English function words, and most of its letters in words that English lacks."""
    sample = sample_of(text)
    if len(_FUNCTION_WORDS.findall(sample)) > len(sample) / 600:
        return False
    # Names say nothing about the language, so capitalised words are passed over.
    prose = " ".join(chunk for chunk in sample.split() if not (chunk.isascii() and _NO_PROSE.search(chunk)))
    words = [word for word in _WORDS.findall(prose) if not word[0].isupper()]
    letters = sum(map(len, words))
    return letters >= min_letters and sum(len(word) for word in words if is_known(word)) < 0.5 * letters

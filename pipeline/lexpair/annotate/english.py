"""Telling text that is plainly not English."""

import re
from collections.abc import Callable

_FUNCTION_WORDS = re.compile(r" (?:the|and|that|with|you|this|are|have|for|from) ")
_WORDS = re.compile(r"[^\W\d_]+")
_SAMPLE = 3000

ADVICE = "the text is not English; add it as CoNLL-U from a tagger for its language, or use --annotator spacy:MODEL"


def is_foreign(text: str, is_known: Callable[[str], bool], min_letters: int) -> bool:
    """Hardly any English function words, and most of its letters in words that English lacks."""
    sample = (
        text[:_SAMPLE] if len(text) < 2 * _SAMPLE else text[: _SAMPLE // 2] + text[len(text) // 2 :][: _SAMPLE // 2]
    )
    if len(_FUNCTION_WORDS.findall(sample)) > len(sample) / 600:
        return False
    # Names say nothing about the language, so capitalised words are passed over.
    words = [word for word in _WORDS.findall(sample) if not word[0].isupper()]
    letters = sum(map(len, words))
    return letters >= min_letters and sum(len(word) for word in words if is_known(word)) < 0.5 * letters

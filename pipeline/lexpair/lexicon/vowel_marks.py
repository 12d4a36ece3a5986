"""Arabic lemmas, which one source writes with all their vowel marks, and another with some or none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lexpair.words import split_key

_MARKS = "\u064b-\u0652\u0670"  # the short vowels, their doubled forms, shadda, sukun, and the dagger alif
_SHADDA = "\u0651"
_MARK = re.compile(f"[{_MARKS}]")
_MARKS_OF_A_LETTER = re.compile(f"[^{_MARKS}]([{_MARKS}]*)")


def spelt_like(words: Sequence[str], known: Iterable[str]) -> list[str]:
    """Each word's key as `known` spells it. A word stays as it is if it agrees with none of those, or with several."""
    by_letters = defaultdict(list)
    for word in known:
        by_letters[_letters(word)].append(word)

    def respelt(word: str) -> str:
        agreeing = [other for other in by_letters.get(_letters(word), ()) if _agree(word, other)]
        return agreeing[0] if len(agreeing) == 1 else word

    return [respelt(word) for word in words]


def _letters(word: str) -> str:
    return _MARK.sub("", word).replace("ٱ", "ا")


def _agree(first: str, second: str) -> bool:
    """Whether two keys of the same letters can be one word: no letter has two vowels, or is doubled in only one.

    The vowel of the last letter is an ending, and does not count. A spelling without marks says nothing of doubling.
    """
    a, b = ([set(marks) for marks in _MARKS_OF_A_LETTER.findall(split_key(word)[0])] for word in (first, second))
    if any(a) and any(b) and [_SHADDA in marks for marks in a] != [_SHADDA in marks for marks in b]:
        return False
    return all(x <= y or y <= x for x, y in zip(a[:-1], b[:-1]))

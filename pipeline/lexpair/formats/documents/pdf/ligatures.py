"""Words with a glyph for which the font names no letters. Such a glyph is nearly always a ligature."""

import re
from itertools import product

from lexpair.formats.documents.pdf.lines import UNNAMED

_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl")
_MOST_IN_A_WORD = 2
_WORD = re.compile(r"[^\W\d_]+(?:-\n[^\W\d_]+)*")  # with its rest on the next line
_UNREADABLE = "\ufffd"


def with_ligatures(paragraphs: list[str]) -> tuple[list[str], int]:
    """The paragraphs with such words spelt out, and the number that could not be. Each of those becomes U+FFFD."""
    words = [word for text in paragraphs if UNNAMED in text for word in _WORD.findall(text) if UNNAMED in word]
    if not words:
        return paragraphs, 0
    spelt = _spellings(set(words))
    mended = [_WORD.sub(lambda word: spelt.get(word[0], word[0]), text) for text in paragraphs]
    return mended, sum(spelt[word] == _UNREADABLE for word in words if word != UNNAMED)  # alone, it is a symbol


def _spellings(words: set[str]) -> dict[str, str]:
    """For each word, the English word that ligatures make of it, if there is just one."""
    from lexpair.annotate.english import are_known
    from lexpair.native.strings import Strings

    candidates = {word: _candidates(word) for word in words}
    every = [one for own in candidates.values() for one in own]
    is_known = dict(zip(every, are_known(Strings.of([one.lower() for one in every])))) if every else {}
    known = {word: [one for one in own if is_known[one]] for word, own in candidates.items()}
    return {word: own[0] if len(own) == 1 else _UNREADABLE for word, own in known.items()}


def _candidates(word: str) -> list[str]:
    glyphs, template = word.count(UNNAMED), word.replace("-\n", "").replace(UNNAMED, "{}")
    if word == UNNAMED or glyphs > _MOST_IN_A_WORD:
        return []
    return [template.format(*ligatures) for ligatures in product(_LIGATURES, repeat=glyphs)]

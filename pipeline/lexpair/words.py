"""What counts as the same word: a lemma in NFC and lower case, and one of four classes."""

import unicodedata
from typing import Literal, get_args

Pos = Literal["NOUN", "VERB", "ADJ", "ADV"]
CLASSES: tuple[str, ...] = get_args(Pos)
NOUN, VERB, ADJ, ADV, OTHER = range(5)
CLASS_NAMES = (*CLASSES, "other")
CONTROL = "UNR"

_SPELLINGS = {
    "NOUN": ("noun", "nouns", "n", "nn"),
    "VERB": ("verb", "verbs", "v", "vb"),
    "ADJ": ("adj", "adjective", "adjectives", "a", "j", "jj", "s"),
    "ADV": ("adv", "adverb", "adverbs", "r", "rb"),
}
_CLASS_OF_SPELLING = {spelling: pos for pos, spellings in _SPELLINGS.items() for spelling in spellings}


def fold(text: str) -> str:
    """The spelling under which lemmas are compared. Curly and straight apostrophes are one."""
    return unicodedata.normalize("NFC", text.lower().replace("’", "'"))


def class_named(text: str) -> str | None:
    """The class that a person means by "adj", "Adjective" or "a"."""
    return _CLASS_OF_SPELLING.get(text.strip().lower().rstrip("."))


def word_key(lemma: str, pos: str) -> str:
    """A word type as the index spells it. Keys sort by lemma, so completion is a range of them."""
    return f"{lemma}\t{CLASSES.index(pos)}"


def split_key(key: str) -> tuple[str, str]:
    return key[:-2], CLASSES[int(key[-1])]

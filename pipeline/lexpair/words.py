"""What counts as the same word: a lemma in NFC and lower case, and one of four classes."""

import unicodedata
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from lexpair.errors import LexpairError, printable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Integers = NDArray[np.integer]

Pos = Literal["NOUN", "VERB", "ADJ", "ADV"]
CLASSES: tuple[Pos, ...] = get_args(Pos)
NOUN, VERB, ADJ, ADV, OTHER = range(5)
CLASS_NAMES = (*CLASSES, "other")
CONTROL = "UNR"
FORM = "FORM"
"""Stands in the place of a class, for a written form in any letter case and class."""
PosOrForm = Literal[Pos, "FORM"]

_CLASS_LENGTH = len("\t0")
_SPELLINGS = {
    "NOUN": ("noun", "nouns", "n", "nn"),
    "VERB": ("verb", "verbs", "v", "vb"),
    "ADJ": ("adj", "adjective", "adjectives", "a", "j", "jj", "s"),
    "ADV": ("adv", "adverb", "adverbs", "r", "rb"),
}
_CLASS_OF_SPELLING = {spelling: pos for pos, spellings in _SPELLINGS.items() for spelling in spellings}
_SHORTEST_SUFFIX = len("ADJ")


class Term(NamedTuple):
    """What can be looked up: a lemma in a class, or a written form."""

    word: str
    pos: str

    @property
    def is_form(self) -> bool:
        return self.pos == FORM

    def __str__(self) -> str:
        """The term as a user types it, like live/VERB."""
        return f"{self.word}/{self.pos}"


class Typed(NamedTuple):
    """A word as a person gave it, with a class or FORM if they named one."""

    word: str
    pos: str | None

    @classmethod
    def of(cls, text: str, pos: str | None = None) -> "Typed":
        """`live/VERB` has a class of its own, which wins over `pos`. In `and/or` and `km/s` the slash is a letter."""
        if pos and not _class_or_form(pos):
            raise LexpairError(f"There is no class {pos!r}. Use NOUN, VERB, ADJ, ADV or FORM.")
        word, _, suffix = text.rpartition("/")
        own = _class_or_form(suffix) if word.strip() and len(suffix.strip()) >= _SHORTEST_SUFFIX else None
        spelling = printable(fold((word if own else text).strip()))
        return cls(spelling, own or _class_or_form(pos or ""))

    def __str__(self) -> str:
        return f"{self.word}/{self.pos}" if self.pos else self.word


def _class_or_form(text: str) -> str | None:
    return FORM if text.strip().upper() == FORM else class_named(text)


def fold(text: str) -> str:
    """The spelling under which lemmas are compared. Curly and straight apostrophes are one."""
    # Python lowers the Turkish İ to an i with a second dot.
    lower = text.replace("İ", "i").replace("I\u0307", "i").lower()
    return unicodedata.normalize("NFC", lower.replace("’", "'"))


def class_named(text: str) -> str | None:
    """The class that a person means by "adj", "Adjective" or "a"."""
    return _CLASS_OF_SPELLING.get(text.strip().lower().rstrip("."))


def named_class(pos: str | None) -> str | None:
    """The class that a person means, or None if they gave none. A misspelt class is an error."""
    if pos and not class_named(pos):
        raise LexpairError(f"There is no class {pos!r}. Use NOUN, VERB, ADJ or ADV.")
    return class_named(pos) if pos else None


def word_key(lemma: str, pos: str) -> str:
    """A word as the index spells it: its lemma, a tab and its class's number. Keys sort by lemma."""
    return f"{lemma}\t{CLASSES.index(pos)}"


def split_key(key: str) -> tuple[str, Pos]:
    return key[:-_CLASS_LENGTH], CLASSES[int(key[-1])]


def split_keys(data: "Integers", starts: "Integers", ends: "Integers") -> tuple["Integers", "Integers"]:
    """For many keys in one buffer of bytes: the length of each lemma, and the number of each class."""
    return ends - starts - _CLASS_LENGTH, data[ends - 1] - ord("0")

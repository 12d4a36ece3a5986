"""What counts as the same word: a lemma in NFC and lower case, and one of four classes."""

import re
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
PHRASE = "PHRASE"
"""Stands in the place of a class, for several words in a row."""
TermClass = Literal[Pos, "FORM", "PHRASE"]
HYPHENS = "-\u2010\u2011"
PART_SEPARATORS = re.compile(f"[ _{re.escape(HYPHENS)}]+")
"""What stands between the parts of a phrase, as it is typed or inside a token. Wordnets write civil_war."""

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
    """What can be looked up: a lemma in a class, a written form, or a phrase."""

    word: str
    pos: str

    @property
    def is_form(self) -> bool:
        return self.pos == FORM

    @property
    def is_phrase(self) -> bool:
        return self.pos == PHRASE

    @property
    def is_lemma(self) -> bool:
        return self.pos not in (FORM, PHRASE)

    def __str__(self) -> str:
        """The term as a user types it, like live/VERB."""
        return f"{self.word}/{self.pos}"


class Typed(NamedTuple):
    """A word as a person gave it, with a class, FORM or PHRASE if they named one."""

    word: str
    pos: str | None

    @classmethod
    def of(cls, text: str, pos: str | None = None) -> "Typed":
        """`live/VERB` has a class of its own, which wins over `pos`. In `and/or` and `km/s` the slash is a letter."""
        if pos and not term_class_named(pos):
            raise LexpairError(f"There is no class {pos!r}. Use NOUN, VERB, ADJ, ADV, FORM or PHRASE.")
        word, _, suffix = text.rpartition("/")
        own = term_class_named(suffix) if word.strip() and len(suffix.strip()) >= _SHORTEST_SUFFIX else None
        spelling = printable(fold(" ".join((word if own else text).split())))
        return cls(spelling, own or term_class_named(pos or ""))

    def __str__(self) -> str:
        return f"{self.word}/{self.pos}" if self.pos else self.word


def term_class_named(text: str) -> str | None:
    """Like `class_named`, and also FORM and PHRASE."""
    name = text.strip().upper()
    return name if name in (FORM, PHRASE) else class_named(text)


def split_parts(text: str) -> list[str]:
    return [part for part in PART_SEPARATORS.split(text) if part]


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

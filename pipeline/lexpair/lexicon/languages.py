"""What the rules for a wordnet's words need to know of its language."""

import re
import unicodedata

from lexpair.words import NOUN

FEWEST_LETTERS = 3
LANGUAGE_TAG = r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*"
_ENGLISH = ("en", "eng")
_CAPITALISES_NOUNS = ("de", "deu", "ger", "gsw", "nds", "bar", "lb", "ltz")  # German, its dialects, and Luxembourgish
_ARABIC = ("ar", "ara", "arb")
_PARTICLES = ("+的", "+地", "+得")
_JOINERS = "\u200c\u200d"  # Persian and the scripts of India write these inside words


def primary(language: str) -> str:
    """The language without its script and region: pt for pt-BR."""
    return re.split("[-_]", language.lower())[0]


def is_english(language: str) -> bool:
    return primary(language) in _ENGLISH


def is_arabic(language: str) -> bool:
    return primary(language) in _ARABIC


def without_particle(spelling: str) -> str:
    """大 for 大+的. The Chinese Open Wordnet so marks a particle that may follow, and that corpora split off."""
    return spelling.rpartition("+")[0] or spelling if spelling.endswith(_PARTICLES) else spelling


def spelling_fault(lemma: str) -> str | None:
    """Why a lemma is no plain word, ignoring case, or None if it is one. The text completes "LEMMA …"."""
    if not (lemma.isalpha() or _is_letters_with_marks(lemma)):
        return "is not one word of letters only"
    # The minimum keeps out abbreviations and symbols. In a script without case, short words are ordinary ones.
    has_case = lemma.lower() != lemma.upper()
    if has_case and len(lemma) < FEWEST_LETTERS:
        return "has fewer than three letters"
    return None


def is_plain(spelling: str, pos: int, language: str | None) -> bool:
    """Whether a sense is spelt as an ordinary word, and not as a name, an abbreviation or a compound."""
    spelling = unicodedata.normalize("NFC", spelling)
    may_start_with_capital = pos == NOUN and language is not None and primary(language) in _CAPITALISES_NOUNS
    rest = spelling[1:] if may_start_with_capital else spelling
    return rest == rest.lower() and spelling_fault(spelling) is None


def _is_letters_with_marks(lemma: str) -> bool:
    inside = (sign.isalpha() or sign in _JOINERS or unicodedata.category(sign).startswith("M") for sign in lemma)
    return lemma[:1].isalpha() and all(inside)

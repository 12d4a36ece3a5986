"""What a file's lemma cells say, and what is done where it has none."""

from collections.abc import Sequence
from enum import Enum

from lexpair.annotate.english import is_foreign
from lexpair.annotate.lemmas import inflection_of
from lexpair.formats.assembly import Token
from lexpair.tokens.tagsets import first_member

_NO_LEMMA = ("", "_", "-", "--", "|", "<unknown>", "@card@")
_JUDGED_WORDS = 500


class Lemmas(Enum):
    """Where a file's lemmas come from. The value is appended to the description of its layout."""

    GIVEN = ""
    BUILT_IN = "; lemmas from the built-in lemmatiser"
    FORMS = "; no lemmas and not English, so each form counts as a lemma"

    @classmethod
    def of(cls, forms: Sequence[str], lemmas: Sequence[str] = ()) -> "Lemmas":
        """Decide from the forms and the lemma cells of a sample."""
        if any(lemma not in _NO_LEMMA and form.isalpha() for form, lemma in zip(forms, lemmas)):
            return cls.GIVEN
        return cls.FORMS if is_foreign(" ".join(forms[:_JUDGED_WORDS])) else cls.BUILT_IN

    def token(self, form: str, lemma: str, tag: str, pos: int, role: int, fine_tag: str = "") -> Token:
        """A token with its lemma from this source. `fine_tag` says whether a verb is inflected, if `tag` does not."""
        if lemma not in _NO_LEMMA:
            return Token(form, first_lemma(form, lemma), tag, pos, role)
        if self is Lemmas.BUILT_IN:
            return Token(form, form, tag, pos, role, inflection_of(fine_tag or tag))
        return Token(form, form, tag, pos, role)


def first_lemma(form: str, lemma: str) -> str:
    """The first of several, as in TreeTagger's `lie|lay` and Korp's `|hot|`, unless the form has such a mark too."""
    first = first_member(lemma)
    return first if first == lemma or first_member(form) == form else lemma

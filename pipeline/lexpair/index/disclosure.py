"""The public site's rule: what anyone may see of a corpus that was not marked shareable.

It shows counts, and nothing from which the text or its sources could be pieced together. An index is opened under a
`Disclosure`, and asks it wherever numbers turn into words, sentences, metadata or a live count. A corpus and a study
ask it for what the database holds. What is not named here as public is hidden, so a new feature starts out hidden.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lexpair.errors import ForbiddenError
from lexpair.settings import Settings

if TYPE_CHECKING:
    from lexpair.native.arrays import Array

Details = TypeVar("Details", bound=Mapping[str, Any])
PublicFields = Callable[[], Collection[str]]
"""Gives the names of the fields that show. That opens the index, so it is called only when something may be hidden."""

ALWAYS_PUBLIC_FIELDS = ("year", "decade")
_NEVER_PUBLIC_FIELDS = ("id", "file", "folder", "title", "author")
_IDENTIFYING = re.compile(r"[@/\d]")
_PUBLIC_TABLES = {"summary", "tests", "checks", "distributions", "derivations", "unscored"}
_PUBLIC_TABLES |= {"constructions", "coordination", "binomials", "construction_checks"}
_PUBLIC_IN_A_REPORT = {"formats", "encodings", "annotator", "classes", "tokens_by_format", "lines", "tidied"}


class Disclosure:
    """Everything is shown: to the workspace's owner, and to anyone if the corpus is shareable."""

    may_quote = True
    """Sentences, frames, patterns and written forms."""
    min_sentences = 0
    min_documents = 0
    """What a word or a live pair must rest on. The pairs that a study holds need not."""

    def require_quoting(self) -> None:
        if not self.may_quote:
            raise self.no_quoting()

    def no_quoting(self) -> ForbiddenError:
        return ForbiddenError("This site does not show the corpus's text, because it is not marked as shareable.")

    def is_common(self, sentences: "Array | int", documents: "Array | int") -> "Array | bool":
        return (sentences >= self.min_sentences) & (documents >= self.min_documents)

    def require_common(self, sentences: int, documents: int) -> None:
        if not self.is_common(sentences, documents):
            raise self.too_rare()

    def too_rare(self) -> ForbiddenError:
        """Also the answer for what the corpus lacks, or the difference would tell."""
        return ForbiddenError(
            f"This site shows only words and pairs that occur in at least {self.min_sentences} sentences of "
            f"{self.min_documents} documents, and the pairs of its studies."
        )

    def shows_spelling(self, lemma: str) -> bool:
        return True

    def shows_field(self, name: str, median_documents: float) -> bool:
        return True

    def shows_table(self, name: str) -> bool:
        """One of a study's stored tables."""
        return True

    def details(self, details: Details, public_fields: PublicFields) -> Details:
        """What the database holds of a corpus."""
        return details

    def settings(self, settings: Settings, public_fields: PublicFields) -> Settings:
        return settings


class _Restricted(Disclosure):
    may_quote = False
    min_sentences = 5
    min_documents = 3

    def shows_spelling(self, lemma: str) -> bool:
        return not _IDENTIFYING.search(lemma)

    def shows_field(self, name: str, median_documents: float) -> bool:
        """A field that sorts documents into kinds, and not one that tells them apart."""
        name = name.casefold()
        if name in ALWAYS_PUBLIC_FIELDS:
            return True
        return name not in _NEVER_PUBLIC_FIELDS and median_documents >= self.min_documents

    def shows_table(self, name: str) -> bool:
        return name in _PUBLIC_TABLES

    def details(self, details: Details, public_fields: PublicFields) -> Details:
        """A report's numbers show. What may hold text is left empty, so that the report keeps its shape."""
        report, public = dict(details["report"]), public_fields()
        for key, value in report.items():
            if isinstance(value, str | list | dict) and key not in _PUBLIC_IN_A_REPORT:
                report[key] = type(value)()
        fields = [field for field in details["fields"] if field["name"] in public]
        return cast(Details, {**details, "report": report, "fields": fields})

    def settings(self, settings: Settings, public_fields: PublicFields) -> Settings:
        if not settings.where:
            return settings
        public = {name.casefold() for name in public_fields()}
        return settings.masked([name for name in settings.where if name.casefold() not in public])


OPEN, RESTRICTED = Disclosure(), _Restricted()


def disclosure_for(*, public: bool, shareable: bool) -> Disclosure:
    return RESTRICTED if public and not shareable else OPEN

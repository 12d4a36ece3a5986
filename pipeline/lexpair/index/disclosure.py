"""The public site's rule: what anyone may see of a corpus that was not marked shareable.

It shows counts, and nothing from which the text or its sources could be pieced together. An index is opened under a
`Disclosure`, and asks it wherever numbers turn into words, sentences, metadata or a live count. A corpus and a study
ask it for what the database holds. What is not named here as public is hidden, so a new feature starts out hidden.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lexpair.errors import ForbiddenError
from lexpair.index.rows import FieldSummary
from lexpair.settings import Settings

if TYPE_CHECKING:
    from lexpair.native.arrays import Array

Details = TypeVar("Details", bound=Mapping[str, Any])
CountDocuments = Callable[[str, str], int]
"""Gives the number of documents that one value of `where` keeps, for the name of a field and that value."""

ALWAYS_PUBLIC_FIELDS = ("year", "decade")
HINT = "; to count it, "
"""In the reason why a list's row has no score, what follows this tells of the corpus's written forms."""
_IDENTIFYING = re.compile(r"[@/\d]")
_PUBLIC_IN_A_REPORT = {"formats", "encodings", "annotator", "classes", "tokens_by_format", "lines", "tidied"}
_PUBLIC_IN_A_REPORT |= {"rows_left_out", "news", "sample"}


class Disclosure:
    """Everything is shown: to the workspace's owner, and to anyone if the corpus is shareable."""

    may_quote = True
    """Sentences, frames, patterns, written forms and phrases."""
    min_sentences = 0
    min_documents = 0
    """What a word, a live pair or any part of a pair's totals must rest on. The totals of a study's pairs need not."""
    note = ""
    """For a page that lists parts of pairs' totals: which are left out."""

    def require_quoting(self) -> None:
        if not self.may_quote:
            raise self.no_quoting()

    @staticmethod
    def no_quoting() -> ForbiddenError:
        return ForbiddenError("This site does not show the corpus's text, because it is not marked as shareable.")

    def is_common(self, sentences: "Array | int", documents: "Array | int") -> "Array | bool":
        return (sentences >= self.min_sentences) & (documents >= self.min_documents)

    def require_common(self, sentences: int, documents: int) -> None:
        if not self.is_common(sentences, documents):
            raise self.too_rare()

    def too_rare(self) -> ForbiddenError:
        """A missing word gets this error too, so that a visitor cannot tell rare from absent."""
        return ForbiddenError(
            f"This site shows only words and pairs that occur in at least {self.min_sentences} sentences of "
            f"{self.min_documents} documents, and the pairs of its studies."
        )

    def shows_spelling(self, lemma: str) -> bool:
        return True

    def shows_field(self, name: str) -> bool:
        return True

    def shows_group(self, documents: "Array | int") -> "Array | bool":
        """Whether a field's value, or a group, with this many documents may be named."""
        return documents >= self.min_documents

    def unscored(self, rows: list[Any]) -> list[Any]:
        return rows if self.may_quote else [{**row, "reason": row["reason"].partition(HINT)[0]} for row in rows]

    def details(self, details: Details) -> Details:
        """What the database holds of a corpus."""
        return details

    def settings(self, settings: Settings, count_documents: CountDocuments) -> Settings:
        return settings


@dataclass(frozen=True)
class Restricted(Disclosure):
    """What a visitor sees of a corpus that is not shareable."""

    named_fields: tuple[str, ...] = ()
    """The fields that the corpus's owner has made public."""

    may_quote = False
    min_sentences = 5
    min_documents = 3
    note = (
        f"This site leaves out counts under {min_sentences} sentences, and pairs and groups in fewer than "
        f"{min_documents} documents."
    )

    def shows_spelling(self, lemma: str) -> bool:
        return not _IDENTIFYING.search(lemma)

    def shows_field(self, name: str) -> bool:
        return name.casefold() in ALWAYS_PUBLIC_FIELDS or name in self.named_fields

    def details(self, details: Details) -> Details:
        """A report's numbers show. What may hold text is left empty, so that the report keeps its shape."""
        report = dict(details["report"])
        for key, value in report.items():
            if isinstance(value, str | list | dict) and key not in _PUBLIC_IN_A_REPORT:
                report[key] = type(value)()
        return cast(Details, {**details, "report": report, "fields": self.fields(details["fields"])})

    def fields(self, fields: Iterable[FieldSummary]) -> list[FieldSummary]:
        """The fields that show, each with only the values that show."""
        shown = []
        for field in fields:
            values = {value: documents for value, documents in field["values"].items() if self.shows_group(documents)}
            distinct = len(values) if field["values"] else field["distinct"]
            if distinct and self.shows_field(field["name"]):
                shown.append(FieldSummary(name=field["name"], distinct=distinct, values=values))
        return shown

    def settings(self, settings: Settings, count_documents: CountDocuments) -> Settings:
        return settings.masked(lambda field, value: bool(self.shows_group(count_documents(field, value))))


OPEN = Disclosure()


def disclosure_for(*, public: bool, shareable: bool, named_fields: Iterable[str]) -> Disclosure:
    return Restricted(tuple(named_fields)) if public and not shareable else OPEN

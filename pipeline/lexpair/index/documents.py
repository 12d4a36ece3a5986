"""The corpus's documents and their metadata."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import cast

import numpy as np

from lexpair.errors import ForbiddenError, LexpairError, listing
from lexpair.index.disclosure import OPEN, Disclosure
from lexpair.index.document_columns import OWN_FIELDS
from lexpair.index.fields import Field, first_values, holds_dates, tidied
from lexpair.index.rows import FieldSummary, SentenceSource
from lexpair.index.timestamps import ReadYear, year_reader
from lexpair.index.values import year_of
from lexpair.index.where import matching, midpoints
from lexpair.native.arrays import Array
from lexpair.native.strings import Strings
from lexpair.settings import as_list

MAX_GROUPS = 300
_DERIVED = ("year", "decade")
_DATE_OF_THE_TEXT = re.compile(
    r"(?i)(.+\.)?(date|datetime|timestamp|(created|published)([_ ]?(at|utc))?|pub(lication|lish|lished)?[_ ]?date)"
)


class Documents:
    """The documents' metadata: the stored fields, plus a `year` derived from a date and a `decade` from a year."""

    def __init__(self, arrays: Mapping[str, Array], disclosure: Disclosure = OPEN) -> None:
        self._arrays, self._disclosure = arrays, disclosure
        self._stored = [key.removeprefix("codes:") for key in arrays if key.startswith("codes:")]
        self._fields: dict[str, Field] = {}
        self.size = len(arrays["codes:id"])

    @cached_property
    def fields(self) -> list[str]:
        """The names of the fields that the disclosure allows to be shown."""
        return [name for name in self._names if self._disclosure.shows_field(name)]

    def describe(self, number: int) -> SentenceSource:
        self._disclosure.require_quoting()
        values = {name: self._value(name, number) for name in self._names}
        document, file = values.pop("id"), values.pop("file")
        return SentenceSource(
            document=document, file=file, metadata={name: value for name, value in values.items() if value}
        )

    def columns(self) -> dict[str, Strings]:
        """The stored fields, as `DocumentColumns` takes them."""
        self._disclosure.require_quoting()
        return {
            name: self._spellings(name).take(self._arrays[f"codes:{name}"].astype(np.int32)) for name in self._stored
        }

    def files(self) -> list[str]:
        self._disclosure.require_quoting()
        return self._spellings("file").to_list()[1:]

    def file_numbers(self) -> Array:
        """Each document's file, as its place in `files` counted from 1."""
        return self._arrays["codes:file"]

    def summary(self) -> list[FieldSummary]:
        """Each field, with its values and their numbers of documents if they are few enough to group by."""
        summaries = []
        for field in (self._field(name) for name in self.fields if name != "id"):
            distinct = int(np.count_nonzero(field.documents[1:]))
            order = field.in_order() if distinct <= MAX_GROUPS else []
            values = {field.values[n]: int(field.documents[n]) for n in order if n and field.documents[n]}
            if distinct:
                summaries.append(FieldSummary(name=field.name, distinct=distinct, values=values))
        return summaries

    def select(self, where: Mapping[str, Sequence[str]]) -> Array:
        """A mask of the documents that match in every field named. A study's `where` also applies to hidden fields."""
        try:
            return self._select(where)
        except LexpairError:
            self._disclosure.require_quoting()  # the message names values
            raise

    def _select(self, where: Mapping[str, Sequence[str]]) -> Array:
        chosen = np.ones(self.size, bool)
        for name, wanted in where.items():
            chosen &= matching(self._named(name, self._names), wanted)
        if not chosen.any():
            conditions = " and ".join(f"{name} {', '.join(wanted)}" for name, wanted in where.items())
            raise LexpairError(
                f"No document has {conditions}, though each occurs alone. Loosen one condition of `where`."
            )
        return chosen

    def count_matching(self, name: str, value: str) -> int:
        """The number of documents that one value of `where` keeps; 0 if its field is hidden."""
        if _spelt_as(name, self.fields) is None:
            return 0
        return int(np.count_nonzero(matching(self._shown(name), [value])))

    def groups(self, name: str) -> tuple[list[str | None], Array]:
        """A field's values in their natural order, None for one that is hidden, and each document's place in them."""
        field = self._shown(name)
        if np.count_nonzero(field.documents[1:]) > MAX_GROUPS:
            raise LexpairError(
                f"The field {field.name} has more than {MAX_GROUPS} values, the limit for groups. Choose another."
            )
        order = field.in_order()
        values = [field.values[n] if self._disclosure.shows_group(field.documents[n]) else None for n in order]
        return values, np.argsort(order).astype(np.int32)[field.codes]

    def codes(self, name: str) -> Array:
        """A number for each document's value of a field, which is 0 for none."""
        return np.asarray(self._shown(name).codes)

    def numbers(self, name: str) -> Array:
        """Each document's number, or day, in a field; NaN for none. A field that has other values is an error."""
        field = self._shown(name).measured
        try:
            return np.asarray(midpoints(field)[field.codes])
        except LexpairError:
            if self._disclosure.may_quote:
                raise
            raise LexpairError(f"The values of {field.name} are not all numbers or dates.") from None

    def measured_value(self, name: str, document: int) -> str:
        """A document's value as the end of a range would have it."""
        field = self._shown(name).measured
        return field.values[field.codes[document]]

    def matching(self, name: str, wanted: Sequence[str]) -> Array:
        """A mask of the documents that `where` would keep."""
        self._disclosure.require_quoting()  # a value or a range may single out one document
        return matching(self._shown(name), wanted)

    def having(self, name: str, text: str) -> Array:
        """A mask of the documents whose field has this value, or else what `where` takes it for: several, or a range.

        The empty value selects those without the field.
        """
        self._disclosure.require_quoting()  # a value may single out one document
        field = self._shown(name)
        if (number := field.find([text])[0]) >= 0:
            return np.asarray(field.codes == number)
        return self.matching(name, cast(list[str], as_list(text)))

    def _shown(self, name: str) -> Field:
        if self._disclosure is not OPEN and _spelt_as(name, self.fields) is None:
            raise ForbiddenError(f"This site does not show that field. It shows: {listing(self.fields)}.")
        return self._named(name, self.fields)

    def _named(self, name: str, names: list[str]) -> Field:
        known = _spelt_as(name, names)
        if known is None:
            if name.casefold() in _DERIVED and (unread := list(filter(_DATE_OF_THE_TEXT.fullmatch, names))):
                raise LexpairError(
                    f"The corpus has no field {name!r}, since the values of {listing(unread)} are not clearly dates. "
                    "Write them like 2019-06-30, and add the corpus again."
                )
            raise LexpairError(f"The corpus has no field {name!r}. Its fields are: {listing(names, 30)}.")
        return self._field(known)

    @cached_property
    def _names(self) -> list[str]:
        has_years = self._date is not None or _spelt_as("year", self._stored) is not None
        return self._stored + [name for name in _DERIVED if has_years and not _spelt_as(name, self._stored)]

    @cached_property
    def _date(self) -> str | None:
        """The field that dates a document, if there is one."""
        names = sorted(filter(_DATE_OF_THE_TEXT.fullmatch, self._stored), key=lambda name: name.casefold() != "date")
        written = (name for name in names if holds_dates(name, self._spellings(name)))
        return next(chain(written, filter(self._year_reader, names)), None)

    def _year_reader(self, name: str) -> ReadYear | None:
        return year_reader(name, first_values(self._spellings(name)))

    def _field(self, name: str) -> Field:
        if name not in self._fields:
            brought = self._brought(name)
            if name in self._stored:
                stored = Field(name, self._spellings(name), self._arrays[f"codes:{name}"])
                self._fields[name] = stored.filled_from(brought) if brought else stored
            elif brought:
                self._fields[name] = brought
        return self._fields[name]

    def _brought(self, name: str) -> Field | None:
        if name.casefold() == "year" and self._date:
            return self._field(self._date).measured.converted(name, partial(_year, self._year_reader(self._date)))
        if name.casefold() == "decade" and (year := _spelt_as("year", self._names)):
            return self._field(year).converted(name, _decade)
        return None

    def _value(self, name: str, document: int) -> str:
        if name.casefold() in _DERIVED:
            field = self._field(name)
            return field.values[field.codes[document]]
        spelling = self._spellings(name).get(int(self._arrays[f"codes:{name}"][document]))
        return spelling if name in OWN_FIELDS else tidied(spelling)

    def _spellings(self, name: str) -> Strings:
        return Strings(self._arrays[f"heap:{name}"], self._arrays[f"offsets:{name}"])


def _spelt_as(name: str, names: Sequence[str]) -> str | None:
    """The one of `names` that equals `name`, exactly or else ignoring case; None if there is none."""
    if name in names:
        return name
    return next((known for known in names if known.casefold() == name.casefold()), None)


def _year(read_number: ReadYear | None, date: str) -> str:
    return str((read_number and read_number(date)) or year_of(date) or "")


def _decade(year: str) -> str:
    number = year_of(year)
    return str(number - number % 10) if number else ""

"""One metadata field of a corpus: its distinct values, and which of them each document has."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from lexpair.index.values import DATES, NUMBERS, Scale, read_date, without_times
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.strings import Strings

_WHOLE_AS_FLOAT = re.compile(r"(?m)^(-?\d+)\.0+$")
_LEADING_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_ODD_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_SAMPLED_VALUES = 50


def tidied(text: str) -> str:
    """Undo, in each line, the ".0" that a spreadsheet or pandas adds to a whole number such as 1990."""
    return _WHOLE_AS_FLOAT.sub(r"\1", text) if ".0" in text else text


def comparable(text: str) -> str:
    """Normalise each line for comparison, in `where` and in groups alike: case, spaces, accents and ".0"."""
    return _ODD_SPACES.sub(" ", unicodedata.normalize("NFC", tidied(text).casefold()))


class Field:
    """A field's distinct values and each document's code. Code 0 is no value; `comparable` spellings share a code."""

    def __init__(self, name: str, spellings: Strings, codes: Array) -> None:
        self.name, self._known = name, Interner()
        numbers = self._known.add_strings(spellings.map(comparable))
        self.codes = numbers[codes]
        self._spellings, self._first_spelling = spellings, np.unique(numbers, return_index=True)[1]

    @property
    def size(self) -> int:
        return self._known.size

    @cached_property
    def values(self) -> list[str]:
        """The distinct values, each spelt as in the first document that has it."""
        return self._spellings.take(self._first_spelling).map(tidied).to_list()

    @cached_property
    def documents(self) -> Array:
        """The number of documents with each value."""
        return np.bincount(self.codes, minlength=self.size)

    def find(self, wanted: Sequence[str]) -> Array:
        """The number of each value, or -1."""
        lines = [" ".join(value.encode(errors="replace").decode().split()) for value in wanted]
        return self._known.find_strings(Strings.of(lines).map(comparable))

    def converted(self, name: str, convert: Callable[[str], str]) -> "Field":
        return Field(name, Strings.of([convert(value) for value in self.values]), self.codes)

    def filled_from(self, other: "Field") -> "Field":
        """A copy that takes the value of `other` for each document that has none."""
        codes = np.where(self.codes > 0, self.codes, other.codes + self.size)
        return Field(self.name, Strings.of(self.values + other.values), codes)

    @cached_property
    def scale(self) -> Scale:
        return DATES if holds_dates(self.name, self._spellings) else NUMBERS

    @cached_property
    def measured(self) -> "Field":
        """The field as ranges compare it: dates lose their time of day, which leaves far fewer values to parse."""
        if self.scale is NUMBERS:
            return self
        return Field(self.name, self._spellings.take(self._first_spelling).map(without_times), self.codes)

    @cached_property
    def conventions(self) -> list[int]:
        """The conventions (0, 1) under which every parsable value can be parsed; both if neither fits them all."""
        unread = np.isnan(self._parses[:, :, 0])
        fits = ~(unread & ~unread[::-1]).any(axis=1)
        return np.flatnonzero(fits).tolist() or [0, 1]

    @cached_property
    def spans(self) -> Array:
        """For each of the `conventions` and each value, the lowest and highest point; NaN for no date or number."""
        return np.where(np.isnan(self._parses), self._parses[::-1], self._parses)[self.conventions]

    @cached_property
    def _parses(self) -> Array:
        nothing, read = (np.nan, np.nan), self.scale.read
        spans = [[span or nothing for span in read(value)] for value in self._known.strings.to_list()]
        return np.array(spans).swapaxes(0, 1)

    def in_order(self) -> list[int]:
        """The values' numbers: dates and numbers by size, then the rest alphabetically, and no value last."""

        def place(number: int) -> tuple[bool, float, str]:
            value, size = self.values[number], self.spans[0, number, 0]
            if np.isnan(size):
                leading = _LEADING_NUMBER.match(value) if self.scale is NUMBERS else None
                size = float(leading[0]) if leading else np.inf
            return not value, size, value.casefold()

        return sorted(range(self.size), key=place)


def first_values(spellings: Strings) -> list[str]:
    return [spellings.get(number) for number in range(1, min(spellings.size, _SAMPLED_VALUES))]


def holds_dates(name: str, spellings: Strings) -> bool:
    """Whether most of the first values are dates. Numbers like 1999 or 19990403 count only in a field named a date."""
    sample = first_values(spellings)
    dates = [value for value in sample if any(read_date(tidied(value)))]
    if not re.search(r"(?i)(\b|_)date|date(\b|_)", name):
        dates = [value for value in dates if not any(NUMBERS.read(value))]
    return 2 * len(dates) >= len(sample) > 0

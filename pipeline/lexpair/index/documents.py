"""The corpus's documents and their metadata."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from lexpair.errors import LexpairError, listing
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.strings import Strings
from lexpair.tokens.batch import MAX_FIELDS, Document

MAX_GROUPS = 300
_RANGE = re.compile(r"(-?\d+(?:\.\d+)?)?\s*\.\.\s*(-?\d+(?:\.\d+)?)?")
_LEADING_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_OWN = ("id", "file")


class DocumentColumns:
    """Documents as they are collected: for each field, its distinct values and each document's number among them."""

    def __init__(self) -> None:
        self.size = 0
        self._values: dict[str, Interner] = {}
        self._codes: dict[str, list[tuple[int, Array]]] = {}

    def extend(self, size: int, columns: Mapping[str, Strings]) -> None:
        for name, values in columns.items():
            if name not in self._values and len(self._values) < MAX_FIELDS + len(_OWN):
                self._values[name], self._codes[name] = Interner(), []
                self._values[name].add([""])
            if name in self._values:
                self._codes[name].append((self.size, self._values[name].add_strings(values)))
        self.size += size

    def arrays(self) -> dict[str, Array]:
        arrays: dict[str, Array] = {}
        for name, values in self._values.items():
            codes = np.zeros(self.size, np.min_scalar_type(values.size))
            for start, part in self._codes[name]:
                codes[start : start + len(part)] = part
            heap, offsets = values.strings
            arrays |= {f"codes:{name}": codes, f"heap:{name}": heap[: offsets[-1]], f"offsets:{name}": offsets}
        return arrays


def columns_of(documents: Sequence[Document], extra: Iterable[Mapping[str, str] | None]) -> dict[str, Strings]:
    """Each field's values, empty where a document lacks it. A year brings a decade."""
    rows = [{**document.metadata, **more} if more else document.metadata for document, more in zip(documents, extra)]
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {"id": [document.id for document in documents], "file": [document.file for document in documents]}
    columns |= {name if name not in _OWN else f"{name}_field": [row.get(name, "") for row in rows] for name in names}
    if "year" in columns and "decade" not in columns:
        columns["decade"] = [year[:3] + "0" if len(year) == 4 and year.isdigit() else "" for year in columns["year"]]
    return {
        name: Strings.of_lines("".join([v.replace("\n", " ") + "\n" for v in values]))
        for name, values in columns.items()
    }


class Documents:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self._arrays = arrays
        self.fields = [key.removeprefix("codes:") for key in arrays if key.startswith("codes:")]
        self.size = len(arrays["codes:id"])

    def describe(self, number: int) -> dict[str, Any]:
        values = {name: self._strings(name).get(int(self._codes(name)[number])) for name in self.fields}
        source = {"document": values.pop("id"), "file": values.pop("file")}
        return source | {"metadata": {name: value for name, value in values.items() if value}}

    def summary(self) -> list[dict[str, Any]]:
        """Each field, with its values and their numbers of documents if they are few enough to group by."""
        fields = []
        for name in self.fields:
            counts = np.bincount(self._codes(name))
            size = int(np.count_nonzero(counts[1:]))
            values = zip(self._strings(name).since(1).to_list(), counts[1:].tolist()) if size <= MAX_GROUPS else ()
            if size and name != "id":
                fields.append(
                    {"name": name, "distinct": size, "values": dict(sorted(values, key=lambda v: natural(v[0])))}
                )
        return fields

    def select(self, where: Mapping[str, Sequence[str]]) -> Array:
        """Which documents have, in every field named, one of the values or a number in one of the ranges."""
        chosen = np.ones(self.size, bool)
        for name, wanted in where.items():
            name = self._field(name)
            values = self._strings(name).to_list()
            matches = _matching(values, ", ".join(wanted))  # one value that holds commas, split as if it were a list
            for one in wanted if not matches.any() else ():
                found = _matching(values, one)
                if not found.any():
                    known = listing(sorted(values[1:], key=natural), 30)
                    raise LexpairError(f"No document has {name} {one!r}. The values of {name} are: {known}.")
                matches |= found
            chosen &= matches[self._codes(name)]
        if not chosen.any():
            conditions = " and ".join(f"{name} {', '.join(wanted)}" for name, wanted in where.items())
            raise LexpairError(
                f"No document has {conditions}, though each occurs alone. Loosen one condition of `where`."
            )
        return chosen

    def groups(self, name: str) -> tuple[list[str], Array]:
        """A field's values in their natural order, and each document's place among them."""
        name = self._field(name)
        if self._strings(name).size > MAX_GROUPS + 1:
            raise LexpairError(
                f"The field {name} has more than {MAX_GROUPS} values, the limit for groups. Choose another."
            )
        values = self._strings(name).to_list()
        order = sorted(range(len(values)), key=lambda n: natural(values[n]))
        return [values[n] for n in order], np.argsort(order).astype(np.int32)[self._codes(name)]

    def having(self, name: str, value: str) -> Array:
        """Which documents have exactly this value."""
        name = self._field(name)
        return np.array([known == value for known in self._strings(name).to_list()])[self._codes(name)]

    def _field(self, name: str) -> str:
        for known in sorted(self.fields, key=lambda known: known != name):
            if known.casefold() == name.casefold():
                return known
        raise LexpairError(f"The corpus has no field {name!r}. Its fields are: {listing(self.fields, 30)}.")

    def _codes(self, name: str) -> Array:
        return self._arrays[f"codes:{name}"]

    def _strings(self, name: str) -> Strings:
        return Strings(self._arrays[f"heap:{name}"], self._arrays[f"offsets:{name}"])


def natural(value: str) -> tuple[bool, float, str]:
    """Numbers by size, then the rest alphabetically, and no value last."""
    number = _LEADING_NUMBER.match(value)
    return not value, float(number[0]) if number else np.inf, value.casefold()


def _matching(values: list[str], wanted: str) -> Array:
    exact = np.array([value.casefold() == wanted.casefold() for value in values])
    span = _RANGE.fullmatch(wanted)
    if exact.any() or not span:
        return exact
    numbers = np.array([natural(value)[1] for value in values])  # a date counts as its year
    return np.isfinite(numbers) & (numbers >= float(span[1] or "-inf")) & (numbers <= float(span[2] or "inf"))

"""Collecting the documents' metadata, as the arrays that an index stores."""

from collections.abc import Mapping

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.strings import Strings
from lexpair.tokens.batch import MAX_FIELDS
from lexpair.tokens.documents import DocumentTable

OWN_FIELDS = ("id", "file")
"""Those that every document has, whatever its metadata."""


class DocumentColumns:
    """Documents as they are collected: for each field, its distinct values and each document's number among them."""

    def __init__(self) -> None:
        self.size = 0
        self._values: dict[str, Interner] = {}
        self._codes: dict[str, list[tuple[int, Array]]] = {}

    def extend(self, size: int, columns: Mapping[str, Strings]) -> None:
        spellings = {name.lower(): name for name in self._values if name not in columns and name not in OWN_FIELDS}
        for own_name, values in columns.items():
            name = own_name if own_name in self._values else spellings.pop(own_name.lower(), own_name)
            if name not in self._values and len(self._values) < MAX_FIELDS + len(OWN_FIELDS):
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


def columns_of(documents: DocumentTable) -> dict[str, Strings]:
    """Each field's values, empty where a document lacks it."""
    columns = {"id": documents.ids, "file": documents.files}
    for name, values in _one_spelling_each(documents.fields).items():
        columns[f"{name}_field" if name in OWN_FIELDS else name] = values
    return {name: _strings(values) for name, values in columns.items()}


def _one_spelling_each(fields: dict[str, list[str]]) -> dict[str, list[str]]:
    """The fields that have values. `Year` and `year` become one, unless a document has different values in them."""
    merged: dict[str, list[str]] = {}
    for name, values in fields.items():
        if not any(values):
            continue
        same = next((other for other in merged if other.lower() == name.lower()), None)
        if same and all(a == b or not (a and b) for a, b in zip(merged[same], values)):
            merged[same] = [a or b for a, b in zip(merged[same], values)]
        else:
            merged[name] = values
    return merged


def _strings(values: list[str]) -> Strings:
    strings = Strings.of(values)
    return strings if strings.size == len(values) else Strings.of([value.replace("\n", " ") for value in values])

"""JSON Lines, and JSON arrays."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from lexpair.errors import LexpairError
from lexpair.files.encoding import decode
from lexpair.files.faults import UnreadableError
from lexpair.files.sources import suffix_of
from lexpair.formats.base import File
from lexpair.formats.rows import MAX_WHOLE_BYTES, Fields, Row, RowFormat, Run, flat

_MANY_LINES = 100
_JSON = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"\s*")


@dataclass(frozen=True)
class JsonLines(RowFormat):
    name = "jsonl"

    @classmethod
    def recognises(cls, file: File) -> bool:
        return suffix_of(file.name) in (".jsonl", ".ndjson", ".json") or re.match(r'\s*\{\s*"', file.head) is not None

    def runs(self, file: File) -> Iterator[Run]:
        first = 1
        for lines in file.line_runs():
            if rows := _objects(lines):
                yield Run(range(first, first + len(lines)), rows)
            else:
                numbered = enumerate(map(_object, lines), first)
                yield from self.in_runs((number, row) for number, row in numbered if row is not None)
            first += len(lines)


def _objects(lines: list[str]) -> list[Fields] | None:
    """Many lines are parsed far quicker as one array. None unless they are many and each is an object."""
    if len(lines) < _MANY_LINES:
        return None
    try:
        rows = from_json(f"[{','.join(lines)}]", cache_strings="keys")
    except (ValueError, TypeError):  # the second is for half a surrogate pair
        return None
    return rows if len(rows) == len(lines) and set(map(type, rows)) == {dict} else None


def _object(line: str) -> Fields | str | None:
    """The JSON object on a line, or a message that says why it is none, or None for a blank line."""
    if not line.strip():
        return None
    try:
        row = _JSON.decode(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        return f"broken JSON ({getattr(error, 'msg', 'too deep or too long')}); write one whole object a line"
    return row if isinstance(row, dict) else "not a JSON object; write one object a line"


@dataclass(frozen=True)
class Json(RowFormat):
    """An array of rows, alone or inside an object; or objects that take several lines each."""

    name = "json"

    @classmethod
    def recognises(cls, file: File) -> bool:
        if re.match(r'\s*(\[\s*\{\s*"|\{\s*\n\s*")', file.head):
            return True
        if suffix_of(file.name) != ".json":
            return False
        return bool(re.match(r"\s*\[", file.head) or not re.search(rb"\n\s*\{", file.member.head))

    def runs(self, file: File) -> Iterator[Run]:
        return self.in_runs(self._rows(file))

    def _rows(self, file: File) -> Iterator[Row]:
        items = (item for value in self._values(file) for item in self._items(value))
        for number, item in enumerate(items, 1):
            if isinstance(item, str):
                yield number, {self.field: item}
            else:
                yield number, item if isinstance(item, dict) else "neither an object nor a text"

    def _values(self, file: File) -> Iterator[Any]:
        text, at = decode(file.member.whole(MAX_WHOLE_BYTES), file.encoding).strip(), 0
        while at < len(text):
            try:
                value, end = _JSON.raw_decode(text, at)
            except (ValueError, RecursionError) as error:
                line, fault = getattr(error, "lineno", 1), getattr(error, "msg", "too deep or too long")
                raise LexpairError(f"{file.name}, line {line}: broken JSON ({fault}). Save it again.") from None
            yield value
            at = end + len(_BETWEEN_VALUES.match(text, end)[0])  # type: ignore[index]

    def _items(self, value: Any) -> list[Any]:
        if not isinstance(value, dict):
            return value if isinstance(value, list) else [value]
        if self._key(flat(value)):
            return [value]
        tables = [rows for rows in value.values() if isinstance(rows, list) and rows and isinstance(rows[0], dict)]
        if not tables:
            raise UnreadableError(f"JSON with {self._lacking(value)}")
        return [row for rows in tables if len(tables) == 1 or self._key(flat(rows[0])) for row in rows] or tables[0]

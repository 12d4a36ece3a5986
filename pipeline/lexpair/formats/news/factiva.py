"""Factiva: a table with a code for each field. A code has a line of its own, or starts that of its value."""

import re

from lexpair.formats.news.article import Article, Entry
from lexpair.formats.news.dates import iso_date

START = re.compile(r"HD(?:[^\S\t]*\t.*)?")
END = re.compile(r"AN\s+Document\s+\w+|Document [A-Za-z\d]{6,10}\d{8}[a-z\d]{9}")
_ABOVE = ("SE", "CLM", "HD", "BY", "CR", "WC", "PD", "ET", "SN", "SC", "NGC", "GC", "ED", "PG", "VOL", "LA", "CY")
_BODY = ("LP", "TD")
_BELOW = ("RF", "CT", "ART", "CO", "IN", "NS", "RE", "IPC", "IPD", "PUB", "AN")
_SET_APART = re.compile(r"\s*+([A-Z]{2,3})[^\S\t]*+(?:\t|$)")
_SPACED = re.compile(r"\s*+([A-Z]{2,3})\s")
_SPACED_DATE = re.compile(r"PD \d")
_INDEXED = re.compile(r"(?:CO|IN|NS|RE) [a-z\d]+ : |AN Document \w+$")
_UNINDEXED = re.compile(r"(?:RF|CT|IPC|IPD|PUB) ")


class _Table:
    """The codes of one article, by the places of their lines."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        dated = entry.find(_SPACED_DATE.match)
        self._is_spaced = dated is not None and not _SET_APART.match(entry.written(dated))
        """Whether only a space follows a code, as in PDF. Otherwise "TD Bank" and "BY THE SEA" start with none."""
        self.start = self._first(_BODY, 0)

    def code(self, place: int) -> str:
        written = self._entry.written(place)
        found = _SET_APART.match(written) or (self._is_spaced and _SPACED.match(written))
        return found[1] if found else ""

    def _first(self, codes: tuple[str, ...], start: int) -> int:
        return next((place for place in range(start, len(self._entry)) if self.code(place) in codes), len(self._entry))

    def fields(self) -> dict[str, str]:
        """Those above the body."""
        values: dict[str, list[str]] = {}
        value: list[str] = []
        for place, line in enumerate(self._entry.lines[: self.start]):
            if (code := self.code(place)) in _ABOVE:
                value, line = values.setdefault(code, []), line.removeprefix(code)
            value.append(line.strip())
        return {code: " ".join(value).strip() for code, value in values.items()}

    def end(self) -> int:
        """The place after the body. In PDF, "IN THE end" and "AN OLD man" are told from fields by their values."""
        entry = self._entry
        if not self._is_spaced:
            return self._first(_BELOW, self.start)
        end = entry.find(_INDEXED.match, self.start) or len(entry)
        while end > self.start and _UNINDEXED.match(entry.lines[end - 1]):
            end -= 1
        return end

    def remove_body_codes(self) -> None:
        for code in _BODY:
            if (place := self._first((code,), self.start)) < len(self._entry):
                self._entry.rewrite(place, self._entry.written(place).strip().removeprefix(code).lstrip())


def is_shown_by(entry: Entry) -> bool:
    table = _Table(entry)
    fields = table.fields()
    return table.start < len(entry) and {"HD", "SN"} <= fields.keys() and bool(iso_date(fields.get("PD", "")))


def article_in(entry: Entry) -> Article | None:
    table = _Table(entry)
    fields = table.fields()
    if table.start == len(entry) and "HD" not in fields:
        return None
    end = table.end()
    table.remove_body_codes()
    return entry.article(fields.get("HD", ""), fields.get("SN", ""), fields.get("PD", ""), table.start, end)

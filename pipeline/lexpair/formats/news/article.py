"""An article, and the lines of a download that it is found in."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lexpair.formats.news.dates import iso_date
from lexpair.tokens.batch import MAX_VALUE_CHARS

_WRAPPED_CHARS = range(60, 131)


class Article(NamedTuple):
    headline: str
    source: str
    date: str
    body: list[str]
    """Consecutive lines of the download."""
    start: int
    """The index of the body's first line in the download."""
    is_english: bool = False
    """Whether the archive says so. Any other article is judged by its words, as a row is."""

    @property
    def fields(self) -> dict[str, str]:
        fields = {"date": iso_date(self.date), "source": self.source, "title": self.headline}
        return {name: shortened(value) for name, value in fields.items() if value}

    def text(self, body: str) -> str:
        return f"{self.headline}\n\n{body}".strip()


def shortened(value: str) -> str:
    """A value that fits a field. A longer one would be dropped."""
    return value if len(value) <= MAX_VALUE_CHARS else value[: MAX_VALUE_CHARS - 1] + "…"


class Entry:
    """The lines of a download from one article's start to its end. Places count only those that are not blank."""

    def __init__(self, lines: list[str], start: int) -> None:
        self._written, self._start = lines, start
        self._indices = [index for index, line in enumerate(lines) if line and not line.isspace()]
        self.lines = [" ".join(lines[index].split()) for index in self._indices]

    def __len__(self) -> int:
        return len(self.lines)

    def find(self, test: Callable[[str], object], start: int = 0, end: int | None = None) -> int | None:
        """The first place from `start` to before `end` whose line passes a test."""
        return next((place for place, line in enumerate(self.lines[start:end], start) if test(line)), None)

    def find_last(self, test: Callable[[str], object], start: int, end: int) -> int | None:
        return next((place for place in reversed(range(max(start, 0), end)) if test(self.lines[place])), None)

    def joined(self, start: int, end: int) -> str:
        return " ".join(self.lines[start:end])

    def written(self, place: int) -> str:
        """A line with its indent and its tabs."""
        return self._written[self._indices[place]]

    def rewrite(self, place: int, line: str) -> None:
        """Change what a line adds to the body."""
        self._written[self._indices[place]] = line

    def follows_directly(self, place: int) -> bool:
        """Whether no blank line comes before a line."""
        return self._indices[place] == self._indices[place - 1] + 1

    def after_fields(self, label: re.Pattern[str], place: int) -> int:
        """The first place from this one that is neither a labelled field nor the wrapped rest of one."""
        while place < len(self) and label.match(self.lines[place]):
            place += 1
            while place < len(self) and self.follows_directly(place) and _goes_on(self.lines[place - 1]):
                place += 1
        return place

    def article(self, headline: str, source: str, date: str, start: int, end: int) -> Article:
        """The article whose body lies between two places."""
        if start >= end:
            return Article(headline, source, date, [], self._start)
        first, last = self._indices[start], self._indices[end - 1]
        return Article(headline, source, date, self._written[first : last + 1], self._start + first)


def _goes_on(line: str) -> bool:
    return len(line) in _WRAPPED_CHARS and not line.endswith((".", "!", "?"))

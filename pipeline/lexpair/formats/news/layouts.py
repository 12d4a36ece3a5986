"""The one rule for every format: which archive some lines come from, and the articles in them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from lexpair.files.faults import UnreadableError
from lexpair.formats.news import factiva, lexisnexis, nexis_uni
from lexpair.formats.news.article import Article, Entry

_SIGN_CHARS = 1000
_JUDGED_ENTRIES = 2  # a cover, and the first article
_LANGUAGE = re.compile(r"(?:LANGUAGE|Language|SPRACHE): ")
_ENGLISH_DATE = re.compile(r"[A-Z][a-z]+ \d{1,2}, \d{4}")


class Layout(NamedTuple):
    signs: tuple[str, ...]
    """One of them is near the start of every download, so other text is rejected without parsing."""
    start: re.Pattern[str] | None
    end: re.Pattern[str] | None
    """These match the first line of an article and its last."""
    is_shown_by: Callable[[Entry], bool]
    article_in: Callable[[Entry], Article | None]


LAYOUTS = {
    "LexisNexis": Layout(
        ("DOCUMENT", "Of Request:", "Dokument "),
        lexisnexis.START,
        None,
        lexisnexis.is_shown_by,
        lexisnexis.article_in,
    ),
    "Nexis Uni": Layout(("/Matter:", "Length:"), None, nexis_uni.END, nexis_uni.is_shown_by, nexis_uni.article_in),
    "Factiva": Layout(("HD",), factiva.START, factiva.END, factiva.is_shown_by, factiva.article_in),
}
_SIGNS = [(sign[0], sign, archive) for archive, layout in LAYOUTS.items() for sign in layout.signs]


def archive_of(text: str) -> str | None:
    """The name of the archive that a text was downloaded from, if any."""
    start = text[:_SIGN_CHARS]
    for initial, sign, archive in _SIGNS:
        if initial in start and sign in start:  # one character is far quicker to seek
            layout = LAYOUTS[archive]
            if any(map(layout.is_shown_by, islice(_entries(text.split("\n"), layout), _JUDGED_ENTRIES))):
                return archive
    return None


def articles_in(lines: Iterable[str], archive: str) -> Iterator[Article]:
    layout, is_empty = LAYOUTS[archive], True
    for entry in _entries(lines, layout):
        _refuse_other_archives(entry, archive)
        if article := layout.article_in(entry):
            is_empty = False
            yield article._replace(is_english=_is_said_to_be_english(entry, article))
    if is_empty:
        raise UnreadableError(f"a list of results from {archive}, with no articles. Download the full documents")


def _refuse_other_archives(entry: Entry, archive: str) -> None:
    for other, layout in LAYOUTS.items():
        border = layout.end or layout.start
        if other != archive and border and entry.find(border.fullmatch) is not None:
            raise UnreadableError(f"a download from {archive} joined with one from {other}. Save them as two files")


def _is_said_to_be_english(entry: Entry, article: Article) -> bool:
    """Nexis names an article's language, or at least writes its date in that language."""
    place = entry.find_last(_LANGUAGE.match, 0, len(entry))
    if place is None:
        return _ENGLISH_DATE.match(article.date) is not None
    return entry.lines[place].upper().startswith("LANGUAGE: ENGLISH")


def _entries(lines: Iterable[str], layout: Layout) -> Iterator[Entry]:
    return filter(None, _cut(lines, layout))


def _cut(lines: Iterable[str], layout: Layout) -> Iterator[Entry]:
    waiting: list[str] = []
    start = 0
    for index, line in enumerate(lines):
        stripped = line.strip()
        if layout.start and layout.start.fullmatch(stripped):
            yield Entry(waiting, start)
            waiting, start = [], index
        waiting.append(line)
        if layout.end and layout.end.fullmatch(stripped):
            yield Entry(waiting, start)
            waiting, start = [], index + 1
    yield Entry(waiting, start)

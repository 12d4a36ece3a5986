"""Nexis Uni: headline, source, date, copyright, fields, "Body", body, more fields, "End of Document"."""

import re

from lexpair.formats.news.article import Article, Entry
from lexpair.formats.news.dates import is_date

END = re.compile(r"End\s+of\s+Document")
_ABOVE = re.compile(r"(?:Section|Length|Byline|Dateline|Highlight):")
_LENGTH = re.compile(r"Length: ?[\d,.]+ words")
_COVER = re.compile(r"(?:User Name|Date and Time|Job Number|Client/Matter):")
_LABEL = re.compile(r"[A-Z][\w -]{2,20}:")
_HEAD_LINES, _HEADLINE_LINES = 15, 5


def is_shown_by(entry: Entry) -> bool:
    return _lists_results(entry) or bool(END.fullmatch(entry.lines[-1]) and entry.find(_LENGTH.fullmatch))


def _lists_results(entry: Entry) -> bool:
    place = entry.find(lambda line: line.startswith("Client/Matter:"))
    return place is not None and entry.joined(place + 1, place + 2).startswith("Search Terms:")


def article_in(entry: Entry) -> Article | None:
    last = len(entry) - 1 if END.fullmatch(entry.lines[-1]) else len(entry)
    head = entry.find(lambda line: line == "Body" or _LENGTH.fullmatch(line))
    if head is None:
        return None if _lists_results(entry) or not last else entry.article("", "", "", 0, _end_of_body(entry, 0, last))
    label = entry.find("Body".__eq__, head, head + _HEAD_LINES)
    start = entry.after_fields(_ABOVE, head) if label is None else label + 1
    end = _end_of_body(entry, start, last)
    dated = entry.find_last(is_date, head - _HEAD_LINES, head)
    if dated is None:  # the line above the copyright and the fields is a date of an unknown form
        below = entry.find(lambda line: line.startswith("Copyright") or _ABOVE.match(line), max(0, head - _HEAD_LINES))
        dated = min(below or head, head) - 1
    if dated < 1:
        return entry.article("", "", "", start, end)
    return entry.article(_headline(entry, dated - 1), entry.lines[dated - 1], entry.lines[dated], start, end)


def _headline(entry: Entry, end: int) -> str:
    """Nothing parts the first headline from the list of results above it, but the list starts with it."""
    if end <= _HEADLINE_LINES and entry.find(_COVER.match, 0, end) is None:
        return entry.joined(0, end)
    cover = entry.joined(0, end)
    headlines = (entry.joined(max(0, end - count), end) for count in range(_HEADLINE_LINES, 1, -1))
    return next((headline for headline in headlines if f"1. {headline}" in cover), entry.joined(end - 1, end))


def _end_of_body(entry: Entry, start: int, last: int) -> int:
    for place in range(start, last):
        line = entry.lines[place]
        if line == "Graphic" or line.startswith("Load-Date:"):
            return place
        if line == "Classification" and _LABEL.match(entry.joined(place + 1, place + 2)):
            return place
    return last

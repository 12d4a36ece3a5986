"""LexisNexis: "3 of 10 DOCUMENTS", source, date, headline, fields in capitals, body, more fields, copyright."""

import re

from lexpair.formats.news.article import Article, Entry
from lexpair.formats.news.dates import is_date, iso_date

START = re.compile(r"(?:FOCUS - )?\d+\s+of\s+\d+\s+DOCUMENTS?|Dokument\s+\d+\s+von\s+\d+")
_ABOVE = re.compile(r"(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|SERIES|AUTOR|RUBRIK|LÄNGE):")
_LENGTH = re.compile(r"(?:LENGTH|LÄNGE): ?\d")
_BELOW = re.compile(r"(?:LOAD-DATE|GRAPHIC|PUBLICATION-TYPE|JOURNAL-CODE): |(?:LANGUAGE|SPRACHE): [A-Z]{4}")
_ADDRESS = re.compile(r"URL: \S+")
_COPYRIGHT = re.compile(r"Copyright (?:\(c\) |© )?\d{4}")
_EDITION = re.compile(r"(?:\S+ ){0,4}Edition(?: \d+)?;?|Correction Appended", re.IGNORECASE)
_CENTRED = " " * 8
_DATE_LINES, _HEAD_LINES, _COPYRIGHT_LINES = 6, 30, 5


def is_shown_by(entry: Entry) -> bool:
    has_fields = entry.find(_ABOVE.match, 1, _HEAD_LINES) or entry.find(is_date, 1, _DATE_LINES)
    return bool(has_fields and START.fullmatch(entry.lines[0]))


def article_in(entry: Entry) -> Article | None:
    if not START.fullmatch(entry.lines[0]):
        return None
    fields = entry.find(_ABOVE.match, 1, _HEAD_LINES)
    above = min(_DATE_LINES, fields or _DATE_LINES)
    dated = entry.find(is_date, 1, above) or entry.find(iso_date, 2, min(3, above))
    source = entry.joined(1, 2) if dated != 1 else ""
    headline = _after_edition(entry, dated + 1, fields or len(entry)) if dated else 2
    fields = fields or headline + 1
    start = entry.after_fields(_ABOVE, entry.find(_LENGTH.match, fields, _HEAD_LINES) or fields)
    date = entry.lines[dated] if dated else ""
    return entry.article(entry.joined(headline, fields), source, date, start, _end_of_body(entry, start))


def _after_edition(entry: Entry, place: int, end: int) -> int:
    """The place of the headline. Lines such as "Edition 1;" and "Scotland" may stand between the date and it."""
    while place < end:
        is_centred = entry.follows_directly(place) and entry.written(place).startswith(_CENTRED)
        is_named = _EDITION.fullmatch(entry.lines[place]) or entry.lines[place - 1].endswith(";")
        if not (is_centred or (is_named and place + 1 < end)):
            break
        place += 1
    return place


def _end_of_body(entry: Entry, start: int) -> int:
    last_lines = max(start, len(entry) - _COPYRIGHT_LINES)
    end = entry.find(_BELOW.match, start) or entry.find(_COPYRIGHT.match, last_lines) or len(entry)
    return end - 1 if _ADDRESS.fullmatch(entry.lines[end - 1]) else end

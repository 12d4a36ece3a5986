"""Dates and numbers as people write them in metadata.

A value stands for a span: *1999* for all its days, *18-25* for those ages. Some values can be read under two
conventions (*3/4/1999*, *1,200*), so a reader gives a span for each, or None where that one cannot have written it.
"""

import calendar
import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

Span = tuple[float, float]
"""The lowest and the highest number, or day as `date.toordinal` counts it."""
Parses = tuple[Span | None, Span | None]
UNREADABLE: Parses = (None, None)

_TIME = re.compile(r"(?i)[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt))?(?: ?[+-]\d\d:?\d\d)?")
_NO_PART_OF_A_DATE = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|ca?|circa|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b")
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:cut]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for cut in (3, 4, None)}
_DECADE = re.compile(r"(\d{3}0)'?s")
_BAND = re.compile(r"(\d+) ?[-–] ?(\d+)")
_WITH_DECIMAL_POINT = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:[, ']\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?")
_SWAP_POINT_AND_COMMA = str.maketrans(".,", ",.")
_AROUND_A_NUMBER = " $€£%?"


class Scale(NamedTuple):
    noun: str
    example: str
    doubt: str
    """What the two conventions disagree on."""
    read: Callable[[str], Parses]


def without_times(text: str) -> str:
    return _TIME.sub("", text)


def read_date(text: str) -> Parses:
    """Parse a date twice: with the day before the month, and with the month first. A year must have four digits."""
    text = _NO_PART_OF_A_DATE.sub("", without_times(text.lower()))
    if years := _years(text):
        first, last = (_days(year) for year in years)
        span = (first[0], last[1]) if first and last else None
        return span, span
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = re.findall(r"\d+|[^\W\d]+", text)
    year = [int(part) for part in parts if len(part) == 4 and part.isdecimal()]
    named = [_MONTHS[part] for part in parts if part in _MONTHS]
    rest = [int(part) for part in parts if len(part) <= 2 and part.isdecimal()]
    if len(year) != 1 or len(named) > 1 or len(named + rest) > 2 or len(year + named + rest) < len(parts):
        return UNREADABLE
    month_first = _days(year[0], *named, *rest)
    if named or len(parts[0]) == 4:
        return month_first, month_first
    return _days(year[0], *reversed(rest)), month_first


def read_number(text: str) -> Parses:
    """Parse a number or a band twice: with a decimal point, and with a decimal comma."""
    text = text.lower().replace("−", "-").strip(_AROUND_A_NUMBER)
    if span := _band(text):
        return span, span
    return _number(text), _number(text.translate(_SWAP_POINT_AND_COMMA))


def year_of(text: str) -> int | None:
    """The year of a date, or None if the text is no date or spans several years."""
    span = next(filter(None, read_date(text)), None)
    years = {date.fromordinal(int(day)).year for day in span or ()}
    return years.pop() if len(years) == 1 else None


def _days(year: int, month: int | None = None, day: int | None = None) -> Span | None:
    try:
        if month is None:
            return date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal()
        first, last = (1, calendar.monthrange(year, month)[1]) if day is None else (day, day)
        return date(year, month, first).toordinal(), date(year, month, last).toordinal()
    except (ValueError, OverflowError):
        return None


def _years(text: str) -> tuple[int, int] | None:
    """The first and last year of a span such as *1990s* or *1914-1918*."""
    band = _band(text)
    return band if band and band[0] >= 1000 else None


def _band(text: str) -> tuple[int, int] | None:
    if decade := _DECADE.fullmatch(text):
        return int(decade[1]), int(decade[1]) + 9
    band = _BAND.fullmatch(text)
    return (int(band[1]), int(band[2])) if band and int(band[1]) < int(band[2]) else None


def _number(text: str) -> Span | None:
    if not _WITH_DECIMAL_POINT.fullmatch(text):
        return None
    number = float(re.sub("[, ']", "", text))
    return number, number


DATES = Scale("date", "2019-06-30", "the day or the month comes first", read_date)
NUMBERS = Scale("number", "1200.5", "its point or comma marks thousands or decimals", read_number)

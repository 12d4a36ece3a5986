"""Dates that programs write as one number: Unix time, and the serial days of a spreadsheet."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

_UNIX_TIME = re.compile(r"([1-9]\d{8,9})(?:\d{3})?(?:\.\d+)?")  # in seconds or milliseconds, from 1973 on
_WITHOUT_SEPARATORS = re.compile(r"(1[89]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])([01]\d|2[0-3])([0-5]\d)?")
_SERIAL = re.compile(r"([1-6]\d{4})(?:[.,]\d+)?")
_LEAST_SERIAL = 30_000
"""Excel's number for a day of 1982. R and Stata count days from 1970 and 1960, and today's dates stay below it."""
_SECONDS_A_DAY = 24 * 60 * 60
_UNIX_START, _SERIAL_START = date(1970, 1, 1), date(1899, 12, 30)

ReadYear = Callable[[str], int | None]


def year_reader(name: str, sample: Sequence[str]) -> ReadYear | None:
    """How to read the years of a date field from numbers, if most of a sample of its values leave no doubt."""
    times = [value for value in sample if _UNIX_TIME.fullmatch(value)]
    if 2 * len(times) > len(sample) and not all(map(_WITHOUT_SEPARATORS.fullmatch, times)):
        return _unix_year
    days = [int(found[1]) for value in sample if (found := _SERIAL.fullmatch(value))]
    # A timestamp of five digits may as well be a place in a recording.
    if 2 * len(days) > len(sample) and max(days) >= _LEAST_SERIAL and "timestamp" not in name.lower():
        return _serial_year
    return None


def _unix_year(text: str) -> int | None:
    found = _UNIX_TIME.fullmatch(text)
    return (_UNIX_START + timedelta(int(found[1]) // _SECONDS_A_DAY)).year if found else None


def _serial_year(text: str) -> int | None:
    found = _SERIAL.fullmatch(text)
    return (_SERIAL_START + timedelta(int(found[1]))).year if found else None

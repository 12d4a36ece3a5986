"""The date of an article, as the archives write it in the languages of their menus."""

import re

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_MONTHS = {name: number for names in _MONTH_NAMES for number, name in enumerate(names.split(), 1)} | {"sept": 9}
_NAME = "|".join([*_MONTHS, "spring", "summer", "autumn", "fall", "winter"])
_DATE = re.compile(
    rf"(?:[^\W\d]{{3,10}}(?:day|tag|di|che|dag),? )?(?:(?P<day_before>\d\d?)\.? (?:de )?)?(?P<month>{_NAME})\.?"
    rf"(?: ?[/-] ?(?:{_NAME}))?(?: (?P<day_after>\d\d?))?,? (?:de )?(?P<year>[12]\d\d\d)\b",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<!\d)[12]\d\d\d(?!\d)")


def is_date(line: str) -> bool:
    """Whether a line starts with a date. A weekday, a time or an edition may follow."""
    return _DATE.match(line) is not None


def iso_date(line: str) -> str:
    """A date as 2010-01-11. If its day or month is missing or unknown, only its year."""
    found = _DATE.match(line)
    if found and (month := _MONTHS.get(found["month"].lower())) and (day := found["day_before"] or found["day_after"]):
        return f"{found['year']}-{month:02}-{int(day):02}"
    year = _YEAR.search(line)
    return year[0] if year else ""

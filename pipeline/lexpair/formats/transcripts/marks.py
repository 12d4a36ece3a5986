"""What may stand before the speech in a line: a time stamp and a label. One line cannot show that they are such."""

import re
from typing import Literal, NamedTuple

Stamp = Literal["clock", "offset", "date"]
"""A `clock` such as 9:30 may be an hour or a verse. An `offset` is a place in a recording. Chats give a `date`."""

_CLOCK = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?"
_SPELT = r"(?:\d{1,2} (?:hours?|minutes?|seconds?),? ?){1,3}"
_SECONDS = r"\d{1,5}\.\d{1,3}s?"
_SPAN = rf"{_CLOCK}(?: ?(?:-{{1,2}}>|[-–]) ?{_CLOCK})?"
ENCLOSED_STAMP = rf"[\[(#](?:{_SPAN}(?:-\d| ?[AP]M)?|{_SECONDS} ?-{{1,2}}> ?{_SECONDS})[\])#]"
STAMP = rf"(?:{ENCLOSED_STAMP}|{_SPAN}(?=\s|$)|{_SPELT}(?:{_CLOCK})?$)"

_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_MESSAGE = re.compile(rf"\u200e?(?:\[{_DATE}\]|{_DATE} [-–]) (?:([^:\"“]{{1,50}}):(?: |$))?")
_LEADING_STAMP = re.compile(rf"{STAMP}\s*(?:[-–] )?")
_PLAIN_CLOCK = re.compile(rf"(?!00?:)\d+:\d+(?: ?[-–] ?{_CLOCK})?(?![\d:.,]| ?-+>)")

_NAME = r"[^\W\d_][\w.'’&#/-]{0,30}+(?:,? [\w.'’&#/-]{1,30}+){0,4}?(?: \([^()\d]{1,30}\))?"
_NAME_AND_STAMP = re.compile(rf"(?P<name>{_NAME})\s++(?:[-–•] )?(?P<stamp>{STAMP}):?$")
_LABELS = [
    re.compile(rf"(?:>> ?)?(?P<name>{_NAME}) ?(?P<stamp>{ENCLOSED_STAMP})? ?:(?:\s+|$)"),
    re.compile(rf"\[(?P<name>{_NAME})\](?::\s*|\s+(?={STAMP}$))"),
    _NAME_AND_STAMP,
]
_WHOLE_NAME = re.compile(_NAME)
_PARTICLES = frozenset(["al", "bin", "da", "de", "del", "der", "di", "la", "le", "of", "van", "von"])
_NO_SPEAKER = re.compile(
    r"(?:.* )?(?:said|says?|asked|asks|replied|answered|wrote|writes|thought|by)"
    r"|notes?|source|example|warning|tip|from|to|cc|re|sent|subject|date|e-?mail|phone|fax|"
    r"(?:figure|table|step|phase|chapter) .*"
    r"|byline|dateline|section|length|language|graphic|load-date|publication-type|journal-code|search (?:terms|type)",
    re.IGNORECASE,
)


class MarkedLine(NamedTuple):
    stamp: Stamp | None
    label: str
    speech: str
    """What follows the stamp and the label."""
    unstamped: str
    """What follows the stamp, which is the speech if the label proves to be none."""


def parse(line: str) -> MarkedLine:
    line = line.strip()
    if message := _MESSAGE.match(line):
        return MarkedLine("date", message[1] or "", line[message.end() :], line[message.end() :])
    stamp, line = _take_stamp(line)
    found = next(filter(None, (label.match(line) for label in _LABELS)), None)
    if not found or _NO_SPEAKER.fullmatch(found["name"]):
        return MarkedLine(stamp, "", line, line)
    if found.re is _NAME_AND_STAMP and not is_name(found["name"]) and "  " not in line:
        return MarkedLine(stamp, "", line, line)  # such as "We left at 10:30"
    speech = line[found.end() :]
    if _LEADING_STAMP.fullmatch(speech):
        return MarkedLine(_take_stamp(speech)[0], found["name"], "", line)
    if own := found.groupdict().get("stamp"):
        stamp = _take_stamp(own)[0]
    return MarkedLine(stamp, found["name"], speech, line)


def _take_stamp(line: str) -> tuple[Stamp | None, str]:
    if not (found := _LEADING_STAMP.match(line)):
        return None, line
    return "clock" if _PLAIN_CLOCK.match(line) else "offset", line[found.end() :]


def is_name(text: str) -> bool:
    """Whether it is written as a name is, with a capital to each word."""
    if not _WHOLE_NAME.fullmatch(text) or text.endswith("."):
        return False
    return not any(word[0].islower() for word in text.split() if word not in _PARTICLES)

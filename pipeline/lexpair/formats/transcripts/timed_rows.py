"""A table with a segment of speech a row, as speech recognisers write it. Each recording becomes one row."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from lexpair.formats.transcripts.speech import PARAGRAPH, RUN_ON, Segment, joined

_UNIT = r"[ _]?(?:time|ms|s|sec|seconds)?"
_START = re.compile(rf"(?:start|begin){_UNIT}", re.IGNORECASE)
_END = re.compile(rf"(?:end|stop|duration){_UNIT}", re.IGNORECASE)
_SPEAKER = re.compile(r"speaker[ _]?(?:name|id|label)?", re.IGNORECASE)
_TIME = re.compile(r"(?:(\d{1,3}):)??(?:(\d{1,3}):)?(\d{1,9}(?:[.,]\d{1,20})?)")
_YEARS = range(1000, 2101)
_ROWS_JUDGED, _LONGEST_SEGMENT = 200, 1000

Fields = dict[str, Any]
Row = tuple[int, Fields | str]


class TimedColumns(NamedTuple):
    text: str
    start: str
    speaker: str | None


def timed_columns(rows: Sequence[Any], text: Callable[[Iterable[str]], str | None]) -> TimedColumns | None:
    """The columns, if the rows are short texts with a start and an end, and time goes on. `text` picks that column."""
    sample = [row for row in rows[:_ROWS_JUDGED] if isinstance(row, dict)]
    if len(sample) < 2:
        return None
    start, end, speaker = (next(filter(name.fullmatch, sample[0]), None) for name in (_START, _END, _SPEAKER))
    if not start or not end or not (field := text(sample[0])):
        return None
    times = [time for row in sample if (time := _time(row.get(start))) is not None]
    goes_on = sum(earlier < later for earlier, later in pairwise(times)) >= len(sample) / 2
    are_short = sum(len(str(row.get(field))) for row in sample) < _LONGEST_SEGMENT * len(sample)
    are_years = all(time in _YEARS for time in times)
    return TimedColumns(field, start, speaker) if goes_on and are_short and not are_years else None


def _time(value: object) -> float | None:
    if not (found := _TIME.fullmatch(str(value).strip())):
        return None
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in found.groups("0"))
    return (hours * 60 + minutes) * 60 + seconds


def recordings(
    rows: Iterable[Row], columns: TimedColumns, name: str, count: Callable[[str, int], None]
) -> Iterator[Row]:
    """A row for each recording, at its last line. A recording ends where the time falls back by more than half."""
    segments: list[Fields] = []
    latest, last_line, own = 0.0, 0, {"id": name}
    for line, row in rows:
        if not isinstance(row, dict) or not isinstance(row.get(columns.text, 0), str | None):
            yield line, row  # to be reported as a bad row
            last_line = line
            continue
        time = _time(row.get(columns.start))
        if time is not None and time < latest / 2:
            yield last_line, own | _as_one_row(segments, columns, count)
            segments, own = [], {}
        segments.append(row)
        latest, last_line = latest if time is None else time, line
    if segments:
        yield last_line, own | _as_one_row(segments, columns, count)


def _as_one_row(rows: list[Fields], columns: TimedColumns, count: Callable[[str, int], None]) -> Fields:
    """The speech, with the fields on which all its rows agree."""
    segments, speaker = [], None
    for row in rows:
        named = row.get(columns.speaker) if columns.speaker else None
        is_named = named not in (None, "")
        segments.append(Segment(PARAGRAPH if is_named and named != speaker else RUN_ON, row[columns.text] or ""))
        speaker = named if is_named else speaker
        count("speaker_labels", is_named)
    count("time_stamps", len(rows))
    shared = {name: value for name, value in rows[0].items() if all(row.get(name) == value for row in rows)}
    return shared | {columns.text: joined(segments)}

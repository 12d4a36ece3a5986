"""Recognising a transcript in raw text, and reducing it to its turns."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lexpair.formats.transcripts.marks import ENCLOSED_STAMP, STAMP, MarkedLine, parse
from lexpair.formats.transcripts.speakers import fewest_marks, speakers_of, with_names_as_labels
from lexpair.formats.transcripts.speech import FINISHED, PARAGRAPH, RUN_ON, Segment, joined
from lexpair.tokens.pieces import Piece

_SAMPLE_CHARS = 12_000
_MARK_CHARS = 60  # the colon of a label or a stamp is this near to the start of its line
_SPELT_CHARS = 3000  # searched for a stamp in words
_MOST_SOUGHT = 50  # speakers whose labels are also sought inside lines

_STAMP_INSIDE = re.compile(ENCLOSED_STAMP)
_NO_MESSAGE = re.compile(
    r"^\u200e.*|<(?:Media omitted|This message was edited|attached: [^<>]*)>"
    r"|^(?:This message was deleted|You deleted this message|Missed (?:voice|video) call|null)\.?$"
    r"|^\S+ \(file attached\)$"
)


class _Layout(NamedTuple):
    lines: list[MarkedLine]
    speakers: set[str]
    is_timed: bool
    is_chat: bool


def without_marks(text: str, piece: Piece) -> str:
    """The speech of a transcript, or any other text as it is. Labels and stamps are counted on the piece."""
    start = max(0, (len(text) - _SAMPLE_CHARS) // 2)  # the middle has neither a preface nor an index
    if not _may_have_marks(text, start) or not _layout_of(text[start : start + _SAMPLE_CHARS]):
        return text
    if not (layout := _layout_of(text)):
        return text
    if layout.speakers and not layout.is_chat and (parted := _with_turns_parted(text, layout)) != text:
        text, layout = parted, _layout_of(parted) or layout
    return joined(list(_segments(layout, piece)))


def _may_have_marks(text: str, start: int) -> bool:
    """A quick test that most prose fails: colons near the starts of lines, or stamps in words."""
    end = min(len(text), start + _SAMPLE_CHARS)
    needed, at = fewest_marks(end - start), start - 1
    while needed and (at := text.find(":", at + 1, end)) >= 0:
        needed -= at < _MARK_CHARS or text.find("\n", at - _MARK_CHARS, at) >= 0
    return not needed or text.find(" seconds\n", start, start + _SPELT_CHARS) >= 0


def _layout_of(text: str) -> _Layout | None:
    """How the text marks its turns, or None if it is no transcript."""
    rows = text.split("\n")
    places = [at for at, row in enumerate(rows) if row.strip()]
    filled = with_names_as_labels([parse(rows[at]) for at in places])
    stamps = Counter(line.stamp for line in filled)
    needed = fewest_marks(len(text))
    messages = sum(line.stamp == "date" and bool(line.label) for line in filled)
    is_chat = messages >= max(needed, stamps["date"] / 2)
    if is_chat:
        speakers = {line.label for line in filled if line.stamp == "date" and line.label}
    else:
        filled = [_as_prose(rows[at]) if line.stamp == "date" else line for at, line in zip(places, filled)]
        speakers = speakers_of(filled)
    is_timed = stamps["offset"] + stamps["clock"] >= needed and (stamps["offset"] > 0 or _step_by_seconds(rows))
    if not speakers and not is_timed:
        return None
    lines = [_as_prose("")] * len(rows)
    for at, line in zip(places, filled):
        is_marked = line.label in speakers or (is_chat and line.stamp == "date")
        if not is_marked and (is_chat or (line.stamp == "clock" and not is_timed)):
            line = _as_prose(rows[at])
        lines[at] = line
    return _Layout(lines, speakers, is_timed, is_chat)


def _as_prose(row: str) -> MarkedLine:
    return MarkedLine(None, "", row.strip(), row.strip())


def _step_by_seconds(rows: list[str]) -> bool:
    """Whether times such as 12:07 are mostly a few seconds apart. A timetable's are round, and verses step by 1."""
    times = [int(found[1]) * 60 + int(found[2]) for row in rows if (found := re.match(r"(\d{1,3}):(\d\d)\b", row))]
    steps = [later - earlier for earlier, later in pairwise(times)]
    return sum(1 < step < 60 and step % 5 > 0 for step in steps) > len(steps) / 2


def _with_turns_parted(text: str, layout: _Layout) -> str:
    """Start a line at each label that follows a sentence. A PDF joins a turn to the line before it if that is full."""
    counts = Counter(line.label for line in layout.lines if line.label in layout.speakers)
    names = "|".join(re.escape(name) for name, _ in counts.most_common(_MOST_SOUGHT))
    label = rf"(?:{ENCLOSED_STAMP} )?(?:{names})(?::(?=\s)| {STAMP}:?)"
    return re.sub(rf" (?<=[.?!…—\])”\"] )({label})", r"\n\1\n", text)


def _segments(layout: _Layout, piece: Piece) -> Iterator[Segment]:
    speaker, joint, before = "", PARAGRAPH, ""
    for line in layout.lines:
        is_turn = line.label in layout.speakers
        if not line.stamp and not line.unstamped and not is_turn:
            joint = PARAGRAPH if joint == "\n" else joint
            continue
        said, stamps = _STAMP_INSIDE.subn(" ", line.speech if is_turn else line.unstamped)
        piece.count("time_stamps", stamps + bool(line.stamp))
        piece.count("speaker_labels", is_turn)
        if layout.is_chat:
            # Each message ends a sentence. One without a sender is the program's own.
            said = _NO_MESSAGE.sub("", said) if is_turn or not line.stamp else ""
            joint = PARAGRAPH if line.stamp else joint
        elif is_turn and line.label != speaker:
            speaker, joint, before = line.label, PARAGRAPH, ""
        elif before and (is_turn or line.stamp):
            joint = RUN_ON
        elif before and layout.is_timed and not FINISHED.search(before[-5:]):
            joint = RUN_ON if joint == PARAGRAPH else joint  # a PDF may make a paragraph of a segment's second line
        if said:
            yield Segment(joint, said)
            joint, before = "\n", said

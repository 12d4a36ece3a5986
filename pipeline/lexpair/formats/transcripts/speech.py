"""What is said: segments without their sound notes, running on until the speaker changes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexpair.formats.line_ends import is_paragraph_end

_SOUNDS = "laugh|chuckl|giggl|sigh|cough|pause|silence|applause|music|noise|crosstalk|inaudible|unintelligible|unclear"
SOUND_NOTE = re.compile(
    r"\[[^\[\]]*\]|\([^()a-z]*\)|^[- ]*\([^()]{0,60}\) *$|[♪♫]+"
    rf"|\((?i:(?:\w+ )?(?:{_SOUNDS})(?:e?s|ing|ter)?(?: [\d:]+)?\.?)\)",
    re.MULTILINE,
)
FINISHED = re.compile(r"[.!?…][\"'”’)]*$")
_CHARS_A_STOP = 1000  # with fewer stops than that, the speech was transcribed without punctuation
PARAGRAPH, RUN_ON = "\n\n", " "


class Segment(NamedTuple):
    joint: str
    """What joins it to the one before: `PARAGRAPH`, `RUN_ON`, or a line end whose meaning is yet to be judged."""
    text: str


def joined(segments: Sequence[Segment]) -> str:
    """Speech without punctuation does not run on, since it would be one endless sentence."""
    whole = "".join(segment.text for segment in segments)
    runs_on = sum(map(whole.count, ".?!")) * _CHARS_A_STOP >= len(whole)
    parts: list[str] = []
    is_new = False
    for joint, text in segments:
        is_new = is_new or joint == PARAGRAPH or (joint == RUN_ON and not runs_on)
        if said := " ".join(SOUND_NOTE.sub(" ", text).split()):
            is_new = is_new or (joint == RUN_ON and bool(parts) and is_paragraph_end(parts[-1], said))
            parts += [PARAGRAPH if is_new else joint, said]
            is_new = False
    return "".join(parts[1:])

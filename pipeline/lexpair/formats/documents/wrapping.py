"""Repairing documents whose paragraph breaks are really line wraps, or whose line breaks really end paragraphs."""

import re
from itertools import pairwise
from statistics import quantiles

from lexpair.formats.line_ends import are_segments, line_ends_of

_FEWEST_LINES = 8
_NARROWEST, _WIDEST = 35, 140  # characters in a wrapped line
_FULL = 0.75  # of the usual length of a line
_RAGGED = 0.2  # the share of short lines among those that go on
_FINISHED = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[.!?][\"'”’)]*$")


def as_meant(paragraphs: list[str]) -> list[str]:
    """Split or join paragraphs so that any newline left inside one is only a line wrap."""
    with_breaks = "\n\n".join(paragraph for paragraph in paragraphs if "\n" in paragraph)
    if line_ends_of(with_breaks) == "sentences":
        return [line for paragraph in paragraphs for line in paragraph.split("\n")]
    return _unwrapped(paragraphs)


def _unwrapped(paragraphs: list[str]) -> list[str]:
    """Join paragraphs that are really lines of pasted, wrapped text. A full line continues if it ends no sentence."""
    if len(paragraphs) < _FEWEST_LINES:
        return paragraphs
    width = quantiles(map(len, paragraphs))[-1]
    if not _NARROWEST <= width <= _WIDEST or line_ends_of("\n".join(paragraphs)) != "wrapped":
        return paragraphs
    is_speech = _are_ragged_segments(paragraphs, width)
    joined = [[paragraphs[0]]]
    for line in paragraphs[1:]:
        before = joined[-1][-1]
        may_go_on = is_speech or _FULL * width <= len(before) <= _WIDEST
        if may_go_on and (line[0].islower() or not _FINISHED.search(before)):
            joined[-1].append(line)
        else:
            joined.append([line])
    return ["\n".join(lines) for lines in joined]


def _are_ragged_segments(paragraphs: list[str], width: float) -> bool:
    """Whether sentences go on after short lines too, as in transcribed speech. Wrapping never leaves such lines."""
    ends = list(pairwise(paragraphs))
    are_short = [len(line) < _FULL * width for line, after in ends if after[0].islower()]
    return are_segments(ends) and sum(are_short) > _RAGGED * len(are_short)

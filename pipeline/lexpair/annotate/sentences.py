"""Paragraphs and sentences, found in many texts at once."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import sentencex

from lexpair.annotate.prose import NEWLINE, SPACE, Prose
from lexpair.annotate.stops import with_plain_stops
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel

_A, _Z = b"az"
_WINDOW = 8_000  # bytes; sentencex slows down more than linearly on long input
_OVERLAP = 100  # of two windows that meet inside a sentence


def paragraphs(text: str) -> list[str]:
    """A text's paragraphs, with single spaces. A blank line ends a paragraph, and a single newline does not."""
    return Prose.of([text]).lines()


def sentences(text: str) -> list[str]:
    return sentence_a_line([text]).lines()


def sentence_a_line(texts: Sequence[str]) -> Prose:
    """The texts with a newline for the space after each sentence."""
    prose = with_plain_stops(Prose.of(texts))
    ends = _segment_ends(str(prose.outline[: prose.size].data, "ascii"))
    _cut(prose.data, prose.outline, np.concatenate([np.empty(0, np.int64), *ends]))
    return prose


def _segment_ends(outline: str) -> Iterator[Array]:
    """Yield the offsets at which sentencex ends sentences, giving it whole paragraphs or a window of a long one."""
    at = 0
    while at < len(outline):
        stop = outline.rfind("\n\n", at, at + _WINDOW)
        if stop >= 0:
            ends = _ends_within(outline, at, stop)
            if ends[-1] < stop:  # it lost the break between two paragraphs, as it does in longer windows
                stop = outline.find("\n\n", at)
                ends = _ends_within(outline, at, stop)
            at = stop + len("\n\n")
        else:
            ends = _ends_within(outline, at, at + _WINDOW)
            last_start = int(ends[-2])
            at = last_start if last_start > at + _WINDOW // 2 else at + _WINDOW - _OVERLAP
        yield ends[1:-1]


def _ends_within(outline: str, start: int, stop: int) -> Array:
    return np.fromiter(accumulate(map(len, sentencex.segment("en", outline[start:stop])), initial=start), np.int64)


@kernel
def _cut(data: Array, outline: Array, ends: Array) -> None:
    """Turn the first space after each segment's last visible character into a newline."""
    for end in ends:
        stop = end
        while stop > 0 and outline[stop - 1] == SPACE:
            stop -= 1
        space = stop
        while space < end and data[space] != SPACE:  # closing marks stay with the stop, opening ones go on
            space += 1
        goes_on = space > stop and _A <= outline[end] <= _Z  # "Go!" she said.
        if space < end and outline[end] != NEWLINE and not goes_on:
            data[space] = NEWLINE

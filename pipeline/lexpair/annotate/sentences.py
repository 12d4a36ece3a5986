"""Paragraphs and sentences, found in many texts at once."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import sentencex

from lexpair.native.arrays import Array, offsets_of
from lexpair.native.kernels import PADDING, kernel, step

_WINDOW = 8_000  # bytes; sentencex slows down more than linearly on long input
_ENCLOSERS = "\"'()[]{}<>“”‘’«»`*_"  # it never splits inside these, so they are hidden from it
_DROPPED, _BROKEN, _PARAGRAPH, _NEWLINE, _BLANK, _HIDDEN = 0, 1, 2, 10, 31, 32
_LAST_CHARACTER = 0xFFFF


class Prose(NamedTuple):
    """Texts in UTF-8, with single spaces and a blank line after each paragraph."""

    data: Array
    size: int
    starts: Array
    """Where each text starts."""
    outline: Array
    """What sentencex is shown: ASCII of the same length, so that its places are those of the bytes."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Prose":
        parts = list(map(_encoded, texts))
        source = np.frombuffer(b"\n\n".join([*parts, b""]), np.uint8)
        offsets = offsets_of(np.array([len(part) + 2 for part in parts]))
        data, outline = np.zeros(len(source) + PADDING, np.uint8), np.empty(len(source) + 1, np.uint8)
        starts = np.empty(len(parts), np.int32)
        return cls(data, _tidy(source, offsets, _looks(), data, outline, starts), starts, outline)

    def end_sentences(self) -> None:
        """Put a newline for the space after each sentence."""
        ends = _segment_ends(str(self.outline[: self.size].data, "ascii"))
        _cut(self.data, self.outline, np.concatenate([np.empty(0, np.int64), *ends]))

    def lines(self) -> list[str]:
        return [line for line in str(self.data[: self.size].data, "utf-8").split("\n") if line]


def paragraphs(text: str) -> list[str]:
    """Each paragraph with single spaces. A hard-wrapped line ends nothing."""
    return Prose.of([text]).lines()


def sentences(text: str) -> list[str]:
    prose = Prose.of([text])
    prose.end_sentences()
    return prose.lines()


def _encoded(text: str) -> bytes:
    """An accent that is stored apart from its letter, as on a Mac, is joined to it."""
    data = text.encode(errors="surrogatepass")
    may_have_accents = b"\xcc" in data or b"\xcd" in data  # far quicker to tell than normalising is
    return unicodedata.normalize("NFC", text).encode(errors="surrogatepass") if may_have_accents else data


def _segment_ends(outline: str) -> Iterator[Array]:
    """Where sentencex ends its segments. It is shown some whole paragraphs at a time, or else a part of a long one."""
    at = 0
    while at < len(outline):
        stop = outline.rfind("\n\n", at, at + _WINDOW)
        ends = _ends_within(outline, at, stop if stop >= 0 else at + _WINDOW)
        if ends[-1] < stop:  # it lost the break between two paragraphs, as it does in longer windows
            stop = outline.find("\n\n", at)
            ends = _ends_within(outline, at, stop)
        yield ends[1:-1]
        at = stop + 2 if stop >= 0 else int(ends[-2]) if ends[-2] > at + _WINDOW // 2 else at + _WINDOW - 100


def _ends_within(outline: str, start: int, stop: int) -> Array:
    return np.fromiter(accumulate(map(len, sentencex.segment("en", outline[start:stop])), initial=start), np.int64)


@cache
def _looks() -> Array:
    """For each character, its role as white space, or else the byte that stands for it in the outline."""
    codes = np.arange(_LAST_CHARACTER + 1, dtype=np.uint32)
    characters = codes.view("U1")
    looks = np.select([np.strings.isupper(characters), np.strings.isalpha(characters)], list(b"Xx"), ord("~"))
    looks[:128] = codes[:128]
    looks[np.strings.isspace(characters) | (codes < 32)] = _BLANK
    looks[list(map(ord, _ENCLOSERS))] = _HIDDEN
    looks[0xD800:0xE000] = _BROKEN
    looks[[0xFEFF, 0x2029, 10]] = _DROPPED, _PARAGRAPH, _NEWLINE
    return looks.astype(np.uint8)


@step
def _character(source: Array, at: int) -> tuple[int, int]:
    """The code and the width of a character outside ASCII."""
    lead = int(source[at])
    width = 2 + int(lead >= 0xE0) + int(lead >= 0xF0)
    code = lead & (0x7F >> width)
    for place in range(1, width):
        code = code << 6 | int(source[at + place]) & 0x3F
    return min(code, _LAST_CHARACTER), width


@kernel
def _tidy(source: Array, offsets: Array, looks: Array, data: Array, outline: Array, starts: Array) -> int:
    """Returns the size written. Half a surrogate pair becomes U+FFFD, which has as many bytes."""
    size, newlines, after_space = 0, 2, True
    for text in range(len(starts)):
        starts[text], at = size, offsets[text]
        while at < offsets[text + 1]:
            code, width = (int(source[at]), 1) if source[at] < 128 else _character(source, at)
            look = looks[code]
            if width == 1 and look >= _BLANK:  # nearly every byte, so without a branch on whether it is a space
                is_space = look == _BLANK
                data[size], outline[size] = max(code, 32), max(look, 32)
                size += int(not (is_space & after_space))
                newlines, after_space = newlines * int(is_space), is_space
            elif look >= _HIDDEN or look == _BROKEN:
                for place in range(width):
                    data[size + place] = 0xBDBFEF >> 8 * place & 0xFF if look == _BROKEN else source[at + place]
                    outline[size + place] = ord("~") if look == _BROKEN else look | 32 * int(place > 0)
                size, newlines, after_space = size + width, 0, False
            elif look != _DROPPED:
                data[size] = outline[size] = 32
                size, after_space = size + int(not after_space), True
                before, newlines = newlines, newlines + int(look == _NEWLINE) + 2 * int(look == _PARAGRAPH)
                if before < 2 <= newlines:
                    data[size - 1] = outline[size - 1] = data[size] = outline[size] = 10
                    size += 1
            at += width
    return size


@kernel
def _cut(data: Array, outline: Array, ends: Array) -> None:
    for end in ends:
        stop = end
        while stop > 0 and outline[stop - 1] == 32:
            stop -= 1
        space = stop
        while space < end and data[space] != 32:  # closing marks stay with the stop, opening ones go on
            space += 1
        goes_on = space > stop and ord("a") <= outline[end] <= ord("z")  # "Go!" she said.
        if space < end and outline[end] != 10 and not goes_on:
            data[space] = 10

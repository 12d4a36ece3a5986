"""Many texts in one buffer with normalised white space, and an ASCII outline of it for finding sentences."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lexpair.native.arrays import Array, distinct, offsets_of
from lexpair.native.kernels import PADDING, kernel, step

NEWLINE, SPACE = b"\n "
_PARAGRAPH_END = b"\n\n"
_ENCLOSERS = "\"'()[]{}<>“”‘’«»`*_"  # sentencex never splits inside these, so the outline has spaces for them

_TYPESET = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "ſ": "s"}
_TYPESET |= {"\N{HYPHEN}": "-", "\N{NON-BREAKING HYPHEN}": "-"}
_INVISIBLE = (
    "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{WORD JOINER}"
    "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}"
)

# A character's look is the byte that stands for it in the outline. Values below a space are special codes.
_DROPPED, _BROKEN, _PARAGRAPH, _LINE_END, _BLANK = 0, 1, 2, NEWLINE, SPACE - 1
_HIDDEN, _CAPITAL, _LETTER, _SIGN = b" Xx~"

_ASCII = 0x80
_FIRST_LEAD = 0xC0  # of the bytes that start a longer character
_ACCENT_LEADS = (b"\xcc", b"\xcd")  # every combining accent starts with one of these
_LAST_CHARACTER = 0xFFFF  # every higher code point is looked up as this one
_SURROGATES = slice(0xD800, 0xE000)
_REPLACEMENT = tuple("\ufffd".encode())


class Prose(NamedTuple):
    """Texts in UTF-8, with plain letters, single spaces and a blank line after each paragraph."""

    data: Array
    size: int
    starts: Array
    """Where each text starts."""
    outline: Array
    """An ASCII stand-in for `data`, of the same length, so that sentencex's offsets are byte offsets."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Prose":
        parts = list(map(str.encode, texts, repeat("utf-8"), repeat("surrogatepass")))
        source, offsets = _joined(parts)
        if odd := distinct(offsets.searchsorted(_odd_letters(source), "right") - 1).tolist():
            for place in odd:
                parts[place] = _plainly_encoded(texts[place])
            source, offsets = _joined(parts)
        data, outline = np.zeros((2, len(source) + PADDING), np.uint8)
        starts = np.empty(len(parts), np.int32)
        return cls(data, _tidy(source, offsets, _looks(), data, outline, starts), starts, outline)

    def with_spaces_at(self, places: list[int]) -> "Prose":
        """A copy with a space before each of some ascending places."""

        def spaced(buffer: Array) -> Array:
            return np.frombuffer(bytearray(b" ").join(part.data for part in np.split(buffer, places)), np.uint8)

        starts = self.starts + np.searchsorted(places, self.starts)
        return Prose(spaced(self.data), self.size + len(places), starts, spaced(self.outline))

    def lines(self) -> list[str]:
        return [line for line in str(self.data[: self.size].data, "utf-8").split("\n") if line]


def plain_letters(text: str) -> str:
    """The text with a typesetter's ligatures and hyphens as one would type them."""
    if not text.isascii():
        for typeset, plain in _TYPESET.items():
            if typeset in text:  # ten times as quick as a `replace` that finds nothing
                text = text.replace(typeset, plain)
    return text


def _joined(parts: list[bytes]) -> tuple[Array, Array]:
    """The parts as paragraphs, and where each starts."""
    source = np.frombuffer(_PARAGRAPH_END.join([*parts, b""]), np.uint8)
    return source, offsets_of(np.fromiter(map(len, parts), np.int64, len(parts)) + len(_PARAGRAPH_END))


def _odd_letters(source: Array) -> Array:
    """The places of ligatures and the like, and of accents that are stored apart. Most texts have none."""
    leads = np.flatnonzero(source >= _FIRST_LEAD)
    is_odd = np.zeros(len(leads), bool)
    for start in (*_ACCENT_LEADS, *map(str.encode, _TYPESET)):
        is_odd |= np.all([source[leads + place] == byte for place, byte in enumerate(start)], axis=0)
    return leads[is_odd]


def _plainly_encoded(text: str) -> bytes:
    """Encode a text with ligatures spelt out, and with combining accents (as a Mac stores them) composed."""
    text = plain_letters(text)
    data = text.encode(errors="surrogatepass")
    has_accents = any(lead in data for lead in _ACCENT_LEADS)
    return unicodedata.normalize("NFC", text).encode(errors="surrogatepass") if has_accents else data


@cache
def _looks() -> Array:
    """A table from code point to the byte that stands for the character in the outline."""
    codes = np.arange(_LAST_CHARACTER + 1, dtype=np.uint32)
    characters = codes.view("U1")
    looks = np.select([np.strings.isupper(characters), np.strings.isalpha(characters)], [_CAPITAL, _LETTER], _SIGN)
    looks[:_ASCII] = codes[:_ASCII]
    looks[np.strings.isspace(characters) | (codes < SPACE)] = _BLANK
    looks[list(map(ord, _ENCLOSERS))] = _HIDDEN
    looks[ord("…")] = ord(".")  # for each of its three bytes
    looks[_SURROGATES] = _BROKEN
    looks[list(map(ord, _INVISIBLE))] = _DROPPED
    looks[ord("\N{PARAGRAPH SEPARATOR}")] = _PARAGRAPH
    looks[NEWLINE] = _LINE_END
    return looks.astype(np.uint8)


@step
def _character(source: Array, at: int) -> tuple[int, int]:
    """The code of the UTF-8 character at a place, and its width in bytes."""
    lead = int(source[at])
    if lead < _ASCII:
        return lead, 1
    if lead < 0b1110_0000:
        return (lead & 0b1_1111) << 6 | _payload(source[at + 1]), 2
    if lead < 0b1111_0000:
        return (lead & 0b1111) << 12 | _payload(source[at + 1]) << 6 | _payload(source[at + 2]), 3
    return _LAST_CHARACTER, 4


@step
def _payload(continuation: int) -> int:
    return int(continuation) & 0b11_1111


@step
def _copy_character(source: Array, at: int, width: int, look: int, data: Array, outline: Array, size: int) -> None:
    """Copy one character to `data` and `outline`. A lone surrogate becomes U+FFFD, which has as many bytes."""
    for place in range(width):
        if look == _BROKEN:
            data[size + place], outline[size + place] = _REPLACEMENT[place], _SIGN
        elif look == _CAPITAL and place > 0:
            data[size + place], outline[size + place] = source[at + place], _LETTER
        else:
            data[size + place], outline[size + place] = source[at + place], look


@kernel
def _tidy(source: Array, offsets: Array, looks: Array, data: Array, outline: Array, starts: Array) -> int:
    """Fill `data`, `outline` and `starts`, and return the size written."""
    size, after_space = 0, True
    line_ends = 2  # since the last visible character; two end a paragraph
    for text in range(len(starts)):
        starts[text], at = size, offsets[text]
        while at < offsets[text + 1]:
            code, width = _character(source, at)
            look = looks[code]
            if width == 1 and look >= _BLANK:
                # Nearly every byte. No processor can predict spaces, so arithmetic on booleans stands in for a branch.
                is_space = look == _BLANK
                data[size], outline[size] = max(code, SPACE), max(look, SPACE)
                size += int(not (is_space & after_space))
                line_ends, after_space = line_ends * int(is_space), is_space
            elif look >= _HIDDEN or look == _BROKEN:
                _copy_character(source, at, width, look, data, outline, size)
                size, line_ends, after_space = size + width, 0, False
            elif look != _DROPPED:
                if not after_space:
                    data[size] = outline[size] = SPACE
                    size, after_space = size + 1, True
                in_paragraph = line_ends < 2
                if look == _LINE_END:
                    line_ends += 1
                elif look == _PARAGRAPH:
                    line_ends += 2
                if in_paragraph and line_ends >= 2:
                    data[size - 1] = outline[size - 1] = data[size] = outline[size] = NEWLINE
                    size += 1
            at += width
    return size

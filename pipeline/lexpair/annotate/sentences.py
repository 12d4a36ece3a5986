"""Paragraphs and sentences."""

import re
from collections.abc import Iterator

import sentencex

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_WINDOW = 16_000  # characters; sentencex slows down more than linearly on long input
_ENCLOSERS = "\"'()[]{}<>“”‘’«»`*_"  # it never splits inside these, so they are hidden from it


def paragraphs(text: str) -> Iterator[str]:
    """Each paragraph with single spaces. A hard-wrapped line ends nothing."""
    text = text.encode(errors="surrogatepass").decode(errors="replace") if not text.isascii() else text
    for paragraph in _BLANK_LINE.split(text.replace("\ufeff", "").replace("\u2029", "\n\n")):
        if paragraph := " ".join(paragraph.split()):
            yield paragraph


def sentences(paragraph: str) -> list[str]:
    hidden = paragraph
    for mark in _ENCLOSERS:
        if mark in hidden:
            hidden = hidden.replace(mark, " ")
    found: list[str] = []
    start = window = 0
    while window < len(paragraph):
        end = window
        for segment in sentencex.segment("en", hidden[window : window + _WINDOW])[:-1]:
            stop, end = end + len(segment.rstrip()), end + len(segment)
            space = paragraph.find(" ", stop, end)  # closing marks stay with the stop, opening ones go on
            if space > start and not (space > stop and paragraph[end : end + 1].islower()):  # "Go!" she said.
                found.append(paragraph[start:space])
                start = space + 1
        is_last = window + _WINDOW >= len(paragraph)
        window = end if end > window + _WINDOW // 2 and not is_last else window + _WINDOW - 100 * (not is_last)
    return [*found, paragraph[start:]]

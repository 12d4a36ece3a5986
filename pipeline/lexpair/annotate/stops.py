"""Stops that sentencex would miss: "hot.[3] The", "hot.The", and "told me. Archer", where it takes Me. for Maine.

They are only made visible here. Whether one ends a sentence is still for sentencex to say.
"""

import re
from collections.abc import Iterator

import numpy as np

from lexpair.annotate.prose import NEWLINE, SPACE, Prose
from lexpair.native.arrays import Array
from lexpair.native.kernels import WINDOW, kernel, lowest_bit, places_of, step

_LONGEST_WORD = 40  # bytes
_DOT, _EXCLAMATION, _QUESTION, _BRACKET, _QUOTE = b'.!?["'
_CURLY_QUOTE = tuple("”".encode())
_ZERO, _NINE, _A, _Z = b"09AZ"

# Words that sentencex takes for abbreviations. The outline has a space for an apostrophe, so "don't" ends in "t".
_FULL_WORDS = (b"me", b"no", b"No", b"OK", b"art", b"ill", b"fed", b"may", b"miss", b"t", b"s", b"d")
_FULL_WORD_NUMBERS = tuple(int.from_bytes(word, "little") for word in _FULL_WORDS)
_LONGEST_FULL_WORD = max(map(len, _FULL_WORDS))

# The patterns are for UTF-8, so a character outside ASCII cannot stand in a set.
_OPENER, _CLOSER = r"""(?:["'(\[]|“|‘)""", r"""(?:["')\]]|”|’)"""
_WORD = r"(?:[A-Za-z0-9'-]|[\xc3-\xc5].|’)"
_DASH = r"(?:-|–)"
_NOTE_MARK = "|".join(
    [
        rf" ?\[(?:[0-9](?:[0-9, ]|{_DASH})*|[a-z][a-z0-9 ]{{0,24}})\](?::[0-9]+(?:{_DASH}[0-9]+)?)?",  # [3], [note 4]
        r"(?:¹|²|³|⁰|⁴|⁵|⁶|⁷|⁸|⁹|†|‡)+",
        rf"(?<=[a-z]{{2}}\.)[0-9]{{1,3}}(?:(?:,|{_DASH})[0-9]{{1,3}})*(?= {_OPENER}*[A-Z])",  # hot.3 The
    ]
)
# A capitalised word that is no part of an address, nor of a name in code.
_CAPITALISED = rf"(?!(?:Com|Org|Net|Edu|Gov)\b)(?:[A-Z][a-z]|[IA](?![A-Za-z0-9.])){_WORD}*"
_FIRST_WORD = rf"{_OPENER}*{_CAPITALISED}[,;:.!?]*{_CLOSER}*\s"
_LAST_WORD = re.compile(
    rf"(?P<word>{_OPENER}*{_WORD}{{2,}}+{_CLOSER}*[.!?]+{_CLOSER}*+)"
    rf"(?P<notes>(?:{_NOTE_MARK})*+)(?:\s|(?={_FIRST_WORD})(?P<gap>))".encode()
)


def with_plain_stops(prose: Prose) -> Prose:
    """Hide the note marks after stops from the outline, put in missing spaces, and mark the stops of full words."""
    gaps = []
    for found in _last_words(prose):
        if found["notes"]:
            # The word moves up to the end of its marks, so that the sentence takes them along.
            word = prose.outline[found.start() : found.end("word")].tobytes()
            prose.outline.data[found.start() : found.end("notes")] = b" " * len(found["notes"]) + word
        if found["gap"] is not None:
            gaps.append(found.end())
    if gaps:
        prose = prose.with_spaces_at(gaps)
    _stress_stops(prose.outline, prose.size)
    return prose


def _last_words(prose: Prose) -> Iterator[re.Match[bytes]]:
    starts = np.empty(prose.size // 2 + 1, np.int32)
    count, data, done = _find_suspects(prose.data, prose.size, starts), prose.data.data, 0
    for start in starts[:count].tolist():
        if start >= done and (found := _LAST_WORD.match(data, start, prose.size)):
            done = found.end()
            yield found


@step
def _is_plain(data: Array, stop: int) -> bool:
    """Whether a stop is a decimal point, or is followed only by a closing quote and a space. Most are."""
    after = stop + 1
    if stop > 0 and _ZERO <= data[stop - 1] <= _NINE and _ZERO <= data[after] <= _NINE:
        return True
    if data[after] == _QUOTE:
        after += 1
    elif (data[after], data[after + 1], data[after + 2]) == _CURLY_QUOTE:
        after += len(_CURLY_QUOTE)
    return bool(data[after] == NEWLINE or (data[after] == SPACE and data[after + 1] != _BRACKET))


@kernel
def _find_suspects(data: Array, size: int, starts: Array) -> int:
    """Write to `starts` the offset of each short chunk with a stop that is not plain. Returns how many there are."""
    count = 0
    for at in range(0, size, WINDOW):
        stops = places_of(data, at, _DOT) | places_of(data, at, _EXCLAMATION) | places_of(data, at, _QUESTION)
        while stops:
            start = stop = at + lowest_bit(stops)
            stops &= stops - 1
            if _is_plain(data, stop):
                continue
            while start > 0 and data[start - 1] > SPACE and stop - start < _LONGEST_WORD:
                start -= 1
            if stop - start < _LONGEST_WORD and (count == 0 or starts[count - 1] != start):
                starts[count] = start
                count += 1
    return count


@step
def _follows_full_word(outline: Array, stop: int) -> bool:
    start, word = stop, 0
    while start > 0 and outline[start - 1] > SPACE:
        if stop - start == _LONGEST_FULL_WORD:
            return False
        start -= 1
        word = word << 8 | outline[start]
    return word in _FULL_WORD_NUMBERS


@kernel
def _stress_stops(outline: Array, size: int) -> None:
    """In the outline, replace a full stop between one of `_FULL_WORDS` and a capital by an exclamation mark."""
    for at in range(0, size, WINDOW):
        stops = places_of(outline, at, _DOT)
        while stops:
            stop = at + lowest_bit(stops)
            stops &= stops - 1
            if stop < size and _follows_full_word(outline, stop):
                after = stop + 1
                while outline[after] == SPACE:
                    after += 1
                if after > stop + 1 and _A <= outline[after] <= _Z:
                    outline[stop] = _EXCLAMATION

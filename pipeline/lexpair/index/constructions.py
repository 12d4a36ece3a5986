"""Naming the construction in which two words stand, from the same two occurrences as their frame.

X and Y are in known places, so a pattern falls into three parts that are matched apart: leftwards from X, from X to Y,
and rightwards from Y. Each slot is a bit, and a *state* has the bits of the slots that may take the next token. So each
token is looked at once, however a pattern could match, and several patterns share one integer, called a *bank*.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lexpair.index.occurrences import DISTANCE, END, POSITION, START
from lexpair.index.patterns import ANY_WORD, STAR_TOKENS, ConstructionTable, Pattern, Slot
from lexpair.index.shard import Shard
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel, lowest_bit, place_in, step
from lexpair.native.strings import Strings
from lexpair.words import CLASS_NAMES, CLASSES, OTHER

_BANK_BITS = 63
_PARTS = 3
_BEFORE, _BETWEEN, _AFTER = range(_PARTS)
_PARALLEL_STEPS = 2
# A token is two symbols: its kind, which is its class with or without a letter or a digit, and its form.
_WITH_LETTER = len(CLASS_NAMES)
_KINDS = 2 * _WITH_LETTER
_UNSEEN = -1
_LAST_LETTER = 0x3FFFF
"""The highest code point to test: Unicode has no letter or digit beyond its fourth plane."""


class _Machine(NamedTuple):
    """A table of constructions, compiled to bit masks for the matching kernel."""

    forms: Array
    """The sorted hashes of the table's forms. Their symbols follow the kinds; then comes that of any other form."""
    takes: Array
    """By bank, part and symbol: the slots that take the symbol."""
    optional: Array
    """By bank and part: the slots that may be passed over."""
    starts: Array
    ends: Array
    """By bank: for each pattern, the bit after the last slot of each of its parts."""
    rows: Array
    """By bank and end bit: the pattern's row in the table."""
    reach: int
    """The most tokens that any pattern allows between X and Y."""


class _Text(NamedTuple):
    """What the kernel reads of a shard."""

    tokens: Array
    form_keys: Array
    form_heap: Array
    form_offsets: Array
    type_words: Array
    word_classes: Array
    is_letter: Array
    symbols: Array
    """A cache of each type's two symbols, kind and form, filled when the type is first met."""


class Matcher:
    def __init__(self, table: ConstructionTable, word_classes: Array) -> None:
        """`word_classes` has the class of each of the corpus's words."""
        self._machine, self._word_classes = _compiled(table), word_classes
        names = table.names
        self._name_of_row = np.array([*(names.index(row.name) for row in table.rows), len(names) - 1], np.int32)
        parallel = (number for number, row in enumerate(table.rows) if row.pattern is None)
        self._parallel_row = next(parallel, len(table.rows))

    def match(self, shard: Shard, sentences: Array, measures: Array) -> Array:
        """Each sentence's construction, as its place in the table's names."""
        classes = shard.classes_of_words(self._word_classes)
        symbols = np.full((len(shard.type_words), 2), _UNSEEN, np.int16)
        forms = (shard.form_keys, shard.form_heap, shard.form_offsets)
        text = _Text(shard.tokens, *forms, shard.type_words, classes, _letters_and_digits(), symbols)
        rows = np.full(len(sentences), len(self._name_of_row) - 1, np.int32)
        _match(self._machine, self._parallel_row, text, shard.sentences, sentences, measures, rows)
        return self._name_of_row[rows]


@cache
def _letters_and_digits() -> Array:
    """A table that says for each code point whether it is a letter or a digit."""
    return np.strings.isalnum(np.arange(_LAST_LETTER + 1, dtype=np.uint32).view("U1"))


@lru_cache(16)
def _compiled(table: ConstructionTable) -> _Machine:
    patterns = {number: _parts(row.pattern) for number, row in enumerate(table.rows) if row.pattern}
    named = {choice for parts in patterns.values() for part in parts for slot in part for choice in slot.alternatives}
    forms = sorted(named - {ANY_WORD, *CLASSES})
    keys = hashes(Strings.of([form.encode(errors="replace").decode() for form in forms]))
    symbols = {forms[number]: [_KINDS + place] for place, number in enumerate(np.argsort(keys).tolist())}
    symbols |= {pos: [number, _WITH_LETTER + number] for number, pos in enumerate(CLASSES)}
    symbols[ANY_WORD] = list(range(_WITH_LETTER, _KINDS))

    places = list(_end_bits(list(patterns.values())))
    banks = places[-1][0] + 1 if places else 0
    machine = _Machine(
        forms=np.sort(keys),
        takes=np.zeros((banks, _PARTS, _KINDS + len(forms) + 1), np.int64),
        optional=np.zeros((banks, _PARTS), np.int64),
        starts=np.zeros((banks, _PARTS), np.int64),
        ends=np.zeros(banks, np.int64),
        rows=np.zeros((banks, _BANK_BITS), np.int32),
        reach=max((len(parts[_BETWEEN]) for parts in patterns.values()), default=0),
    )
    for (row, parts), (bank, end) in zip(patterns.items(), places):
        machine.ends[bank] |= 1 << end
        machine.rows[bank, end] = row
        for part, slots in enumerate(parts):
            machine.starts[bank, part] |= 1 << (end - len(slots))
            for bit, slot in enumerate(slots, end - len(slots)):
                taken = [symbol for choice in slot.alternatives for symbol in symbols[choice]]
                machine.takes[bank, part, taken] |= 1 << bit
                if slot.quantifier:
                    machine.optional[bank, part] |= 1 << bit
    return machine


def _parts(pattern: Pattern) -> list[list[Slot]]:
    """The slots in the order in which they meet their tokens, one for each token that they can take."""
    parts = (pattern.before[::-1], pattern.between, pattern.after)
    return [[slot for slot in part for _ in range(STAR_TOKENS if slot.quantifier == "*" else 1)] for part in parts]


def _end_bits(patterns: Sequence[list[list[Slot]]]) -> Iterator[tuple[int, int]]:
    """Each pattern's bank and end bit, with room before that bit for its longest part."""
    bank = used = 0
    for parts in patterns:
        width = max(map(len, parts)) + 1
        if used + width > _BANK_BITS:
            bank, used = bank + 1, 0
        used += width
        yield bank, used - 1


@step
def _has_letter(text: _Text, start: int, end: int) -> bool:
    """Whether some bytes of UTF-8 hold a letter or a digit."""
    at = start
    while at < end:
        point, size = int(text.form_heap[at]), 1
        if point >= 0xC0:  # the leading ones of a character's first byte count its bytes
            while point & (0x80 >> size):
                size += 1
            point &= 0x7F >> size
            for byte in text.form_heap[at + 1 : min(at + size, end)]:
                point = point << 6 | (byte & 0x3F)
        if point < len(text.is_letter) and text.is_letter[point]:
            return True
        at += size
    return False


@kernel
def _describe(forms: Array, text: _Text, token: int) -> None:
    kind = int(text.word_classes[text.type_words[token]])
    if _has_letter(text, text.form_offsets[token], text.form_offsets[token + 1]):
        kind += _WITH_LETTER
    text.symbols[token, 0], text.symbols[token, 1] = kind, _KINDS + place_in(forms, text.form_keys[token])


@step
def _passing_over(state: int, optional: int) -> int:
    """Add to a state the slots reached by skipping optional ones. The addition carries a bit along each run of them."""
    return state | (((state & optional) + optional) ^ optional)


@step
def _run(machine: _Machine, bank: int, part: int, text: _Text, start: int, stop: int, direction: int) -> int:
    """The end bits of the patterns whose part matches the tokens from `start`. The middle part must take them all."""
    optional = machine.optional[bank, part]
    state = passed = _passing_over(machine.starts[bank, part], optional)
    at = start
    while state and at != stop:
        token = text.tokens[at]
        if text.symbols[token, 0] == _UNSEEN:
            _describe(machine.forms, text, token)
        kind, form = text.symbols[token, 0], text.symbols[token, 1]
        taking = state & (machine.takes[bank, part, kind] | machine.takes[bank, part, form])
        state = _passing_over(taking << 1, optional)
        passed |= state
        at += direction
    return int((state if part == _BETWEEN else passed) & machine.ends[bank])


@step
def _is_parallel(text: _Text, start: int, end: int, row: Array) -> bool:
    for direction in (1, -1):
        x, y = (row[POSITION], row[END]) if direction > 0 else (row[START], row[POSITION] + row[DISTANCE])
        for steps in range(1, min(_PARALLEL_STEPS + 1, row[DISTANCE])):
            beside_x, beside_y = x + direction * steps, y + direction * steps
            if beside_x < start or beside_y >= end:
                break
            if text.form_keys[text.tokens[beside_x]] != text.form_keys[text.tokens[beside_y]]:
                break
            if text.word_classes[text.type_words[text.tokens[beside_x]]] != OTHER:
                return True
    return False


@kernel
def _match(
    machine: _Machine, parallel_row: int, text: _Text, sentences: Array, found: Array, measures: Array, rows: Array
) -> None:
    """Set each of `rows` to the first row of the table that matches its sentence. It is unchanged if none does."""
    for hit in range(len(found)):
        start, end = int(sentences[found[hit]]), int(sentences[found[hit] + 1])
        row = measures[hit]
        x, y = row[POSITION], row[POSITION] + row[DISTANCE]
        for bank in range(len(machine.ends) if y - x - 1 <= machine.reach else 0):
            matching = _run(machine, bank, _BETWEEN, text, x + 1, y, 1)
            if matching:
                matching &= _run(machine, bank, _BEFORE, text, row[START] - 1, start - 1, -1)
                matching &= _run(machine, bank, _AFTER, text, row[END] + 1, end, 1)
            if matching:
                rows[hit] = machine.rows[bank, lowest_bit(matching)]
                break
        if parallel_row < rows[hit] and _is_parallel(text, start, end, row):
            rows[hit] = parallel_row

"""Reading a table of constructions. `data/constructions.txt` is the built-in one, and explains its patterns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from lexpair.analysis.construction_rows import OTHER_CONSTRUCTION
from lexpair.errors import LexpairError, listing
from lexpair.settings import Settings
from lexpair.words import CLASSES, fold

MAX_SLOTS = 20
MAX_PATTERN_CHARACTERS = 500
MAX_ROWS = 200
MAX_NAMES = 30
STAR_TOKENS = 3
ANY_WORD = "_"

_PARALLEL, _OPENERS = "PARALLEL", "OPENERS"
_RESERVED = ("X", "Y", _PARALLEL, *CLASSES)
_DEFINITION = re.compile(r"([A-Z][A-Z0-9_]*)\s*=(.*)")
_NAME = re.compile(r"[^\W\d_][\w-]{0,39}")
_QUANTIFIED = re.compile(r"(.*[^|])([?*])")
_COMMENT = re.compile(r"(?<!\S)#.*")
_FIRST_WORD = re.compile(r"^\S+")
_WILDCARD = re.compile(r"\*|\.[*+]\??|\.\{.*|\\[wS].*|\[\].*")
_REPEATED = re.compile(r"(.*\w)(?:\+|\{[\d,]+\})")
_BRACKET = re.compile(r'\(\?:|[()\[\]{}"“”]')
_MARK = re.compile(r"(?<=[^\W\d])[,;]|[,;](?=[^\W\d])|(?<=\b[XY])[^\w|?*]|[^\w|](?=[XY]\b)")
"""A comma or a semicolon that touches a letter, or any mark that touches X or Y."""


class Slot(NamedTuple):
    alternatives: frozenset[str]
    """Folded forms, classes and ANY_WORD."""
    quantifier: str
    """The slot's quantifier: "?", "*" or ""."""


class Pattern(NamedTuple):
    before: tuple[Slot, ...]
    between: tuple[Slot, ...]
    after: tuple[Slot, ...]


class Row(NamedTuple):
    name: str
    pattern: Pattern | None
    """The parsed pattern, or None for the PARALLEL rule, which has no slots."""
    text: str
    """The pattern as it is written."""


@dataclass(frozen=True)
class ConstructionTable:
    rows: tuple[Row, ...]
    openers: tuple[str, ...]
    definitions: Mapping[str, Slot] = field(compare=False)

    @property
    def names(self) -> list[str]:
        return [*dict.fromkeys(row.name for row in self.rows), OTHER_CONSTRUCTION]

    def with_only(self, pattern: str) -> "ConstructionTable":
        """A table of one pattern, which may use the slots that this one names."""
        pattern = _COMMENT.sub("", pattern)
        _refuse_mistakes(pattern)
        return replace(self, rows=(Row("pattern", _pattern(pattern, self.definitions), pattern),))


@cache
def built_in_text() -> str:
    return files("lexpair").joinpath("data", "constructions.txt").read_text("utf-8")


def table_text(settings: Settings) -> str:
    return settings.constructions or built_in_text()


def table_of(settings: Settings) -> ConstructionTable:
    return read_table(table_text(settings))


def checked_table(typed: str) -> str:
    """Check a table that a user has just given, and return the text to store, with each comment on a line of its own.

    `read_table` takes every slot literally, a # too, because a stored table must keep naming the sentences that its
    study counted. So comments and likely mistakes are dealt with here, before the table is stored.
    """
    bare: list[str] = []
    stored: list[str] = []
    for number, line in enumerate(typed.splitlines(), 1):
        bare.append(row := _COMMENT.sub("", line).rstrip())
        with _at_line(number):
            if definition := _DEFINITION.fullmatch(row.strip()):
                _refuse_mistakes(definition[2])
            else:
                _refuse_mistakes(_FIRST_WORD.sub("", row))
        stored += [*_COMMENT.findall(line), row] if row else [line]
    read_table("\n".join(bare))
    return "\n".join(stored)


@lru_cache(16)
def read_table(text: str) -> ConstructionTable:
    """Parse a stored table of constructions. One that defines no OPENERS gets the built-in ones."""
    definitions: dict[str, Slot] = {}
    rows: list[Row] = []
    for number, line in enumerate(text.splitlines(), 1):
        with _at_line(number):
            if definition := _DEFINITION.fullmatch(line.strip()):
                definitions[definition[1]] = _defined(definition[1], definition[2].strip(), definitions)
            elif line.strip() and not line.lstrip().startswith("#"):
                rows.append(_row(line, rows, definitions))
    if not rows:
        raise LexpairError("The table of constructions has no row. Write one like: coordinated  X and|or Y")
    if _OPENERS in definitions:
        return ConstructionTable(tuple(rows), tuple(sorted(definitions[_OPENERS].alternatives)), definitions)
    return ConstructionTable(tuple(rows), read_table(built_in_text()).openers, definitions)


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except LexpairError as error:
        raise LexpairError(f"The table of constructions, line {number}: {error}") from None


def _refuse_mistakes(pattern: str) -> None:
    """Refuse a slot that is written as in a regular expression or in prose. It would be taken for a form."""
    slots = pattern.split()
    for place, slot in enumerate(slots[:MAX_SLOTS]):
        if cause := _mistake(slot[:MAX_PATTERN_CHARACTERS]):
            raise _slot_error(slots, place, cause)


def _mistake(slot: str) -> str | None:
    if _WILDCARD.fullmatch(slot):
        return f"there is no such wildcard: write _ for any word, or _* for up to {STAR_TOKENS}"
    if repeated := _REPEATED.fullmatch(slot):
        return f"only ? and * repeat a slot: write {repeated[1]}* for up to {STAR_TOKENS}"
    if _MARK.search(slot):
        return "a mark is a token of its own: write " + " ".join(_MARK.sub(r" \g<0> ", slot).split())
    if any(_BRACKET.search(choice) and re.search(r"\w", choice) for choice in slot.split("|")):
        return f"brackets and quotation marks group nothing: write {_BRACKET.sub('', slot)}"
    return None


def _slot_error(slots: Sequence[str], place: int, cause: str) -> LexpairError:
    marked = " ".join([*slots[:place], f"»{slots[place]}«", *slots[place + 1 :]])
    return LexpairError(f"In slot {place + 1} of “{marked}”, {cause}.")


def _defined(name: str, text: str, definitions: Mapping[str, Slot]) -> Slot:
    if name in _RESERVED or name in definitions:
        raise LexpairError(f"{name} has a meaning already. Choose another name.")
    if name == _OPENERS and not text:
        return Slot(frozenset(), "")
    if len(text.split()) != 1:
        raise LexpairError(f"{name} must stand for one slot, without spaces, like {name} = a|an|the?")
    try:
        slot = _slot(text, definitions)
    except ValueError as error:
        raise LexpairError(f"In the slot {name}, {error}.") from None
    if name == _OPENERS and (slot.quantifier or slot.alternatives & {ANY_WORD, *CLASSES}):
        raise LexpairError(f"{name} can only list forms, like {name} = both|either")
    return slot


def _row(line: str, earlier: list[Row], definitions: Mapping[str, Slot]) -> Row:
    if line[0].isspace() and earlier:
        name, pattern = earlier[-1].name, line
    else:
        name = line.split()[0]
        pattern = line.lstrip().removeprefix(name)
    if not _NAME.fullmatch(name) or name != name.lower():
        raise LexpairError("A row starts with a name of up to 40 lower-case letters, like: coordinated  X and Y")
    if name == OTHER_CONSTRUCTION:
        raise LexpairError(f"“{name}” is what no row matches. Choose another name.")
    if len(earlier) == MAX_ROWS or len({name, *(row.name for row in earlier)}) > MAX_NAMES:
        raise LexpairError(f"A table can have up to {MAX_ROWS} patterns under {MAX_NAMES} names. Leave some out.")
    return Row(name, _pattern(pattern, definitions), " ".join(pattern.split()))


def _pattern(text: str, definitions: Mapping[str, Slot]) -> Pattern | None:
    if len(text.strip()) > MAX_PATTERN_CHARACTERS:
        raise LexpairError(f"A pattern can have up to {MAX_PATTERN_CHARACTERS} characters. Shorten it.")
    typed = text.split()
    if typed == [_PARALLEL]:
        return None
    parts: list[list[Slot]] = [[]]
    awaited = ["X", "Y"]
    for place, one in enumerate(typed):
        try:
            if place == MAX_SLOTS:
                raise ValueError(f"a pattern can have only {MAX_SLOTS} slots")
            if one not in ("X", "Y"):
                parts[-1].append(_slot(one, definitions))
            elif awaited and one == awaited.pop(0):
                parts.append([])
            else:
                raise ValueError("a pattern has one X and, after it, one Y")
        except ValueError as error:
            raise _slot_error(typed, place, str(error)) from None
    if awaited:
        raise LexpairError(
            f"The pattern “{' '.join(typed)}” ends at slot {len(typed)} without {awaited[0]}. "
            "Write the capitals X and Y where the two words stand, like: both X and Y"
        )
    return Pattern(*map(tuple, parts))


def _slot(text: str, definitions: Mapping[str, Slot]) -> Slot:
    """Parse one slot, or raise ValueError with the cause. A ? or * on its own is a form, not a quantifier."""
    quantified = _QUANTIFIED.fullmatch(text)
    choices, quantifier = quantified.groups() if quantified else (text, "")
    if text in definitions:
        return definitions[text]
    alternatives: set[str] = set()
    for choice in choices.split("|"):
        alternatives |= _alternatives(choice, definitions)
    return Slot(frozenset(alternatives), quantifier)


def _alternatives(choice: str, definitions: Mapping[str, Slot]) -> frozenset[str]:
    if not choice:
        raise ValueError("a | needs a form on each side")
    if choice in CLASSES:
        return frozenset([choice])
    if choice in _RESERVED:
        raise ValueError(f"{choice} must stand alone")
    if choice in definitions:
        if quantifier := definitions[choice].quantifier:
            raise ValueError(f"{choice} ends in {quantifier} itself, so it must stand alone")
        return definitions[choice].alternatives
    if choice != choice.lower():
        known = listing([*CLASSES, *definitions], 20)
        raise ValueError(f"{choice} is none of {known}; write a form in lower case")
    return frozenset([fold(choice)])

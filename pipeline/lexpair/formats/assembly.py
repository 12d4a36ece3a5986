"""From a sequence of tokens and markers to sentences. Every annotated format ends here.

A reader numbers what it meets (a row, a word with its tag, an element), and describes each distinct one once, as a
`Token` with a role. A kernel then turns the numbers into sentences.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.annotate.lemmas import Inflected, built_in_lemmatiser
from lexpair.native.arrays import Array, Growing
from lexpair.native.kernels import kernel, step
from lexpair.native.strings import Strings
from lexpair.tokens.batch import Types
from lexpair.tokens.pieces import PieceReader
from lexpair.words import OTHER

# Roles. Those up to QUOTE are tokens; those from DOCUMENT on are events, which the reader looks at one by one.
TOKEN, STOP, CLOSER, QUOTE, IGNORED, GLUE, BREAK, DOCUMENT, FIELD, BAD = range(10)
# Flags, for facts about one occurrence that its number does not carry.
GLUED, STARTS_SENTENCE, STARTS_TEXT, NO_TOKEN, MALFORMED = 1, 2, 4, 8, 16

POSITIVE = 0x7FFFFFFF
"""ANDing an index with this tells the compiler that it is not negative, which removes a check."""

_STOP = re.compile(r"\.|[!?]+")
_PUNCTUATION = {'"': QUOTE, **dict.fromkeys([")", "]", "}", "”", "’", "»", "'", "''", "-RRB-"], CLOSER)}


class Token(NamedTuple):
    form: str
    lemma: str
    tag: str
    pos: int
    role: int = TOKEN
    inflection: Inflected | None = None
    """If this is set, `lemma` still holds the form, and the built-in lemmatiser supplies the lemma."""


class Tokens(NamedTuple):
    """Many tokens as columns, with their lemmas finished."""

    forms: Strings
    lemmas: Strings
    tags: Strings
    classes: Array
    roles: Array

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Tokens":
        forms, given, tags, classes, roles, inflections = zip(*tokens)
        lemmas, pos = Strings.of(given), np.array(classes)
        unfinished = np.flatnonzero([inflection is not None for inflection in inflections])
        if len(unfinished):
            said = np.array([inflection for inflection in inflections if inflection is not None])
            finished = built_in_lemmatiser().lemmas(lemmas.take(unfinished), pos[unfinished], said)
            lemmas = lemmas.put(unfinished, finished)
        return cls(Strings.of(forms), lemmas, Strings.of(tags), pos, np.array(roles))

    def take(self, numbers: Array) -> "Tokens":
        forms, lemmas, tags = (column.take(numbers) for column in (self.forms, self.lemmas, self.tags))
        return Tokens(forms, lemmas, tags, self.classes[numbers], self.roles[numbers])


def marker(role: int) -> Token:
    return Token("", "", "", OTHER, role)


def role_by_punctuation(form: str) -> int:
    """The role of a token where sentences are not marked: one ends at a stop, with any closing quotes and brackets."""
    return STOP if _STOP.fullmatch(form) else _PUNCTUATION.get(form, TOKEN)


class Assembled(NamedTuple):
    tokens: Array
    spaces: Array
    sentences: Array
    events: Array
    """A row for each event: its index in the input, its role, and the number of the next sentence."""


class Assembler(PieceReader):
    def __init__(self) -> None:
        self.types, self._roles = Types(), Growing(np.uint8)

    def describe(self, new: Sequence[Token]) -> None:
        """Register the meanings of the keys that were numbered since the last call, in order."""
        if new:
            self.add(Tokens.of(new))

    def add(self, new: Tokens) -> None:
        self.types.extend(new.forms, new.lemmas, new.tags, new.classes)
        self._roles.extend(new.roles)

    def possible_events(self, keys: Array, flags: Array) -> Array:
        """The indices of the keys that are events, or that have no role yet and so may be."""
        places = np.empty(len(keys), np.int32)
        return places[: _find_possible_events(keys, flags, self._roles.values, places)].copy()

    def has_bad(self, keys: Array, flags: Array) -> bool:
        """Whether any of some lines may be bad."""
        return bool(((self._roles.values[keys] == BAD) | (flags & MALFORMED != 0)).any())

    def assemble(self, keys: Array, flags: Array) -> Assembled:
        """Group keys into sentences. `keys` is overwritten with the tokens."""
        tokens, sentences = keys, np.empty(len(keys) + 1, np.int32)
        spaces, events = np.empty(len(keys), np.uint8), np.empty((len(keys), 3), np.int32)
        count, sentence_count, noted = _assemble(keys, flags, self._roles.values, tokens, spaces, sentences, events)
        return Assembled(tokens[:count], spaces[:count], sentences[: sentence_count + 1], events[:noted])


@step
def role_of(roles: Array, key: int, flags: int) -> int:
    """The role of one occurrence of a key."""
    if flags & (NO_TOKEN | MALFORMED):
        return BAD if flags & MALFORMED else IGNORED
    return int(roles[key & POSITIVE])


@kernel
def _find_possible_events(keys: Array, seen: Array, roles: Array, places: Array) -> int:
    count = 0
    for at in range(len(keys)):
        key = np.uint32(keys[at])
        if key >= len(roles) or (roles[key] >= DOCUMENT) | (seen[at] & (STARTS_TEXT | MALFORMED) != 0):
            places[count] = at
            count += 1
    return count


@kernel
def _assemble(
    keys: Array, seen: Array, roles: Array, tokens: Array, spaces: Array, sentences: Array, events: Array
) -> tuple[int, int, int]:
    """Fill `tokens`, `spaces`, `sentences` and `events`. Returns the numbers of tokens, sentences and events."""
    count = sentence = noted = 0
    sentences[0] = 0
    stopped = quoting = False  # after a sentence's stop; inside straight quotes
    for at in range(len(keys)):
        role, flags = role_of(roles, keys[at], seen[at]), int(seen[at])
        if role == TOKEN and flags <= GLUED and not stopped:  # nearly always
            tokens[count & POSITIVE], spaces[count & POSITIVE] = keys[at], flags != GLUED
            count += 1
            continue

        if BREAK <= role <= DOCUMENT or flags & (STARTS_SENTENCE | STARTS_TEXT):
            ends = True
        elif stopped and role == QUOTE:  # it closes this sentence, unless it opens the next
            ends = not quoting and at + 1 < len(keys) and roles[keys[at + 1]] <= QUOTE
        else:
            ends = stopped and role == TOKEN
        if ends and count > sentences[sentence]:
            sentence += 1
            sentences[sentence] = count
        if role >= DOCUMENT or flags & STARTS_TEXT:
            events[noted, 0], events[noted, 1], events[noted, 2] = at, max(role, DOCUMENT), sentence
            noted += 1

        if role <= QUOTE:
            tokens[count], spaces[count] = keys[at], not flags & GLUED
            count += 1
            stopped = role == STOP or (stopped and not ends)
            if role == QUOTE:
                quoting = not quoting
        elif role == GLUE and count:
            spaces[count - 1] = False
        elif ends:
            stopped = quoting = False
    if count > sentences[sentence]:
        sentence += 1
        sentences[sentence] = count
    return count, sentence, noted

"""Counts of what a text's tokens show: English words, other words, and the syntax of code."""

from typing import NamedTuple

import numpy as np

from lexpair.annotate.features import ANALYSES, WORD, with_slots
from lexpair.annotate.model import built_in_model
from lexpair.native.arrays import Array
from lexpair.native.interner import Interner
from lexpair.native.kernels import kernel, step
from lexpair.native.strings import Strings
from lexpair.parallel import once

# The kinds of form. A known or an unknown word starts in lower case. A name, like any other word that says nothing
# of the language, is not counted as either. The kinds of word come first, which `_count` relies on.
_FUNCTION_WORD, _KNOWN, _UNKNOWN, _NAME, _IDENTIFIER, _OTHER_SCRIPT = range(6)
_QUOTE, _PARENTHESIS, _DOT, _EQUALS, _BRACE, _COMMENT, _OTHER = range(6, 13)
_KIND, _BYTES = range(2)  # the columns of a form's description

# Function words. Those that are as common in another language, such as "a", "in", "no" and "do", are not here.
_ENGLISH = (
    "the and of to is it you that this with for from are have has had was were be been not but they he she we his her "
    "my your our their them what who when how why which would can will just at by or if up out about there n't n’t"
)
_MARKS = {'"': _QUOTE, "“": _QUOTE, "«": _QUOTE, "(": _PARENTHESIS, ".": _DOT, "{": _BRACE, "}": _BRACE}
_MARKS |= dict.fromkeys(["=", "==", "==="], _EQUALS) | dict.fromkeys(["#", "//"], _COMMENT)

_LOWER, _CAPITAL, _DIGIT, _UNDERSCORE, _SCRIPT, _INSIDE, _SIGN = range(7)  # the kinds of byte
_MAX_BYTES = 255


class TokenEvidence(NamedTuple):
    """Each array has a count for each text."""

    function_words: Array
    known_words: Array
    unknown_words: Array
    names: Array
    known_bytes: Array
    """In function words and other known words. Bytes weigh a Chinese character about as much as it says."""
    unknown_bytes: Array
    script_bytes: Array
    """In words of another alphabet, which are among the unknown ones."""
    calls: Array
    """As in `print(`."""
    members: Array
    """As in `self.name`."""
    identifiers: Array
    """As in `file_name` and `fileName`."""
    equals: Array
    braces: Array
    commented: Array
    """The function words in what would be a program's comments and docstrings."""

    def between(self, start: int, end: int) -> "TokenEvidence":
        return TokenEvidence(*(counts[start:end] for counts in self))

    def total(self) -> "TokenEvidence":
        """The counts of all the texts as one."""
        return TokenEvidence(*(counts.sum(keepdims=True) for counts in self))


# The columns of the counts, in the order of `TokenEvidence`.
_FUNCTION_WORDS, _KNOWN_WORDS, _UNKNOWN_WORDS, _NAMES, _KNOWN_BYTES, _UNKNOWN_BYTES, _SCRIPT_BYTES = range(7)
_CALLS, _MEMBERS, _IDENTIFIERS, _EQUALS_SIGNS, _BRACES, _COMMENTED = range(7, 13)


def describe_forms(forms: Strings, features: Array) -> Array:
    """Each form's kind and size. `features` are the tagger's, which show whether it or WordNet knows the form."""
    listed, listed_kinds = _listed()
    is_known = (features[:, WORD] > 0) | (features[:, ANALYSES] != _no_analyses())
    kinds = np.empty(forms.size, np.uint8)
    _find_kinds(*forms, _BYTE_KINDS, is_known, kinds)
    places = listed.find_strings(forms)
    kinds[places >= 0] = listed_kinds[places[places >= 0]]
    return np.column_stack([kinds, np.minimum(forms.lengths, _MAX_BYTES).astype(np.uint8)])


def evidence_of(forms: Array, spaces: Array, starts: Array, descriptions: Array) -> TokenEvidence:
    """The counts for the texts that begin at the tokens `starts`, whose last entry is the end of the last text."""
    counts = np.zeros((len(starts) - 1, len(TokenEvidence._fields)), np.int32)
    _count(forms, spaces, starts, descriptions, counts)
    return TokenEvidence(*counts.T)


@once
def _listed() -> tuple[Interner, Array]:
    words = _ENGLISH.split()
    kinds = {case(word): _FUNCTION_WORD for word in words for case in (str.lower, str.capitalize, str.upper)} | _MARKS
    forms = Interner()
    forms.add(list(kinds))
    return forms, np.array(list(kinds.values()), np.uint8)


@once
def _no_analyses() -> int:
    """The number of the feature that a form has if WordNet does not list it."""
    return int(built_in_model().numbers_of(with_slots([np.zeros(1, np.int64)], ANALYSES))[0, 0])


def _byte_kinds() -> Array:
    kinds = np.full(256, _SIGN, np.uint8)
    kinds[ord("a") : ord("z") + 1], kinds[ord("A") : ord("Z") + 1] = _LOWER, _CAPITAL
    kinds[ord("0") : ord("9") + 1], kinds[ord("_")] = _DIGIT, _UNDERSCORE
    kinds[0x80:0xC0] = kinds[list(b"'-")] = _INSIDE
    kinds[0xC3:0xC9] = kinds[0xE1] = _LOWER  # these start the Latin letters with accents
    kinds[0xCE:0xE1] = kinds[0xE3:0xEE] = _SCRIPT  # from Greek to Thai, and those of East Asia
    return kinds


_BYTE_KINDS = _byte_kinds()


@step
def _kind_of(heap: Array, start: int, end: int, byte_kinds: Array, is_known: bool) -> int:
    first = before = byte_kinds[heap[start]]
    if first == _SCRIPT:
        return _OTHER_SCRIPT
    if first != _LOWER and first != _CAPITAL:
        return _OTHER
    kind = _NAME if first == _CAPITAL else _KNOWN if is_known else _UNKNOWN
    for at in range(start + 1, end):
        own = byte_kinds[heap[at]]
        if own == _SIGN:
            return _OTHER
        if own == _UNDERSCORE or (own == _CAPITAL and before == _LOWER and first == _LOWER):
            kind = _IDENTIFIER
        is_drawn_out = at > start + 1 and heap[at] == heap[at - 1] == heap[at - 2]  # as in "sooo"
        if kind == _UNKNOWN and (own == _DIGIT or is_drawn_out):
            kind = _NAME  # which says nothing of the language
        before = own
    return kind


@kernel
def _find_kinds(heap: Array, offsets: Array, byte_kinds: Array, is_known: Array, kinds: Array) -> None:
    for form in range(len(kinds)):
        kinds[form] = _kind_of(heap, offsets[form], offsets[form + 1] - 1, byte_kinds, is_known[form])


@step
def _is_third_quote(forms: Array, spaces: Array, at: int, start: int) -> bool:
    if at < start + 2 or spaces[at - 1] or spaces[at - 2]:
        return False
    return bool(forms[at] == forms[at - 1] and forms[at] == forms[at - 2])


@kernel
def _count(forms: Array, spaces: Array, starts: Array, descriptions: Array, counts: Array) -> None:
    for text in range(len(counts)):
        function_words = known_words = unknown_words = names = known_bytes = unknown_bytes = 0
        before, size_before, is_glued = _OTHER, 0, False
        commented, in_comment, in_docstring = 0, False, False
        for at in range(starts[text], starts[text + 1]):
            kind, size = int(descriptions[forms[at], _KIND]), int(descriptions[forms[at], _BYTES])
            # No processor can predict kinds of word, so arithmetic on booleans stands in for branches.
            is_free = (not is_glued) | (before == _QUOTE)  # unlike the word of a #hashtag, a @handle or a path
            function_words += int(kind == _FUNCTION_WORD)
            commented += int((kind == _FUNCTION_WORD) & (in_comment | in_docstring))
            known_words += int((kind == _KNOWN) & is_free)
            unknown_words += int((kind == _UNKNOWN) & is_free)
            names += int(kind == _NAME)
            known_bytes += size * int((kind <= _KNOWN) & is_free)
            unknown_bytes += size * int((kind == _UNKNOWN) & is_free)
            follows_word = is_glued & (before <= _IDENTIFIER) & (size_before > 1)
            if (kind >= _IDENTIFIER) & (kind != _OTHER):
                if kind == _OTHER_SCRIPT:
                    unknown_words, unknown_bytes = unknown_words + 1, unknown_bytes + size
                    counts[text, _SCRIPT_BYTES] += size
                elif kind == _IDENTIFIER:
                    counts[text, _IDENTIFIERS] += int(is_free | (before == _DOT) | (before == _PARENTHESIS))
                elif kind == _PARENTHESIS:
                    counts[text, _CALLS] += int(follows_word)
                elif kind == _COMMENT:
                    in_comment = in_comment or (spaces[at] > 0 and not is_glued)
                elif kind == _QUOTE:
                    in_docstring ^= _is_third_quote(forms, spaces, at, starts[text])
                elif kind == _DOT and spaces[at]:
                    in_comment = False  # the ends of lines are gone by now
                elif kind == _DOT:
                    after = descriptions[forms[at + 1], _KIND]
                    counts[text, _MEMBERS] += int(follows_word & (after <= _IDENTIFIER) & (after != _NAME))
                elif kind == _EQUALS:
                    counts[text, _EQUALS_SIGNS] += 1
                elif kind == _BRACE:
                    counts[text, _BRACES] += 1
            before, size_before, is_glued = kind, size, not spaces[at]
        counts[text, _FUNCTION_WORDS], counts[text, _COMMENTED] = function_words, commented
        counts[text, _NAMES] = names
        counts[text, _KNOWN_WORDS], counts[text, _UNKNOWN_WORDS] = known_words, unknown_words
        counts[text, _KNOWN_BYTES], counts[text, _UNKNOWN_BYTES] = known_bytes, unknown_bytes

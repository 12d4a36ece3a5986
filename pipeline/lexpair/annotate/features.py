"""The tagger's features of a form. A feature is an integer: its value, shifted, with its slot in the lowest bits."""

import numpy as np

from lexpair.annotate.morphology import NONE, Analyses, Morphology
from lexpair.annotate.tokens import MAX_CHUNK_BYTES
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.strings import NEWLINE, Strings, outermost
from lexpair.words import ADJ, VERB, fold

# How many tokens away each feature is still consulted, in the order of `features_of`.
REACH = np.array([2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], np.int32)
WORD, SHAPE, ANALYSES, ENDING, FORM = 0, 1, 2, 4, 7
EDGE = "\0"
"""The form that stands before and after a sentence."""

_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "-", "…": "...", "[": "(", "]": ")"}
_SLOT_BITS = 6
_KEPT_CHARS = 40  # of an over-long form
_MIN_ADJECTIVE_USES, _ADJECTIVE_SHARE = 2, 1 / 6  # in WordNet's counts, and against the verb's
_LONG_WORD = 8  # bytes; longer words all have this length

# Two values make one feature when the first is shifted past the bits of the second.
_ALLOWED_BITS, _CASE_BITS = 11, 16
_OF_LAST_PART = 1 << (_ALLOWED_BITS - 1)  # what is allowed was found for "known" in "well-known"
_ONE_BYTE = 1 << 8


def features_of(forms: Strings, morphology: Morphology) -> Array:
    """The features of each form: a row for each form, and a column for each slot."""
    long = np.flatnonzero(forms.lengths > MAX_CHUNK_BYTES)
    forms = forms.put(long, Strings.of([form[:_KEPT_CHARS] for form in forms.take(long).to_list()])).map(_plain)
    words = forms.map(fold)
    heads, tails = words.edges()
    shape = _shapes(forms)
    case = outermost(shape, 2)
    analyses = morphology.analyse(words)
    allowed, shares = _allowed(analyses), _shares(analyses)
    compounds = np.intersect1d(words.holding(words.data == ord("-")), np.flatnonzero(allowed == 0), assume_unique=True)
    last_parts = Strings.of([word.rpartition("-")[2] for word in words.take(compounds).to_list()])
    allowed[compounds] = _allowed(morphology.analyse(last_parts)) | _OF_LAST_PART
    values = [
        hashes(words).view(np.int64),  # WORD
        shape,  # SHAPE
        shares << _ALLOWED_BITS | allowed,  # ANALYSES
        shares,
        outermost(tails, 2),  # ENDING
        outermost(tails, 3),
        case << _ALLOWED_BITS | allowed,
        hashes(forms).view(np.int64),  # FORM
        outermost(tails, 1),
        outermost(tails, 4),
        outermost(tails, 5),
        outermost(heads, 2),
        outermost(heads, 3),
        outermost(tails, 2) << _ALLOWED_BITS | allowed,
        outermost(tails, 3) << _CASE_BITS | case,
        np.minimum(words.lengths, _LONG_WORD) << _CASE_BITS | case,
        hashes(_stems(words, analyses, morphology)).view(np.int64),
    ]
    return with_slots(values)


def with_slots(values: list[Array], first: int = 0) -> Array:
    """Combine one array of values for each slot into features. The slots are numbered from `first`."""
    return np.stack(values, axis=1) << _SLOT_BITS | np.arange(first, first + len(values))


def is_also_adjective(analyses: Analyses) -> Array:
    """Which forms of a verb are in common use as adjectives: "heated" and "married", but not "following"."""
    as_adjective, as_verb = analyses.uses[:, ADJ], analyses.inflected_uses[:, VERB]
    return np.asarray((as_verb > 0) & (as_adjective >= np.maximum(_MIN_ADJECTIVE_USES, _ADJECTIVE_SHARE * as_verb)))


def word_features(words: Strings) -> Array:
    """The `WORD` feature alone, for plain words."""
    return hashes(words.map(fold)).view(np.int64) << _SLOT_BITS | WORD


def _plain(text: str) -> str:
    for mark, plain in _PLAIN.items():
        text = text.replace(mark, plain)
    return text


def _stems(words: Strings, analyses: Analyses, morphology: Morphology) -> Strings:
    """The commonest word of which each could be an inflection, or else the word itself."""
    bases = analyses.base[np.arange(words.size), analyses.base_uses.argmax(axis=1)]
    inflected = np.flatnonzero(bases != NONE)
    return words.put(inflected, morphology.spell(bases[inflected]))


def _allowed(analyses: Analyses) -> Array:
    """Bits for each class that WordNet allows a word as a lemma and as an inflection, for name and for participle."""
    own, inflected = analyses.uses > 0, analyses.inflected_uses > 0
    bits = np.column_stack([own, inflected, analyses.is_name, is_also_adjective(analyses)])
    return np.asarray(bits @ (1 << np.arange(bits.shape[1])))


def _shares(analyses: Analyses) -> Array:
    """How a word's uses divide between the classes: two bits a class, holding its share in thirds, rounded up."""
    uses = analyses.uses + analyses.inflected_uses
    thirds = np.ceil(3 * uses / np.maximum(uses.sum(axis=1, keepdims=True), 1)).astype(np.int64)
    return np.asarray(thirds @ (4 ** np.arange(uses.shape[1])))


class _Kinds(dict[int, str]):
    """A lazy table for `str.translate`: a capital becomes X, another letter x, and a digit d."""

    def __missing__(self, code: int) -> str:
        self[code] = _kind_of(chr(code))
        return self[code]


def _kind_of(character: str) -> str:
    if character.isupper():
        return "X"
    if character.isalpha():
        return "x"
    return "d" if character.isdigit() else character


def _shapes(forms: Strings) -> Array:
    """Each form's shape, such as "Xx" or "d.d": its first five runs of one kind. One-byte forms get a flag."""
    kinds = forms.map(lambda text: text.translate(_Kinds())).data
    runs = kinds[np.diff(kinds, prepend=np.uint8(NEWLINE)) != 0]
    heads, _ = Strings(runs, np.append(0, np.flatnonzero(runs == NEWLINE) + 1)).edges()
    return outermost(heads, 5) | np.where(forms.lengths == 1, _ONE_BYTE, 0)

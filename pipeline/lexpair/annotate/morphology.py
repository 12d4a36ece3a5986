"""What WordNet allows a word to be: itself, or an inflection of another. Many words are looked up at once."""

from typing import NamedTuple

import numpy as np

from lexpair.files import bundle
from lexpair.lexicon import wordnet
from lexpair.native.arrays import Array, Links
from lexpair.native.interner import Interner
from lexpair.native.kernels import padded
from lexpair.native.strings import Strings, outermost
from lexpair.words import ADJ, ADV, NOUN, OTHER, VERB, split_keys

NONE = -1
"""The number for no word. Every table indexed by word ends in an empty row, which -1 selects."""

# An ending, what stood there before it was added, and the classes that take it. Earlier rules win a tie.
_RULES = [
    ("s", "", [NOUN, VERB]),
    ("ies", "y", [NOUN, VERB]),
    ("es", "", [NOUN, VERB]),
    ("men", "man", [NOUN]),
    ("ed", "e", [VERB]),
    ("ed", "", [VERB]),
    ("ied", "y", [VERB]),
    ("ing", "e", [VERB]),
    ("ing", "", [VERB]),
    ("er", "e", [ADJ]),
    ("er", "", [ADJ, ADV]),
    ("er", "e", [ADV]),
    ("ier", "y", [ADJ]),
    ("est", "e", [ADJ]),
    ("est", "", [ADJ, ADV]),
    ("est", "e", [ADV]),
    ("iest", "y", [ADJ]),
]
_STEM_ENDS = ("e", "y", "man")
_IS_VOWEL = np.isin(np.arange(256), list(b"aeiou"))  # by byte
_IS_NEVER_DOUBLED = np.isin(np.arange(256), list(b"aeiouwxy"))


class Analyses(NamedTuple):
    """What WordNet allows some words to be. Each array has a row a word and, but for `is_name`, a column a class."""

    uses: Array
    """How often the word itself is used: its senses, plus their counts."""
    is_name: Array
    base: Array
    """The commonest word of which it could be an inflection, or `NONE`."""
    base_uses: Array
    inflected_uses: Array
    """The summed uses of all the words of which it could be an inflection."""

    @property
    def is_listed(self) -> Array:
        return np.asarray((self.uses + self.inflected_uses).any(axis=1))


class Morphology:
    def __init__(self) -> None:
        table, self._words = wordnet.built_in().table, Interner()
        keys, offsets = bundle.bytes_of(table["words"])
        lengths, listed_classes = split_keys(keys, offsets[:-1], offsets[1:])
        listed = self._words.add_spans(padded(keys), offsets[:-1], lengths)

        entries = [line.split() for line in table["exceptions"].to_pylist()]
        forms, classes, bases = zip(*((form, int(pos), base) for pos, form, *bases in entries for base in bases))
        irregular, self._irregular_base = self._words.add(forms), self._words.add(bases)
        self._irregular_class = np.array(classes)
        stems = {end: self._add_stems(end) for end in _STEM_ENDS}

        # No word is added after this, so the tables by word can be made.
        size = self._words.size + 1
        self._irregular = Links.between(irregular, np.arange(len(irregular)), size)
        self._completed = {"": np.append(np.arange(size - 1), NONE)}  # by end, the word that a stem makes with it
        for end, (stem, word) in stems.items():
            self._completed[end] = np.full(size, NONE)
            self._completed[end][stem] = word

        common = table["sense_is_capitalised"] == 0
        uses = np.bincount(table["sense_word"][common], table["sense_count"][common] + 1, len(listed))
        self._uses, self._is_name = np.zeros((size, OTHER), np.int32), np.zeros(size, bool)
        self._uses[listed, listed_classes] = uses
        self._is_name[listed[uses == 0]] = True
        phrases = self._words.strings.holding(self._words.strings.data == ord("_"))
        self._uses[phrases] = 0  # or WordNet's exceptions would make comic_strip the lemma of "comics"

    def _add_stems(self, end: str) -> tuple[Array, Array]:
        """Add the stems of the words that end in `end`. Returns the numbers of the stems, and of those words."""
        words = self._words.strings
        whole = np.flatnonzero(_ends_with(words.edges()[1], end))
        return self._words.add_spans(words.heap, words.offsets[whole], words.lengths[whole] - len(end)), whole

    def spell(self, numbers: Array) -> Strings:
        return self._words.strings.take(numbers)

    def analyse(self, words: Strings) -> Analyses:
        own = self._words.find_strings(words)
        rows, classes, bases = self._bases(words, own)
        cells, uses = rows * OTHER + classes, self._uses[bases, classes]
        best = np.full((words.size, OTHER), NONE)
        order = np.argsort(-uses, kind="stable")[::-1]  # the commonest base is written last, and so stays
        np.put(best, cells[order], bases[order])
        total = np.bincount(cells, np.maximum(uses, 1), best.size).astype(np.int32).reshape(best.shape)
        return Analyses(self._uses[own], self._is_name[own], best, self._uses[best, np.arange(OTHER)], total)

    def _bases(self, words: Strings, own: Array) -> tuple[Array, Array, Array]:
        """Every way to read a word as an inflection: its row, the class and the base. Exceptions override rules."""
        known = np.flatnonzero(own != NONE)
        rows, entries = self._irregular.follow(known, own[known])
        found = [(rows, self._irregular_class[entries], self._irregular_base[entries])]
        is_regular = np.ones((words.size, OTHER), bool)
        is_regular[rows, self._irregular_class[entries]] = False
        tails, lengths = words.edges()[1], words.lengths
        for ending, stem_end, classes in _RULES:
            rows = np.flatnonzero(_ends_with(tails, ending))
            stems = self._words.find_spans(words.heap, words.offsets[rows], lengths[rows] - len(ending))
            bases, twins = self._completed[stem_end][stems], self._completed["e"][stems]
            for pos in classes:
                fits = is_regular[rows, pos] & (self._uses[bases, pos] > 0)
                if not stem_end and ending != "s":
                    fits &= _takes(_without_last(tails[rows], len(ending)), ending, self._uses[twins, pos] > 0)
                found.append((rows[fits], np.full(fits.sum(), pos), bases[fits]))
        rows, classes_found, bases = (np.concatenate(column) for column in zip(*found))
        return rows, classes_found, bases


def _ends_with(tails: Array, ending: str) -> Array:
    return np.asarray(outermost(tails, len(ending)) == int.from_bytes(ending.encode(), "big"))


def _without_last(tails: Array, count: int) -> Array:
    return tails >> 8 * count


def _takes(tails: Array, ending: str, has_twin: Array) -> Array:
    """Whether English spelling lets `ending` attach to each base unchanged. `has_twin`: base + e is a word too."""
    if ending == "es":
        return np.any([_ends_with(tails, end) for end in ("s", "x", "z", "ch", "sh", "o")], axis=0)
    last, middle, first = (outermost(_without_last(tails, count), 1) for count in range(3))
    doubles = (first > 0) & ~_IS_VOWEL[first] & _IS_VOWEL[middle] & ~_IS_NEVER_DOUBLED[last]
    return np.asarray(~(has_twin & doubles))

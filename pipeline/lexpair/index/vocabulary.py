"""The corpus's list of content words."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from lexpair.index.compounds import Compounds
from lexpair.index.disclosure import OPEN, Disclosure
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.strings import Strings
from lexpair.words import CLASSES, Pos, Term, split_key, split_keys, word_key

ABSENT = -1


def vocabulary_arrays(words: Strings, frequency: Array) -> dict[str, Array]:
    keys = hashes(words)
    by_key = np.argsort(keys).astype(np.int32)
    heap = words.heap[: words.offsets[-1]]
    return {"heap": heap, "offsets": words.offsets, "frequency": frequency, "keys": keys[by_key], "by_key": by_key}


class Vocabulary:
    """The corpus's words by number. Any can be counted, but only those that are `shown` are spelt out or suggested."""

    def __init__(
        self, heap: Array, offsets: Array, frequency: Array, keys: Array, by_key: Array,
        disclosure: Disclosure, count_documents: Callable[[int], Array],
    ) -> None:  # fmt: skip
        self.words, self._keys, self._by_key = Strings(heap, offsets), keys, by_key
        self._disclosure, self._count_documents = disclosure, count_documents
        self.frequency = frequency
        """Each word's number of sentences in the whole corpus, before any filter."""

    @cached_property
    def shown(self) -> Array:
        """For each word, whether the disclosure lets it be seen."""
        if self._disclosure is OPEN:
            return np.ones(len(self.frequency), bool)
        shown = np.asarray(
            self._disclosure.is_common(self.frequency, self._count_documents(self._disclosure.min_documents))
        )
        lemmas = (split_key(key)[0] for key in self.words.take(np.flatnonzero(shown)).to_list())
        shown[np.flatnonzero(shown)] = [self._disclosure.shows_spelling(lemma) for lemma in lemmas]
        return shown

    def spell(self, numbers: Array) -> list[tuple[str, Pos]]:
        """Each word's lemma and class."""
        if not self.shown[numbers].all():
            raise self._disclosure.too_rare()
        return [split_key(key) for key in self.words.take(numbers).to_list()]

    def find(self, words: Sequence[str]) -> Array:
        """The number of each `word_key`, or ABSENT."""
        lines = "".join([word.replace("\n", " ") + "\n" for word in words])
        return self.find_strings(Strings.of_bytes(lines.encode(errors="replace")))

    def find_strings(self, words: Strings) -> Array:
        keys = hashes(words)
        asked = np.argsort(keys)  # sorted keys are found several times as fast
        places, found = self._keys.searchsorted(keys[asked]), np.full(words.size, ABSENT, np.int32)
        while len(asked):  # each round tries the next of the corpus's words with the same hash
            has_hash = places < len(self._keys)
            has_hash[has_hash] = self._keys[places[has_hash]] == keys[asked[has_hash]]
            asked, places = asked[has_hash], places[has_hash]
            candidates = self._by_key[places]
            same = self.words.take(candidates).equal(words.take(asked))
            found[asked[same]] = candidates[same]
            asked, places = asked[~same], places[~same] + 1
        return found

    def numbers_of(self, lemmas: Sequence[Term]) -> Array:
        return self.find([word_key(*lemma) for lemma in lemmas])

    @cached_property
    def classes(self) -> Array:
        """Each word's class, as a number."""
        return self.classes_of(np.arange(len(self.frequency))).astype(np.uint8)

    @cached_property
    def compounds(self) -> Compounds:
        """The words whose lemma has several parts."""
        return Compounds.among(self.words, suffix_bytes=len(word_key("", CLASSES[0])))

    def classes_of(self, numbers: Array) -> Array:
        heap, offsets = self.words
        return split_keys(heap, offsets[numbers], offsets[numbers + 1] - len("\n"))[1]

    def by_class(self, lemmas: Sequence[str]) -> Array:
        """Each lemma's frequency in each class."""
        numbers = self.find([word_key(lemma, pos) for lemma in lemmas for pos in CLASSES])
        return np.where((numbers != ABSENT) & self.shown[numbers], self.frequency[numbers], 0).reshape(-1, len(CLASSES))

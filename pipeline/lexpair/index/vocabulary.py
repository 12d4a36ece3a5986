"""The corpus's list of content words."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.strings import Strings
from lexpair.words import CLASSES, split_key, word_key

ABSENT = -1
SUGGESTED = 100_000
"""Completion and near spellings look at this many of the commonest words."""


def vocabulary_arrays(words: Strings, frequency: Array) -> dict[str, Array]:
    keys = hashes(words)
    by_key = np.argsort(keys).astype(np.int32)
    heap = words.heap[: words.offsets[-1]]
    return {"heap": heap, "offsets": words.offsets, "frequency": frequency, "keys": keys[by_key], "by_key": by_key}


class Vocabulary:
    def __init__(self, heap: Array, offsets: Array, frequency: Array, keys: Array, by_key: Array) -> None:
        self.words, self._keys, self._by_key = Strings(heap, offsets), keys, by_key
        self.frequency = frequency
        """In all sentences, whatever a study keeps."""

    def find(self, words: Sequence[str]) -> Array:
        """The number of each `word_key`, or ABSENT."""
        keys = hashes(Strings.of([word.replace("\n", " ").encode(errors="replace").decode() for word in words]))
        starts, ends = self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")
        found = np.full(len(words), ABSENT, np.int32)
        while len(asked := np.flatnonzero(starts < ends)):  # more than one round only if two words share a hash
            candidates = self._by_key[starts[asked]]
            same = np.array(
                [words[n] == word for n, word in zip(asked.tolist(), self.words.take(candidates).to_list())]
            )
            found[asked[same]] = candidates[same]
            starts += 1
        return found

    def classes_of(self, numbers: Array) -> Array:
        return self.words.heap[self.words.offsets[numbers + 1] - 2] - ord("0")

    def by_class(self, lemmas: Sequence[str]) -> Array:
        """Each lemma's frequency in each class."""
        numbers = self.find([word_key(lemma, pos) for lemma in lemmas for pos in CLASSES])
        return np.where(numbers == ABSENT, 0, self.frequency[numbers]).reshape(-1, len(CLASSES))

    def choose_class(self, first: Sequence[str], second: Sequence[str]) -> list[str | None]:
        """Each pair's class: the commonest of its rarer word, or else of the other; None if both are absent."""
        number = {lemma: place for place, lemma in enumerate(dict.fromkeys([*first, *second]))}
        table = self.by_class(list(number))
        a, b = table[[number[lemma] for lemma in first]], table[[number[lemma] for lemma in second]]
        difference = (a.sum(axis=1) - b.sum(axis=1))[:, None]
        rarer = np.select([difference < 0, difference > 0], [a, b], np.minimum(a, b) * 2 + (a + b > 0))
        rarer = np.where(rarer.any(axis=1, keepdims=True), rarer, a + b)
        return [CLASSES[pos] if count else None for pos, count in zip(rarer.argmax(axis=1), rarer.max(axis=1))]

    def complete(self, prefix: str, limit: int) -> list[dict[str, str | int]]:
        words, frequency = self._common
        start, end = bisect_left(words, prefix), bisect_left(words, prefix + "\U0010ffff")
        best = start + np.argsort(-frequency[start:end], kind="stable")[:limit]
        return [dict(zip(("word", "pos"), split_key(words[n])), sentences=int(frequency[n])) for n in best]

    def near(self, lemma: str) -> list[str]:
        from rapidfuzz import distance, process

        words, frequency = self._common
        lemmas = [word[:-2] for word in words]
        found = process.extract(lemma, lemmas, scorer=distance.OSA.distance, score_cutoff=1 + len(lemma) // 4, limit=50)
        found.sort(key=lambda match: (match[1], -frequency[match[2]]))
        return list(dict.fromkeys(match[0] for match in found))[:5]

    @cached_property
    def _common(self) -> tuple[list[str], Array]:
        numbers = np.argsort(-self.frequency)[:SUGGESTED].astype(np.int32)
        words = self.words.take(numbers).to_list()
        order = sorted(range(len(words)), key=words.__getitem__)
        return [words[n] for n in order], self.frequency[numbers[order]]

"""Completions and near spellings, among a corpus's commonest lemmas and written forms."""

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexpair.index.classes import LEAST_SHARE
from lexpair.index.disclosure import Disclosure
from lexpair.index.forms import Forms
from lexpair.index.rows import Completion
from lexpair.index.shard import Shard
from lexpair.index.vocabulary import Vocabulary
from lexpair.native.arrays import among
from lexpair.native.strings import Strings
from lexpair.words import FORM, fold

NEAR_SPELLINGS = 5
_LETTERS_AN_EDIT = 4
SUGGESTED = 100_000
"""So many of the commonest lemmas are looked at, and as many forms."""


class _Entry(NamedTuple):
    word: str
    pos: str
    frequency: int
    """A lemma's sentences, or a form's tokens."""


class Suggestions:
    def __init__(
        self, vocabulary: Vocabulary, forms: Forms, disclosure: Disclosure, shards: Callable[[], Iterable[Shard]]
    ) -> None:
        self._vocabulary, self._table_of_forms, self._disclosure, self._shards = vocabulary, forms, disclosure, shards

    def complete(self, prefix: str, limit: int | None) -> list[Completion]:
        """The commonest first. Without a prefix, only lemmas."""
        found = _starting(self._lemmas, prefix) + (_starting(self._forms, prefix) if prefix else [])
        found.sort(key=lambda entry: -entry.frequency)
        return [
            Completion(word=word, pos=pos, sentences=None if pos == FORM else frequency)
            for word, pos, frequency in islice(found, limit)
        ]

    def near(self, word: str) -> list[str]:
        from rapidfuzz import distance, process

        entries, most_edits = self._lemmas + self._forms, 1 + len(word) // _LETTERS_AN_EDIT
        known = [entry.word for entry in entries]
        found = process.extract(word, known, scorer=distance.OSA.distance, score_cutoff=most_edits, limit=None)
        ranked = sorted((edits, -entries[place].frequency, spelling) for spelling, edits, place in found)
        return list(dict.fromkeys(spelling for _, _, spelling in ranked))[:NEAR_SPELLINGS]

    @cached_property
    def _lemmas(self) -> list[_Entry]:
        vocabulary = self._vocabulary
        numbers = np.argsort(-vocabulary.frequency)
        numbers = numbers[vocabulary.shown[numbers]][:SUGGESTED].astype(np.int32)
        frequencies = vocabulary.frequency[numbers].tolist()
        return sorted(_Entry(*word, frequency) for word, frequency in zip(vocabulary.spell(numbers), frequencies))

    @cached_property
    def _forms(self) -> list[_Entry]:
        """Names, function words and inflections: the forms that are hardly ever the lemma that they spell."""
        if not self._disclosure.may_quote:
            return []
        as_lemma: Counter[str] = Counter()
        for lemma in self._lemmas:
            as_lemma[lemma.word] += lemma.frequency
        keys, tokens = self._table_of_forms.commonest(SUGGESTED)
        entries = []
        for shard in self._shards():  # only they have the spellings, and the first few have nearly all
            if not len(keys):
                break
            types = np.flatnonzero(among(shard.form_keys, keys))
            places, firsts = np.unique(keys.searchsorted(shard.form_keys[types]), return_index=True)
            forms = Strings(shard.form_heap, shard.form_offsets).take(types[firsts]).map(fold).to_list()
            entries += [_Entry(form, FORM, count) for form, count in zip(forms, tokens[places].tolist())]
            keys, tokens = np.delete(keys, places), np.delete(tokens, places)
        return sorted(
            one for one in entries if one.word[:1].isalpha() and as_lemma[one.word] < LEAST_SHARE * one.frequency
        )


def _starting(entries: list[_Entry], prefix: str) -> list[_Entry]:
    return entries[bisect_left(entries, (prefix,)) : bisect_left(entries, (prefix + chr(sys.maxunicode),))]

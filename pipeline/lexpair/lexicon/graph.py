"""A wordnet's table of words, senses, synsets and pointers, and the links between words that follow from it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexpair.lexicon.keys import NEITHER, ordered_keys, pair_keys, pair_words
from lexpair.native.arrays import Array, Links, among, distinct, spread
from lexpair.words import ADJ, ADV, NOUN, VERB

# Pointers have the symbols of WordNet's database format.
ANTONYM = "!"
HYPERNYM = "@"
INSTANCE_OF = "@i"
HOLONYMS = ("#m", "#p", "#s")
DERIVATION = "+"
PERTAINYM = "\\"
SYMBOLS_OF_RELATION = {"ANT": (ANTONYM,), "HOL": HOLONYMS, "HYP": (HYPERNYM,)}

WHOLE_SYNSET = -1
"""Stands for the sense number in a pointer that joins two whole synsets."""
_ANY_DEPTH = 40  # no wordnet is deeper, and a bound ends the walk where hypernyms form a cycle
_DERIVATION_ORDER = np.argsort([ADJ, NOUN, VERB, ADV])

Table = dict[str, Any]
"""Arrays by name: `words` (sorted keys), `synset_class`, `sense_*`, `symbols` and `pointer_*`."""
DEFINITIONS = "synset_definition"
"""The array of a table that has each synset's definition, or "" for none. Not every table has it."""
Ends = tuple[Array, Array]
"""Some links, as an array of their sources and an array of their targets."""


class Graph:
    """Finds links between different words of one class, the narrower word first, through a given set of `senses`.

    The five relations are given as links between those senses, and `words_of` turns them into links between words.
    `senses` are sorted sense numbers. The work grows with their count, so a question about two words is quick.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self.sense_word: Array = table["sense_word"]
        self._sense_synset: Array = table["sense_synset"]
        self._synsets = len(table["synset_class"])

    @cached_property
    def words(self) -> list[str]:
        return list(self._table["words"].to_pylist())

    def find(self, keys: Sequence[str]) -> Array:
        """Each word's number, or NEITHER."""
        words = self.words
        places = [bisect_left(words, key) for key in keys]
        found = [place if words[place : place + 1] == [key] else NEITHER for place, key in zip(places, keys)]
        return np.array(found, np.int64)

    def senses_of(self, words: Array) -> Array:
        wanted = np.zeros(len(self._table["words"]), bool)
        wanted[words[words != NEITHER]] = True
        return np.flatnonzero(wanted.take(self.sense_word))

    def antonyms(self, senses: Array) -> Ends:
        source, target = self._antonyms.follow(senses, senses)
        both = among(target, senses)
        return self._comparable(source[both], target[both])

    def holonyms(self, senses: Array) -> Ends:
        return self._members(senses, self._holonyms.follow(*self._synsets_of(senses)))

    def hypernyms(self, senses: Array, depth: int) -> Ends:
        return self._members(senses, _walk(self._hypernyms, self._synsets_of(senses), depth))

    def synonyms(self, senses: Array) -> Ends:
        return self._members(senses, self._synsets_of(senses))

    def cohyponyms(self, senses: Array) -> Ends:
        children, parents = self._hypernyms.follow(*self._synsets_of(senses))
        return self._comparable(*_meeting((children, parents), (children, parents)))

    def words_of(self, links: Ends) -> Ends:
        return self.sense_word[links[0]], self.sense_word[links[1]]

    def synonyms_of(self, sense: int) -> list[str]:
        """The keys of the other words in a sense's synset."""
        words = self.sense_word[self._sense_synset == self._sense_synset[sense]].tolist()
        return [self.words[word] for word in dict.fromkeys(words) if word != self.sense_word[sense]]

    def linked(self, senses: Array) -> Array:
        """The sorted keys of the pairs that are linked in any way: a shared synset, any pointer, or ancestry."""
        own = self._synsets_of(senses)
        reached = [own, self._neighbours.follow(*own), _walk(self._kinds, own, _ANY_DEPTH)]
        links = (self.words_of(self._members(senses, synsets)) for synsets in reached)
        return distinct(np.concatenate([pair_keys(*ends) for ends in links]))

    def near(self, word: int, depth: int) -> Array:
        """A superset of the words that have one of the five relations with `word`, to narrow a later search."""
        own = self._synsets_of(np.flatnonzero(self.sense_word == word))
        hypernyms = self._pointers_with(HYPERNYM)
        studied = self._pointers_with(ANTONYM, *HOLONYMS)
        hyponyms = self._links(hypernyms, backwards=True)
        reached = [
            own,
            self._links(studied).follow(*own),
            self._links(studied, backwards=True).follow(*own),
            _walk(self._hypernyms, own, depth),
            _walk(hyponyms, own, depth),
            hyponyms.follow(*self._hypernyms.follow(*own)),
        ]
        synsets = np.concatenate([synsets for _, synsets in reached])
        return distinct(self.sense_word[np.isin(self._sense_synset, synsets)])

    @property
    def has_derivations(self) -> bool:
        return bool(self._pointers_with(DERIVATION, PERTAINYM).any())

    def derivations(self, number: Array) -> Ends:
        """Derivation links, directed ADJ → NOUN → VERB → ADV. `number` renumbers the words, and NEITHER drops one."""
        a, b = (self.sense_word[senses] for senses in self._sense_pointers(DERIVATION))
        adverb, adjective = (self.sense_word[senses] for senses in self._sense_pointers(PERTAINYM))
        manner = (self._word_class[adverb] == ADV) & (self._word_class[adjective] == ADJ)
        a, b = np.concatenate([a, b, adjective[manner]]), np.concatenate([b, a, adverb[manner]])
        forwards = _DERIVATION_ORDER[self._word_class[a]] < _DERIVATION_ORDER[self._word_class[b]]
        kept = forwards & (number[a] != NEITHER) & (number[b] != NEITHER)
        return pair_words(distinct(ordered_keys(number[a[kept]], number[b[kept]])))

    def _synsets_of(self, senses: Array) -> Ends:
        """Each sense as a link to its synset."""
        return senses, self._sense_synset[senses]

    def _members(self, senses: Array, reached: Ends) -> Ends:
        """Expand links from senses to synsets into links to those of the synsets' senses that are among `senses`."""
        return self._comparable(*_meeting(reached, self._synsets_of(senses)))

    def _comparable(self, a: Array, b: Array) -> Ends:
        """The links between senses whose words differ and are of one class."""
        first, second = self.words_of((a, b))
        kept = (first != second) & (self._word_class[first] == self._word_class[second])
        return a[kept], b[kept]

    def _pointers_with(self, *symbols: str) -> Array:
        """A mask of the pointers that have one of these symbols."""
        wanted = np.array([symbol in symbols for symbol in self._table["symbols"].to_pylist()], bool)
        return wanted[self._table["pointer_symbol"]]

    def _sense_pointers(self, symbol: str) -> Ends:
        source, target = self._table["pointer_source_sense"], self._table["pointer_target_sense"]
        chosen = self._pointers_with(symbol) & (source != WHOLE_SYNSET)
        return source[chosen], target[chosen]

    def _links(self, chosen: Array | slice, *, backwards: bool = False) -> Links:
        source, target = self._table["pointer_source"][chosen], self._table["pointer_target"][chosen]
        if backwards:
            source, target = target, source
        return Links.between(source, target, self._synsets)

    @cached_property
    def _word_class(self) -> Array:
        classes = np.zeros(len(self._table["words"]), np.int8)
        classes[self.sense_word] = self._table["synset_class"][self._sense_synset]
        return classes

    @cached_property
    def _antonyms(self) -> Links:
        return Links.between(*self._sense_pointers(ANTONYM), len(self.sense_word))

    @cached_property
    def _hypernyms(self) -> Links:
        return self._links(self._pointers_with(HYPERNYM))

    @cached_property
    def _kinds(self) -> Links:
        return self._links(self._pointers_with(HYPERNYM, INSTANCE_OF))

    @cached_property
    def _holonyms(self) -> Links:
        return self._links(self._pointers_with(*HOLONYMS))

    @cached_property
    def _neighbours(self) -> Links:
        return self._links(slice(None))


def _meeting(first: Ends, second: Ends) -> Ends:
    """Join two sets of (sense, synset) links on the synset, and return the pairs of senses."""
    (wanted, seekers), (synsets, senses) = (pair_words(np.sort(ordered_keys(b, a))) for a, b in (first, second))
    starts = synsets.searchsorted(wanted)  # sorted values are found several times as fast
    sizes = synsets.searchsorted(wanted, "right") - starts
    return np.repeat(seekers, sizes), senses[spread(starts, sizes)]


def _walk(links: Links, start: Ends, depth: int) -> Ends:
    """From (sense, synset) links, the (sense, synset) links that 1 to `depth` steps along `links` reach."""
    levels = [links.follow(*start)]
    while len(levels) < depth and len(levels[-1][0]):
        levels.append(pair_words(distinct(ordered_keys(*links.follow(*levels[-1])))))
    senses, synsets = zip(*levels)
    return np.concatenate(senses), np.concatenate(synsets)

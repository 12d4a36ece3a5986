"""Any number of lemmas, forms and phrases, as the arrays in which a kernel looks them up.

A *symbol* is the place of a lower-cased form or part among the table's sorted hashes. Phrases make a trie of them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexpair.index.forms import form_keys
from lexpair.index.phrases import parts_of
from lexpair.index.reader import Index
from lexpair.index.vocabulary import ABSENT, Vocabulary
from lexpair.native.arrays import Array, among, distinct, offsets_of, spread
from lexpair.native.kernels import kernel, scramble, step
from lexpair.native.numbering import Numbering, number_in
from lexpair.words import CLASSES, HYPHENS, Term

NO_TERM = -1
NO_NODE = 0
"""The trie's root has this number too. No edge leads back to it."""
NODE_SHIFT = 32


class Symbols(NamedTuple):
    """The arrays after `keys` have one more entry, for every form that the table lacks."""

    slots: Array
    keys: Array
    """A `Numbering` of the hashes."""
    form_terms: Array
    is_hyphen: Array
    first_nodes: Array
    """The node that a phrase's first part leads to."""


class Trie(NamedTuple):
    slots: Array
    edges: Array
    """A `Numbering` of the edges, each as `node << NODE_SHIFT | symbol`. The edge n leads to the node n + 1."""
    terms: Array
    """The phrase that ends at each node."""
    has_children: Array
    may_be_edge: Array
    """Set at each edge's `filter_place`. It turns most other steps away without a search."""


class TableWords(NamedTuple):
    """The corpus's words that are a term, or a phrase's part, or hold one. Each array but `numbers` has one more entry,
    for every other word.
    """

    numbers: Array
    terms: Array
    symbols: Array
    part_offsets: Array
    part_symbols: Array
    """The symbols of the parts of each lemma that has several."""


class TermTable(NamedTuple):
    symbols: Symbols
    trie: Trie
    words: TableWords

    @classmethod
    def of(cls, index: Index, terms: Sequence[Term]) -> "TermTable":
        """A term's number is its place in `terms`, which must all differ: see `same_terms`."""
        lemmas = {term: number for number, term in enumerate(terms) if term.is_lemma}
        forms = {term.word: number for number, term in enumerate(terms) if term.is_form}
        phrases = {parts_of(index, term.word): number for number, term in enumerate(terms) if term.is_phrase}
        if forms or phrases:
            index.disclosure.require_quoting()
        parts = list(dict.fromkeys(part for phrase in phrases for part in phrase))
        hyphens = list(HYPHENS) if phrases else []
        keys = distinct(form_keys([*forms, *parts, *hyphens]))

        def symbols_of(texts: Sequence[str]) -> Array:
            return keys.searchsorted(form_keys(texts))

        symbol = dict(zip(parts, symbols_of(parts).tolist()))
        trie = _trie({tuple(symbol[part] for part in phrase): number for phrase, number in phrases.items()})
        size, edges = len(keys) + 1, trie.edges[: len(trie.terms) - 1]
        from_root = np.flatnonzero(edges >> NODE_SHIFT == NO_NODE)
        symbols = Symbols(
            slots=Numbering.of(keys.view(np.int64)).table[0],
            keys=keys.view(np.int64),
            form_terms=np.full(size, NO_TERM, np.int32),
            is_hyphen=np.zeros(size, bool),
            first_nodes=np.zeros(size, np.int32),
        )
        symbols.form_terms[symbols_of(list(forms))] = list(forms.values())
        symbols.is_hyphen[symbols_of(hyphens)] = True
        symbols.first_nodes[edges[from_root]] = from_root + 1
        return cls(symbols, trie, _words(index.vocabulary, lemmas, symbol, keys))


@step
def symbol_of(symbols: Symbols, key: np.uint64) -> int:
    number = number_in(symbols.slots, symbols.keys, int(np.int64(key)))
    return number if number >= 0 else len(symbols.keys)


def same_terms(index: Index, terms: Sequence[Term]) -> tuple[list[Term], Array]:
    """The distinct terms, and each term's place among them. "long term" and "long-term" are one phrase."""
    first: dict[Term | tuple[tuple[str, ...]], Term] = {}
    same = [first.setdefault((parts_of(index, term.word),) if term.is_phrase else term, term) for term in terms]
    number = {term: place for place, term in enumerate(first.values())}
    return list(number), np.array([number[term] for term in same], np.int64)


def _trie(phrases: Mapping[tuple[int, ...], int]) -> Trie:
    child: dict[int, int] = {}
    ends = []
    for phrase in phrases:
        node = NO_NODE
        for symbol in phrase:
            node = child.setdefault(node << NODE_SHIFT | symbol, len(child) + 1)
        ends.append(node)
    edges, terms = np.array(list(child), np.int64), np.full(len(child) + 1, NO_TERM, np.int32)
    terms[ends] = list(phrases.values())
    may_be_edge = np.zeros(1 << (16 * len(edges)).bit_length(), bool)
    _mark_edges(edges, may_be_edge)
    has_children = np.bincount(edges >> NODE_SHIFT, minlength=len(terms)) > 0
    return Trie(*Numbering.of(edges).table, terms, has_children, may_be_edge)


@step
def filter_place(edge: int, may_be_edge: Array) -> np.uint64:
    return scramble(np.uint64(edge)) >> np.uint64(NODE_SHIFT) & np.uint64(len(may_be_edge) - 1)


@kernel
def _mark_edges(edges: Array, may_be_edge: Array) -> None:
    for edge in edges:
        may_be_edge[filter_place(edge, may_be_edge)] = True


def _words(vocabulary: Vocabulary, lemmas: Mapping[Term, int], parts: Mapping[str, int], keys: Array) -> TableWords:
    as_terms = vocabulary.numbers_of(list(lemmas))
    as_parts = vocabulary.numbers_of([Term(part, pos) for part in parts for pos in CLASSES])
    as_compounds, sizes, part_keys = _compounds_with(vocabulary, keys if parts else keys[:0])
    numbers = distinct(np.concatenate([as_terms, as_parts, as_compounds]).astype(np.int32))
    numbers = numbers[numbers != ABSENT]

    def by_word(words: Array, values: Array, default: int) -> Array:
        column = np.full(len(numbers) + 1, default, np.int32)
        column[numbers.searchsorted(words[words != ABSENT])] = values[words != ABSENT]
        return column

    return TableWords(
        numbers=numbers,
        terms=by_word(as_terms, np.array(list(lemmas.values()), np.int32), NO_TERM),
        symbols=by_word(as_parts, np.array(list(parts.values()), np.int32).repeat(len(CLASSES)), len(keys)),
        part_offsets=offsets_of(by_word(as_compounds, sizes, 0)),
        part_symbols=np.where(among(part_keys, keys), keys.searchsorted(part_keys), len(keys)).astype(np.int32),
    )


def _compounds_with(vocabulary: Vocabulary, keys: Array) -> tuple[Array, Array, Array]:
    """The ascending numbers of the words that have one of these parts, their numbers of parts, and all their parts."""
    if not len(keys):
        return np.zeros(0, np.int32), np.zeros(0, np.int32), keys
    compounds = vocabulary.compounds
    places = compounds.holding(among(compounds.keys, keys))
    sizes = np.diff(compounds.offsets)[places]
    return compounds.numbers[places], sizes, compounds.keys[spread(compounds.offsets[places], sizes)]

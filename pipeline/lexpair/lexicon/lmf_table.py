"""A lexicon of WN-LMF as a wordnet's table. The relations that it lacks are borrowed from the English WordNet."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexpair.lexicon import wordnet
from lexpair.lexicon.graph import (
    ANTONYM,
    DEFINITIONS,
    DERIVATION,
    HOLONYMS,
    HYPERNYM,
    INSTANCE_OF,
    PERTAINYM,
    SYMBOLS_OF_RELATION,
    WHOLE_SYNSET,
    Ends,
    Table,
)
from lexpair.lexicon.lmf_reader import NO_INDEX, LmfLexicon
from lexpair.lexicon.tables import require_small_synsets, word_arrays
from lexpair.native.arrays import Array, Links
from lexpair.words import ADJ, ADV, NOUN, VERB

_MEMBER, _PART, _SUBSTANCE = HOLONYMS
_OTHER = "?"
"""The symbol for any link that is not studied. Such a link still keeps its words out of the control."""
_SYMBOLS = [ANTONYM, HYPERNYM, INSTANCE_OF, *HOLONYMS, DERIVATION, PERTAINYM, _OTHER]
_BETWEEN_SENSES = (ANTONYM, DERIVATION, PERTAINYM)
_FORWARDS = {
    "antonym": ANTONYM,
    "anto_gradable": ANTONYM,
    "anto_simple": ANTONYM,
    "anto_converse": ANTONYM,
    "hypernym": HYPERNYM,
    "instance_hypernym": INSTANCE_OF,
    "holonym": _PART,
    "holo_part": _PART,
    "holo_portion": _PART,
    "holo_location": _PART,
    "holo_member": _MEMBER,
    "holo_substance": _SUBSTANCE,
    "derivation": DERIVATION,
    "pertainym": PERTAINYM,
}
_BACKWARDS = {
    "hyponym": HYPERNYM,
    "instance_hyponym": INSTANCE_OF,
    "meronym": _PART,
    "mero_part": _PART,
    "mero_portion": _PART,
    "mero_location": _PART,
    "mero_member": _MEMBER,
    "mero_substance": _SUBSTANCE,
}
_INDEX_ORDER = (ADJ, ADV, VERB, NOUN)
"""The interlingual index numbers WordNet 3.0's synsets file by file, in this order."""


class _Pointers(NamedTuple):
    """Links between nodes. The senses are the first nodes, and the synsets follow."""

    symbol: Array
    source: Array
    target: Array

    def having(self, symbols: Iterable[str]) -> Array:
        return np.isin(self.symbol, [_SYMBOLS.index(symbol) for symbol in symbols])

    def only(self, chosen: Array) -> "_Pointers":
        return _Pointers(*(column[chosen] for column in self))

    def through(self, ends: Links) -> "_Pointers":
        """Expand each link to all links between the nodes that `ends` maps its source and its target to."""
        links, source = ends.follow(np.arange(len(self.symbol)), self.source)
        places, target = ends.follow(np.arange(len(links)), self.target[links])
        return _Pointers(self.symbol[links[places]], source[places], target)


@dataclass
class LmfTable:
    table: Table
    borrowed: list[str]
    dangling: int
    """How many relations were dropped because their target is not in the lexicon."""


def lmf_table(lexicon: LmfLexicon) -> LmfTable:
    require_small_synsets(lexicon.spellings, lexicon.sense_synsets)
    pointers, dangling = _own_pointers(lexicon)
    own = [relation for relation, symbols in SYMBOLS_OF_RELATION.items() if pointers.having(symbols).any()]
    indexed, english = _english_synsets(lexicon)
    borrowed = [relation for relation in SYMBOLS_OF_RELATION if relation not in own] if len(indexed) else []

    sense_synset, synset_class = np.array(lexicon.sense_synsets, np.int32), _synset_classes(lexicon)
    if borrowed:
        # Hypernyms are followed along English paths, so a synset that only English has is added, without words.
        english_class = wordnet.built_in().table["synset_class"]
        lacking = np.setdiff1d(np.arange(len(english_class)), english)
        synsets = np.concatenate([indexed, len(synset_class) + np.arange(len(lacking))])
        nodes = Links.between(np.concatenate([english, lacking]), len(sense_synset) + synsets, len(english_class))
        pointers = _joined(pointers, _english_pointers(borrowed).through(nodes))
        synset_class = np.concatenate([synset_class, english_class[lacking]])
    table = {
        "synset_class": synset_class,
        **word_arrays(lexicon.spellings, synset_class[sense_synset].tolist(), lexicon.source["language"]),
        "sense_synset": sense_synset,
        "sense_count": np.array(lexicon.sense_counts, np.int64),
        **_pointer_arrays(pointers, sense_synset, len(synset_class)),
    }
    if lexicon.definitions:
        table[DEFINITIONS] = [lexicon.definitions.get(synset, "") for synset in range(len(synset_class))]
    return LmfTable(table, borrowed, dangling)


def _synset_classes(lexicon: LmfLexicon) -> Array:
    """Each synset's class: the one that it declares, or else that of its words."""
    classes = np.zeros(len(lexicon.synsets), np.int8)
    classes[lexicon.sense_synsets] = lexicon.sense_classes
    classes[list(lexicon.synset_classes)] = list(lexicon.synset_classes.values())
    return classes


def _own_pointers(lexicon: LmfLexicon) -> tuple[_Pointers, int]:
    first_synset = len(lexicon.spellings)
    nodes = lexicon.senses | {name: first_synset + number for name, number in lexicon.synsets.items()}
    links, dangling = [], 0
    for first_node, relations in ((0, lexicon.sense_relations), (first_synset, lexicon.synset_relations)):
        for source, kind, target in relations:
            if not target or target not in nodes:
                dangling += 1
            elif kind in _BACKWARDS:
                links += [_SYMBOLS.index(_BACKWARDS[kind]), nodes[target], first_node + source]
            else:
                links += [_SYMBOLS.index(_FORWARDS.get(kind, _OTHER)), first_node + source, nodes[target]]
    # Most files give each link from both of its ends.
    return _Pointers(*np.unique(np.array(links, np.int32).reshape(-1, 3), axis=0).T), dangling


def _english_synsets(lexicon: LmfLexicon) -> Ends:
    """The synsets that the interlingual index ties to WordNet 3.0, and their numbers there."""
    classes = wordnet.built_in().table["synset_class"]
    in_index_order = np.concatenate([np.flatnonzero(classes == pos) for pos in _INDEX_ORDER])
    synsets, numbers = np.array(list(lexicon.index_numbers.items()), np.int64).reshape(-1, 2).T
    known = (numbers != NO_INDEX) & (numbers <= len(in_index_order))
    return synsets[known], in_index_order[numbers[known] - 1]


def _english_pointers(borrowed: list[str]) -> _Pointers:
    """Every link between WordNet's synsets. Those of the borrowed relations keep their symbols."""
    kept = [symbol for relation in borrowed for symbol in SYMBOLS_OF_RELATION[relation]]
    if HYPERNYM in kept:
        kept.append(INSTANCE_OF)
    english = wordnet.built_in().table
    ours = [_SYMBOLS.index(symbol if symbol in kept else _OTHER) for symbol in english["symbols"].to_pylist()]
    return _Pointers(np.array(ours)[english["pointer_symbol"]], english["pointer_source"], english["pointer_target"])


def _joined(first: _Pointers, second: _Pointers) -> _Pointers:
    return _Pointers(*map(np.concatenate, zip(first, second)))


def _pointer_arrays(pointers: _Pointers, sense_synset: Array, synsets: int) -> Table:
    """The table's `pointer_*` arrays. Links in `_BETWEEN_SENSES` are expanded to senses; the others join synsets."""
    senses = np.arange(len(sense_synset))
    nodes = len(senses) + synsets
    members = Links.between(np.concatenate([senses, len(senses) + sense_synset]), np.tile(senses, 2), nodes)
    synset_of_node = np.concatenate([sense_synset, np.arange(synsets)]).astype(np.int32)

    is_lexical = pointers.having(_BETWEEN_SENSES)
    lexical, semantic = pointers.only(is_lexical).through(members), pointers.only(~is_lexical)
    every, whole = _joined(lexical, semantic), np.full(len(semantic.symbol), WHOLE_SYNSET)
    return {
        "symbols": _SYMBOLS,
        "pointer_symbol": every.symbol.astype(np.int8),
        "pointer_source": synset_of_node[every.source],
        "pointer_target": synset_of_node[every.target],
        "pointer_source_sense": np.concatenate([lexical.source, whole]).astype(np.int32),
        "pointer_target_sense": np.concatenate([lexical.target, whole]).astype(np.int32),
    }

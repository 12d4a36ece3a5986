"""Where the terms of a `TermTable` stand in a shard. An occurrence is a *span* of one token or more."""

from typing import NamedTuple

import numpy as np

from lexpair.index.shard import Shard
from lexpair.index.term_table import NO_NODE, NO_TERM, NODE_SHIFT, TermTable, filter_place, symbol_of
from lexpair.native.arrays import Array, spread
from lexpair.native.kernels import kernel, step
from lexpair.native.numbering import number_in

# The columns of a span.
_COLUMNS = 3
TERM, FIRST_TOKEN, LAST_TOKEN = range(_COLUMNS)
_PLAIN = -1
_TYPES_A_SENTENCE = 50
"""Picking out the types of a sentence takes about as long as describing so many."""
_SPANS_A_PLACE = 3
"""The room that is tried first: a form, a lemma and a phrase."""


class Spans(NamedTuple):
    rows: Array
    """In the order of their first tokens."""
    starts: Array
    """Where the rows of each sentence that was searched start, and where those of the last end."""


class _Text(NamedTuple):
    """What the kernels read of a shard."""

    tokens: Array
    type_words: Array
    word_entries: Array
    """Each of the shard's words' place in the table's `words`."""
    form_symbols: Array
    lemma_symbols: Array
    compounds: Array
    """Each type's number among the shard's compounds, or _PLAIN."""
    part_offsets: Array
    part_symbols: Array
    may_start: Array
    """Whether a span can start at a token of each type."""


def find_spans(table: TermTable, shard: Shard, sentences: Array, *, forms_win: bool = False) -> Spans:
    """Search some sentences. If `forms_win`, a token that is one of the table's forms is none of its lemmas."""
    text, queue = _describe(table, shard, sentences), np.empty(len(table.trie.terms) + 1, np.int64)
    places, ends = np.empty(len(shard.tokens) + 1, np.int32), np.empty(len(sentences), np.int32)
    room = _SPANS_A_PLACE * _list_places(shard.tokens, shard.sentences, sentences, text.may_start, places, ends)
    starts = np.zeros(len(sentences) + 1, np.int64)
    while True:
        rows = np.empty((room, _COLUMNS), np.int32)
        _find(table, text, shard.sentences, sentences, places, ends, forms_win, queue, rows, starts)
        if starts[-1] <= room:
            return Spans(rows[: starts[-1]], starts)
        room = starts[-1]


def _describe(table: TermTable, shard: Shard, sentences: Array) -> _Text:
    """The arrays by type are filled at least for the tokens of these sentences."""
    types, words = len(shard.type_words), len(table.words.numbers)
    entries = np.full(len(shard.own_words) + 2, words, np.int32)
    entries[shard.own_numbers(table.words.numbers)] = np.arange(words)  # those that it lacks land on the spare last
    compounds, offsets, keys = np.full(types, _PLAIN, np.int32), np.zeros(1, np.int64), np.zeros(0, np.uint64)
    if table.trie.has_children[NO_NODE]:
        numbers, offsets, keys = shard.compounds
        compounds[numbers] = np.arange(len(numbers))
    text = _Text(
        tokens=shard.tokens,
        type_words=shard.type_words,
        word_entries=entries,
        form_symbols=np.empty(types, np.int32),
        lemma_symbols=np.empty(types, np.int32),
        compounds=compounds,
        part_offsets=offsets,
        part_symbols=np.empty(len(keys), np.int32),
        may_start=np.empty(types, bool),
    )
    if len(sentences) * _TYPES_A_SENTENCE < types:
        starts = shard.sentences[sentences]
        wanted = shard.tokens[spread(starts, shard.sentences[sentences + 1] - starts)]
    else:
        wanted = np.arange(types, dtype=np.uint16)
    _describe_types(table, text, shard.form_keys, keys, wanted)
    return text


@kernel
def _describe_types(table: TermTable, text: _Text, form_keys: Array, part_keys: Array, types: Array) -> None:
    symbols, words, has_phrases = table.symbols, table.words, table.trie.has_children[NO_NODE]
    for part in range(len(part_keys)):
        text.part_symbols[part] = symbol_of(symbols, part_keys[part])
    for token in types:
        form = text.form_symbols[token] = symbol_of(symbols, form_keys[token])
        word = text.word_entries[text.type_words[token]]
        text.lemma_symbols[token] = words.symbols[word]
        may_start = (symbols.form_terms[form] != NO_TERM) | (words.terms[word] != NO_TERM)
        for part in range(_parts_in(text, token) if has_phrases else 0):
            form, lemma = _symbols_of(table, text, token, part)
            may_start |= (symbols.first_nodes[form] != NO_NODE) | (symbols.first_nodes[lemma] != NO_NODE)
        text.may_start[token] = may_start


@step
def _parts_in(text: _Text, token: int) -> int:
    compound = text.compounds[token]
    return 1 if compound == _PLAIN else int(text.part_offsets[compound + 1] - text.part_offsets[compound])


@step
def _symbols_of(table: TermTable, text: _Text, token: int, part: int) -> tuple[int, int]:
    """The symbols of a part's form and of its lemma. A lemma with another number of parts than its form has none."""
    compound = text.compounds[token]
    if compound == _PLAIN:
        return int(text.form_symbols[token]), int(text.lemma_symbols[token])
    word = text.word_entries[text.type_words[token]]
    start, end = table.words.part_offsets[word], table.words.part_offsets[word + 1]
    lemma = table.words.part_symbols[start + part] if end - start == _parts_in(text, token) else len(table.symbols.keys)
    return int(text.part_symbols[text.part_offsets[compound] + part]), int(lemma)


@step
def _child(table: TermTable, node: int, symbol: int) -> int:
    if node == NO_NODE:
        return int(table.symbols.first_nodes[symbol])
    trie, edge = table.trie, node << NODE_SHIFT | symbol
    if not trie.may_be_edge[filter_place(edge, trie.may_be_edge)]:
        return NO_NODE
    return number_in(trie.slots, trie.edges, edge) + 1


@step
def _add(rows: Array, count: int, term: int, first: int, last: int) -> int:
    """Append a span, if it is a term's. One for which there is no room is only counted."""
    if term == NO_TERM:
        return count
    if count < len(rows):
        rows[count, TERM], rows[count, FIRST_TOKEN], rows[count, LAST_TOKEN] = term, first, last
    return count + 1


@step
def _add_phrases(
    table: TermTable, text: _Text, first: int, part: int, end: int, queue: Array, rows: Array, count: int
) -> int:
    """Append the phrases that start at one part of the token `first`.

    A part matches by its form or its lemma, so the walk can be at several nodes at once: those of `queue[done:size]`.
    """
    queue[0], done, size, at = NO_NODE, 0, 1, first
    while done < size and at < end:
        token, reached = text.tokens[at], size
        form, lemma = _symbols_of(table, text, token, part)
        ways = 1 if (lemma == form) | (lemma == len(table.symbols.keys)) else 2
        for place in range(done, reached):
            for way in range(ways):
                node = _child(table, queue[place], lemma if way else form)
                if node != NO_NODE:
                    queue[size], size = node, size + int(table.trie.has_children[node])
                    count = _add(rows, count, table.trie.terms[node], first, at)
        done, part = reached, part + 1
        if part == _parts_in(text, token):
            at, part = at + 1, 0
            while at < end and table.symbols.is_hyphen[text.form_symbols[text.tokens[at]]]:
                at += 1
    return count


@step
def _add_spans(
    table: TermTable, text: _Text, at: int, end: int, forms_win: bool, queue: Array, rows: Array, count: int
) -> int:
    """Append the spans that start at one token."""
    token = text.tokens[at]
    as_form = table.symbols.form_terms[text.form_symbols[token]]
    count = _add(rows, count, as_form, at, at)
    if as_form == NO_TERM or not forms_win:
        count = _add(rows, count, table.words.terms[text.word_entries[text.type_words[token]]], at, at)
    if table.trie.has_children[NO_NODE]:
        for part in range(_parts_in(text, token)):
            count = _add_phrases(table, text, at, part, end, queue, rows, count)
    return count


@kernel
def _list_places(tokens: Array, bounds: Array, sentences: Array, may_start: Array, places: Array, ends: Array) -> int:
    """List the tokens at which a span can start, and where in that list each sentence ends."""
    count = np.uint64(0)  # unsigned, to spare Numba's test for a negative index
    for place, sentence in enumerate(sentences):
        for at in range(np.uint64(bounds[sentence]), np.uint64(bounds[sentence + 1])):
            places[count] = at  # written always and kept sometimes: no branch to mispredict
            count += np.uint64(may_start[tokens[at]])
        ends[place] = count
    return int(count)


@kernel
def _find(
    table: TermTable, text: _Text, bounds: Array, sentences: Array, places: Array, ends: Array, forms_win: bool,
    queue: Array, rows: Array, starts: Array,
) -> None:  # fmt: skip
    count = done = 0
    for place, sentence in enumerate(sentences):
        while done < ends[place]:
            count = _add_spans(table, text, int(places[done]), int(bounds[sentence + 1]), forms_win, queue, rows, count)
            done += 1
        starts[place + 1] = count

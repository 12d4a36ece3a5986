"""The signals to opposition around two words' closest occurrences, counted for very many pairs at once."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexpair.index import postings
from lexpair.index.occurrences import closest
from lexpair.index.reader import View
from lexpair.native.arrays import Array, offsets_of
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel, step
from lexpair.native.strings import Strings
from lexpair.opposites.model import LOG_UNIT, Signal
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.tokens.batch import MAX_SENTENCE_TOKENS

_AND, _OR, _TO, _FROM, _OPENER, _THAN, _BUT, _OF, _COMMA = (1 << bit for bit in range(9))
_LINKS = {
    _AND: "and &",
    _OR: "or nor and/or /",
    _TO: "to into",
    _FROM: "from",
    _OPENER: "both either neither whether between",
    _THAN: "than versus vs vs. opposed instead",
    _BUT: "but not yet",
    _OF: "of",
    _COMMA: ",",
}

REACH = 5
"""The greatest distance at which the wording between two words is a signal. Neighbours count at any distance."""
_LAST_DOCUMENT = len(Signal)
_REPEATED = -1
_LOG_DISTANCES = np.rint(LOG_UNIT * np.log2(np.arange(MAX_SENTENCE_TOKENS + 1).clip(1))).astype(np.int32)


class Pairing(NamedTuple):
    """Word i of `words` is paired with those from `lowest[i]` to just before `highest[i]`. Each pair has a row."""

    words: Array
    lowest: Array
    highest: Array

    @classmethod
    def with_first(cls, words: Array) -> "Pairing":
        """Pair the first word with each of the others."""
        return cls(words, np.zeros(len(words), np.int64), np.minimum(np.arange(len(words)), 1))

    @classmethod
    def within_classes(cls, words: Array, classes: Array) -> "Pairing":
        """Pair every two words of one class. The words must be sorted by class."""
        return cls(words, classes.searchsorted(classes), np.arange(len(words)))

    @property
    def first_rows(self) -> Array:
        return offsets_of(self.highest - self.lowest)

    def ends_of(self, rows: Array) -> tuple[Array, Array]:
        """The places in `words` of each row's two words, the earlier first."""
        later = self.first_rows.searchsorted(rows, "right") - 1
        return rows - self.first_rows[later] + self.lowest[later], later


def count_signals(view: View, pairing: Pairing, progress: Progress = silent) -> Array:
    """Count the signals in the kept sentences. Returns a row for each pair and a column for each `Signal`.

    Threads divide the pairs between them, and not the shards: they share one table, and meet documents in order.
    """
    table = np.zeros((pairing.first_rows[-1], len(Signal) + 1), np.int32)
    places = np.full(len(view.index.vocabulary.frequency), -1, np.int32)
    places[pairing.words] = np.arange(len(pairing.words))
    row_of_lowest = pairing.first_rows[:-1] - pairing.lowest
    only_word = pairing.words[:1].astype(np.int32) if pairing.highest.max(initial=0) <= 1 else None

    def count(thread: int, threads: int) -> None:
        is_mine = np.arange(len(pairing.words)) % threads == thread
        limits = (pairing.lowest, np.where(is_mine, pairing.highest, 0), row_of_lowest)
        shards, scratch = view.each(), view.scratch()
        for done, (part, shard, kept) in enumerate(shards):
            if thread == 0:
                progress("Counting", done / len(shards))
            if only_word is None:
                found = np.flatnonzero(kept).astype(np.int32)
            elif (own := int(shard.own_numbers(only_word)[0])) >= 0:
                found = scratch[: postings.decode(shard.postings, shard.posting_offsets, own, kept, scratch)]
            else:
                continue
            own_places = np.full(len(shard.own_words) + 1, -1, np.int32)
            own_places[shard.own_words] = places[shard.corpus_words]
            documents = shard.documents.searchsorted(found, "right") + part.first_document  # 0 is none yet
            seen = np.full((3, len(own_places)), -1, np.int32)
            text = (shard.tokens, shard.sentences, shard.type_words, shard.form_keys)
            _count(*text, *_link_table(), _LOG_DISTANCES, found, documents, own_places, *limits, seen, table)

    with Compute().pool([]) as pool:
        list(pool.in_order(count, [(thread, pool.width) for thread in range(pool.width)]))
    return table[:, : len(Signal)]


@cache
def _link_table() -> tuple[Array, Array]:
    """The hash of each linking form and its kind, in a table so large that no two share a slot."""
    forms = {form: kind for kind, spellings in _LINKS.items() for form in spellings.split()}
    keys, size = hashes(Strings.of(list(forms))), 64
    while len(set((keys % size).tolist())) < len(keys):
        size *= 2
    slots, kinds = np.zeros(size, np.uint64), np.zeros(size, np.int32)
    slots[keys % size], kinds[keys % size] = keys, list(forms.values())
    return slots, kinds


@step
def _links(tokens: Array, form_keys: Array, slots: Array, kinds: Array, start: int, end: int) -> int:
    """The kinds of linking form among some tokens, as bits."""
    found = 0
    for at in range(start, end):
        key = form_keys[tokens[at]]
        slot = key & np.uint64(len(slots) - 1)
        if slots[slot] == key:
            found |= kinds[slot]
    return found


@step
def _add_wording(row: Array, distance: int, before: int, between: int) -> None:
    if distance == 1:
        row[Signal.ADJACENT.value] += 1
    elif between & (_AND | _OR):
        if distance > 2:
            row[Signal.LOOSELY_JOINED.value] += 1
        else:
            row[Signal.AND.value if between & _AND else Signal.OR.value] += 1
        if before & _OPENER:
            row[Signal.BOTH.value] += 1
    elif between == _COMMA and distance == 2:
        row[Signal.LISTED.value] += 1
    elif between & _OF:
        row[Signal.OF.value] += 1
    if between & _TO and before & _FROM:
        row[Signal.FROM_TO.value] += 1
    if between & _THAN:
        row[Signal.THAN.value] += 1
    if between & _BUT:
        row[Signal.BUT.value] += 1


@step
def _add_neighbours(
    row: Array, tokens: Array, type_words: Array, form_keys: Array, no_word: int, start: int, x: int, y: int, end: int
) -> None:
    """Whether the same form stands before both words, and the same content word after both."""
    if x > start and form_keys[tokens[x - 1]] == form_keys[tokens[y - 1]]:
        row[Signal.SAME_BEFORE.value] += 1
    if y + 1 < end and form_keys[tokens[x + 1]] == form_keys[tokens[y + 1]] and type_words[tokens[x + 1]] != no_word:
        row[Signal.SAME_AFTER.value] += 1


@kernel
def _count(
    tokens: Array, sentences: Array, type_words: Array, form_keys: Array, slots: Array, kinds: Array, logs: Array,
    found: Array, documents: Array, places: Array, lowest: Array, highest: Array, row_of_lowest: Array,
    seen: Array, table: Array,
) -> None:  # fmt: skip
    present, last_sentence, position = seen[0], seen[1], seen[2]
    for hit in range(len(found)):
        start, end, size = int(sentences[found[hit]]), int(sentences[found[hit] + 1]), 0
        for at in range(start, end):
            word = type_words[tokens[at]]
            if places[word] >= 0:
                if last_sentence[word] == hit:
                    position[word] = _REPEATED
                else:
                    present[size], last_sentence[word], position[word] = word, hit, at
                    size += 1
        for a in present[:size]:
            low, high = lowest[places[a]], highest[places[a]]
            for b in present[: size if low < high else 0]:
                if not low <= places[b] < high:
                    continue
                x, y = int(min(position[a], position[b])), int(max(position[a], position[b]))
                if x == _REPEATED:
                    distance, _, x, _, _ = closest(tokens, type_words, start, end, a, b)
                    y = x + distance
                row = table[row_of_lowest[places[a]] + places[b]]
                row[Signal.SENTENCES.value] += 1
                row[Signal.LOG_DISTANCES.value] += logs[y - x]
                if row[_LAST_DOCUMENT] != documents[hit]:
                    row[Signal.DOCUMENTS.value] += 1
                    row[_LAST_DOCUMENT] = documents[hit]
                if y - x > 1:
                    _add_neighbours(row, tokens, type_words, form_keys, len(places) - 1, start, x, y, end)
                if y - x <= REACH:
                    before = _links(tokens, form_keys, slots, kinds, max(x - 2, start), x)
                    _add_wording(row, y - x, before, _links(tokens, form_keys, slots, kinds, x + 1, y))

"""One shard: a run of documents as 16-bit type numbers, with everything needed to count in it and to quote it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexpair.files import bundle, sealed
from lexpair.files.sealed import Sealed, Stamp
from lexpair.index import postings
from lexpair.index.compounds import Compounds
from lexpair.index.forms import count_types
from lexpair.index.trees import Trees, tree_arrays
from lexpair.native.arrays import Array, distinct
from lexpair.native.kernels import kernel, place_in, step
from lexpair.native.strings import Strings
from lexpair.tokens.batch import MAX_SENTENCE_TOKENS, Batch
from lexpair.tokens.documents import DocumentTable
from lexpair.words import OTHER

MAX_TYPES = 65_535
RUNAWAY = 65_535
"""The length recorded for the parts of a sentence over `MAX_SENTENCE_TOKENS`. No setting keeps them."""
_UNSEEN = -1


@dataclass
class Shard:
    tokens: Array
    spaces: Array
    """Whether a space follows each token, as packed bits."""
    sentences: Array
    """Where each sentence starts in `tokens`, and where the last ends."""
    lengths: Array
    """Each sentence's number of words."""
    documents: Array
    """Where each document starts in `sentences`, and where the last ends."""
    form_heap: Array
    form_offsets: Array
    form_keys: Array
    type_words: Array
    """Each type's word; one past the last word for what is no content word."""
    postings: Array
    posting_offsets: Array
    corpus_words: Array
    """The corpus's numbers of the shard's words, ascending."""
    own_words: Array
    """The shard's own numbers of the same words."""
    trees: Trees | None = None
    """None if no sentence of the shard has a tree."""
    labels: list[str] = field(default_factory=list)
    """The labels of the trees' arcs, in alphabetical order."""

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> "Shard":
        """The shard whose files hold these arrays."""
        own: dict[str, Any] = dict(arrays)
        if "label_names" in own:
            own["trees"] = Trees(*map(own.pop, Trees._fields))
            own["labels"] = own.pop("label_names").tobytes().decode().split("\n")
        return cls(**own)

    @classmethod
    def open(cls, folder: Sealed, name: str) -> "Shard":
        return cls.of(
            {key: array for file in files_of(name) for key, array in bundle.unpack(folder.read(file)).items()}
        )

    def own_numbers(self, words: Array) -> Array:
        """The shard's numbers of some of the corpus's words; -1 for those that it lacks."""
        numbers = np.zeros(len(words), np.int32)
        _own_numbers(self.corpus_words, self.own_words, words, numbers)
        return numbers

    @property
    def corpus_numbers(self) -> Array:
        """The corpus's number of each of the shard's words, and then -1 for what is no content word."""
        numbers = np.full(len(self.own_words) + 1, -1, np.int32)
        _in_own_order(self.corpus_words, self.own_words, numbers)
        return numbers

    def document_numbers(self, first: int) -> Array:
        """The corpus's number of each sentence's document, if the shard's first has the number `first`."""
        return np.repeat(np.arange(first, first + len(self.documents) - 1, dtype=np.int32), np.diff(self.documents))

    def add_frequencies(self, chosen: Array, counts: Array) -> None:
        """Add to each of the corpus's words how many of the chosen sentences hold it."""
        own = np.zeros((len(self.own_words) + 1, 2), np.int32)
        _count_sentences(self.tokens, self.sentences, self.type_words, np.flatnonzero(chosen), own)
        _add_to_corpus(own, self.own_words, self.corpus_words, counts)

    def classes_of_words(self, corpus_classes: Array) -> Array:
        """The class of each of the shard's words, from those of the corpus's, and then OTHER."""
        classes = np.full(len(self.own_words) + 1, OTHER, np.uint8)
        _in_own_order(corpus_classes.take(self.corpus_words), self.own_words, classes)
        return classes

    @cached_property
    def compounds(self) -> Compounds:
        """The types whose form has several parts."""
        return Compounds.among(Strings(self.form_heap, self.form_offsets))

    def forms(self, start: int, end: int) -> list[str]:
        forms = Strings(self.form_heap, self.form_offsets)
        return [forms.get(token) for token in self.tokens[start:end].tolist()]

    def spaces_after(self, start: int, end: int) -> list[int]:
        first_byte, first_bit = divmod(start, 8)
        bits = np.unpackbits(self.spaces[first_byte : end // 8 + 1])
        return list(bits[first_bit : first_bit + end - start].tolist())


@step
def own_number(corpus_words: Array, own_words: Array, word: int) -> int:
    place = place_in(corpus_words, word)
    return int(own_words[place]) if place < len(corpus_words) else -1


@kernel
def _own_numbers(corpus_words: Array, own_words: Array, words: Array, numbers: Array) -> None:
    """A binary search of all the words, a step at a time, so that one search need not wait for the last."""
    left = len(corpus_words)
    while left > 1:
        half = left // 2
        for place in range(len(words)):
            numbers[place] += half * (corpus_words[np.uint32(numbers[place] + half)] <= words[place])
        left -= half
    for place in range(len(words)):
        is_there = left > 0 and corpus_words[numbers[place]] == words[place]
        numbers[place] = int(own_words[numbers[place]]) if is_there else -1


@kernel
def _in_own_order(values: Array, own_words: Array, ordered: Array) -> None:
    """NumPy's assignment would first widen the indices."""
    for place in range(len(own_words)):
        ordered[own_words[place]] = values[place]


@kernel
def _count_sentences(tokens: Array, sentences: Array, type_words: Array, chosen: Array, own: Array) -> None:
    """A word's row has its sentences, and the one after its last."""
    for sentence in chosen:
        for token in tokens[sentences[sentence] : sentences[sentence + 1]]:
            row = own[type_words[token]]
            row[0], row[1] = row[0] + (row[1] <= sentence), sentence + 1


@kernel
def _add_to_corpus(own: Array, own_words: Array, corpus_words: Array, counts: Array) -> None:
    for place in range(len(own_words)):
        if own[own_words[place], 0]:
            counts[corpus_words[place]] += own[own_words[place], 0]


def files_of(name: str) -> list[str]:
    return [f"{name}.shard", f"{name}.map"]


@dataclass
class Written:
    name: str
    stamp: Stamp
    continues: bool
    """Whether the shard's first document began in an earlier shard."""
    new_documents: DocumentTable


def write_shards(folder: Path, batch: Batch, name: str) -> list[Written]:
    """Write a batch as one shard, or as several if it has too many types. Each leaves its words in NAME.words."""
    sentences, is_runaway = _cut_runaways(batch.sentences)
    starts = np.searchsorted(sentences, batch.sentences[batch.documents.first_sentences])
    written: list[Written] = []
    types, first = batch.types, 0
    tokens, lengths = np.empty(len(batch.tokens), np.uint16), np.empty(len(sentences) - 1, np.uint16)
    examples = np.empty(MAX_TYPES + MAX_SENTENCE_TOKENS, dtype=np.int32)
    while first < len(lengths):
        tables = (types.entry.values, types.form.values, types.form_is_word.values)
        numbers, known = np.full((2, len(types)), _UNSEEN, np.int32)
        end = _renumber(batch.tokens, sentences, first, *tables, numbers, known, examples, tokens, lengths)
        first_document, last_document = np.searchsorted(starts, [first, end], "right") - 1
        if end < len(lengths) and starts[last_document] > first:  # rather than cut a document, leave it to the next
            end = starts[last_document]
        inside = slice(first_document, int(np.searchsorted(starts, end)))
        continues = bool(batch.documents.continued[first_document] or starts[first_document] < first)
        documents = batch.documents.between(first_document + 1 if continues else first_document, inside.stop)

        span, own_name = slice(sentences[first], sentences[end]), f"{name}-{len(written):04}"
        document_starts = np.append(np.maximum(starts[inside], first), end) - first
        arrays = {
            "tokens": tokens[span],
            "spaces": np.packbits(batch.spaces[span]),
            "sentences": sentences[first : end + 1] - sentences[first],
            "lengths": np.where(is_runaway[first:end], np.uint16(RUNAWAY), lengths[first:end]),
            "documents": document_starts.astype(np.int32),
        }
        if batch.arcs:
            arrays |= tree_arrays(batch.arcs, sentences[first : end + 1])
        stamp = _write(folder, own_name, batch, examples[: int(tokens[span].max()) + 1], arrays)
        written.append(Written(own_name, stamp, continues, documents))
        first = end
    return written


def _write(folder: Path, name: str, batch: Batch, examples: Array, arrays: dict[str, Array]) -> Stamp:
    """`examples` holds, for each of the shard's types, one of the reader's types that it stands for."""
    types = batch.types
    form, word = types.form.values[examples], types.word.values[examples]
    type_words, words = np.empty(len(word), np.uint16), np.empty(len(word), np.int32)
    words = words[: _number_words(word, np.full(types.words.size, _UNSEEN, np.int32), words, type_words)]
    data, offsets, frequency = postings.encode(arrays["tokens"], arrays["sentences"], type_words, len(words))
    forms, spellings = types.forms.strings.take(form), types.words.strings.take(words)
    arrays |= {
        "form_heap": forms.heap,
        "form_offsets": forms.offsets.astype(np.int32),
        "form_keys": types.form_key.values[form],
        "type_words": type_words,
        "postings": data,
        "posting_offsets": offsets,
    }
    counts = {"frequency": frequency, "type_tokens": count_types(arrays["tokens"], len(examples))}
    listed = {"heap": spellings.heap, "offsets": spellings.offsets.astype(np.int32)}
    sealed.write_arrays(folder, f"{name}.words", listed | counts)
    return sealed.write_arrays(folder, f"{name}.shard", arrays)


def _cut_runaways(sentences: Array) -> tuple[Array, Array]:
    """Split sentences longer than `MAX_SENTENCE_TOKENS`. Returns the new offsets, and a mask of the split parts."""
    too_long = np.diff(sentences) > MAX_SENTENCE_TOKENS
    cuts = [
        np.arange(sentences[n], sentences[n + 1], MAX_SENTENCE_TOKENS, dtype=np.int32) for n in np.flatnonzero(too_long)
    ]
    if not cuts:
        return sentences, too_long
    parts = distinct(np.concatenate([sentences, *cuts]))
    return parts, too_long[np.searchsorted(sentences, parts[:-1], "right") - 1]


@kernel
def _renumber(
    source: Array, sentences: Array, first: int, entries: Array, forms: Array, is_word: Array,
    numbers: Array, known: Array, examples: Array, tokens: Array, lengths: Array,
) -> int:  # fmt: skip
    """Number types by first appearance from sentence `first` on. Returns the first sentence that does not fit.

    `known` holds each type's number, and in its lowest bit whether it is a word, so that a token takes one lookup.
    """
    count = 0
    for sentence in range(first, len(lengths)):
        length = 0
        for at in range(np.uint64(sentences[sentence]), np.uint64(sentences[sentence + 1])):
            token = np.uint32(source[at])  # unsigned, to spare Numba's test for a negative index
            if known[token] == _UNSEEN:
                entry = entries[token]
                if numbers[entry] == _UNSEEN:
                    numbers[entry], examples[count] = count, token
                    count += 1
                known[token] = numbers[entry] << 1 | is_word[forms[token]]
            tokens[at] = known[token] >> 1 & MAX_TYPES  # a sentence that overflows is numbered again for the next shard
            length += known[token] & 1
        if count > MAX_TYPES:
            return sentence
        lengths[sentence] = length
    return len(lengths)


@kernel
def _number_words(word: Array, numbers: Array, words: Array, type_words: Array) -> int:
    """Number words by first appearance too, so that a shard does not depend on what its worker had read before."""
    count = 0
    for one in word:
        if one >= 0 and numbers[one] < 0:
            numbers[one], words[count] = count, one
            count += 1
    for place in range(len(word)):
        type_words[place] = numbers[word[place]] if word[place] >= 0 else count
    return count

"""An index opened for reading, and the one sentence filter that every count and every concordance goes through."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from lexpair.analysis.length_bands import LengthBands
from lexpair.files import bundle
from lexpair.files.sealed import Sealed
from lexpair.index import postings
from lexpair.index.disclosure import OPEN, Disclosure
from lexpair.index.documents import Documents
from lexpair.index.forms import FORMS, Forms, FormTally, count_types
from lexpair.index.repeats import find_repeats
from lexpair.index.shard import RUNAWAY, Shard, files_of
from lexpair.index.suggestions import Suggestions
from lexpair.index.vocabulary import Vocabulary
from lexpair.native.arrays import Array, offsets_of
from lexpair.parallel import Compute
from lexpair.settings import Settings

WORDS, DOCUMENTS = "words.arrow", "documents.arrow"
OPEN_SHARDS = 8192
"""The most shards kept open. Each takes two memory maps, of which Linux allows a process about 65,000."""
_MOST_TALLIES = 4  # of every word, each by a thread of its own
_WORTH_THREADS = 200_000
"""Below this many sentences, handing shards to threads costs more than their work."""


class Rule(NamedTuple):
    """The settings that decide which sentences are kept."""

    min_words: int
    max_words: int
    where: tuple[tuple[str, tuple[str, ...]], ...]
    drop_repeats: bool

    @classmethod
    def of(cls, settings: Settings) -> "Rule":
        where = tuple((name, tuple(values)) for name, values in settings.selection.items())
        return cls(settings.min_words, settings.max_words, where, settings.drop_repeats)


class Verdicts(NamedTuple):
    """Masks over a shard's sentences. A sentence that `where` or `drop_repeats` leaves out is in none of them."""

    kept: Array
    too_short: Array
    too_long: Array


@dataclass
class Part:
    """A reference to one shard under one rule. It holds no tokens, so it is cheap to send to a worker."""

    folder: Sealed
    name: str
    number: int
    first_document: int
    rule: Rule
    chosen: Array | None
    """Which of the shard's documents `where` keeps."""
    repeats: Array | None = None
    """A packed bit a sentence, set where `drop_repeats` leaves it out."""

    def judge(self, shard: Shard) -> Verdicts:
        long = shard.lengths > min(self.rule.max_words, RUNAWAY - 1)
        short = (shard.lengths < self.rule.min_words) & ~long
        kept = ~(short | long)
        if self.repeats is not None:
            kept &= ~np.unpackbits(self.repeats, count=len(kept)).view(bool)
        if self.chosen is None:
            return Verdicts(kept, short, long)
        chosen = np.repeat(self.chosen[: len(shard.documents) - 1], np.diff(shard.documents))
        return Verdicts(kept & chosen, short & chosen, long & chosen)

    def open(self) -> Shard:
        return Shard.open(self.folder, self.name)


class _UnquotableShard(Shard):
    def forms(self, start: int, end: int) -> list[str]:
        raise Disclosure.no_quoting()


class Index:
    def __init__(self, folder: Sealed, disclosure: Disclosure = OPEN) -> None:
        self.folder, self.disclosure = folder, disclosure
        self._shards = folder.manifest["shards"]
        self.shard_count = len(self._shards)
        self.has_trees: bool = folder.manifest.get("has_trees", False)
        self.shard: Callable[[int], Shard] = lru_cache(OPEN_SHARDS)(self._open_shard)
        self._view = lru_cache(8)(lambda rule: View(self, rule))
        self._under = {disclosure: self}
        self._lock = threading.Lock()

    def under(self, disclosure: Disclosure) -> "Index":
        """The same index, showing only what a disclosure allows. Its counts are the same."""
        with self._lock:
            if disclosure not in self._under:
                self._under[disclosure] = Index(self.folder, disclosure)
            return self._under[disclosure]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(
            **bundle.unpack(self.folder.read(WORDS)), disclosure=self.disclosure, count_documents=self._count_documents
        )

    @cached_property
    def documents(self) -> Documents:
        return Documents(bundle.unpack(self.folder.read(DOCUMENTS)), self.disclosure)

    @cached_property
    def forms(self) -> Forms:
        is_stored = FORMS in self.folder.manifest["files"]
        arrays = bundle.unpack(self.folder.read(FORMS)) if is_stored else self._tally_forms()
        return Forms(**arrays, vocabulary=self.vocabulary, disclosure=self.disclosure)

    @cached_property
    def suggestions(self) -> Suggestions:
        return Suggestions(
            self.vocabulary, self.forms, self.disclosure, lambda: map(self.shard, range(self.shard_count))
        )

    def _tally_forms(self) -> dict[str, Array]:
        """Compute the table of forms from the shards, for an index of version 0.1, which did not store it."""

        def describe(number: int) -> tuple[Array, ...]:
            shard = self.shard(number)
            words = shard.corpus_numbers[:-1]
            return shard.form_keys, shard.type_words, count_types(shard.tokens, len(shard.type_words)), words

        tally = FormTally()
        with Compute().pool([]) as pool:
            for types in pool.in_order(describe, [(number,) for number in range(self.shard_count)]):
                tally.add(*types)
        return tally.arrays()

    def _open_shard(self, number: int) -> Shard:
        kind = Shard if self.disclosure.may_quote else _UnquotableShard
        return kind.open(self.folder, self._shards[number]["name"])

    def _count_documents(self, enough: int) -> Array:
        """In how many documents each word occurs, counted no further than `enough`."""
        counts, last = np.zeros((2, len(self.vocabulary.frequency)), np.int64)
        for number, entry in enumerate(self._shards):
            shard = self.shard(number)
            lists = (shard.postings, shard.posting_offsets, shard.own_words, shard.corpus_words)
            postings.add_documents(*lists, shard.document_numbers(entry["first_document"]), enough, last, counts)
        return counts

    def parts(self, rule: Rule, compute: Compute | None = None) -> list[Part]:
        """The shards that hold a document that the rule keeps."""
        chosen = self.documents.select(dict(rule.where)) if rule.where else None
        firsts = [shard["first_document"] for shard in self._shards]
        parts = []
        for number, (shard, first, last) in enumerate(zip(self._shards, firsts, [*firsts[1:], self.documents.size])):
            own = None if chosen is None else chosen[first : last + 1]
            if own is None or own.any():
                parts.append(Part(self.folder.only(files_of(shard["name"])), shard["name"], number, first, rule, own))
        if rule.drop_repeats:
            repeats, _ = find_repeats(parts, compute or Compute())
            return [replace(part, repeats=bits) for part, bits in zip(parts, repeats)]
        return parts

    def view(self, settings: Settings) -> "View":
        with self._lock:
            return self._view(Rule.of(settings))


class View:
    """An index under one rule, with caches of what live lookups need repeatedly.

    It numbers the sentences of its parts in one sequence, whether they are kept or not.
    """

    def __init__(self, index: Index, rule: Rule) -> None:
        self.index, self.parts = index, index.parts(rule)

        def judge(part: Part) -> Array:
            return part.judge(index.shard(part.number)).kept

        with Compute().pool([]) as pool:  # a shard is verified as it is first opened
            self.kept = list(pool.in_order(judge, [(part,) for part in self.parts]))
        self.sentences = sum(int(np.count_nonzero(kept)) for kept in self.kept)
        self.starts = offsets_of(np.array([len(kept) for kept in self.kept], np.int64))
        """The number of each part's first sentence, and then the total number of sentences."""
        self._longest = max(map(len, self.kept), default=0)

    def each(self) -> list[tuple[Part, Shard, Array]]:
        return [(part, self.index.shard(part.number), kept) for part, kept in zip(self.parts, self.kept)]

    def split(self, sentences: Array) -> Iterator[tuple[Shard, Array, slice]]:
        """Split ascending sentence numbers by shard. Yields each shard, its own numbers, and their slice."""
        cuts = sentences.searchsorted(self.starts)
        own = (sentences - np.repeat(self.starts[:-1], np.diff(cuts))).astype(np.int32)
        for part, first, end in zip(self.parts, cuts.tolist(), cuts[1:].tolist()):
            if first < end:
                yield self.index.shard(part.number), own[first:end], slice(first, end)

    def fill(
        self, rows: Array, sentences: Array, of_shard: Callable[[Shard, Array, slice], Array], *, is_slow: bool = False
    ) -> Array:
        """Fill a row for each ascending sentence with what `of_shard` returns for what `split` yields.

        Threads are used for many sentences, or for work that `is_slow` even in a shard with few.
        """

        def fill(shard: Shard, own: Array, places: slice) -> None:
            rows[places] = of_shard(shard, own, places)

        if is_slow or len(rows) >= _WORTH_THREADS:
            with Compute().pool([]) as pool:
                list(pool.in_order(fill, self.split(sentences)))
        else:
            for task in self.split(sentences):
                fill(*task)
        return rows

    def locate(self, sentence: int) -> tuple[Shard, int]:
        """A sentence's shard, and its number there."""
        place = int(self.starts.searchsorted(sentence, "right")) - 1
        return self.index.shard(self.parts[place].number), sentence - int(self.starts[place])

    def documents_of(self, sentences: Array) -> Array:
        return self.document_starts.searchsorted(sentences, "right") - 1

    def count_by_document(self, sentences: Array) -> Array:
        """How many of some ascending sentences each document has."""
        counts = np.zeros(self.index.documents.size, np.int32)
        postings.count_in_stretches(sentences, self.document_starts, counts)
        return counts

    def lengths_of(self, sentences: Array) -> Array:
        return np.concatenate(
            [np.zeros(0, np.uint16), *(shard.lengths[own] for shard, own, _ in self.split(sentences))]
        )

    @cached_property
    def bands(self) -> LengthBands:
        """Every sentence's band of lengths."""
        return LengthBands.of([(shard.lengths, kept) for _, shard, kept in self.each()])

    @cached_property
    def document_starts(self) -> Array:
        """The number of each document's first sentence, and then the total. A document outside the parts is empty."""
        sizes = np.zeros(self.index.documents.size, np.int64)
        for part, shard, _ in self.each():
            own = np.diff(shard.documents)
            sizes[part.first_document : part.first_document + len(own)] += own
        return offsets_of(sizes)

    def scratch(self) -> Array:
        """Room for the sentences of any one word in any one shard."""
        return np.empty(self._longest + 1, np.int32)

    @cached_property
    def frequency(self) -> Array:
        """Every word's number of kept sentences. Where most are kept, it counts those that are not."""
        whole = self.index.vocabulary.frequency
        keeps_most = len(self.parts) == self.index.shard_count and 2 * self.sentences > self.starts[-1]

        def count(parts: list[tuple[Part, Shard, Array]]) -> Array:
            counts = np.zeros(len(whole), np.int64)
            for _, shard, kept in parts:
                shard.add_frequencies(~kept if keeps_most else kept, counts)
            return counts

        with Compute().pool([]) as pool:
            each, width = self.each(), min(pool.width, _MOST_TALLIES)
            counts: Array = np.sum(list(pool.in_order(count, [(each[first::width],) for first in range(width)])), 0)
        return np.asarray(whole - counts) if keeps_most else counts

    @cached_property
    def document_sizes(self) -> Array:
        """Every document's number of kept sentences."""
        sizes = np.zeros(self.index.documents.size, np.int64)
        for part, shard, kept in self.each():
            own = np.add.reduceat(kept, shard.documents[:-1], dtype=np.int64)
            sizes[part.first_document : part.first_document + len(own)] += own
        return sizes

    @cached_property
    def documents_by_size(self) -> tuple[Array, Array, Array]:
        """The distinct `document_sizes`, each document's place among them, and how many documents have each."""
        sizes, places = np.unique(self.document_sizes, return_inverse=True)
        return sizes, places, np.bincount(places)

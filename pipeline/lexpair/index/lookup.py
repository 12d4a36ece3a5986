"""One pair, or one word, counted live from the postings."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from lexpair.index import occurrences, postings
from lexpair.index.disclosure import OPEN
from lexpair.index.occurrences import A_LEADS, DISTANCE, FRAME, NO_FRAME, POSITION, TOTALS
from lexpair.index.reader import Part, View
from lexpair.index.shard import Shard, own_number
from lexpair.native.arrays import Array, distinct, runs_of
from lexpair.native.kernels import kernel, scramble

MAX_QUOTED_TOKENS = 400
_COMPANY_COLUMNS = 4
_SENTENCES, _DOCUMENTS, _LAST_SENTENCE, _LAST_DOCUMENT = range(_COMPANY_COLUMNS)


class Hits:
    """The kept sentences that hold both of two of the corpus's words, in the order of the corpus."""

    def __init__(self, view: View, a: int, b: int, *, is_listed: bool = False) -> None:
        """The disclosure refuses a rare pair, unless it `is_listed` among a study's own."""
        self._view, self._words = view, np.array([a, b], np.int32)
        self.f_a = self.f_b = 0
        self._found: list[tuple[Part, Shard, Array]] = []
        measures = [np.zeros((0, 6), np.int64)]
        first, second, own = view.scratch(), view.scratch(), np.empty(2, np.int32)
        for part, shard, kept in view.each():
            f_a, f_b, n = _shared_sentences(
                shard.corpus_words,
                shard.own_words,
                shard.postings,
                shard.posting_offsets,
                kept,
                self._words,
                own,
                first,
                second,
            )
            self.f_a, self.f_b = self.f_a + f_a, self.f_b + f_b
            if n:
                self._found.append((part, shard, first[:n].copy()))
                measures.append(occurrences.measure(shard, first[:n], own[:1].repeat(n), own[1:].repeat(n)))
        self.measures = np.concatenate(measures)
        self._ends = np.cumsum([len(sentences) for _, _, sentences in self._found])
        if not is_listed and view.index.disclosure is not OPEN:
            if not view.index.vocabulary.shown[self._words].all():
                raise view.index.disclosure.too_rare()
            view.index.disclosure.require_common(len(self), len(distinct(self.documents)))

    def __len__(self) -> int:
        return len(self.measures)

    def totals(self, rows: Array | None = None, size: int = 1) -> Array:
        """The totals of all the sentences, or of each group if `rows` gives each sentence's."""
        totals = np.zeros((size, TOTALS), np.int64)
        occurrences.add_up(np.zeros(len(self), np.int32) if rows is None else rows, self.measures, totals)
        return totals

    @cached_property
    def documents(self) -> Array:
        return np.concatenate([np.zeros(0, np.int64), *(_documents_of(*found) for found in self._found)])

    @cached_property
    def repeats(self) -> int:
        """How many of the sentences have the same lower-cased forms as an earlier one."""
        keys = np.empty(len(self), np.uint64)
        for (_, shard, sentences), end in zip(self._found, self._ends):
            _sentence_keys(shard.tokens, shard.sentences, shard.form_keys, sentences, keys[end - len(sentences) : end])
        return len(self) - len(distinct(keys))

    def frequencies_by(self, groups: Array, size: int) -> Array:
        """Each word's number of kept sentences in each group of documents."""
        totals, scratch = np.zeros((2, size), np.int64), self._view.scratch()
        for part, shard, kept in self._view.each():
            for total, word in zip(totals, shard.own_numbers(self._words).tolist()):
                if word >= 0:
                    count = postings.decode(shard.postings, shard.posting_offsets, word, kept, scratch)
                    np.add.at(total, groups[_documents_of(part, shard, scratch[:count])], 1)
        return totals

    @cached_property
    def _frames(self) -> tuple[Array, Array, Array]:
        """For each frame, commonest first: a sentence that has it, its sentences, and those in which a is X."""
        framed = np.flatnonzero(self.measures[:, FRAME] != NO_FRAME)
        order, starts = runs_of(self.measures[framed, FRAME])
        counts, leads = (
            np.diff(starts, append=len(framed)),
            np.add.reduceat(self.measures[framed[order], A_LEADS], starts),
        )
        ranking = np.argsort(-counts, kind="stable")
        return framed[order[starts]][ranking], counts[ranking], leads[ranking]

    @property
    def frame_count(self) -> int:
        return len(self._frames[0])

    def frames(self) -> Iterator[tuple[str, int, int, int]]:
        """Each frame's text, key, sentences, and sentences in which a is X."""
        for hit, count, leads in zip(*self._frames):
            row = self.measures[hit]
            text = occurrences.frame_text(self._locate(hit)[1], int(row[POSITION]), int(row[DISTANCE]))
            yield text, int(row[FRAME]), int(count), int(leads)

    def quote(self, hit: int) -> dict[str, Any]:
        """A sentence with its original spacing, cut around the two closest occurrences, and its source."""
        part, shard, sentence = self._locate(hit)
        first, distance = self.measures[hit, [POSITION, DISTANCE]].tolist()
        start = max(int(shard.sentences[sentence]), first - MAX_QUOTED_TOKENS)
        end = min(int(shard.sentences[sentence + 1]), first + distance + MAX_QUOTED_TOKENS)
        forms = shard.forms(start, end)
        pieces = [piece for form, space in zip(forms, shard.spaces_after(start, end)) for piece in (form, " " * space)][
            :-1
        ]
        left, right = 2 * (first - start), 2 * (first + distance - start)
        cut = {"before": pieces[:left], "first": pieces[left : left + 1], "between": pieces[left + 1 : right]}
        cut |= {"second": pieces[right : right + 1], "after": pieces[right + 1 :], "text": pieces}
        source = self._view.index.documents.describe(int(_documents_of(part, shard, np.int32(sentence))))
        frame = occurrences.frame_text(shard, first, distance) if self.measures[hit, FRAME] != NO_FRAME else None
        return {name: "".join(texts) for name, texts in cut.items()} | {"distance": distance, "frame": frame} | source

    def _locate(self, hit: int) -> tuple[Part, Shard, int]:
        place = int(self._ends.searchsorted(hit, "right"))
        part, shard, sentences = self._found[place]
        return part, shard, int(sentences[hit - self._ends[place]])


def partner_counts(view: View, word: int) -> Array:
    """For every word of the corpus, how many kept sentences it shares with this one; 0 if that may not be shown."""
    vocabulary, scratch = view.index.vocabulary, view.scratch()
    totals, documents, last_document = np.zeros((3, len(vocabulary.frequency)), np.int64)
    for part, shard, kept in view.each():
        own = int(shard.own_numbers(np.array([word], np.int32))[0])
        if own >= 0:
            found = scratch[: postings.decode(shard.postings, shard.posting_offsets, own, kept, scratch)]
            company = np.zeros((len(shard.own_words) + 1, _COMPANY_COLUMNS), np.int32)
            company[:, _LAST_SENTENCE] = -1
            company[shard.own_words, _LAST_DOCUMENT] = last_document[shard.corpus_words]
            # Documents are numbered from 1 here, so that 0 is none yet.
            sources = _documents_of(part, shard, found) + 1
            _count_company(shard.tokens, shard.sentences, shard.type_words, found, sources, company)
            company = company[shard.own_words]
            totals[shard.corpus_words] += company[:, _SENTENCES]
            documents[shard.corpus_words] += company[:, _DOCUMENTS]
            last_document[shard.corpus_words] = company[:, _LAST_DOCUMENT]
    return np.where(view.index.disclosure.is_common(totals, documents) & vocabulary.shown, totals, 0)


def _documents_of(part: Part, shard: Shard, sentences: Any) -> Array:
    return np.asarray(shard.documents.searchsorted(sentences, "right") + (part.first_document - 1))


@kernel
def _shared_sentences(
    corpus_words: Array, own_words: Array, data: Array, offsets: Array, kept: Array,
    words: Array, own: Array, first: Array, second: Array,
) -> tuple[int, int, int]:  # fmt: skip
    """Both words' frequencies in a shard, and how many sentences they share, which are left in `first`."""
    own[0], own[1] = own_number(corpus_words, own_words, words[0]), own_number(corpus_words, own_words, words[1])
    f_a = postings.decode(data, offsets, own[0], kept, first) if own[0] >= 0 else 0
    f_b = postings.decode(data, offsets, own[1], kept, second) if own[1] >= 0 else 0
    return f_a, f_b, postings.intersect(first, f_a, second, f_b)


@kernel
def _sentence_keys(tokens: Array, sentences: Array, form_keys: Array, found: Array, keys: Array) -> None:
    for hit in range(len(found)):
        key = np.uint64(0)
        for token in tokens[sentences[found[hit]] : sentences[found[hit] + 1]]:
            key = scramble(key + form_keys[token])
        keys[hit] = key


@kernel
def _count_company(
    tokens: Array, sentences: Array, type_words: Array, found: Array, documents: Array, company: Array
) -> None:
    for hit in range(len(found)):
        sentence, document = found[hit], documents[hit]
        for token in tokens[sentences[sentence] : sentences[sentence + 1]]:
            row = company[type_words[token]]
            row[_SENTENCES] += row[_LAST_SENTENCE] != sentence  # a branch here would be mispredicted often
            row[_DOCUMENTS] += row[_LAST_DOCUMENT] != document
            row[_LAST_SENTENCE], row[_LAST_DOCUMENT] = sentence, document

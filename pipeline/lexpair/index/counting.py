"""`lexpair run`: one function mapped over the shards. Every count is a whole number, so adding them is exact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexpair.index import occurrences
from lexpair.index.control import Candidates, Draw, word_hashes
from lexpair.index.frames import FrameTally, ObservedPairs
from lexpair.index.occurrences import TOTALS
from lexpair.index.passages import Passages
from lexpair.index.reader import Index, Part, Rule
from lexpair.index.search import UNLISTED, PairTable, find_pairs, listed_words
from lexpair.lexicon.base import LexiconPairs
from lexpair.lexicon.keys import pair_keys, pair_words
from lexpair.native.arrays import Array, runs_of
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.results.studies import Control, RelationFrame
from lexpair.settings import Settings
from lexpair.words import CLASSES, CONTROL, split_key

_SHARDS_A_TASK = 12


@dataclass
class CorpusTotals:
    """The lexicon's pairs, then the control's."""

    keys: Array
    relation: Array
    labels: list[str]
    totals: Array
    expected_nearby: Array
    frequency: Array
    sentences: int
    too_short: int
    too_long: int
    frames: list[RelationFrame]


@dataclass
class _Job:
    """What every task needs to know."""

    corpus_words: Array
    table: PairTable
    passages: Passages
    draw: Draw


class _Tally:
    def __init__(self, job: _Job, limits: Array) -> None:
        self.totals = np.zeros((len(job.table.pairs), TOTALS), np.int64)
        self.nearby = np.zeros(len(job.table.pairs), np.int64)
        self.frequency = np.zeros(len(job.corpus_words), np.int64)
        self.verdicts = np.zeros(3, np.int64)
        self.control, self.frames = Candidates(limits), FrameTally()

    def merge(self, other: "_Tally", job: _Job) -> None:
        self.totals += other.totals
        self.nearby += other.nearby
        self.frequency += other.frequency
        self.verdicts += other.verdicts
        self.control.limits[:] = np.minimum(self.control.limits, other.control.limits)
        self.control.add(other.control.keys, other.control.totals, job.table, job.draw)
        self.frames.merge(other.frames)


def pair_table(words: Sequence[str], keys: Array, seed: int = 0) -> PairTable:
    classes = [CLASSES.index(split_key(word)[1]) for word in words]
    return PairTable.of(np.array(classes, np.uint8), word_hashes(words, seed), keys)


def count_pairs(
    index: Index, listed: LexiconPairs, settings: Settings, compute: Compute, progress: Progress
) -> CorpusTotals:
    parts = index.parts(Rule.of(settings))
    size = 0 if listed.control is Control.LISTED else settings.control_pairs
    job = _Job(
        index.vocabulary.find(listed.words),
        pair_table(listed.words, listed.keys, settings.seed),
        Passages(listed.keys, len(listed.words)),
        Draw(size, settings.min_cooccurrences, listed.linked() if size else listed.keys[:0]),
    )
    tally = _Tally(job, job.draw.first_limits())
    with compute.pool([index.folder.folder]) as pool:
        shared, step = pool.share(job), min(_SHARDS_A_TASK, -(-len(parts) // (4 * pool.width)))
        starts = range(0, len(parts), step)  # a task starts from the control's limits as they are by then
        tasks: Iterator[tuple[Any, ...]] = ((shared, parts[n : n + step], tally.control.limits) for n in starts)
        for done, counted in enumerate(pool.in_order(_count_parts, tasks), 1):
            tally.merge(counted, job)
            progress("Counting", done / len(starts))
    return _result(index, listed, job, tally)


def _count_parts(job: _Job, parts: list[Part], limits: Array) -> _Tally:
    tally = _Tally(job, limits)
    for part in parts:
        shard = part.open()
        verdicts, own = part.judge(shard), shard.own_numbers(job.corpus_words)
        tally.verdicts += [np.count_nonzero(sentences) for sentences in verdicts]
        sentences = listed_words(shard, own, verdicts.kept)
        job.passages.add(shard, sentences, verdicts.kept, tally.nearby, tally.frequency)
        for found, a, b, pairs in find_pairs(sentences, job.table, tally.control.limits):
            measures, keys = occurrences.measure(shard, found, own[a], own[b]), pair_keys(a, b)
            occurrences.add_up(pairs, measures, tally.totals)
            unlisted = np.flatnonzero(pairs == UNLISTED)
            tally.control.add(*_totals_by_key(keys[unlisted], measures[unlisted]), job.table, job.draw)
            wanted = pairs != UNLISTED
            wanted[unlisted] = tally.control.is_under_limit(keys[unlisted], job.table)
            tally.frames.add(part.number, keys[wanted], measures[wanted])
    return tally


def _totals_by_key(keys: Array, measures: Array) -> tuple[Array, Array]:
    order, starts = runs_of(keys)
    rows = np.repeat(np.arange(len(starts), dtype=np.int32), np.diff(starts, append=len(keys)))
    totals = np.zeros((len(starts), TOTALS), np.int64)
    occurrences.add_up(rows, measures[order], totals)
    return keys[order[starts]], totals


def _result(index: Index, listed: LexiconPairs, job: _Job, tally: _Tally) -> CorpusTotals:
    drawn, drawn_totals = tally.control.drawn(job.draw)
    labels = listed.labels if CONTROL in listed.labels else [*listed.labels, CONTROL]
    keys = np.concatenate([listed.keys, drawn])
    relation = np.concatenate([listed.relation, np.full(len(drawn), labels.index(CONTROL))])
    totals = np.concatenate([tally.totals, drawn_totals])

    observed = np.flatnonzero(totals[:, occurrences.N] >= job.draw.min_cooccurrences)
    observed = observed[np.argsort(keys[observed])]
    classes = job.table.word_classes[pair_words(keys[observed])[0]]
    frames = tally.frames.table(index, ObservedPairs(keys[observed], classes, relation[observed], labels, listed.words))

    nearby = np.concatenate([job.passages.by_pair(tally.nearby), np.full(len(drawn), np.nan)])
    kept, too_short, too_long = tally.verdicts.tolist()
    return CorpusTotals(keys, relation, labels, totals, nearby, tally.frequency, kept, too_short, too_long, frames)

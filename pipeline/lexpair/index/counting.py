"""`lexpair run`: one function mapped over the shards. Every count is a whole number, so adding them is exact."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexpair.analysis.link_rows import LINKS, PATH_REACH
from lexpair.index.chance_steps import chance_steps
from lexpair.index.constructions import Matcher
from lexpair.index.control import Candidates, Draw, word_hashes
from lexpair.index.frames import FrameTally, ObservedPairs
from lexpair.index.links import PATH, STEPS, path_text, walk
from lexpair.index.listed import ListedLemmas, ListedTerms
from lexpair.index.occurrences import DISTANCE, FRAME, NO_FRAME, NO_PAIR, frame_text
from lexpair.index.passages import Passages
from lexpair.index.patterns import ConstructionTable, table_of
from lexpair.index.reader import Index, Part, Rule
from lexpair.index.repeats import count_bits
from lexpair.index.rows import RelationFrame
from lexpair.index.search import UNLISTED, PairTable, find_pairs
from lexpair.index.term_table import TermTable
from lexpair.index.totals import PairTotals
from lexpair.index.vocabulary import ABSENT
from lexpair.lexicon.base import LexiconPairs
from lexpair.lexicon.keys import pair_keys, pair_words
from lexpair.lexicon.rows import Control
from lexpair.native.arrays import Array, distinct
from lexpair.native.numbering import Numbering
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.words import CLASSES, CONTROL, Term, split_key, word_key

_SHARDS_A_TASK = 12
_TASKS_A_WORKER = 4
_NO_PAIRS = np.zeros(0, np.int64)


@dataclass
class ListTotals:
    """Some pairs over the whole corpus. In each, a is the word with the lower number."""

    totals: Array
    """One record of the type `totals.TOTAL` for each pair."""
    by_construction: Array
    by_link: Array
    """It has no links for a corpus without trees."""
    frequency: Array
    """Each word's number of kept sentences."""
    sentences: int


@dataclass
class CorpusTotals(ListTotals):
    """The totals of a study: the lexicon's pairs first, and then the control's."""

    keys: Array
    relation: Array
    labels: list[str]
    expected_nearby: Array
    too_short: int
    too_long: int
    repeats: int
    frames: list[RelationFrame]
    paths: list[RelationFrame]


@dataclass
class _Job:
    """The inputs that every counting task shares."""

    listed: ListedLemmas | ListedTerms
    table: PairTable
    constructions: ConstructionTable
    matcher: Matcher
    passages: Passages
    draw: Draw
    links: int
    """How many are counted: none in a corpus without trees."""
    word_classes: Array
    is_study: bool
    """A study also counts frames, paths and the steps that chance gives."""


class _Tally:
    """The counts from a run of consecutive shards."""

    def __init__(self, job: _Job, limits: Array) -> None:
        sizes = len(job.constructions.names), job.links
        self.listed, self.control = PairTotals(*sizes), Candidates(limits, PairTotals(*sizes))
        self.frames, self.paths = FrameTally(), FrameTally()
        self.nearby = np.zeros(job.passages.pairs, np.int64)
        self.frequency = np.zeros(len(job.listed), np.int64)
        self.kept = self.too_short = self.too_long = self.repeats = 0

    def append(self, later: "_Tally") -> None:
        self.listed.append(later.listed)
        self.control.append(later.control)
        self.frames.merge(later.frames)
        self.paths.merge(later.paths)
        self.nearby += later.nearby
        self.frequency += later.frequency
        self.kept += later.kept
        self.too_short += later.too_short
        self.too_long += later.too_long
        self.repeats += later.repeats

    def count(self, job: _Job, part: Part) -> None:
        shard = part.open()
        verdicts = part.judge(shard)
        self.kept += int(np.count_nonzero(verdicts.kept))
        self.too_short += int(np.count_nonzero(verdicts.too_short))
        self.too_long += int(np.count_nonzero(verdicts.too_long))
        if part.repeats is not None:
            self.repeats += count_bits(part.repeats)
        sentences, measure = job.listed.search(shard, verdicts.kept, job.constructions.openers)
        job.passages.add(shard, sentences, verdicts.kept, self.nearby, self.frequency)

        document_of = shard.document_numbers(part.first_document)
        for found, a, b, pairs in find_pairs(sentences, job.table, self.control.limits):
            keys, measures = pair_keys(a, b), measure(found, a, b)
            hits = (keys, measures, document_of[found], job.matcher.match(shard, found, measures))
            is_listed = pairs != UNLISTED
            wanted = is_listed & (measures[:, DISTANCE] != NO_PAIR)
            links = None
            if shard.trees:  # only a study's checks need the chance steps, and the control takes no part in those
                checked = is_listed & job.is_study
                links = walk(shard, measures), chance_steps(shard, job.word_classes, found, measures, checked)
            self.listed.add(*hits, wanted, links)
            self.control.totals.add(*hits, ~is_listed, links)
            self.control.narrow_if_grown(job.table, job.draw)
            if job.is_study:
                wanted[~is_listed] = self.control.is_under_limit(keys[~is_listed], job.table)
                frames = measures[:, FRAME]
                self.frames.add(part.number, frames, keys, measures, wanted & (frames != NO_FRAME))
                if links:
                    steps, paths = links[0][:, STEPS], links[0][:, PATH]
                    self.paths.add(part.number, paths, keys, measures, wanted & (steps > 0) & (steps <= PATH_REACH))


def pair_table(words: Sequence[str], keys: Array, seed: int = 0) -> PairTable:
    """The search table for these pairs. Words are paired within their class, unless some pair spans two classes."""
    classes = np.array([CLASSES.index(split_key(word)[1]) for word in words], np.uint8)
    a, b = pair_words(keys)
    if (classes[a] != classes[b]).any():
        classes[:] = 0
    return PairTable.of(classes, word_hashes(words, seed), keys)


def count_list(
    index: Index, terms: Sequence[Term], keys: Array, settings: Settings, compute: Compute, progress: Progress
) -> ListTotals:
    """Count given pairs of distinct terms, without a control, passages or frames. `keys` may repeat a pair."""
    listed: ListedLemmas | ListedTerms
    if all(term.is_lemma for term in terms):
        words = [word_key(*term) for term in terms]
        listed, table = ListedLemmas(index.vocabulary.find(words)), pair_table(words, distinct(keys))
    else:
        listed = ListedTerms(TermTable.of(index, terms), len(terms))
        table = PairTable.of(np.zeros(len(terms), np.uint8), word_hashes(list(map(str, terms)), 0), distinct(keys))
    tally = _count(index, _job(index, listed, table, settings), settings, compute, progress)
    return ListTotals(*tally.listed.finished(keys), tally.listed.by_link(keys), tally.frequency, tally.kept)


def count_pairs(
    index: Index, listed: LexiconPairs, settings: Settings, compute: Compute, progress: Progress
) -> CorpusTotals:
    words = index.vocabulary.find(listed.words)
    job = _job(index, ListedLemmas(words), pair_table(listed.words, listed.keys, settings.seed), settings)
    commonness = np.zeros(len(words))
    commonness[words != ABSENT] = index.vocabulary.frequency[words[words != ABSENT]]
    job = replace(job, passages=Passages(listed.keys, commonness), is_study=True)
    if settings.control_pairs and listed.control is not Control.LISTED:
        job.draw = Draw(settings.control_pairs, settings, Numbering.of(listed.linked()))
    tally = _count(index, job, settings, compute, progress)

    drawn = np.sort(tally.control.narrow(job.table, job.draw))
    labels = listed.labels if CONTROL in listed.labels else [*listed.labels, CONTROL]
    keys = np.concatenate([listed.keys, drawn])
    relation = np.concatenate([listed.relation, np.full(len(drawn), labels.index(CONTROL))])
    finished = zip(tally.listed.finished(listed.keys), tally.control.totals.finished(drawn))
    totals, by_construction = map(np.concatenate, finished)

    order = np.argsort(keys)
    chosen = order[settings.observes(totals["n"], totals["documents"])[order]]
    observed = ObservedPairs(keys[chosen], job.table.classes(keys[chosen]), relation[chosen], labels, listed.words)
    openers = job.constructions.openers
    return CorpusTotals(
        totals=totals,
        by_construction=by_construction,
        by_link=np.concatenate([tally.listed.by_link(listed.keys), tally.control.totals.by_link(drawn)]),
        frequency=tally.frequency,
        sentences=tally.kept,
        keys=keys,
        relation=relation,
        labels=labels,
        expected_nearby=np.concatenate([job.passages.by_pair(tally.nearby), np.full(len(drawn), np.nan)]),
        too_short=tally.too_short,
        too_long=tally.too_long,
        repeats=tally.repeats,
        frames=tally.frames.table(index, observed, lambda shard, x, y: frame_text(shard, x, x, y - x, openers)),
        paths=tally.paths.table(index, observed, lambda shard, x, y: path_text(shard, (x, x), (y, y))),
    )


def _job(index: Index, listed: ListedLemmas | ListedTerms, table: PairTable, settings: Settings) -> _Job:
    """A job that counts only these pairs, without a control, passages or frames."""
    constructions = table_of(settings)
    return _Job(
        listed=listed,
        table=table,
        constructions=constructions,
        matcher=Matcher(constructions, index.vocabulary.classes),
        passages=Passages(_NO_PAIRS, np.zeros(len(listed))),
        draw=Draw(0, settings, Numbering()),
        links=len(LINKS) if index.has_trees else 0,
        word_classes=index.vocabulary.classes,
        is_study=False,
    )


def _count(index: Index, job: _Job, settings: Settings, compute: Compute, progress: Progress) -> _Tally:
    parts, tally = index.parts(Rule.of(settings), compute), _Tally(job, job.draw.first_limits())
    with compute.pool([index.folder.folder]) as pool:
        shared, step = pool.share(job), min(_SHARDS_A_TASK, -(-len(parts) // (_TASKS_A_WORKER * pool.width)))
        starts = range(0, len(parts), step)
        # Threads share the control's limits. On a cluster, a task starts from them as they are by then.
        tasks = ((shared, parts[start : start + step], tally.control.limits) for start in starts)
        for done, counted in enumerate(pool.in_order(_count_parts, tasks), 1):
            tally.append(counted)
            tally.control.narrow(job.table, job.draw)
            progress("Counting", done / len(starts))
    return tally


def _count_parts(job: _Job, parts: list[Part], limits: Array) -> _Tally:
    tally = _Tally(job, limits)
    for part in parts:
        tally.count(job, part)
    return tally

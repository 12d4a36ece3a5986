"""Frames by relation: how many sentences, and how many distinct pairs, each frame has. Paths are counted alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexpair.index.occurrences import DISTANCE, POSITION
from lexpair.index.reader import Index
from lexpair.index.rows import FramePair, RelationFrame
from lexpair.index.shard import Shard
from lexpair.lexicon.keys import pair_words
from lexpair.native.arrays import MIX, Array, Growing, distinct, runs_of
from lexpair.native.kernels import kernel
from lexpair.native.numbering import Numbering
from lexpair.words import CLASSES, Pos, split_key

KEPT_FRAMES = 25
"""A frame is stored, for every relation, if it is among this many commonest of any one."""
KEPT_PAIRS = 20

# The columns of a tally's rows. The last three give an example: a shard, and two of its tokens.
_COLUMNS = 6
_FRAME, _PAIR, _SENTENCES, _SHARD, _X, _Y = range(_COLUMNS)
_NO_PAIR = -1

Spell = Callable[[Shard, int, int], str]
"""Gives the text of a frame, from the tokens of an X and a Y that stand in it."""


class ObservedPairs(NamedTuple):
    keys: Array
    """The pairs' keys, sorted."""
    classes: Array
    relations: Array
    """Each pair's relation, as an index into `labels`."""
    labels: list[str]
    words: Sequence[str]


class FrameTally:
    """A row for each frame of each pair, with a place where it occurs. Frames are spelt out only at the end."""

    def __init__(self) -> None:
        self._keys, self._rows = Numbering(), Growing(np.int64, _COLUMNS)

    def add(self, shard: int, frames: Array, pairs: Array, measures: Array, chosen: Array) -> None:
        """Count the chosen hits. `frames` and `pairs` have each one's keys."""
        hits = np.flatnonzero(chosen)
        places = self._places(frames[hits] + pairs[hits] * MIX)
        _count(hits, places, shard, frames, pairs, measures, self._rows.values)

    def merge(self, other: "FrameTally") -> None:
        places = self._places(other._keys.keys)
        _merge(places, other._rows.values, self._rows.values)

    def _places(self, keys: Array) -> Array:
        places = self._keys.add(keys)
        self._rows.new_rows(self._keys.size - self._rows.size)
        return places

    def table(self, index: Index, pairs: ObservedPairs, spell_at: Spell) -> list[RelationFrame]:
        """Rows by relation, first over all classes and then in each."""
        rows = self._rows.values
        places = pairs.keys.searchsorted(rows[:, _PAIR])
        observed = np.flatnonzero(np.append(pairs.keys, _NO_PAIR)[places] == rows[:, _PAIR])
        order, starts = runs_of(rows[observed, _FRAME])
        rows, places = rows.take(observed[order], axis=0), places[observed[order]]
        rows[:, _FRAME] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
        classes, relations = pairs.classes[places], pairs.relations[places]

        @cache
        def spell(frame: int) -> str:
            shard, x, y = rows[starts[frame], _SHARD:].tolist()
            return spell_at(index.shard(shard), x, y)

        table = list(_by_relation(None, rows, relations, pairs, spell))
        for number, pos in enumerate(CLASSES):
            inside = np.flatnonzero(classes == number)
            table += _by_relation(pos, rows.take(inside, axis=0), relations[inside], pairs, spell)
        return table


@kernel
def _count(hits: Array, places: Array, shard: int, frames: Array, pairs: Array, measures: Array, rows: Array) -> None:
    for hit, place in zip(hits, places):
        row, x = rows[place], measures[hit, POSITION]
        row[_FRAME], row[_PAIR], row[_SENTENCES] = frames[hit], pairs[hit], row[_SENTENCES] + 1
        row[_SHARD], row[_X], row[_Y] = shard, x, x + measures[hit, DISTANCE]


@kernel
def _merge(places: Array, others: Array, rows: Array) -> None:
    for other, place in enumerate(places):
        sentences = rows[place, _SENTENCES]
        for column in range(_COLUMNS):
            rows[place, column] = others[other, column]
        rows[place, _SENTENCES] += sentences


def _by_relation(
    pos: Pos | None, rows: Array, relations: Array, pairs: ObservedPairs, spell: Callable[[int], str]
) -> Iterator[RelationFrame]:
    """The rows come sorted by frame, and the frames are numbered in the order of their hashes."""
    by_relation = {
        pairs.labels[relation]: rows.compress(relations == relation, axis=0)
        for relation in distinct(relations).tolist()
    }
    shown = sorted({frame for own in by_relation.values() for frame in _commonest(own)})
    for label, own in by_relation.items():
        starts, ends = (own[:, _FRAME].searchsorted(shown, side) for side in ("left", "right"))
        found = [
            RelationFrame(
                pos=pos,
                relation=label,
                frame=spell(frame),
                sentences=int(own[start:end, _SENTENCES].sum()),
                pairs=int(end - start),
                examples=_commonest_pairs(own[start:end], pairs.words),
            )
            for frame, start, end in zip(shown, starts, ends)
            if end > start
        ]
        yield from sorted(found, key=lambda row: (-row["sentences"], row["frame"]))


def _commonest(rows: Array) -> list[int]:
    """The `KEPT_FRAMES` commonest frames. Ties go to the higher number, so that every run gives the same."""
    starts = np.flatnonzero(np.diff(rows[:, _FRAME], prepend=-1))
    sentences = np.add.reduceat(rows[:, _SENTENCES], starts)
    common = np.flatnonzero(sentences >= np.sort(sentences)[-KEPT_FRAMES:][0])  # a stable sort of all would be slow
    kept = common[np.argsort(sentences[common], kind="stable")[-KEPT_FRAMES:]]
    return list(rows[starts[kept], _FRAME].tolist())


def _commonest_pairs(rows: Array, words: Sequence[str]) -> list[FramePair]:
    rows = rows[np.lexsort((rows[:, _PAIR], -rows[:, _SENTENCES]))[:KEPT_PAIRS]]
    found = []
    for a, b, sentences in zip(*(column.tolist() for column in (*pair_words(rows[:, _PAIR]), rows[:, _SENTENCES]))):
        (first, pos), (second, _) = split_key(words[a]), split_key(words[b])
        found.append(FramePair(pos=pos, a=first, b=second, sentences=sentences))
    return found

"""Frames by relation: how many sentences, and how many distinct pairs, each construction has."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lexpair.index.occurrences import DISTANCE, FRAME, NO_FRAME, POSITION, frame_text
from lexpair.index.reader import Index
from lexpair.native.arrays import Array, distinct, runs_of
from lexpair.words import CLASSES

KEPT_FRAMES = 25
"""A frame is stored, for every relation, if it is among this many commonest of any one."""
KEPT_PAIRS = 20

_FRAME, _PAIR, _SENTENCES, _EXAMPLE = range(4)
_MIX = np.int64(0x2545F4914F6CDD1D)


class FrameTally:
    """A row for each frame of each pair, with a place where it occurs. Frames are spelt out only at the end."""

    def __init__(self) -> None:
        self._parts = [np.zeros((0, 4), np.int64)]
        self._waiting = 0

    def add(self, shard: int, keys: Array, measures: Array) -> None:
        framed = np.flatnonzero(measures[:, FRAME] != NO_FRAME)
        measures = measures[framed]
        example = shard << 36 | measures[:, POSITION] << 3 | measures[:, DISTANCE]
        self._take(np.stack([measures[:, FRAME], keys[framed], np.ones_like(example), example], axis=1))

    def merge(self, other: "FrameTally") -> None:
        for rows in other._parts:
            self._take(rows)

    def _take(self, rows: Array) -> None:
        self._parts.append(rows)
        self._waiting += len(rows)
        if self._waiting > max(1 << 20, len(self._parts[0])):
            self._condense()

    def _condense(self) -> Array:
        rows, self._parts = np.concatenate(self._parts), []
        order, starts = runs_of(rows[:, _FRAME] + rows[:, _PAIR] * _MIX)
        sentences = np.add.reduceat(rows[order, _SENTENCES], starts)
        rows = rows[order[starts]]
        rows[:, _SENTENCES] = sentences
        self._parts, self._waiting = [rows], 0
        return rows

    def table(self, index: Index, pairs: "ObservedPairs") -> list[dict[str, Any]]:
        """Rows by class (None for all four) and relation. `examples` are the commonest pairs, as key and sentences."""
        rows = self._condense()
        cells = pairs.cells_of(rows[:, _PAIR])
        rows, cells = rows[cells >= 0], cells[cells >= 0]
        order, starts = runs_of(rows[:, _FRAME])
        rows, cells = rows[order], cells[order]
        frames = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))

        @cache
        def text(frame: int) -> str:
            example = int(rows[starts[frame], _EXAMPLE])
            return frame_text(index.shard(example >> 36), example >> 3 & (1 << 33) - 1, example & 7)

        table = []
        for pos in (None, *range(len(CLASSES))):
            inside = np.arange(len(rows)) if pos is None else np.flatnonzero(cells % len(CLASSES) == pos)
            relations = cells[inside] // len(CLASSES)
            own = {relation: inside[relations == relation] for relation in distinct(relations).tolist()}
            shown = {frame for chosen in own.values() for frame in _commonest(frames[chosen], rows[chosen, _SENTENCES])}
            for relation, chosen in own.items():
                cell = {"pos": None if pos is None else CLASSES[pos], "relation": pairs.labels[relation]}
                spans = np.searchsorted(frames[chosen], [list(shown), [frame + 1 for frame in shown]]).T
                found = [
                    cell | _describe(text(frame), rows[chosen[a:b]]) for frame, (a, b) in zip(shown, spans) if b > a
                ]
                table += sorted(found, key=lambda row: (-row["sentences"], row["frame"]))
        return table


class ObservedPairs(NamedTuple):
    keys: Array
    """Sorted."""
    cells: Array
    """Each pair's relation × 4 + class."""
    labels: list[str]

    def cells_of(self, keys: Array) -> Array:
        places = self.keys.searchsorted(keys)
        return np.where(np.append(self.keys, -1)[places] == keys, np.append(self.cells, -1)[places], -1)


def _commonest(frames: Array, sentences: Array) -> list[int]:
    """Frames come sorted, numbered in the order of their hashes, so ties fall the same way on every run."""
    starts = np.flatnonzero(np.diff(frames, prepend=-1))
    ranks = -(np.add.reduceat(sentences, starts) * (frames[-1] + 1) + frames[starts])
    return list(frames[starts][np.argpartition(ranks, min(KEPT_FRAMES, len(starts) - 1))[:KEPT_FRAMES]].tolist())


def _describe(frame: str, rows: Array) -> dict[str, Any]:
    commonest = rows[np.lexsort((rows[:, _PAIR], -rows[:, _SENTENCES]))[:KEPT_PAIRS]]
    examples = commonest[:, [_PAIR, _SENTENCES]].tolist()
    return {"frame": frame, "sentences": int(rows[:, _SENTENCES].sum()), "pairs": len(rows), "examples": examples}

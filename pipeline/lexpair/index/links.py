"""How two terms are linked in their sentence's dependency tree.

The *path* goes from X up to the lowest head that X and Y share, and down to Y. Each of its *steps* has the label of the
arc's dependent. A phrase stands in the tree where its highest token does.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexpair.analysis.link_rows import LINKS
from lexpair.errors import LexpairError
from lexpair.index.occurrences import DISTANCE, END, NO_PAIR, POSITION, START
from lexpair.index.shard import Shard
from lexpair.index.trees import NO_TREE, ROOT, SENTENCE_PLACES, Trees, depth_of, head_of, label_of, place_of
from lexpair.native.arrays import Array
from lexpair.native.interner import hashes
from lexpair.native.kernels import kernel, scramble, step
from lexpair.native.strings import Strings

# What a walk gives for one sentence: its place in LINKS, its steps, and a hash of its path.
WALK_COLUMNS = 3
LINK, STEPS, PATH = range(WALK_COLUMNS)
NO_LINK = -1
"""That of a sentence without a tree. It has no steps."""

_CONJUNCTS, _ONE_WORD, _DEPENDENT, _NESTED, _SAME_ROLE, _SAME_HEAD, _APART = range(len(LINKS))
_COORDINATES, _JOINS = 1, 2
_KINDS = {"conj": _COORDINATES, "compound": _JOINS, "flat": _JOINS, "fixed": _JOINS}
_PATH = re.compile(r"x((?:↑[^↑↓]+)*)((?:↓[^↑↓]+)*)y")

# A *climb* is the way up from a token: its steps, a hash of their labels, and the kinds that all of those have.
_NO_CLIMB = (0, 0, _COORDINATES | _JOINS)
_Climb = tuple[int, int, int]


class _Labels(NamedTuple):
    keys: Array
    kinds: Array


def walk(shard: Shard, measures: Array) -> Array:
    """A row for each row of `measures`."""
    walks = np.zeros((len(measures), WALK_COLUMNS), np.int64)
    walks[:, LINK] = NO_LINK
    if shard.trees:
        _walk(shard.trees, _labels(tuple(shard.labels)), measures, np.zeros((SENTENCE_PLACES, 4), np.int64), walks)
    return walks


def path_text(shard: Shard, x: tuple[int, int], y: tuple[int, int]) -> str:
    """Like X ↑nsubj ↓obj Y. `x` and `y` are each a first and a last token, in a sentence that has a tree."""
    assert shard.trees
    room = np.empty((SENTENCE_PLACES, 2), np.int64)
    above_x, above_y = (room[: _list_arcs(shard.trees, first, last, room)].tolist() for first, last in (x, y))
    while above_x and above_y and above_x[-1] == above_y[-1]:
        del above_x[-1], above_y[-1]
    up, down = ([shard.labels[label] for _, label in arcs] for arcs in (above_x, above_y[::-1]))
    return " ".join(["X", *(f"↑{label}" for label in up), *(f"↓{label}" for label in down), "Y"])


def path_key(text: str) -> int:
    """What a walk gives as the PATH of a sentence whose path is written so."""
    if not (found := _PATH.fullmatch("".join(text.lower().split()))):
        raise LexpairError(
            f"“{text}” is no path. Write the steps up from X, and then those down, like: X ↑nsubj ↓obj Y"
        )
    up, down = found[1].split("↑")[1:], found[2].split("↓")[1:]
    return int(_path_key(_labels((*up, *down[::-1])), len(up)))


@lru_cache(64)
def _labels(names: tuple[str, ...]) -> _Labels:
    kinds = np.array([_KINDS.get(name, 0) for name in names], np.int64)
    return _Labels(hashes(Strings.of(names)).view(np.int64), kinds)


@step
def _highest(trees: Trees, first: int, last: int) -> int:
    """Of a span's tokens, the first that is nearest to the root."""
    highest = first
    for token in range(first + 1, last + 1):
        if depth_of(trees, token) < depth_of(trees, highest):
            highest = token
    return highest


@kernel
def _list_arcs(trees: Trees, first: int, last: int, arcs: Array) -> int:
    """Write a span's highest token and each above it, with their labels. Returns how many there are."""
    token, count = _highest(trees, first, last), 0
    while token != ROOT:
        arcs[count, 0], arcs[count, 1] = token, label_of(trees, token)
        token, count = head_of(trees, token), count + 1
    return count


@step
def _unsigned(key: int) -> np.uint64:
    return np.uint64(np.int64(key))  # uncompiled, NumPy refuses a negative int


@step
def _one_higher(climb: _Climb, labels: _Labels, label: int) -> _Climb:
    steps, key, kinds = climb
    mixed = scramble(_unsigned(key) + _unsigned(labels.keys[label]))
    return steps + 1, int(np.int64(mixed)), kinds & labels.kinds[label]


@step
def _joined(up: _Climb, down: _Climb) -> int:
    return int(np.int64(scramble(_unsigned(up[1]) + np.uint64(1)) ^ _unsigned(down[1]))) | 1


@kernel
def _path_key(labels: _Labels, from_x: int) -> int:
    """The labels are those from X upwards, and then those from Y."""
    up = down = _NO_CLIMB
    for label in range(len(labels.keys)):
        if label < from_x:
            up = _one_higher(up, labels, label)
        else:
            down = _one_higher(down, labels, label)
    return _joined(up, down)


@step
def _role(trees: Trees, kinds: Array, token: int) -> int:
    """A token's label; for a conjunct, the role of its head."""
    while kinds[label_of(trees, token)] == _COORDINATES and head_of(trees, token) != ROOT:
        token = head_of(trees, token)
    return label_of(trees, token)


@step
def _link(trees: Trees, kinds: Array, x: int, y: int, up: _Climb, down: _Climb) -> int:
    steps, shared_kind = up[0] + down[0], up[2] & down[2]
    if shared_kind:
        return _CONJUNCTS if shared_kind == _COORDINATES else _ONE_WORD
    if not (up[0] and down[0]):
        return _DEPENDENT if steps == 1 else _NESTED
    if _role(trees, kinds, x) == _role(trees, kinds, y):
        return _SAME_ROLE
    return _SAME_HEAD if steps == 2 else _APART


@kernel
def _walk(trees: Trees, labels: _Labels, measures: Array, reached: Array, walks: Array) -> None:
    """X and each token above it get a row of `reached`: the hit's mark, and the climb from X. Y climbs to the first."""
    for hit in range(len(measures)):
        row, mark = measures[hit], hit + 1
        if row[DISTANCE] == NO_PAIR or head_of(trees, row[START]) == NO_TREE:
            continue
        x, y = _highest(trees, row[START], row[POSITION]), _highest(trees, row[POSITION] + row[DISTANCE], row[END])
        token, up = x, _NO_CLIMB
        while token != ROOT:
            own = reached[place_of(token)]
            own[0], (own[1], own[2], own[3]) = mark, up
            token, up = head_of(trees, token), _one_higher(up, labels, label_of(trees, token))
        token, down = y, _NO_CLIMB
        while reached[place_of(token), 0] != mark:
            token, down = head_of(trees, token), _one_higher(down, labels, label_of(trees, token))
        own = reached[place_of(token)]
        up = own[1], own[2], own[3]
        walks[hit, LINK] = _link(trees, labels.kinds, x, y, up, down)
        walks[hit, STEPS], walks[hit, PATH] = up[0] + down[0], _joined(up, down)

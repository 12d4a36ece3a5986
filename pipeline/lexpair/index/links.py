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
from lexpair.index.occurrences import DISTANCE, END, POSITION, START, UNIT, closest
from lexpair.index.shard import MAX_SENTENCE_TOKENS, Shard
from lexpair.index.trees import NO_TREE, ROOT, Trees, head_of, label_of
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


class _Labels(NamedTuple):
    keys: Array
    kinds: Array


def walk(shard: Shard, measures: Array) -> Array:
    """A row for each row of `measures`."""
    walks = np.zeros((len(measures), WALK_COLUMNS), np.int64)
    walks[:, LINK] = NO_LINK
    if shard.trees:
        from_x, from_y = _room_for_a_path()
        _walk(shard.trees, _labels(tuple(shard.labels)), measures, from_x, from_y, walks)
    return walks


def path_text(shard: Shard, x: tuple[int, int], y: tuple[int, int]) -> str:
    """Like X ↑nsubj ↓obj Y. `x` and `y` are each a first and a last token, in a sentence that has a tree."""
    assert shard.trees
    from_x, from_y = _room_for_a_path()
    up, down = _path(shard.trees, *x, *y, from_x, from_y)
    steps = [f"↑{shard.labels[label]}" for label in from_x[:up]]
    steps += [f"↓{shard.labels[label]}" for label in from_y[:down][::-1]]
    return " ".join(["X", *steps, "Y"])


def path_key(text: str) -> int:
    """What a walk gives as the PATH of a sentence whose path is written so."""
    if not (found := _PATH.fullmatch("".join(text.lower().split()))):
        raise LexpairError(
            f"“{text}” is no path. Write the steps up from X, and then those down, like: X ↑nsubj ↓obj Y"
        )
    up, down = found[1].split("↑")[1:], found[2].split("↓")[1:]
    places = np.arange(len(up) + len(down), dtype=np.int32)
    return int(_path_key(hashes(Strings.of([*up, *down[::-1]])), places[: len(up)], places[len(up) :]))


def chance_steps(shard: Shard, word_classes: Array, sentences: Array, measures: Array) -> Array:
    """For hits of two lemmas: the mean steps between any two words of X's class in the sentence, in UNITs.

    Each two are measured as X and Y are, so two words that are drawn from the sentence have that many steps on average.
    """
    chances = np.zeros(len(sentences), np.int64)
    if shard.trees:
        text = shard.tokens, shard.sentences, shard.type_words, shard.classes_of_words(word_classes)
        _chance_steps(shard.trees, *text, sentences, measures, np.empty((MAX_SENTENCE_TOKENS, 3), np.int64), chances)
    return chances


def _room_for_a_path() -> Array:
    return np.empty((2, MAX_SENTENCE_TOKENS), np.int32)


@lru_cache(64)
def _labels(names: tuple[str, ...]) -> _Labels:
    return _Labels(hashes(Strings.of(names)), np.array([_KINDS.get(name, 0) for name in names], np.uint8))


@step
def _depth(trees: Trees, token: int) -> int:
    depth, head = 0, head_of(trees, token)
    while head != ROOT:
        depth, head = depth + 1, head_of(trees, head)
    return depth


@step
def _highest(trees: Trees, first: int, last: int) -> tuple[int, int]:
    """Of a span's tokens, the first that is nearest to the root, and its depth."""
    highest, least = first, _depth(trees, first)
    for token in range(first + 1, last + 1):
        depth = _depth(trees, token)
        if depth < least:
            highest, least = token, depth
    return highest, least


@step
def _steps(trees: Trees, x: int, x_depth: int, y: int, y_depth: int) -> tuple[int, int]:
    """How many steps lead from each of two tokens up to the lowest head that they share."""
    up = down = 0
    while x != y:
        if x_depth - up > y_depth - down:
            x, up = head_of(trees, x), up + 1
        else:
            y, down = head_of(trees, y), down + 1
    return up, down


@step
def _write_labels(trees: Trees, token: int, labels: Array) -> None:
    """Those of the arcs from a token upwards."""
    for place in range(len(labels)):
        labels[place], token = label_of(trees, token), head_of(trees, token)


@step
def _climb(trees: Trees, x: int, x_depth: int, y: int, y_depth: int, from_x: Array, from_y: Array) -> tuple[int, int]:
    """The steps from each token, whose labels it writes."""
    up, down = _steps(trees, x, x_depth, y, y_depth)
    _write_labels(trees, x, from_x[:up])
    _write_labels(trees, y, from_y[:down])
    return up, down


@kernel
def _path(
    trees: Trees, x_first: int, x_last: int, y_first: int, y_last: int, from_x: Array, from_y: Array
) -> tuple[int, int]:
    x, x_depth = _highest(trees, x_first, x_last)
    y, y_depth = _highest(trees, y_first, y_last)
    return _climb(trees, x, x_depth, y, y_depth, from_x, from_y)


@kernel
def _path_key(label_keys: Array, from_x: Array, from_y: Array) -> np.int64:
    key = np.uint64(len(from_x))
    for labels in (from_x, from_y):
        for label in labels:
            key = scramble(key + np.uint64(1)) ^ label_keys[label]
    return np.int64(key >> np.uint64(1)) | 1


@step
def _role(trees: Trees, kinds: Array, token: int) -> int:
    """A token's label; for a conjunct, the role of its head."""
    while kinds[label_of(trees, token)] == _COORDINATES and head_of(trees, token) != ROOT:
        token = head_of(trees, token)
    return label_of(trees, token)


@step
def _link(trees: Trees, kinds: Array, x: int, y: int, from_x: Array, from_y: Array) -> int:
    shared_kind, steps = _COORDINATES | _JOINS, len(from_x) + len(from_y)
    for labels in (from_x, from_y):
        for label in labels:
            shared_kind &= kinds[label]
    if shared_kind:
        return _CONJUNCTS if shared_kind == _COORDINATES else _ONE_WORD
    if not (len(from_x) and len(from_y)):
        return _DEPENDENT if steps == 1 else _NESTED
    if _role(trees, kinds, x) == _role(trees, kinds, y):
        return _SAME_ROLE
    return _SAME_HEAD if steps == 2 else _APART


@kernel
def _walk(trees: Trees, labels: _Labels, measures: Array, from_x: Array, from_y: Array, walks: Array) -> None:
    for hit in range(len(measures)):
        row = measures[hit]
        if head_of(trees, row[START]) == NO_TREE:
            continue
        x, x_depth = _highest(trees, row[START], row[POSITION])
        y, y_depth = _highest(trees, row[POSITION] + row[DISTANCE], row[END])
        up, down = _climb(trees, x, x_depth, y, y_depth, from_x, from_y)
        walks[hit, LINK] = _link(trees, labels.kinds, x, y, from_x[:up], from_y[:down])
        walks[hit, STEPS], walks[hit, PATH] = up + down, _path_key(labels.keys, from_x[:up], from_y[:down])


# What is kept of each word of one class in a sentence. The depth is _REPEATED for one that occurs more than once.
_WORD, _TOKEN, _DEPTH = range(3)
_REPEATED = -1


@step
def _list_words(
    trees: Trees, tokens: Array, type_words: Array, classes: Array, start: int, end: int, pos: int, words: Array
) -> int:
    """Write a row for each distinct word of a class in a sentence. Returns how many there are."""
    count = 0
    for token in range(start, end):
        word = type_words[tokens[token]]
        if classes[word] == pos:
            place = 0
            while place < count and words[place, _WORD] != word:
                place += 1
            words[place, _WORD], words[place, _TOKEN] = word, token
            words[place, _DEPTH] = _REPEATED if place < count else _depth(trees, token)
            count = max(count, place + 1)
    return count


@step
def _mean_steps(trees: Trees, tokens: Array, type_words: Array, start: int, end: int, words: Array) -> int:
    steps = 0
    for one in range(len(words)):
        for other in range(one):
            x, x_depth, y, y_depth = words[one, _TOKEN], words[one, _DEPTH], words[other, _TOKEN], words[other, _DEPTH]
            if min(x_depth, y_depth) == _REPEATED:
                distance, _, x, _, _ = closest(tokens, type_words, start, end, words[one, _WORD], words[other, _WORD])
                y = x + distance
                x_depth, y_depth = _depth(trees, x), _depth(trees, y)
            up, down = _steps(trees, x, x_depth, y, y_depth)
            steps += up + down
    return steps * UNIT // max(len(words) * (len(words) - 1) // 2, 1)


@kernel
def _chance_steps(
    trees: Trees, tokens: Array, sentences: Array, type_words: Array, classes: Array,
    found: Array, measures: Array, words: Array, chances: Array,
) -> None:  # fmt: skip
    last_start = last_pos = -1
    for hit in range(len(found)):
        start, end = int(sentences[found[hit]]), int(sentences[found[hit] + 1])
        pos = int(classes[type_words[tokens[measures[hit, POSITION]]]])
        if start == last_start and pos == last_pos:
            chances[hit] = chances[hit - 1]
        elif head_of(trees, start) != NO_TREE:
            count = _list_words(trees, tokens, type_words, classes, start, end, pos, words)
            chances[hit] = _mean_steps(trees, tokens, type_words, start, end, words[:count])
        last_start, last_pos = start, pos

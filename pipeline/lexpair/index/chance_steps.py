"""The steps that chance gives two words in a sentence's tree: the mean over all pairs of different words of a class."""

import numpy as np

from lexpair.index.occurrences import POSITION, UNIT
from lexpair.index.shard import Shard
from lexpair.index.trees import NO_TREE, ROOT, SENTENCE_PLACES, Trees, head_of, place_of
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, step


def chance_steps(shard: Shard, word_classes: Array, sentences: Array, measures: Array, chosen: Array) -> Array:
    """In UNITs, for the chosen ones among hits of two lemmas of one class. Any other has 0."""
    chances = np.zeros(len(sentences), np.int64)
    if shard.trees:
        text = shard.tokens, shard.sentences, shard.type_words, shard.classes_of_words(word_classes)
        room = np.zeros((3, SENTENCE_PLACES), np.int64)
        _chance_steps(shard.trees, *text, np.flatnonzero(chosen), sentences, measures, room, chances)
    return chances


@step
def _all_steps(trees: Trees, listed: Array, under: Array) -> int:
    """The sum of the steps between every two of some tokens. An arc with s of k under it is in s × (k − s) paths.

    `under` counts those under each arc, and must start at 0.
    """
    steps = 0
    for token in listed:
        while token != ROOT:
            steps += len(listed) - 1 - 2 * under[place_of(token)]
            under[place_of(token)] += 1
            token = head_of(trees, token)
    return steps


@step
def _clear(under: Array, start: int, end: int) -> None:
    for token in range(start, end):
        under[place_of(token)] = 0


@step
def _mean_steps(
    trees: Trees, tokens: Array, type_words: Array, classes: Array, start: int, end: int, pos: int, room: Array
) -> int:
    listed, same, under = room[0], room[1], room[2]
    count = 0
    for token in range(start, end):
        listed[count] = token
        count += int(classes[type_words[tokens[np.uint64(token)]]] == pos)
    _clear(under, start, end)
    steps, pairs = _all_steps(trees, listed[:count], under), count * (count - 1) // 2
    for one in range(count):  # the occurrences of one word are no pairs
        word, times = type_words[tokens[listed[one]]], 0
        for other in range(count):
            same[times] = listed[other]
            times += int(type_words[tokens[np.uint64(listed[other])]] == word)
        if times > 1 and same[0] == listed[one]:
            _clear(under, start, end)
            steps, pairs = steps - _all_steps(trees, same[:times], under), pairs - times * (times - 1) // 2
    return steps * UNIT // max(pairs, 1)


@kernel
def _chance_steps(
    trees: Trees, tokens: Array, sentences: Array, type_words: Array, classes: Array,
    hits: Array, found: Array, measures: Array, room: Array, chances: Array,
) -> None:  # fmt: skip
    last_start = last_pos = -1
    chance = 0
    for hit in hits:
        start, end = int(sentences[found[hit]]), int(sentences[found[hit] + 1])
        if head_of(trees, start) != NO_TREE:
            pos = int(classes[type_words[tokens[measures[hit, POSITION]]]])
            if start != last_start or pos != last_pos:
                chance = _mean_steps(trees, tokens, type_words, classes, start, end, pos, room)
            chances[hit], last_start, last_pos = chance, start, pos

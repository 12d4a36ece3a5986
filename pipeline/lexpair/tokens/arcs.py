"""From the heads and labels that a file or a parser gives to the valid trees of a batch."""

from collections.abc import Sequence

import numpy as np

from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel, step
from lexpair.tokens.batch import MAX_SENTENCE_TOKENS, NO_HEAD, Arcs

BAD_HEAD = NO_HEAD - 1
"""A head that lies beyond any sentence. A reader gives it to a token to say that its sentence's tree is broken."""


def checked_arcs(heads: Array, labels: Array, given_names: Sequence[str], sentences: Array) -> Arcs:
    """The arcs of the sentences that have a valid tree. In all others, `heads` is overwritten with NO_HEAD."""
    names = [_plain_label(name) for name in given_names]
    is_label = np.array([name not in ("", "_") for name in names], np.uint8)
    trees, broken = _keep_valid(heads, labels, is_label, sentences, np.empty(MAX_SENTENCE_TOKENS + 1, np.uint16))
    return Arcs(heads, labels, names, trees, broken)


def _plain_label(label: str) -> str:
    """A label in lower case and without its subtype: "nmod" for "nmod:poss"."""
    return " ".join(label.partition(":")[0].lower().split())


@step
def _is_missing(heads: Array) -> bool:
    common_bits = NO_HEAD
    for word in range(len(heads)):
        common_bits &= heads[word]
    return common_bits == NO_HEAD


@step
def _has_one_root_and_all_arcs(heads: Array, labels: Array, is_label: Array) -> bool:
    roots = arcs = 0
    for word in range(len(heads)):
        roots += heads[word] == 0
        arcs += (heads[word] <= len(heads)) & (is_label[np.uint32(labels[word])] != 0)
    return roots == 1 and arcs == len(heads)


@step
def _has_no_cycle(heads: Array, ancestors: Array) -> bool:
    """Whether every word leads up to 0. Each round at least doubles the steps from a word to its known ancestor."""
    ancestors[0] = 0
    for word in range(len(heads)):
        ancestors[word + 1] = heads[word]
    steps = 1
    while steps <= len(heads):
        unfinished = 0
        for word in range(1, len(heads) + 1):
            ancestor = ancestors[ancestors[ancestors[ancestors[word]]]]
            ancestors[word] = ancestor
            unfinished |= ancestor
        if not unfinished:
            return True
        steps *= 2
    return False


@kernel
def _keep_valid(heads: Array, labels: Array, is_label: Array, sentences: Array, scratch: Array) -> tuple[int, int]:
    """Returns the numbers of valid trees and of broken ones."""
    trees = broken = 0
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        own = heads[start:end]
        if (
            len(own) <= MAX_SENTENCE_TOKENS
            and _has_one_root_and_all_arcs(own, labels[start:end], is_label)
            and _has_no_cycle(own, scratch)
        ):
            trees += 1
        elif not _is_missing(own):
            broken += 1
            for word in range(len(own)):
                own[word] = NO_HEAD
    return trees, broken

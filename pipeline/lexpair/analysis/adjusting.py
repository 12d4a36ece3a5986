"""PMI by group, like for like: what remains when the groups have the same pairs in sentences of the same lengths."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lexpair.analysis.scores import expected_sentences, pmi, ratio
from lexpair.metrics import MIN_INTERVAL_DOCUMENTS
from lexpair.native.arrays import Array

_MOST_ROUNDS = 5000
_SETTLED = 1e-10
_MIN_SHARED = 0.5
"""The share of a group's sentences that must lie in strata which another group has."""


def adjusted_pmi(n: Array | sparse.sparray, expected: Array | sparse.sparray, unbanded: Array) -> Array:
    """The adjusted PMI of each group, or NaN where a group cannot be compared with the others.

    `n` and `expected` have a row for each group and a column for each stratum, which is one pair in one band of
    sentence lengths. `unbanded` is each group's `expected` without bands.
    """
    n = sparse.csr_array(n, dtype=float)
    effects, is_comparable = fitted_effects(n, sparse.csr_array(expected, dtype=float))
    adjusted = pmi(effects * n.sum(axis=1)[effects > 0].sum(), effects @ unbanded)
    return np.where(is_comparable, adjusted, np.nan)


def fitted_effects(n: sparse.csr_array, expected: sparse.csr_array) -> tuple[Array, Array]:
    """Each group's θ, 0 where it has no finite one, and whether the group can be compared with the others."""
    by_group, effects = n.sum(axis=1), np.zeros(n.shape[0])
    if by_group.any():
        linked = _linked_groups(n, expected)
        effects[linked] = _group_effects(n[linked], expected[linked])
    is_shared = (expected > 0).sum(axis=0) > 1
    return effects, (effects > 0) & (n @ is_shared >= _MIN_SHARED * by_group)


def adjusted_pair_pmi(n: Array, f_w: Array, f_v: Array, sentences: Array, documents: Array) -> Array:
    """`adjusted_pmi` of one pair, from its counts by group and band. Groups with too few `documents` get NaN."""
    enough, adjusted = documents >= MIN_INTERVAL_DOCUMENTS, np.full(len(documents), np.nan)
    n, f_w, f_v, sentences = n[enough], f_w[enough], f_v[enough], sentences[enough]
    unbanded = expected_sentences(f_w.sum(axis=1), f_v.sum(axis=1), sentences.sum(axis=1))
    adjusted[enough] = adjusted_pmi(n, expected_sentences(f_w, f_v, sentences), unbanded)
    return adjusted


def _linked_groups(n: sparse.csr_array, expected: sparse.csr_array) -> Array:
    """The groups whose effects are finite against each other's; of several such sets, the one with most sentences.

    A group leads to the strata in which it has sentences, and a stratum to the groups in which it is expected. A group
    that cannot both reach the others and be reached from them would drift without end, and take their values with it.
    """
    graph = sparse.block_array([[None, n > 0], [(expected > 0).T, None]], format="csr")
    sets = connected_components(graph, connection="strong")[1][: n.shape[0]]
    sentences = np.bincount(sets, n.sum(axis=1))[sets]
    return np.flatnonzero(sets == sets[sentences.argmax()])


def _group_effects(n: sparse.csr_array, expected: sparse.csr_array) -> Array:
    """Each group's effect in a Poisson regression on group and stratum, fitted by updating the two alternately."""
    by_group, by_stratum, transposed = n.sum(axis=1), n.sum(axis=0), expected.T
    effects = np.ones(len(by_group))
    for _ in range(_MOST_ROUNDS):
        rates = ratio(by_stratum, transposed @ effects, 0.0)
        effects, before = by_group / (expected @ rates), effects
        if np.abs(effects / before - 1).max() < _SETTLED:
            break
    return effects

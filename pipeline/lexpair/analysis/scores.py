"""The scores of a pair (Section 2 of the paper), as functions of its counts. What is undefined is NaN here."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lexpair.metrics import SMALLEST_P
from lexpair.native.arrays import Array
from lexpair.settings import Settings


def expected_sentences(f_w: Array, f_v: Array, sentences: ArrayLike) -> Array:
    return ratio(f_w * np.asarray(f_v, float), sentences, 0.0)


def log_likelihood(n: Array, f_w: Array, f_v: Array, sentences: ArrayLike) -> Array:
    """G² (Equation 1), negative where the words share fewer sentences than chance gives."""
    n, f_w, f_v, total = (np.asarray(count, np.int64) for count in (n, f_w, f_v, sentences))
    excess = n * total - f_w * f_v  # N(O - E), the same in all four cells but for its sign, and exact
    cells = [
        (n, excess, f_w * f_v),
        (f_w - n, -excess, f_w * (total - f_v)),
        (f_v - n, -excess, (total - f_w) * f_v),
        (total - f_w - f_v + n, excess, (total - f_w) * (total - f_v.astype(float))),
    ]
    g2 = 2 * sum(special.xlog1py(observed, ratio(above, expected, 0.0)) for observed, above, expected in cells)
    return np.asarray(np.sign(excess) * np.abs(g2) + 0.0)  # adding 0 turns -0.0 into 0.0


def at_equal_length(n: int, f_w: Array, f_v: Array, sentences: Array) -> tuple[float, float]:
    """The sentences that chance gives if long ones are likelier to hold any word, and the p of `n` against them.

    The counts are by band of lengths. The test is the likelihood ratio for how many of v's sentences hold w.
    """
    expected, trials = float(expected_sentences(f_w, f_v, sentences).sum()), min(f_w.sum(), f_v.sum())
    g2 = 2 * (special.rel_entr(n, expected) + special.rel_entr(trials - n, max(trials - expected, 0)))
    return expected, float(max(special.chdtrc(1, max(g2, 0)), SMALLEST_P))


def sign_test(w_first: Array, v_first: Array) -> Array:
    """The exact two-sided binomial test against one half."""
    fewer, more = np.minimum(w_first, v_first), np.maximum(w_first, v_first)
    return np.where(more - fewer <= 1, 1.0, np.clip(2 * special.betainc(more, fewer + 1, 0.5), SMALLEST_P, 1))


def pmi(n: Array, expected: Array) -> Array:
    return np.log2(ratio(np.where(n > 0, n, np.nan), expected))


def score(counts: Mapping[str, ArrayLike], sentences: ArrayLike, settings: Settings) -> dict[str, Array]:
    """Every score, from what `index.pair_counts.oriented_counts` gives. One that needs a missing count is NaN."""

    def count(name: str) -> Array:
        return np.asarray(counts[name]) if name in counts else np.full(np.shape(counts["n"]), np.nan)

    n, f_w, f_v, w_first, v_first = map(count, ("n", "f_w", "f_v", "w_first", "v_first"))
    expected, g2 = expected_sentences(f_w, f_v, sentences), log_likelihood(n, f_w, f_v, sentences)
    g2 = g2 if settings.signed else np.abs(g2)
    p = np.maximum(special.chdtrc(1, np.abs(g2)), SMALLEST_P)
    votes, order_p = w_first + v_first, sign_test(w_first, v_first)
    return {
        "expected": expected,
        "g2": g2,
        "p": p,
        "significant": (p < settings.alpha) & (g2 > 0),
        "pmi": pmi(n, expected),
        "order_score": np.where(order_p < settings.alpha, ratio(w_first - v_first, votes), 0.0),
        "order_p": order_p,
        "order_share": ratio(w_first, votes),
        "distance": ratio(count("distances"), n),
        "relative_distance": ratio(count("distances"), count("chances")),
        "tree_distance": ratio(count("steps"), count("tree_sentences")),
        "largest_document_share": ratio(count("largest_document"), n),
        "order_p_documents": sign_test(count("w_first_documents"), count("v_first_documents")),
    }


def ratio(above: ArrayLike, below: ArrayLike, undefined: float = np.nan) -> Array:
    above, below = np.broadcast_arrays(np.asarray(above, float), np.asarray(below, float))
    return np.divide(above, below, out=np.full(above.shape, undefined), where=below != 0)

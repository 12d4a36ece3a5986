"""A study's related pairs, each tested for a difference between two groups or for a trend."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexpair.analysis.document_sums import count_bands, weighted_sums
from lexpair.analysis.keyness import false_discovery_rates, key_test, log_ratios, overlap, trend_test
from lexpair.analysis.scores import expected_sentences, pmi
from lexpair.errors import LexpairError
from lexpair.index.groups import texts_of
from lexpair.index.pair_counts import records
from lexpair.index.reader import View
from lexpair.metrics import MIN_KEY_DOCUMENTS, RATE_PER
from lexpair.native.arrays import Array
from lexpair.parts.choosing import Division
from lexpair.store.pairs import RelatedPair
from lexpair.studies.groups import pair_counter


class TestedPairs(NamedTuple):
    rows: list[dict[str, Any]]
    """The surest first. A public site's lack those that its rule hides."""
    tested: int


class DividedPairs:
    """The pairs' counts in the two sides of a division."""

    def __init__(self, view: View, pairs: Sequence[RelatedPair], division: Division) -> None:
        self._pairs = [pair for pair in pairs if pair.n >= MIN_KEY_DOCUMENTS]
        self._view, self._division, counter = view, division, pair_counter(view, self._pairs)
        hits = counter.count(division.sides, 2)
        self._texts = texts_of(view, hits.document, hits.length, hits.pair)
        self._counts = count_bands(self._texts, len(self._pairs), division.sides)
        self._n, sentences = self._counts.n.sum(axis=2), self._counts.sentences.sum(axis=1, keepdims=True)
        self._rates = RATE_PER * self._n / sentences
        frequency = hits.frequency.sum(axis=1, dtype=np.int64)
        self._pmi = pmi(self._n, expected_sentences(frequency[:, counter.w], frequency[:, counter.v], sentences))

    def key_pairs(self, alpha: float) -> TestedPairs:
        (n1, n0), sentences = self._counts.n, self._counts.sentences
        if not (sentences > 0).all(axis=0).any():
            raise LexpairError(
                "The two groups have no sentences of the same length, so a pair cannot be told from a style. "
                "Choose other groups."
            )
        side = self._of_units(self._division.sides)
        first, second = weighted_sums(self._texts, self._counts, self._division.units, np.stack([1 - side, side], 1))
        test = key_test(first, second)
        estimate, low, high = log_ratios(n1, n0, sentences[0], sentences[1], test, alpha)
        columns = {
            "documents": (first.documents + second.documents).astype(np.int64),
            "n_group": self._n[0],
            "n_against": self._n[1],
            "rate_group": self._rates[0],
            "rate_against": self._rates[1],
            "log_ratio": estimate,
            "log_ratio_low": low,
            "log_ratio_high": high,
            "commoner_in": np.where(first.n > first.e, "group", "against"),
            "p": np.where(overlap(n1 + n0, sentences[0], sentences[1]) > 0, test.p, np.nan),
            "pmi_group": self._pmi[0],
            "pmi_against": self._pmi[1],
        }
        return self._tested(columns, np.stack([first.documents, second.documents]), "key", alpha)

    def trends(self, x: Array, alpha: float) -> TestedPairs:
        """`x` has each document's number."""
        x, side = self._of_units(x), self._of_units(self._division.sides)
        x = (x - x.mean()) / (x.std() or 1)
        weights = np.stack([np.ones(len(x)), x, x**2, side > 0.5], axis=1)
        plain, by_x, by_x_squared, late = weighted_sums(self._texts, self._counts, self._division.units, weights)
        z, p = trend_test(plain, by_x, by_x_squared)
        columns = {
            "documents": plain.documents.astype(np.int64),
            "n": self._n.sum(axis=0),
            "direction": np.where(z > 0, "rising", "falling"),
            "z": z,
            "p": p,
            "n_early": self._n[0],
            "n_late": self._n[1],
            "rate_early": self._rates[0],
            "rate_late": self._rates[1],
        }
        return self._tested(columns, np.stack([plain.documents - late.documents, late.documents]), "significant", alpha)

    def _of_units(self, by_document: Array) -> Array:
        """Each unit's mean of a value of its documents, by their sentences."""
        compared = self._division.units >= 0
        units, sizes = self._division.units[compared], self._view.document_sizes[compared]
        return np.asarray(np.bincount(units, by_document[compared] * sizes) / np.bincount(units, sizes))

    def _tested(self, columns: Mapping[str, Array], documents: Array, verdict: str, alpha: float) -> TestedPairs:
        """The rows of the pairs that could be tested, with their q. `documents` is by side and pair."""
        tested = np.flatnonzero((columns["documents"] >= MIN_KEY_DOCUMENTS) & ~np.isnan(columns["p"]))
        tested = tested[np.argsort(columns["p"][tested], kind="stable")]
        q = false_discovery_rates(columns["p"][tested])
        rows = records({name: values[tested] for name, values in columns.items()} | {"q": q, verdict: q < alpha})
        is_shown = np.logical_and(*np.asarray(self._view.index.disclosure.is_common(self._n, documents)))
        pairs = ((self._pairs[place], is_shown[place]) for place in tested.tolist())
        named = [
            {"pos": pair.pos, "relation": pair.relation, "w": pair.w, "v": pair.v, **row}
            for (pair, shown), row in zip(pairs, rows)
            if shown
        ]
        return TestedPairs(named, len(tested))

"""Try the comparisons of parts where the truth is known: on shuffled labels, and with planted differences.

python scripts/simulate_parts.py STUDY [--workspace DIR] [--runs N]. docs/compare.md has the results.
"""

import argparse
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from lexpair import Workspace
from lexpair.analysis.document_sums import BandedTexts, count_bands, weighted_sums
from lexpair.analysis.keyness import false_discovery_rates, key_test, log_ratios, trend_test
from lexpair.analysis.length_bands import NOT_KEPT
from lexpair.index.groups import Groups, texts_of
from lexpair.lookups.pair_groups import pair_groups
from lexpair.metrics import MIN_KEY_DOCUMENTS
from lexpair.native.arrays import Array, offsets_of
from lexpair.studies.group_wording import rate_claims, strength_claims
from lexpair.studies.groups import RelationsByGroup, pair_counter
from lexpair.studies.pairs import related_pairs
from lexpair.study import Study

ALPHA = 0.05


def key_results(texts: BandedTexts, pairs: int, sides: Array) -> tuple[Array, Array]:
    """Whether each pair is key, and its log ratio with the two ends of its interval."""
    counts = count_bands(texts, pairs, sides)
    first, second = weighted_sums(texts, counts, np.arange(len(sides)), np.stack([1 - sides, sides], axis=1))
    test = key_test(first, second)
    ratios = log_ratios(counts.n[0], counts.n[1], counts.sentences[0], counts.sentences[1], test, ALPHA)
    return _discoveries(test.p, first.documents + second.documents), ratios


def trend_results(texts: BandedTexts, pairs: int, x: Array) -> Array:
    counts, x = count_bands(texts, pairs, np.zeros(len(x))), (x - x.mean()) / x.std()
    sums = weighted_sums(texts, counts, np.arange(len(x)), x[:, None] ** np.arange(3))
    return _discoveries(trend_test(*sums)[1], sums[0].documents)


def _discoveries(p: Array, documents: Array) -> Array:
    is_tested, found = (documents >= MIN_KEY_DOCUMENTS) & ~np.isnan(p), np.zeros(len(p), bool)
    found[is_tested] = false_discovery_rates(p[is_tested]) < ALPHA
    return found


class Simulation:
    """Each method makes one run."""

    def __init__(self, study: Study, seed: int = 0) -> None:
        self.study, self.view, self.random = study, study.stored.view(), np.random.default_rng(seed)
        self.related = related_pairs(study.stored)
        self.documents = self.view.index.documents.size

    @cached_property
    def _counted(self) -> tuple[BandedTexts, int]:
        pairs = [pair for pair in self.related if pair.n >= MIN_KEY_DOCUMENTS]
        hits = pair_counter(self.view, pairs).count(np.zeros(self.documents, int), 1)
        return texts_of(self.view, hits.document, hits.length, hits.pair), len(pairs)

    def _sides(self, share: float) -> Array:
        return (self.random.permutation(self.documents) >= round(share * self.documents)).astype(int)

    def split_finds_any(self, share: float) -> bool:
        return bool(key_results(*self._counted, self._sides(share))[0].any())

    def shuffled_years_find_any(self) -> bool:
        return bool(trend_results(*self._counted, self.random.permutation(self.documents).astype(float)).any())

    def lengths_alone_find_any(self) -> tuple[bool, bool]:
        """The documents keep their sentences' lengths, and each hit moves to any sentence of its band. The groups are
        those of the shorter and the longer sentences, and the number of a trend is the mean band.
        """
        texts, pairs = self._counted
        document = np.arange(self.documents).repeat(np.diff(texts.sentence_starts))
        order, is_kept = np.argsort(texts.sentence_bands, kind="stable"), texts.sentence_bands != NOT_KEPT
        starts, band = offsets_of(np.bincount(texts.sentence_bands)), texts.hit_bands.astype(int)
        sentences = order[self.random.integers(starts[band], starts[band + 1])]
        moved = _with_hits(texts, document[sentences], texts.hit_bands, texts.hit_pairs)
        kept = np.bincount(document, is_kept, self.documents)
        x = np.bincount(document, texts.sentence_bands * is_kept, self.documents) / np.maximum(kept, 1)
        keys = key_results(moved, pairs, (x > np.median(x)).astype(int))[0]
        return bool(keys.any()), bool(trend_results(moved, pairs, x).any())

    def planted(self, factor: float, share: float, documents: int) -> tuple[bool, bool]:
        """A new pair in about so many documents, with `factor` times the rate in a group. Whether it is key, and
        whether its interval holds that factor. Its rate also varies between documents, by a gamma of shape 4.
        """
        (texts, pairs), sides = self._counted, self._sides(share)
        is_kept = texts.sentence_bands != NOT_KEPT
        document = np.arange(self.documents).repeat(np.diff(texts.sentence_starts))[is_kept]
        weights = np.where(sides == 0, factor, 1) * self.random.gamma(4, 1 / 4, self.documents)
        rates = np.geomspace(1e-6, 1, 400)
        holding = (1 - np.exp(-rates[:, None] * weights * self.view.document_sizes)).sum(axis=1)
        is_hit = self.random.random(len(document)) < np.interp(documents, holding, rates) * weights[document]
        old = np.arange(self.documents).repeat(np.diff(texts.hit_starts))
        texts = _with_hits(
            texts,
            np.append(old, document[is_hit]),
            np.append(texts.hit_bands, texts.sentence_bands[is_kept][is_hit]),
            np.append(texts.hit_pairs, np.full(is_hit.sum(), pairs, np.int32)),
        )
        is_key, (_, low, high) = key_results(texts, pairs + 1, sides)
        return bool(is_key[-1]), not (low[-1] > np.log2(factor) or high[-1] < np.log2(factor))

    def shuffled(self, size: int, has_numbers: bool) -> Groups:
        of_document = (self.random.permutation(self.documents) % size).astype(np.int32)
        sentences = np.bincount(of_document, self.view.document_sizes).astype(np.int64)
        x = np.arange(size, dtype=float) if has_numbers else np.full(size, np.nan)
        return Groups([*map(str, range(size))], of_document, sentences, x)

    def relations(self, size: int, has_numbers: bool) -> Iterator[tuple[str, bool]]:
        """For each relation whether its sentence claims anything, and for each interval whether it holds the truth."""
        groups = self.shuffled(size, has_numbers)
        rows = RelationsByGroup(self.view, groups, None, self.related).rows(self.study.stored.relations, ALPHA)
        for relation in {row["relation"] for row in rows}:
            own = [dict(row) for row in rows if (row["relation"], row["pos"]) == (relation, None)]
            if (claims := strength_claims(own, ALPHA)).tested:
                yield "claims", claims.found
            yield from _coverage(own, ("difference", "rate", "order_share", "distance"))

    def pairs(self, size: int, has_numbers: bool, how_many: int) -> Iterator[tuple[str, bool]]:
        """The same for some pairs, of which the commoner are likelier to be drawn."""
        n = np.array([pair.n * (pair.n >= MIN_KEY_DOCUMENTS) for pair in self.related])
        for place in self.random.choice(len(n), how_many, p=n / n.sum()):
            pair = self.related[place]
            live = self.study.corpus.look_up_pair(pair.w, pair.v, pair.pos, self.study.name).live
            live.settings = live.settings.updated({"alpha": ALPHA})
            rows = [dict(row) for row in pair_groups(live, self.shuffled(size, has_numbers))]
            yield "claims", rate_claims(rows, ALPHA / 2).found or strength_claims(rows, ALPHA / 2).found
            yield from _coverage(rows, ("difference", "rate"))


def _with_hits(texts: BandedTexts, documents: Array, bands: Array, pairs: Array) -> BandedTexts:
    order, starts = np.argsort(documents), offsets_of(np.bincount(documents, minlength=len(texts.hit_starts) - 1))
    return texts._replace(hit_starts=starts, hit_bands=bands[order], hit_pairs=pairs[order])


def _coverage(rows: list[dict[str, Any]], scores: tuple[str, ...]) -> Iterator[tuple[str, bool]]:
    """Under shuffled labels, every group's true difference is 0, and its other scores are those of the whole."""
    for score in scores:
        known = [row for row in rows if row[score] is not None]
        if bounded := [row for row in known if row[f"{score}_low"] is not None]:
            weights = [row["sentences" if score == "rate" else "n"] for row in known]
            truth = 0 if score == "difference" else np.average([row[score] for row in known], weights=weights)
            yield from ((score, row[f"{score}_low"] <= truth <= row[f"{score}_high"]) for row in bounded)


def shares(outcomes: list[tuple[str, bool]]) -> dict[str, float]:
    names = dict.fromkeys(name for name, _ in outcomes)
    return {name: round(float(np.mean([held for own, held in outcomes if own == name])), 3) for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study")
    parser.add_argument("--workspace")
    parser.add_argument("--runs", type=int, default=100)
    given = parser.parse_args()
    simulation, runs = Simulation(Workspace(given.workspace).study(given.study)), range(given.runs)
    for share in (0.5, 0.1):
        print(
            f"Any key pair, {share:.0%} against the rest:", np.mean([simulation.split_finds_any(share) for _ in runs])
        )
    print("Any trend, shuffled:", np.mean([simulation.shuffled_years_find_any() for _ in runs]))
    print(
        "Any key pair and any trend, by length alone:", np.mean([simulation.lengths_alone_find_any() for _ in runs], 0)
    )
    for factor, share, documents in ((3, 0.5, 120), (10, 0.1, 60), (1, 0.5, 60)):
        found = np.mean([simulation.planted(factor, share, documents) for _ in runs], axis=0)
        print(f"{factor}-fold in {share:.0%}, in {documents} documents; key and covered:", found)
    for size, has_numbers in ((2, False), (8, False), (20, True)):
        print(
            f"{size} groups, relations:", shares([one for _ in runs for one in simulation.relations(size, has_numbers)])
        )
        print(f"{size} groups, pairs:", shares([*simulation.pairs(size, has_numbers, 5 * given.runs)]))


if __name__ == "__main__":
    main()

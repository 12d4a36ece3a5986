"""A study's relations by genre, party or decade."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from scipy import sparse

from lexpair.analysis.adjusting import adjusted_pmi
from lexpair.analysis.contrasts import MOST_BLOCKS, Blocks, Contrasts, LeftOver, Strata
from lexpair.analysis.intervals import DocumentCounts, pair_intervals, rate_columns
from lexpair.analysis.scores import expected_sentences, pmi, ratio
from lexpair.errors import NotFoundError, listing
from lexpair.index.groups import BANDS, Groups, PairCounter, group_sizes, length_bands, units_of
from lexpair.index.pair_counts import records
from lexpair.index.reader import View
from lexpair.metrics import MIN_GROUP_DOCUMENTS, MIN_GROUP_SENTENCES
from lexpair.native.arrays import Array, Links
from lexpair.parallel import Compute
from lexpair.store.pairs import RelatedPair
from lexpair.studies.rows import GroupPair, RelationGroup
from lexpair.words import CLASSES, Pos, Term

_MOST_FREQUENCIES = 2**26
"""The words' counts by block and band that are held at once. More groups take more passes over the corpus."""
_GROUPS_AT_ONCE = 2  # in the jackknife, where each takes about 100 MB


class _Cell(NamedTuple):
    """One relation, in one class or in all."""

    pos: Pos | None
    relation: str
    has_pair: Array
    strata: Array
    contrasts: Contrasts


def pair_counter(view: View, pairs: Sequence[RelatedPair]) -> PairCounter:
    return PairCounter(view, [(Term(pair.w, pair.pos), Term(pair.v, pair.pos)) for pair in pairs])


class RelationsByGroup:
    def __init__(self, view: View, groups: Groups, unit: str | None, pairs: Sequence[RelatedPair]) -> None:
        self._pairs, self._counter = pairs, pair_counter(view, pairs)
        self._groups = groups
        blocks = self._blocks = Blocks.dealt(groups.of_document, len(groups.values), units_of(view, unit))
        self._sizes = group_sizes(view, blocks.of_document, blocks.starts[-1])

        self._holds_all_blocks = blocks.starts[-1] * BANDS * self._counter.words <= _MOST_FREQUENCIES
        if self._holds_all_blocks:
            hits = self._hits = self._counter.count(blocks.of_document, blocks.starts[-1], with_order=True)
            self._frequency = self._by_group(hits.frequency)
        else:
            hits = self._hits = self._counter.count(groups.of_document, len(groups.values), with_order=True)
            self._frequency = hits.frequency

        keys, is_met = hits.pair * np.int32(BANDS) + length_bands(hits.length), np.zeros(len(pairs) * BANDS, bool)
        is_met[keys] = True
        self._pair_of_stratum, band = np.divmod(np.flatnonzero(is_met), BANDS)
        self._strata = Strata(band, self._counter.w[self._pair_of_stratum], self._counter.v[self._pair_of_stratum])
        starts = hits.document.searchsorted(np.arange(len(groups.of_document) + 1, dtype=np.int32))
        self._strata_of_document = Links(starts, (np.cumsum(is_met, dtype=np.int32) - 1)[keys])
        self._documents_of_group = Links.between(groups.of_document, np.arange(len(starts) - 1), len(groups.values))

    def _hits_in(self, group: int) -> tuple[Array, Array]:
        """Each one's block among those of the group, and its stratum."""
        offsets, documents = self._documents_of_group
        own = documents[offsets[group] : offsets[group + 1]]
        return self._strata_of_document.follow(self._blocks.of_document[own] - self._blocks.starts[group], own)

    def _by_group(self, by_block: Array) -> Array:
        return np.stack(
            [by_block[start:end].sum(axis=0, dtype=np.int64) for start, end in pairwise(self._blocks.starts)]
        )

    def rows(self, labels: list[str], alpha: float) -> list[RelationGroup]:
        """`pmi` is log₂(Σn / Σexpected) over all pairs: a mean over observed ones would rise as a group shrinks."""
        n, expected = self._by_stratum()
        cells = []
        for pos, relation, chosen in _cells(self._pairs, labels):
            own = np.flatnonzero(chosen[self._pair_of_stratum])
            contrasts = Contrasts(n[:, own], expected[:, own], self._blocks.documents, self._groups.x)
            cells.append(_Cell(pos, relation, chosen, own, contrasts))
        self._leave_out_blocks(cells)

        groups, frequency, rows = self._groups, self._frequency.sum(axis=1, dtype=float), []
        kinds, by_kind = self._sums_by_block(labels)
        for cell in cells:
            plain = self._plain_scores(by_kind.take(np.unique(kinds[cell.has_pair])), alpha)
            own_n, w, v = n[:, cell.strata], self._counter.w[cell.has_pair], self._counter.v[cell.has_pair]
            unbanded = np.array([f[w] @ f[v] for f in frequency]) / np.maximum(groups.sentences, 1)
            columns = {
                "sentences": groups.sentences,
                "mean_length": ratio(self._by_group(self._sizes.words), groups.sentences),
                "n": own_n.sum(axis=1),
                "expected": unbanded,
                "pmi": pmi(own_n.sum(axis=1), unbanded),
                "adjusted_pmi": adjusted_pmi(own_n, expected[:, cell.strata], unbanded),
                "documents": self._blocks.documents,
                **cell.contrasts.columns(alpha),
            }
            named = {"pos": cell.pos, "relation": cell.relation}
            for group, row, more in zip(groups.values, records(columns), plain):
                if row["sentences"] and group is not None:
                    rows.append(cast(RelationGroup, {"group": group, **named, **row, **more}))
        return rows

    def _by_stratum(self) -> tuple[sparse.csc_array, sparse.csc_array]:
        """The shared sentences, and those expected, by group and stratum."""
        (band, w, v), n, expected = self._strata, [], []
        for group, (f, sentences) in enumerate(zip(self._frequency, self._by_group(self._sizes.sentences))):
            n.append(sparse.csr_array(np.bincount(self._hits_in(group)[1], minlength=len(band))[None, :]))
            expected.append(sparse.csr_array(expected_sentences(f[band, w], f[band, v], sentences[band])[None, :]))
        return sparse.vstack(n, format="csc"), sparse.vstack(expected, format="csc")

    def _leave_out_blocks(self, cells: Sequence[_Cell]) -> None:
        blocks, strata = self._blocks, len(self._pair_of_stratum)

        def leave_out(group: int, frequency: Array) -> None:
            block, stratum = self._hits_in(group)
            n = np.zeros((strata, len(frequency)), np.uint32)
            np.add.at(n.reshape(-1), stratum * np.int64(len(frequency)) + block, np.uint32(1))
            left = LeftOver.of(frequency, self._sizes.sentences[blocks.of(group)], n.T)
            for cell in cells:
                if group in cell.contrasts.groups:
                    cell.contrasts.leave_out_blocks(group, left, self._strata, cell.strata)

        tested = sorted({group for cell in cells for group in cell.contrasts.groups})
        with Compute(min(Compute().cores, _GROUPS_AT_ONCE)).pool([]) as pool:
            list(pool.in_order(leave_out, self._block_frequencies(tested)))

    def _block_frequencies(self, groups: list[int]) -> Iterator[tuple[int, Array]]:
        """Each of some groups, with its words' sentences by block and band."""
        blocks = self._blocks
        if self._holds_all_blocks:
            yield from ((group, self._hits.frequency[blocks.of(group)]) for group in groups)
            return
        at_once = max(1, _MOST_FREQUENCIES // (MOST_BLOCKS * BANDS * self._counter.words))
        for first in range(0, len(groups), at_once):
            batch, numbers = groups[first : first + at_once], np.full(blocks.starts[-1], -1)
            for place, group in enumerate(batch):
                own = numbers[blocks.of(group)]
                own[:] = place * MOST_BLOCKS + np.arange(len(own))
            frequency = self._counter.count(numbers[blocks.of_document], len(batch) * MOST_BLOCKS).frequency
            yield from ((group, frequency[numbers[blocks.of(group)]]) for group in batch)

    def _sums_by_block(self, labels: list[str]) -> tuple[Array, DocumentCounts]:
        """Each pair's kind, which is its relation and class, and the sums by kind and block."""
        kinds = np.array([labels.index(pair.relation) * len(CLASSES) + CLASSES.index(pair.pos) for pair in self._pairs])
        kinds = np.unique(kinds, return_inverse=True)[1].astype(np.int32)
        hits, blocks = self._hits, int(self._blocks.starts[-1])
        rows = (kinds * blocks)[hits.pair] + self._blocks.of_document[hits.document]
        blank = np.zeros((kinds.max() + 1) * blocks)
        sums = DocumentCounts.of(blank, blank, blank, rows, hits.vote.astype(np.int32), hits.distance.astype(np.int32))
        return kinds, DocumentCounts(*(column.reshape(-1, blocks) for column in sums))

    def _plain_scores(self, by_kind: DocumentCounts, alpha: float) -> Iterator[dict[str, Any]]:
        """Each group's rate, order and distance. Their intervals take the blocks as the unit."""
        sentences = self._sizes.sentences.sum(axis=1)
        by_block = DocumentCounts(*(column.sum(axis=0) for column in by_kind))
        by_block = by_block._replace(sentences=sentences, times=np.ones(len(sentences)))
        for group, documents in enumerate(self._blocks.documents):
            counts = by_block.take(np.arange(len(sentences))[self._blocks.of(group)])
            n, ordered = counts.n.sum(), counts.w_first.sum() + counts.v_first.sum()
            scores = {
                **rate_columns(counts.n, counts.sentences, alpha),
                "order_share": float(counts.w_first.sum() / ordered) if ordered else None,
                "distance": float(counts.distances.sum() / n) if n else None,
                **{name: end for name, end in pair_intervals(counts, alpha).items() if not name.startswith("pmi")},
            }
            has_enough = documents >= MIN_GROUP_DOCUMENTS and n >= MIN_GROUP_SENTENCES
            yield {
                name: value if has_enough or not name.endswith(("_low", "_high")) else None
                for name, value in scores.items()
            }


def pairs_in_group(view: View, field: str, group: str, pairs: Sequence[RelatedPair]) -> list[GroupPair]:
    """The pairs that share a sentence in one group, the commonest first."""
    groups = Groups.by(view, field)
    if group not in groups.values:
        values = listing((value for value in groups.values if value is not None), 30)
        raise NotFoundError(f"There is no group with {field} {group!r}. The groups are: {values}.")
    if not pairs:
        return []
    number = groups.values.index(group)
    counter = pair_counter(view, pairs)
    counts, w, v = counter.count(np.where(groups.of_document == number, 0, -1), 1), counter.w, counter.v
    frequency = counts.frequency[0].sum(axis=0, dtype=np.int64)
    n = np.bincount(counts.pair, minlength=len(pairs))
    n[~np.asarray(view.index.disclosure.is_common(n, np.array([pair.documents or 0 for pair in pairs])))] = 0
    found = np.argsort(-n, kind="stable")[: np.count_nonzero(n)]
    f_w, f_v, n = frequency[w[found]], frequency[v[found]], n[found]
    expected = expected_sentences(f_w, f_v, groups.sentences[number])
    rows = records({"f_w": f_w, "f_v": f_v, "n": n, "expected": expected, "pmi": pmi(n, expected)})
    names = (dict(zip(("pos", "relation", "w", "v"), pairs[place])) for place in found.tolist())
    return [cast(GroupPair, name | row) for name, row in zip(names, rows)]


def _cells(pairs: Sequence[RelatedPair], labels: list[str]) -> Iterator[tuple[Pos | None, str, Array]]:
    """Each relation over all classes and then in each, and which pairs belong there."""
    classes = np.array([CLASSES.index(pair.pos) for pair in pairs])
    relations = np.array([labels.index(pair.relation) for pair in pairs])
    for place, relation in enumerate(labels):
        own = relations == place
        if own.any():
            yield None, relation, own
            for number in np.unique(classes[own]).tolist():
                yield CLASSES[number], relation, own & (classes == number)

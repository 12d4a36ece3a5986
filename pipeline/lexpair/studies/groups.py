"""A study's relations by genre, party or decade."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np
from scipy import sparse

from lexpair.analysis.adjusting import adjusted_pmi
from lexpair.analysis.scores import expected_sentences, pmi
from lexpair.errors import NotFoundError, listing
from lexpair.index.groups import BANDS, GroupCounts, Groups, count_by_group, group_sizes
from lexpair.index.pair_counts import records
from lexpair.index.reader import View
from lexpair.lexicon.keys import pair_keys
from lexpair.native.arrays import Array
from lexpair.store.pairs import RelatedPair
from lexpair.studies.rows import GroupPair, RelationGroup
from lexpair.words import CLASSES, Pos, word_key


def relations_in_groups(view: View, field: str, pairs: Sequence[RelatedPair], labels: list[str]) -> list[RelationGroup]:
    """`pmi` is log₂(Σn / Σexpected) over all pairs: a mean over observed ones would rise as a group shrinks."""
    if not pairs:
        return []
    groups = Groups.by(view, field)
    sizes = group_sizes(view, groups)
    counts, w, v = _count(view, groups, pairs)
    frequency = counts.frequency.sum(axis=1, dtype=np.int64)
    strata, stratum_of_row = np.unique(counts.pair * BANDS + counts.band, return_inverse=True)
    pair, band = np.divmod(strata, BANDS)
    n = sparse.csc_array((counts.n, (counts.group, stratum_of_row)), shape=(len(groups.values), len(strata)))
    expected = sparse.vstack(
        [
            sparse.csr_array(expected_sentences(f[band, w[pair]], f[band, v[pair]], sentences[band])[None, :])
            for f, sentences in zip(counts.frequency, sizes.sentences)
        ],
        format="csc",
    )

    rows = []
    for pos, relation, chosen in _cells(pairs, labels):
        own_strata, own_w, own_v = np.flatnonzero(chosen[pair]), w[chosen], v[chosen]
        own_n = n[:, own_strata]
        unbanded = np.array([f[own_w] @ f[own_v].astype(float) for f in frequency]) / np.maximum(groups.sentences, 1)
        columns = {
            "sentences": groups.sentences,
            "mean_length": sizes.mean_length,
            "n": own_n.sum(axis=1),
            "expected": unbanded,
            "pmi": pmi(own_n.sum(axis=1), unbanded),
            "adjusted_pmi": adjusted_pmi(own_n, expected[:, own_strata], unbanded),
        }
        for group, row in zip(groups.values, records(columns)):
            if row["sentences"] and group is not None:
                rows.append(cast(RelationGroup, {"group": group, "pos": pos, "relation": relation} | row))
    return rows


def pairs_in_group(view: View, field: str, group: str, pairs: Sequence[RelatedPair]) -> list[GroupPair]:
    """The pairs that share a sentence in one group, the commonest first."""
    groups = Groups.by(view, field)
    if group not in groups.values:
        values = listing((value for value in groups.values if value is not None), 30)
        raise NotFoundError(f"There is no group with {field} {group!r}. The groups are: {values}.")
    if not pairs:
        return []
    number = groups.values.index(group)
    alone = Groups([group], np.where(groups.of_document == number, 0, -1).astype(np.int32), groups.sentences[[number]])
    counts, w, v = _count(view, alone, pairs)
    frequency = counts.frequency[0].sum(axis=0, dtype=np.int64)
    n = np.bincount(counts.pair, counts.n, len(pairs)).astype(np.int64)
    n[~np.asarray(view.index.disclosure.is_common(n, np.array([pair.documents or 0 for pair in pairs])))] = 0
    found = np.argsort(-n, kind="stable")[: np.count_nonzero(n)]
    f_w, f_v, n = frequency[w[found]], frequency[v[found]], n[found]
    expected = expected_sentences(f_w, f_v, alone.sentences[0])
    rows = records({"f_w": f_w, "f_v": f_v, "n": n, "expected": expected, "pmi": pmi(n, expected)})
    names = (dict(zip(("pos", "relation", "w", "v"), pairs[place])) for place in found.tolist())
    return [cast(GroupPair, name | row) for name, row in zip(names, rows)]


def _count(view: View, groups: Groups, pairs: Sequence[RelatedPair]) -> tuple[GroupCounts, Array, Array]:
    """The counts, and the numbers that each pair's w and v have in them."""
    number: dict[str, int] = {}
    ends = [number.setdefault(word_key(word, pair.pos), len(number)) for pair in pairs for word in (pair.w, pair.v)]
    w, v = np.array(ends, np.int64).reshape(-1, 2).T
    return count_by_group(view, groups, list(number), pair_keys(w, v)), w, v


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

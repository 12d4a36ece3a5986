"""A study's relations by genre, party or decade."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lexpair.analysis.scores import pmi
from lexpair.compute.pair_counts import records
from lexpair.index.groups import Groups, count_by_group
from lexpair.lexicon.keys import pair_keys
from lexpair.words import CLASSES, word_key

if TYPE_CHECKING:
    from lexpair.study import Study


def relations_by_group(study: "Study", field: str) -> list[dict[str, Any]]:
    """`pmi` is log₂(Σn / Σexpected) over all pairs: a mean over observed ones would rise as a group shrinks."""
    view, labels = study.corpus.index.view(study.settings), study.details["relations"]
    groups, pairs = Groups.by(view, field), study.related_pairs()
    number: dict[str, int] = {}
    ends = [number.setdefault(word_key(word, pos), len(number)) for pos, _, *words in pairs for word in words]
    a, b = np.array(ends, np.int64).reshape(-1, 2).T
    cells = np.array(
        [labels.index(relation) * len(CLASSES) + CLASSES.index(pos) for pos, relation, _, _ in pairs], np.int64
    )
    n, expected = count_by_group(view, groups, list(number), pair_keys(a, b), cells)

    rows, present = [], np.unique(cells)
    for place, relation in enumerate(labels):
        own = present[present // len(CLASSES) == place]
        for pos, chosen in [(None, own), *((CLASSES[cell % len(CLASSES)], [cell]) for cell in own)] if len(own) else ():
            sums = {"n": n[:, chosen].sum(axis=1), "expected": expected[:, chosen].sum(axis=1)}
            found = records({"sentences": groups.sentences, **sums, "pmi": pmi(**sums)})
            cell = {"pos": pos, "relation": relation}
            rows += [{"group": value} | cell | row for value, row in zip(groups.values, found) if row["sentences"]]
    return rows

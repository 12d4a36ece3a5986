"""What the links in the dependency tree say of each relation."""

from typing import NamedTuple

import numpy as np

from lexpair.analysis.cells import Cells
from lexpair.analysis.link_rows import LINKS, RelationLink
from lexpair.native.arrays import Array


class LinkCounts(NamedTuple):
    """Each array has a row for each of a study's pairs, and a column for each of `LINKS`."""

    sentences: Array
    steps: Array


def link_shares(cells: Cells, counts: LinkCounts) -> list[RelationLink]:
    table = []
    for pos, relation, rows in cells.observed_rows():
        sentences, steps = (column[rows].sum(axis=0).tolist() for column in counts)
        pairs = np.count_nonzero(counts.sentences[rows], axis=0).tolist()
        table += [
            RelationLink(
                pos=pos,
                relation=relation,
                link=name,
                sentences=sentences[place],
                pairs=pairs[place],
                steps=steps[place],
                share=sentences[place] / sum(sentences) if any(sentences) else None,
            )
            for place, name in enumerate(LINKS)
        ]
    return table

"""A seeded sample of sentences across many pairs, for coding by hand."""

from collections.abc import Sequence

import numpy as np

from lexpair.analysis.construction_rows import PairConstruction
from lexpair.index.reader import View
from lexpair.index.terms import Finder
from lexpair.lookups.concordance import PairConcordance
from lexpair.lookups.live import LivePair
from lexpair.lookups.queries import SentenceQuery
from lexpair.lookups.rows import SampledSentence
from lexpair.native.arrays import offsets_of
from lexpair.settings import Settings
from lexpair.words import Term


def sample_of_cell(
    view: View, settings: Settings, cell: Sequence[PairConstruction], size: int, seed: int
) -> list[SampledSentence]:
    """Each of the cell's sentences is equally likely, so a pair has its share. They come in the order of the draw."""
    view.index.disclosure.require_quoting()
    starts = offsets_of(np.array([pair["sentences"] for pair in cell], np.int64))
    # RandomState's stream is frozen, so a seed gives the same sample in every release of NumPy.
    drawn = np.random.RandomState(seed).permutation(starts[-1])[:size]
    owners = starts.searchsorted(drawn, "right") - 1

    sample, finder = {}, Finder(view)
    for owner in np.unique(owners).tolist():
        pair = cell[owner]
        pos, relation, w, v = pair["pos"], pair["relation"], pair["w"], pair["v"]
        live = LivePair(finder, Term(w, pos), Term(v, pos), settings, is_listed=True)
        concordance = PairConcordance(live, SentenceQuery(construction=pair["construction"]))
        for number in drawn[owners == owner].tolist():
            place = number - int(starts[owner])
            (sentence,) = concordance.sentences(slice(place, place + 1))
            sample[number] = SampledSentence(pos=pos, relation=relation, w=w, v=v, **sentence)
    return [sample[number] for number in drawn.tolist()]

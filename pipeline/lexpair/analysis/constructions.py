"""What the constructions say of each relation: their shares, the order in coordination, and strength without them."""

from dataclasses import dataclass

import numpy as np

from lexpair.analysis.cells import Cells, Columns
from lexpair.analysis.checks import Procedure, frequency_bands, run_check, times_expected
from lexpair.analysis.construction_rows import (
    COMPOUND,
    COORDINATED,
    ELSEWHERE,
    KEPT_BINOMIALS,
    Binomial,
    Coordination,
    RelationConstruction,
)
from lexpair.analysis.rows import CheckResult
from lexpair.analysis.scores import expected_sentences, sign_test
from lexpair.metrics import MIN_LEAN_VOTES, WITHOUT_COORDINATION
from lexpair.native.arrays import Array
from lexpair.settings import Settings


@dataclass
class ConstructionCounts:
    """Each array has a row for each of a study's pairs, and a column for each of `names`."""

    names: list[str]
    sentences: Array
    w_first: Array
    v_first: Array

    @classmethod
    def unknown(cls, pairs: int) -> "ConstructionCounts":
        return cls([], *np.zeros((3, pairs, 0), np.int32))


def shares(cells: Cells, counts: ConstructionCounts) -> list[RelationConstruction]:
    table = []
    for pos, relation, rows in cells.observed_rows():
        own = counts.sentences[rows]
        sentences, pairs = own.sum(axis=0, dtype=np.int64).tolist(), np.count_nonzero(own, axis=0).tolist()
        table += [
            RelationConstruction(
                pos=pos,
                relation=relation,
                construction=name,
                sentences=sentences[place],
                pairs=pairs[place],
                share=_share(sentences[place], sum(sentences)),
            )
            for place, name in enumerate(counts.names)
        ]
    return table


def coordination(cells: Cells, counts: ConstructionCounts, alpha: float) -> list[Coordination]:
    """Word order in coordinated sentences and elsewhere, by relation. Empty if no construction is named COORDINATED."""
    if COORDINATED not in counts.names:
        return []
    is_coordinated = np.array(counts.names) == COORDINATED
    table = []
    for pos, relation, rows in cells.observed_rows():
        for place, columns in ((COORDINATED, is_coordinated), (ELSEWHERE, ~is_coordinated)):
            w_first, v_first = (votes[rows][:, columns].sum(axis=1) for votes in (counts.w_first, counts.v_first))
            enough = w_first + v_first >= MIN_LEAN_VOTES
            pairs, preferred = int(enough.sum()), int(np.sum(sign_test(w_first[enough], v_first[enough]) < alpha))
            table.append(
                Coordination(
                    pos=pos,
                    relation=relation,
                    place=place,
                    votes=int(w_first.sum() + v_first.sum()),
                    w_first=int(w_first.sum()),
                    pairs=pairs,
                    preferred_order=preferred,
                    preferred_order_share=_share(preferred, pairs),
                )
            )
    return table


def binomials(cells: Cells, counts: ConstructionCounts, alpha: float) -> list[Binomial]:
    """The pairs with a preferred order when coordinated, sorted by the share of that order and then by votes."""
    if COORDINATED not in counts.names:
        return []
    column, table = counts.names.index(COORDINATED), []
    for pos, relation, cell in cells:
        rows = cell["row"][cell["observed"]]
        w_first, v_first = counts.w_first[rows, column], counts.v_first[rows, column]
        votes, order_p = w_first + v_first, sign_test(w_first, v_first)
        fixed = np.flatnonzero((votes >= MIN_LEAN_VOTES) & (order_p < alpha))
        share = np.maximum(w_first, v_first) / np.maximum(votes, 1)
        kept = fixed[np.lexsort((-votes[fixed], -share[fixed]))][:KEPT_BINOMIALS]
        for place, w, v in zip(kept.tolist(), cells.pairs["w"][rows[kept]], cells.pairs["v"][rows[kept]]):
            first, second = (w, v) if w_first[place] > v_first[place] else (v, w)
            table.append(
                Binomial(
                    pos=pos,
                    relation=relation,
                    first=first,
                    second=second,
                    votes=int(votes[place]),
                    share=float(share[place]),
                    order_p=float(order_p[place]),
                )
            )
    return sorted(table, key=lambda row: (-row["share"], -row["votes"]))


def without_coordination(
    cells: Cells, counts: ConstructionCounts, sentences: int, settings: Settings
) -> list[CheckResult]:
    """The frequency check, on a corpus from which each pair's own compound and coordinated sentences are taken."""
    columns = np.isin(counts.names, (COMPOUND, COORDINATED))
    if not columns.any():
        return []
    taken_out = counts.sentences[:, columns].sum(axis=1)

    def remaining(cell: Columns) -> Columns:
        gone = taken_out[cell["row"]]
        n, f_w, f_v = (cell[name] - gone for name in ("n", "f_w", "f_v"))
        return {"n": n, "f_w": f_w, "f_v": f_v, "expected": expected_sentences(f_w, f_v, sentences - gone)}

    procedure = Procedure(
        lambda cell: times_expected(remaining(cell)), needs="n", bands=lambda cell: frequency_bands(remaining(cell))
    )
    return run_check("constructions", WITHOUT_COORDINATION, procedure, cells, settings)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None

"""The numbers in the paper's tables, and the tests behind their bold cells."""

from itertools import combinations
from typing import cast

import numpy as np

from lexpair.analysis import ranks
from lexpair.analysis.cells import Cells, Columns, scores_of
from lexpair.analysis.rows import RelationCell, RelationTest, SummaryRow
from lexpair.metrics import METRICS
from lexpair.native.arrays import Array
from lexpair.words import CONTROL


def relation_tests(cells: Cells, alpha: float) -> list[RelationTest]:
    """A rank test for every two relations of each class, on every metric."""
    tests = []
    for name, metric in METRICS.items():
        for pos, relations in cells.by_class.items():
            for a, b in combinations(relations, 2):
                test = ranks.compare(scores_of(relations[a], metric), scores_of(relations[b], metric), alpha)
                differ = test["p"] is not None and test["p"] < alpha
                tests.append(RelationTest(metric=name, pos=pos, relation_a=a, relation_b=b, **test, significant=differ))
    return tests


def summary(cells: Cells, tests: list[RelationTest], alpha: float) -> list[SummaryRow]:
    """Tables 1 to 4 and 6, a row for each class and relation."""
    differs: dict[tuple[str, str, str], list[bool]] = {}
    for test in tests:
        for relation in (test["relation_a"], test["relation_b"]):
            differs.setdefault((test["metric"], test["pos"], relation), []).append(test["significant"])
    rows = []
    for pos, relation, cell in cells:
        bold = {f"bold_{metric}": all(differs.get((metric, pos, relation), [False])) for metric in METRICS}
        rows.append(cast(SummaryRow, _summary_row(RelationCell(pos=pos, relation=relation), cell, alpha) | bold))
    return rows


def _summary_row(name: RelationCell, cell: Columns, alpha: float) -> SummaryRow:
    observed = cell["observed"]
    significant = observed & cell["significant"]
    strengths, leans = scores_of(cell, METRICS["strength"]), scores_of(cell, METRICS["lean"])
    has_order = cell["order_p"][significant] < alpha
    first_words = len(np.unique(cell["w_number"][observed]))
    return SummaryRow(
        **name,
        listed=len(observed),
        pairs=_count(observed),
        sentences=int(cell["n"][observed].sum()),
        mean_g2=_mean(strengths),
        median_g2=float(np.median(strengths)) if len(strengths) else None,
        significant=_count(significant),
        significant_share=_mean(significant[observed]),
        significant_on_one_sentence=_count(significant & (cell["n"] == 1)),
        mean_order_score=_mean(scores_of(cell, METRICS["order"])),
        preferred_order=_count(has_order),
        preferred_order_share=_mean(has_order),
        lean_w_first=_count(leans > 0.5),
        lean_v_first=_count(leans < 0.5),
        mean_distance=_mean(scores_of(cell, METRICS["distance"])),
        distinct_w=first_words,
        pairs_per_w=_count(observed) / first_words if first_words and name["relation"] != CONTROL else None,
    )


def _count(chosen: Array) -> int:
    return int(np.count_nonzero(chosen))


def _mean(values: Array) -> float | None:
    """The mean, or None for no values. Sorting first keeps the last digit independent of the order of the pairs."""
    return float(np.sort(values).mean()) if len(values) else None

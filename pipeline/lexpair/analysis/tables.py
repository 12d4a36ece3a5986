"""The numbers in the paper's tables, and the tests behind their bold cells."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from lexpair.analysis import ranks
from lexpair.analysis.cells import METRICS, Cells, scores_of
from lexpair.native.arrays import Array
from lexpair.words import CONTROL

Rows = list[dict[str, Any]]
_LISTED_DERIVATIONS = 500


def relation_tests(cells: Cells, alpha: float) -> Rows:
    """Every two relations of a class, on every metric."""
    tests = []
    for metric in METRICS:
        for pos, relations in cells.classes():
            for a, b in combinations(relations, 2):
                test = ranks.compare(scores_of(relations[a], metric), scores_of(relations[b], metric))
                names = {"metric": metric, "pos": pos, "relation_a": a, "relation_b": b}
                tests.append(names | test | {"significant": test["p"] is not None and test["p"] < alpha})
    return tests


def summary(cells: Cells, tests: Rows, alpha: float) -> Rows:
    """Tables 1 to 4 and 6, a row for each class and relation."""
    differs: dict[tuple[str, str, str], list[bool]] = {}
    for test in tests:
        for side in ("relation_a", "relation_b"):
            differs.setdefault((test["metric"], test["pos"], test[side]), []).append(test["significant"])
    rows = []
    for pos, relation, cell in cells:
        observed, counted, leans = cell["observed"], cell["counted"], scores_of(cell, "lean")
        first_words = len(np.unique(cell["w_number"][observed]))
        rows.append(
            {
                "pos": pos,
                "relation": relation,
                "listed": len(observed),
                "pairs": int(observed.sum()),
                "sentences": int(cell["n"][observed].sum()),
                "mean_g2": _mean(scores_of(cell, "strength")),
                "median_g2": float(np.median(scores_of(cell, "strength"))) if observed.any() else None,
                "significant": int(counted.sum()),
                "significant_share": _mean(counted[observed]),
                "significant_on_one_sentence": int((counted & (cell["n"] == 1)).sum()),
                "mean_order_score": _mean(scores_of(cell, "order")),
                "preferred_order": int((cell["order_p"][counted] < alpha).sum()),
                "preferred_order_share": _mean(cell["order_p"][counted] < alpha),
                "lean_w_first": int((leans > 0.5).sum()),
                "lean_v_first": int((leans < 0.5).sum()),
                "mean_distance": _mean(scores_of(cell, "distance")),
                "distinct_w": first_words,
                "pairs_per_w": int(observed.sum()) / first_words if first_words and relation != CONTROL else None,
            }
            | {f"bold_{metric}": all(differs.get((metric, pos, relation), [False])) for metric in METRICS}
        )
    return rows


def _mean(values: Array) -> float | None:
    return float(np.sort(values).mean()) if len(values) else None


def derivations(pairs: pd.DataFrame, links: tuple[Array, Array]) -> Rows:
    """Table 5: for each significant related pair, the observed related pairs that are derived from it."""
    columns = ["pos", "relation", "w", "v", "w_number", "v_number", "significant"]
    related = pairs.loc[pairs.observed & (pairs.relation != CONTROL), columns]
    sources = related[related.significant].reset_index(names="source")
    for side in "wv":
        sources = sources.merge(pd.DataFrame({f"{side}_number": links[0], f"{side}_derived": links[1]}))
    targets = related.add_prefix("derived_").reset_index(names="target")
    found = pd.concat(
        sources.merge(targets, left_on=sides, right_on=["derived_w_number", "derived_v_number"])
        for sides in (["w_derived", "v_derived"], ["v_derived", "w_derived"])
    ).drop_duplicates(["source", "target"])
    names = ["pos", "derived_pos", "relation", "derived_relation"]
    shown = ["w", "v", "derived_w", "derived_v", "derived_significant"]
    return [
        dict(zip(names, key))
        | {"pairs": len(group), "significant": int(group.derived_significant.sum())}
        | {"examples": group[shown].head(_LISTED_DERIVATIONS).to_dict("records")}
        for key, group in found.sort_values(shown).groupby(names, observed=True)
    ]

"""Two studies' pairs side by side, by `pmi`: G² grows with the corpus, so it cannot be compared."""

from typing import Any

import numpy as np
import pandas as pd

MIN_SENTENCES = 5
POINTS = 1500
LISTED = 25


def compare_pairs(first: pd.DataFrame, second: pd.DataFrame) -> dict[str, Any]:
    """Both tables hold only pairs with at least MIN_SENTENCES. The words keep the first study's order."""
    swapped = second.rename(columns={"w": "v", "v": "w"})
    other = pd.concat([second, swapped])[["pos", "w", "v", "n", "pmi"]]
    both = first[["pos", "relation", "w", "v", "n", "pmi"]].merge(other, on=["pos", "w", "v"], suffixes=("", "_other"))
    both = both.assign(difference=both.pmi - both.pmi_other).sort_values(["difference", "w", "v"], ignore_index=True)
    varies = len(both) > 2 and both.pmi.nunique() > 1 and both.pmi_other.nunique() > 1
    steps = np.unique(np.linspace(0, len(both) - 1, min(POINTS, len(both))).astype(int))
    return {
        "shared_pairs": len(both),
        "rank_correlation": float(both.pmi.round(10).rank().corr(both.pmi_other.round(10).rank())) if varies else None,
        "differing": both.iloc[np.argsort(-both.difference.abs().to_numpy(), kind="stable")[:LISTED]].to_dict(
            "records"
        ),
        "points": both.iloc[steps].to_dict("list"),
    }

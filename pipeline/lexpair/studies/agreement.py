"""Two studies' pairs side by side, by `pmi`: G² grows with the corpus, so it cannot be compared."""

import numpy as np
import pandas as pd

from lexpair.analysis.ranks import DECIMALS
from lexpair.metrics import COMPARED_POINTS, MIN_COMPARED_SENTENCES
from lexpair.output.dataframes import data_frame
from lexpair.store.pairs import PairQuery
from lexpair.studies.pairs import matching_pairs
from lexpair.studies.rows import Agreement
from lexpair.studies.stored import StoredStudy

_LISTED = 25


def agreement(study: StoredStudy, other: StoredStudy) -> Agreement:
    """How two studies' common pairs agree. The answer is cached, so do not change it."""

    def common_pairs(one: StoredStudy) -> pd.DataFrame:
        flat = matching_pairs(one, PairQuery(min_n=MIN_COMPARED_SENTENCES, observed="any")).flat
        assert flat
        return data_frame(flat())

    key = "agreement", other.workspace.root, other.row.id, other.row.created_at
    return study.remembered(key, lambda: compare_pairs(common_pairs(study), common_pairs(other)))


def compare_pairs(first: pd.DataFrame, second: pd.DataFrame) -> Agreement:
    """Both tables hold only pairs with MIN_COMPARED_SENTENCES or more. The words keep the first study's order."""
    swapped = second.rename(columns={"w": "v", "v": "w"})
    other = pd.concat([second, swapped])[["pos", "w", "v", "n", "pmi"]]
    both = first[["pos", "relation", "w", "v", "n", "pmi"]].merge(other, on=["pos", "w", "v"], suffixes=("", "_other"))
    both = both.assign(difference=both.pmi - both.pmi_other).sort_values(["difference", "w", "v"], ignore_index=True)
    most_different = np.argsort(-both.difference.abs().to_numpy(), kind="stable")[:_LISTED]
    steps = np.unique(np.linspace(0, len(both) - 1, min(COMPARED_POINTS, len(both))).astype(int))
    return Agreement(
        shared_pairs=len(both),
        rank_correlation=_rank_correlation(both.pmi.round(DECIMALS), both.pmi_other.round(DECIMALS)),
        differing=both.iloc[most_different].to_dict("records"),
        points=both.iloc[steps].to_dict("list"),
    )


def _rank_correlation(a: pd.Series, b: pd.Series) -> float | None:
    if len(a) <= 2 or a.nunique() == 1 or b.nunique() == 1:
        return None
    return float(a.rank().corr(b.rank()))

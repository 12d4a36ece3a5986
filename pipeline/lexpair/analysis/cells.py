"""A study's pairs, divided by class and relation."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lexpair.native.arrays import Array
from lexpair.results.metrics import Metric
from lexpair.words import CLASSES, CONTROL, Pos

Columns = dict[str, Array]
"""The numbers of some pairs, and as `row` their places in the study's table."""


class Cells:
    def __init__(self, pairs: pd.DataFrame, relations: list[str]) -> None:
        """A class has the relations that the lexicon lists in it, observed or not, and then the control if any."""
        self.pairs, self.relations = pairs, relations
        self.by_class: dict[Pos, dict[str, Columns]] = {}
        columns = {name: pairs[name].to_numpy() for name in pairs.select_dtypes(["number", "bool"])}
        columns["row"] = np.arange(len(pairs))
        rows = pairs.groupby(["pos", "relation"], observed=True).indices
        for pos in CLASSES:
            labels = [label for label in relations if label != CONTROL and (pos, label) in rows]
            if labels and CONTROL in relations:
                labels.append(CONTROL)
            for label in labels:
                own = rows.get((pos, label), np.zeros(0, int))
                self.by_class.setdefault(pos, {})[label] = {name: values[own] for name, values in columns.items()}

    def __iter__(self) -> Iterator[tuple[Pos, str, Columns]]:
        return ((pos, label, cell) for pos, relations in self.by_class.items() for label, cell in relations.items())


def taking_part(cell: Columns, metric: Metric) -> Array:
    """Which pairs are compared by a metric."""
    chosen = cell["observed"] & ~np.isnan(cell[metric.score])
    if metric.only_significant:
        chosen &= cell["significant"]
    if metric.min_votes:
        chosen &= cell["w_first"] + cell["v_first"] >= metric.min_votes
    return np.asarray(chosen)


def scores_of(cell: Columns, metric: Metric) -> Array:
    return cell[metric.score][taking_part(cell, metric)]

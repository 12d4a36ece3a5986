"""A study's pairs, divided by class and relation."""

from collections.abc import Iterator

import numpy as np

from lexpair.metrics import Metric
from lexpair.native.arrays import Array
from lexpair.words import CLASSES, CONTROL, Pos

Columns = dict[str, Array]
"""A table of pairs. It is no DataFrame, since importing pandas would be a tenth of a small study's time."""


class Cells:
    """A study's pairs by class and relation. A cell has their numeric columns, and as `row` their index in `pairs`."""

    def __init__(self, pairs: Columns, relations: list[str]) -> None:
        """A class has a cell for each relation that the lexicon lists in it, observed or not, and for any control."""
        self.pairs, self.relations = pairs, relations
        self.by_class: dict[Pos, dict[str, Columns]] = {}
        numbers = {name: values for name, values in pairs.items() if values.dtype != object}
        numbers["row"] = np.arange(len(pairs["pos"]))
        in_relation = {label: pairs["relation"] == label for label in relations}
        for pos in CLASSES:
            in_class = pairs["pos"] == pos
            rows = {label: np.flatnonzero(in_class & chosen) for label, chosen in in_relation.items()}
            labels = [label for label in relations if label != CONTROL and len(rows[label])]
            if labels and CONTROL in relations:
                labels.append(CONTROL)
            for label in labels:
                self.by_class.setdefault(pos, {})[label] = {name: own[rows[label]] for name, own in numbers.items()}

    def __iter__(self) -> Iterator[tuple[Pos, str, Columns]]:
        return ((pos, label, cell) for pos, relations in self.by_class.items() for label, cell in relations.items())

    def observed_rows(self) -> Iterator[tuple[Pos | None, str, Array]]:
        """The rows of each relation's observed pairs, over all classes and then in each."""
        by_class = [(pos, relation, cell["row"][cell["observed"]]) for pos, relation, cell in self]
        for relation in self.relations:
            if own := [rows for _, label, rows in by_class if label == relation]:
                yield None, relation, np.concatenate(own)
        yield from by_class


def taking_part(cell: Columns, metric: Metric) -> Array:
    """A mask of the cell's pairs that are compared under a metric."""
    chosen = cell["observed"] & ~np.isnan(cell[metric.score])
    if metric.only_significant:
        chosen &= cell["significant"]
    if metric.min_votes:
        chosen &= cell["w_first"] + cell["v_first"] >= metric.min_votes
    return np.asarray(chosen)


def scores_of(cell: Columns, metric: Metric) -> Array:
    return cell[metric.score][taking_part(cell, metric)]

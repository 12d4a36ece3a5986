"""A study's pairs, divided by class and relation."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from lexpair.native.arrays import Array
from lexpair.words import CLASSES, CONTROL

MIN_LEAN_VOTES = 8

Columns = dict[str, Array]


@dataclass(frozen=True)
class Metric:
    score: str
    over: str
    """The column that says which pairs take part."""


METRICS = {
    "strength": Metric("g2", "observed"),
    "order": Metric("order_score", "counted"),
    "lean": Metric("order_share", "leans"),
    "distance": Metric("distance", "counted"),
}


class Cells:
    def __init__(self, pairs: pd.DataFrame, labels: list[str], has_control: bool) -> None:
        counted = pairs.observed & pairs.significant
        table = pairs.assign(counted=counted, leans=counted & (pairs.w_first + pairs.v_first >= MIN_LEAN_VOTES))
        columns = {name: table[name].to_numpy() for name in table.select_dtypes(["number", "bool"])}
        rows = table.groupby(["pos", "relation"], observed=True).indices
        self.pairs = pairs
        self._cells: dict[str, dict[str, Columns]] = {}
        for pos in CLASSES:
            listed = [label for label in labels if label != CONTROL and (pos, label) in rows]
            for label in [*listed, *[CONTROL] * has_control] if listed else ():
                own = rows.get((pos, label), pairs.index[:0].to_numpy())
                self._cells.setdefault(pos, {})[label] = {"row": own} | {
                    name: values[own] for name, values in columns.items()
                }

    def classes(self) -> Iterator[tuple[str, dict[str, Columns]]]:
        """Each class with its relations: those that the lexicon lists there, observed or not, and the control."""
        return iter(self._cells.items())

    def __iter__(self) -> Iterator[tuple[str, str, Columns]]:
        return ((pos, label, cell) for pos, relations in self._cells.items() for label, cell in relations.items())


def scores_of(cell: Columns, metric: str) -> Array:
    return cell[METRICS[metric].score][cell[METRICS[metric].over]]

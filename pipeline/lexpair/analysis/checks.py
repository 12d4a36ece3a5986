"""The checks on a finding's rivals. `results.metrics.CHECKS` has their titles and their questions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexpair.analysis import ranks
from lexpair.analysis.cells import Cells, Columns
from lexpair.analysis.findings import judge
from lexpair.native.arrays import Array
from lexpair.results.metrics import CHECKS, CLAIMS, Check
from lexpair.results.studies import NOT_POSSIBLE, CheckResult, Judgement, RankTest
from lexpair.settings import Settings
from lexpair.words import CONTROL

_BINARY_DIGITS = 64
"""No frequency has more."""


class Procedure(NamedTuple):
    test: Callable[[Columns, Columns], RankTest]
    needs: str
    """The check is not possible on counts that lack this column."""


def at_equal_frequency(own: Columns, other: Columns) -> RankTest:
    def ratios_and_bands(cell: Columns) -> tuple[Array, Array]:
        occur = cell["f_v"] > 0
        digits_w, digits_v = (np.frexp(cell[name][occur])[1] for name in ("f_w", "f_v"))
        return cell["n"][occur] / cell["expected"][occur], digits_w * _BINARY_DIGITS + digits_v

    return ranks.compare_within(*ratios_and_bands(own), *ratios_and_bands(other))


def _beyond_topic(own: Columns, other: Columns) -> RankTest:
    def ratios(cell: Columns) -> Array:
        enough = cell["expected_nearby"] >= 1
        return np.asarray(cell["n"][enough] / cell["expected_nearby"][enough])

    return ranks.compare(ratios(own), ratios(other))


def _allowing_for_length(own: Columns, other: Columns) -> RankTest:
    return ranks.compare(*(cell["relative_distance"][cell["observed"]] for cell in (own, other)))


_PROCEDURES = {
    "frequency": Procedure(at_equal_frequency, needs="n"),
    "topic": Procedure(_beyond_topic, needs="expected_nearby"),
    "length": Procedure(_allowing_for_length, needs="chances"),
}


def checks(cells: Cells, settings: Settings) -> list[CheckResult]:
    return [row for name, check in CHECKS.items() for row in run_check(name, check, _PROCEDURES[name], cells, settings)]


def run_check(name: str, check: Check, procedure: Procedure, cells: Cells, settings: Settings) -> list[CheckResult]:
    """A row for each class. The control takes no part, since it is drawn on condition of co-occurring."""

    def judged(relations: dict[str, Columns]) -> Judgement:
        if procedure.needs not in cells.pairs:
            return Judgement(verdict=NOT_POSSIBLE, comparisons=[])
        focus = relations.get(settings.focus)
        others = {label: cell for label, cell in relations.items() if label not in (settings.focus, CONTROL)}
        tests = {label: procedure.test(focus, cell) for label, cell in others.items()} if focus else {}
        return judge(CLAIMS[check.claim], tests, settings.alpha)

    return [
        CheckResult(check=name, claim=check.claim, pos=pos, **judged(relations))
        for pos, relations in cells.by_class.items()
    ]

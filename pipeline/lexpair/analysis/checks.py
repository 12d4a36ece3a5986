"""Checks that test other explanations of a finding. `lexpair.metrics.CHECKS` has their titles and questions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexpair.analysis import ranks
from lexpair.analysis.cells import Cells, Columns
from lexpair.analysis.findings import judge
from lexpair.analysis.rows import NOT_POSSIBLE, CheckResult, Judgement, RankTest
from lexpair.metrics import CHECKS, CLAIMS, MIN_VOTING_DOCUMENTS, Check
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.words import CONTROL

_BINARY_DIGITS = 64
"""More binary digits than any frequency has, so that two counts of digits combine into one band."""
_SHARE_BANDS = 4


class Procedure(NamedTuple):
    scores: Callable[[Columns], Array]
    """Gives the scores of those pairs of a cell that take part in the check."""
    needs: str
    """The check is not possible on counts that lack this column."""
    bands: Callable[[Columns], Array] | None = None
    """Gives the band of each pair that takes part, if pairs are compared only within bands."""

    def test(self, own: Columns, other: Columns, alpha: float) -> RankTest:
        if self.bands:
            return ranks.compare_within(self.scores(own), self.bands(own), self.scores(other), self.bands(other))
        return ranks.compare(self.scores(own), self.scores(other), alpha)


def times_expected(cell: Columns) -> Array:
    occur = cell["expected"] > 0
    return np.asarray(cell["n"][occur] / cell["expected"][occur])


def frequency_bands(cell: Columns) -> Array:
    occur = cell["expected"] > 0
    digits_w, digits_v = (np.frexp(cell[name][occur])[1] for name in ("f_w", "f_v"))
    return np.asarray(digits_w * _BINARY_DIGITS + digits_v)


def _with_sense_share(cell: Columns) -> Columns:
    known = (cell["expected"] > 0) & ~np.isnan(cell["sense_share"])
    return {name: cell[name][known] for name in ("n", "expected", "f_w", "f_v", "sense_share")}


def _times_expected_with_share(cell: Columns) -> Array:
    return times_expected(_with_sense_share(cell))


def _frequency_and_share_bands(cell: Columns) -> Array:
    known = _with_sense_share(cell)
    quarter = np.minimum(_SHARE_BANDS * known["sense_share"], _SHARE_BANDS - 1).astype(np.int64)
    return np.asarray(frequency_bands(known) * _SHARE_BANDS + quarter)


def _times_expected_nearby(cell: Columns) -> Array:
    enough = cell["expected_nearby"] >= 1
    return np.asarray(cell["n"][enough] / cell["expected_nearby"][enough])


def _relative_distance(cell: Columns) -> Array:
    return cell["relative_distance"][cell["observed"]]


def _relative_steps(cell: Columns) -> Array:
    known = cell["observed"] & (cell["chance_steps"] > 0)
    return np.asarray(cell["steps"][known] / cell["chance_steps"][known])


def _lean_by_document(cell: Columns) -> Array:
    """The mean over documents of (w_first - v_first) / votes."""
    enough = cell["observed"] & cell["significant"] & (cell["voting_documents"] >= MIN_VOTING_DOCUMENTS)
    return np.asarray(cell["leans"][enough] / cell["voting_documents"][enough])


_PROCEDURES = {
    "frequency": Procedure(times_expected, needs="n", bands=frequency_bands),
    "senses": Procedure(_times_expected_with_share, needs="sense_share", bands=_frequency_and_share_bands),
    "topic": Procedure(_times_expected_nearby, needs="expected_nearby"),
    "length": Procedure(_relative_distance, needs="chances"),
    "tree": Procedure(_relative_steps, needs="chance_steps"),
    "documents": Procedure(_lean_by_document, needs="leans"),
}


def checks(cells: Cells, settings: Settings) -> list[CheckResult]:
    """Most corpora have no trees, so their studies do not mention that check."""
    names = [name for name in CHECKS if name != "tree" or "chance_steps" in cells.pairs]
    return [row for name in names for row in run_check(name, CHECKS[name], _PROCEDURES[name], cells, settings)]


def run_check(name: str, check: Check, procedure: Procedure, cells: Cells, settings: Settings) -> list[CheckResult]:
    """Run one check in each class. The control takes no part, since it is drawn on condition of co-occurring."""

    def judged(relations: dict[str, Columns]) -> Judgement:
        if procedure.needs not in cells.pairs:
            return Judgement(verdict=NOT_POSSIBLE, comparisons=[])
        focus = relations.get(settings.focus)
        others = {label: cell for label, cell in relations.items() if label not in (settings.focus, CONTROL)}
        tests = {label: procedure.test(focus, cell, settings.alpha) for label, cell in others.items()} if focus else {}
        return judge(CLAIMS[check.claim], tests, settings.alpha)

    return [
        CheckResult(check=name, claim=check.claim, pos=pos, **judged(relations))
        for pos, relations in cells.by_class.items()
    ]

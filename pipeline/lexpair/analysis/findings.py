"""The verdicts on the paper's three claims, and the checks on their rivals."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from lexpair.analysis import ranks
from lexpair.analysis.cells import Cells, Columns
from lexpair.analysis.ranks import TOO_FEW, Test
from lexpair.analysis.tables import Rows
from lexpair.native.arrays import Array
from lexpair.settings import Settings
from lexpair.words import CONTROL

HOLDS, REVERSED, NOT_SEPARATED, NOT_POSSIBLE = "holds", "reversed", "not separated", "not possible"
CLAIMS = {"stronger": "strength", "first": "order", "closer": "distance"}
_LOWER_IS_BETTER = ("closer",)


def _at_equal_frequency(own: Columns, other: Columns) -> Test:
    def ratios_and_bands(cell: Columns) -> tuple[Array, Array]:
        occur = cell["f_v"] > 0
        bands = np.frexp(cell["f_w"][occur])[1] * 64 + np.frexp(cell["f_v"][occur])[1]
        return cell["n"][occur] / cell["expected"][occur], bands

    return ranks.compare_within(*ratios_and_bands(own), *ratios_and_bands(other))


def _beyond_topic(own: Columns, other: Columns) -> Test:
    def ratios(cell: Columns) -> Array:
        enough = cell["expected_nearby"] >= 1
        return np.asarray(cell["n"][enough] / cell["expected_nearby"][enough])

    return ranks.compare(ratios(own), ratios(other))


def _allowing_for_length(own: Columns, other: Columns) -> Test:
    return ranks.compare(*(cell["relative_distance"][cell["observed"]] for cell in (own, other)))


# Each check, the claim that it bears on, and its test.
CHECKS: dict[str, tuple[str, Callable[[Columns, Columns], Test]]] = {
    "frequency": ("stronger", _at_equal_frequency),
    "topic": ("stronger", _beyond_topic),
    "length": ("closer", _allowing_for_length),
}


def checks(cells: Cells, settings: Settings, has_text: bool) -> Rows:
    """The control takes no part, since it is drawn on condition of co-occurring."""
    rows = []
    for check, (claim, test) in CHECKS.items():
        for pos, relations in cells.classes():
            row = {"check": check, "claim": claim, "pos": pos}
            if not has_text and check != "frequency":
                rows.append(row | {"verdict": NOT_POSSIBLE, "comparisons": []})
                continue
            others = [
                label for label in relations if label not in (settings.focus, CONTROL) and settings.focus in relations
            ]
            tests = ((label, test(relations[settings.focus], relations[label])) for label in others)
            rows.append(row | _judge(claim, tests, settings.alpha))
    return rows


def findings(cells: Cells, tests: Rows, checked: Rows, settings: Settings) -> Rows:
    rows = []
    for claim, metric in CLAIMS.items():
        for pos, _ in cells.classes():
            own = [test for test in tests if (test["metric"], test["pos"]) == (metric, pos)]
            sides = [(test["relation_b"], test) for test in own if test["relation_a"] == settings.focus]
            sides += [(test["relation_a"], _turned(test)) for test in own if test["relation_b"] == settings.focus]
            finding = {"claim": claim, "pos": pos} | _judge(claim, sides, settings.alpha)
            finding["paper_verdict"] = finding["verdict"]
            if claim == "stronger" and finding["verdict"] in (HOLDS, REVERSED):
                # G² over observed pairs favours rare words in a small corpus, so the frequency check must agree.
                check = next(row["verdict"] for row in checked if (row["check"], row["pos"]) == ("frequency", pos))
                if check != finding["verdict"]:
                    finding["verdict"] = TOO_FEW if check == TOO_FEW else NOT_SEPARATED
            rows.append(finding)
    return rows


def _turned(test: Test) -> Test:
    probability = None if test["probability"] is None else 1 - test["probability"]
    return test | {"n_a": test["n_b"], "n_b": test["n_a"], "probability": probability}


def _judge(claim: str, tests: Iterable[tuple[str, Test]], alpha: float) -> dict[str, Any]:
    """The first verdict that applies. Each probability is that of the focus bearing the claim out."""
    comparisons = []
    for relation, test in tests:
        probability = (_turned(test) if claim in _LOWER_IS_BETTER else test)["probability"]
        if test["p"] is None:
            outcome = TOO_FEW
        else:
            outcome = NOT_SEPARATED if test["p"] >= alpha else HOLDS if probability > 0.5 else REVERSED
        sizes = {"focus_pairs": test["n_a"], "pairs": test["n_b"], "test": test["test"]}
        comparisons.append(
            {"relation": relation, **sizes, "probability": probability, "p": test["p"], "outcome": outcome}
        )
    outcomes = {comparison["outcome"] for comparison in comparisons}
    verdict = next((name for name in (REVERSED, NOT_SEPARATED, TOO_FEW, HOLDS) if name in outcomes), TOO_FEW)
    return {"verdict": verdict, "comparisons": comparisons}

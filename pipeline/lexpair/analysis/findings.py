"""The verdicts on the paper's three claims."""

from collections.abc import Iterator, Mapping, Sequence

from lexpair.analysis.cells import Cells
from lexpair.analysis.ranks import swapped
from lexpair.analysis.rows import (
    DEPENDS,
    HOLDS,
    NOT_SEPARATED,
    REVERSED,
    TOO_FEW,
    CheckResult,
    Comparison,
    Finding,
    Judgement,
    RankTest,
    RelationTest,
    Verdict,
)
from lexpair.metrics import CLAIMS, Claim
from lexpair.settings import Settings


def findings(cells: Cells, tests: list[RelationTest], checks: list[CheckResult], settings: Settings) -> list[Finding]:
    checked = {(row["check"], row["pos"]): row["verdict"] for row in checks}
    rows = []
    for name, claim in CLAIMS.items():
        for pos in cells.by_class:
            own = [test for test in tests if (test["metric"], test["pos"]) == (claim.metric, pos)]
            judged = judge(claim, dict(_against_others(settings.focus, own)), settings.alpha)
            finding = Finding(claim=name, pos=pos, **judged, paper_verdict=judged["verdict"])
            if claim.confirmed_by:
                finding["verdict"] = _confirmed(judged["verdict"], checked[claim.confirmed_by, pos])
            rows.append(finding)
    return rows


def _against_others(focus: str, tests: list[RelationTest]) -> Iterator[tuple[str, RankTest]]:
    """Yield each other relation and its test against the focus, arranged so that the focus is a."""
    yield from ((test["relation_b"], test) for test in tests if test["relation_a"] == focus)
    yield from ((test["relation_a"], swapped(test)) for test in tests if test["relation_b"] == focus)


def _confirmed(verdict: Verdict, check: Verdict) -> Verdict:
    if verdict not in (HOLDS, REVERSED) or check == verdict:
        return verdict
    return TOO_FEW if check == TOO_FEW else NOT_SEPARATED


def judge(claim: Claim, tests: Mapping[str, RankTest], alpha: float) -> Judgement:
    """The verdict on a claim, from tests of the focus (as a) against each other relation."""
    comparisons = [comparison_of(claim, relation, test, alpha) for relation, test in tests.items()]
    return Judgement(verdict=worst_outcome(comparisons), comparisons=comparisons)


def worst_outcome(comparisons: Sequence[Comparison]) -> Verdict:
    outcomes = {comparison["outcome"] for comparison in comparisons}
    return next((name for name in (REVERSED, DEPENDS, NOT_SEPARATED, TOO_FEW, HOLDS) if name in outcomes), TOO_FEW)


def comparison_of(claim: Claim, relation: str, test: RankTest, alpha: float) -> Comparison:
    for_the_claim = swapped(test) if claim.lower_is_better else test
    return Comparison(
        relation=relation,
        focus_pairs=test["n_a"],
        pairs=test["n_b"],
        test=test["test"],
        probability=for_the_claim["probability"],
        probability_low=for_the_claim["probability_low"],
        probability_high=for_the_claim["probability_high"],
        p=test["p"],
        outcome=_outcome(for_the_claim, alpha),
    )


def _outcome(test: RankTest, alpha: float) -> Verdict:
    if test["p"] is None or test["probability"] is None:
        return TOO_FEW
    if test["p"] >= alpha:
        return NOT_SEPARATED
    return HOLDS if test["probability"] > 0.5 else REVERSED

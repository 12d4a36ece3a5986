"""Scores from elsewhere against co-occurrence. Classes are never pooled: a model has other candidates in each."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, median

import numpy as np

from lexpair.analysis.correlation import partial_correlation
from lexpair.analysis.findings import comparison_of, worst_outcome
from lexpair.analysis.intervals import wilson
from lexpair.analysis.ranks import Measured, measure, measure_within
from lexpair.analysis.rows import NOT_POSSIBLE, TOO_FEW, RelationCell
from lexpair.metrics import NO_DIFFERENCE, Claim
from lexpair.native.arrays import Array
from lexpair.probes.lots import lot
from lexpair.probes.pooling import Pooled
from lexpair.probes.rows import NEUTRAL, TOP, ProbeInfo, wordings_of
from lexpair.probes.score_rows import (
    AT_EQUAL,
    MIN_SENTENCES,
    OVERALL,
    Advantage,
    ComparedScores,
    Condition,
    Correlation,
    Leaning,
    Origin,
    ScoredPair,
    Success,
    WordedComparison,
)
from lexpair.settings import Settings
from lexpair.words import CLASSES, Pos

_HIGHER = Claim("Higher scores", "score", if_holds="score higher", if_reversed="score lower")
_OF_A_COLUMN = ""
"""A column's values take the place of one wording's ranks."""

Relations = dict[str, list[ScoredPair]]


def compare_scores(
    origin: Origin, probe: ProbeInfo | None, pairs: list[ScoredPair], settings: Settings, sentences: int
) -> ComparedScores:
    """Success, correlations and advantages in each class. The pairs that take part are marked `tested`."""
    results = ComparedScores(
        origin=origin, probe=probe, pairs=pairs, success=[], correlations=[], advantages=[], unread=[]
    )
    wordings = wordings_of(probe) if probe else [_OF_A_COLUMN]
    for pos, relations in _by_class(pairs):
        tested = {relation: _tested(own, probe, settings.seed) for relation, own in relations.items()}
        for relation, own in tested.items():
            cell = RelationCell(pos=pos, relation=relation)
            results["correlations"].append(_correlation(origin, cell, own, wordings, settings.alpha))
            if probe:
                results["success"] += _success(origin, cell, relations[relation], probe, settings.alpha)
        if settings.focus in tested and len(tested) > 1:
            results["advantages"] += _advantages(origin, pos, tested, wordings, settings, sentences)
    return results


def bands_of(g2: Array) -> Array:
    """Pairs of one band count as co-occurring equally."""
    return np.asarray(np.sign(g2) * np.floor(np.log2(1 + np.abs(g2))))


def _by_class(pairs: Sequence[ScoredPair]) -> Iterator[tuple[Pos, Relations]]:
    for pos in CLASSES:
        relations: Relations = {}
        for pair in pairs:
            if pair["pos"] == pos:
                relations.setdefault(pair["relation"], []).append(pair)
        if relations:
            yield pos, dict(sorted(relations.items()))


def _tested(pairs: Sequence[ScoredPair], probe: ProbeInfo | None, seed: int) -> list[ScoredPair]:
    """A model likes some words whatever the cue, so of its pairs with the same answer only one is tested."""
    chosen = [pair for pair in pairs if pair["score"] is not None]
    if probe:
        chosen.sort(key=lambda pair: lot(seed, "tested", pair["pos"], pair["cue"], pair["answer"]))
        chosen = list({pair["answer"]: pair for pair in chosen}.values())
    for pair in chosen:
        pair["tested"] = True
    return chosen


def _column(pairs: Sequence[ScoredPair], name: str) -> Array:
    return np.array([dict(pair)[name] for pair in pairs], float)


def _merit(pairs: Sequence[ScoredPair], wording: str) -> Array:
    """Scores of which the higher is the better: a rank is turned round."""
    if wording == _OF_A_COLUMN:
        return _column(pairs, "score")
    return -np.array([pair["wording_ranks"][wording][pair["relation"]] for pair in pairs], float)


def _leaning(estimates: Mapping[str, float], neutral: float) -> Leaning:
    named = {wording: float(value) for wording, value in estimates.items() if wording != _OF_A_COLUMN}
    return Leaning(
        estimates=named,
        wordings_for=sum(value > neutral for value in named.values()),
        wordings_against=sum(value < neutral for value in named.values()),
    )


def _correlation(
    origin: Origin, cell: RelationCell, tested: Sequence[ScoredPair], wordings: Sequence[str], alpha: float
) -> Correlation:
    g2, frequencies = _column(tested, "g2"), [_column(tested, "f_cue"), _column(tested, "f_answer")]
    found = {one: own for one in wordings if (own := partial_correlation(_merit(tested, one), g2, frequencies))}
    value = low = high = p = None
    verdict = TOO_FEW
    if len(found) == len(wordings):
        pooled = Pooled.of([own.z for own in found.values()], [own.error for own in found.values()])
        value, low, high = np.tanh([pooled.estimate, *pooled.interval(alpha)]).tolist()
        p, verdict = pooled.p(0), pooled.outcome(0, alpha)
    return Correlation(
        **origin,
        **cell,
        tested=len(tested),
        correlation=value,
        correlation_low=low,
        correlation_high=high,
        p=p,
        verdict=verdict,
        **_leaning({wording: np.tanh(own.z) for wording, own in found.items()}, 0),
    )


def _success(
    origin: Origin, cell: RelationCell, pairs: Sequence[ScoredPair], probe: ProbeInfo, alpha: float
) -> Iterator[Success]:
    tested = [pair for pair in pairs if pair["tested"]]
    questions, wordings = tested[0]["ranks"] if tested else [cell["relation"]], wordings_of(probe)
    for asked in sorted(questions, key=lambda label: (label == NEUTRAL, label)):
        among_ten = [sum(pair["wording_ranks"][one][asked] <= TOP for pair in tested) for one in wordings]
        shares = {one: count / len(tested) for one, count in zip(wordings, among_ten) if tested}
        share, low, high = _pooled_share(list(shares.values()), len(tested), alpha) if tested else [None] * 3
        yield Success(
            **origin,
            **cell,
            asked=asked,
            pairs=len(pairs),
            unscored=sum(pair["score"] is None for pair in pairs),
            tested=len(tested),
            among_ten=mean(among_ten),
            share=share,
            share_low=low,
            share_high=high,
            median_rank=float(median(pair["ranks"][asked] for pair in tested)) if tested else None,
            candidates=probe["candidates"][cell["pos"]],
            estimates=shares,
        )


def _pooled_share(shares: list[float], size: int, alpha: float) -> list[float]:
    """The mean, and Wilson's interval for as many independent pairs as would have its variance."""
    pooled = Pooled.of(shares, [(share * (1 - share) / size) ** 0.5 for share in shares])
    share = pooled.estimate
    effective = share * (1 - share) / pooled.variance if 0 < share < 1 else size
    return [share, *map(float, wilson(share, effective, pooled.critical_value(alpha)))]


def _advantages(
    origin: Origin, pos: Pos, tested: Relations, wordings: Sequence[str], settings: Settings, sentences: int
) -> Iterator[Advantage]:
    focus, alpha = tested[settings.focus], settings.alpha

    def measured(check: Condition, other: list[ScoredPair], wording: str) -> Measured:
        a, b = _merit(focus, wording), _merit(other, wording)
        if check == OVERALL:
            return measure(a, b, alpha)
        return measure_within(a, bands_of(_column(focus, "g2")), b, bands_of(_column(other, "g2")))

    for check in (OVERALL, AT_EQUAL):
        if check == AT_EQUAL and sentences < MIN_SENTENCES:
            yield Advantage(**origin, check=check, pos=pos, verdict=NOT_POSSIBLE, comparisons=[])
            continue
        comparisons = [
            _comparison(relation, {wording: measured(check, other, wording) for wording in wordings}, alpha)
            for relation, other in tested.items()
            if relation != settings.focus
        ]
        yield Advantage(**origin, check=check, pos=pos, verdict=worst_outcome(comparisons), comparisons=comparisons)


def _comparison(relation: str, tests: Mapping[str, Measured], alpha: float) -> WordedComparison:
    """One wording keeps its own test. If any cannot be tested, nor can the whole, since none may be left out."""
    estimates = {wording: own for wording, one in tests.items() if (own := one.test["probability"]) is not None}
    first = min(tests.values(), key=lambda one: one.test["p"] is not None)
    found = WordedComparison(
        **comparison_of(_HIGHER, relation, first.test, alpha), **_leaning(estimates, NO_DIFFERENCE)
    )
    if len(estimates) == len(tests) > 1:
        errors, freedom = [one.error for one in tests.values()], min(one.freedom for one in tests.values())
        pooled = Pooled.of(list(estimates.values()), errors, freedom)
        found["probability_low"], found["probability_high"] = np.clip(pooled.interval(alpha), 0, 1).tolist()
        found["probability"], found["p"] = pooled.estimate, pooled.p(NO_DIFFERENCE)
        found["test"] = " and ".join(dict.fromkeys(one.test["test"] for one in tests.values()))
        found["outcome"] = pooled.outcome(NO_DIFFERENCE, alpha)
    return found

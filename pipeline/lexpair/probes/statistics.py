"""Scores from elsewhere against co-occurrence. Classes are never pooled: a model has other candidates in each."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import special, stats

from lexpair.analysis.findings import judge
from lexpair.analysis.ranks import DECIMALS, compare, compare_within
from lexpair.analysis.rows import NOT_POSSIBLE, Judgement, RelationCell
from lexpair.metrics import MIN_PAIRS, SMALLEST_P, Claim
from lexpair.native.arrays import Array
from lexpair.probes.lots import lot
from lexpair.probes.rows import NEUTRAL, TOP, ProbeInfo
from lexpair.probes.score_rows import (
    AT_EQUAL,
    MIN_SENTENCES,
    OVERALL,
    Advantage,
    ComparedScores,
    Correlation,
    Origin,
    ScoredPair,
    Success,
)
from lexpair.settings import Settings
from lexpair.words import CLASSES, Pos

_HIGHER = Claim("Higher scores", "score", if_holds="score higher", if_reversed="score lower")
_NO_VARIANCE = 1e-9
_ALMOST_ONE = 1 - 1e-12

Relations = dict[str, list[ScoredPair]]


def compare_scores(
    origin: Origin, probe: ProbeInfo | None, pairs: list[ScoredPair], settings: Settings, sentences: int
) -> ComparedScores:
    """Success, correlations and advantages in each class. The pairs that take part are marked `tested`."""
    results = ComparedScores(
        origin=origin, probe=probe, pairs=pairs, success=[], correlations=[], advantages=[], unread=[]
    )
    for pos, relations in _by_class(pairs):
        tested = {relation: _one_for_each_answer(own, settings.seed) for relation, own in relations.items()}
        for relation, own in tested.items():
            cell = RelationCell(pos=pos, relation=relation)
            results["correlations"].append(_correlation(origin, cell, own, settings.alpha))
            if probe:
                results["success"] += _success(origin, cell, relations[relation], probe, settings.alpha)
        if settings.focus in tested and len(tested) > 1:
            results["advantages"] += _advantages(origin, pos, tested, settings, sentences)
    return results


def bands_of(g2: Array) -> Array:
    """Pairs of one band count as co-occurring equally."""
    return np.asarray(np.sign(g2) * np.floor(np.log2(1 + np.abs(g2))))


def partial_correlation(x: Array, y: Array, held: Sequence[Array], alpha: float) -> tuple[float, ...] | None:
    """Spearman's with `held` partialled out, its interval and its p-value, both by Fisher's transformation."""
    if len(x) < MIN_PAIRS:
        return None
    ranks = stats.rankdata(np.round([x, y, *held], DECIMALS), axis=1).T
    both, others = np.hsplit(ranks - ranks.mean(axis=0), [2])
    rest_x, rest_y = (both - others @ np.linalg.lstsq(others, both)[0]).T
    if min(rest_x.var(), rest_y.var()) < _NO_VARIANCE:
        return None
    correlation = np.corrcoef(rest_x, rest_y)[0, 1]
    z, error = np.arctanh(np.clip(correlation, -_ALMOST_ONE, _ALMOST_ONE)), 1 / np.sqrt(len(x) - 3 - len(held))
    reach, p = -special.ndtri(alpha / 2) * error, 2 * special.ndtr(-abs(z) / error)
    return tuple(map(float, (correlation, np.tanh(z - reach), np.tanh(z + reach), max(p, SMALLEST_P))))


def _by_class(pairs: Sequence[ScoredPair]) -> Iterator[tuple[Pos, Relations]]:
    for pos in CLASSES:
        relations: Relations = {}
        for pair in pairs:
            if pair["pos"] == pos:
                relations.setdefault(pair["relation"], []).append(pair)
        if relations:
            yield pos, dict(sorted(relations.items()))


def _one_for_each_answer(pairs: Sequence[ScoredPair], seed: int) -> list[ScoredPair]:
    """A model likes some words whatever the cue, so pairs with the same answer are not independent."""
    scored = [pair for pair in pairs if pair["score"] is not None]
    scored.sort(key=lambda pair: lot(seed, "tested", pair["pos"], pair["cue"], pair["answer"]))
    chosen = list({pair["answer"]: pair for pair in scored}.values())
    for pair in chosen:
        pair["tested"] = True
    return chosen


def _column(pairs: Sequence[ScoredPair], name: str) -> Array:
    return np.array([dict(pair)[name] for pair in pairs], float)


def _merit(pairs: Sequence[ScoredPair]) -> Array:
    """Scores of which the higher is the better: a rank is turned round."""
    scores = _column(pairs, "score")
    return -scores if pairs and pairs[0]["probe"] else scores


def _correlation(origin: Origin, cell: RelationCell, tested: Sequence[ScoredPair], alpha: float) -> Correlation:
    frequencies = [_column(tested, "f_cue"), _column(tested, "f_answer")]
    value, low, high, p = partial_correlation(_merit(tested), _column(tested, "g2"), frequencies, alpha) or [None] * 4
    return Correlation(
        **origin, **cell, tested=len(tested), correlation=value, correlation_low=low, correlation_high=high, p=p
    )


def _success(
    origin: Origin, cell: RelationCell, pairs: Sequence[ScoredPair], probe: ProbeInfo, alpha: float
) -> Iterator[Success]:
    tested = [pair for pair in pairs if pair["tested"]]
    questions = tested[0]["ranks"] if tested else [cell["relation"]]
    for asked in sorted(questions, key=lambda label: (label == NEUTRAL, label)):
        ranks = [pair["ranks"][asked] for pair in tested]
        among_ten = sum(rank <= TOP for rank in ranks)
        share = low = high = None
        if ranks:
            share = among_ten / len(ranks)
            low, high = map(float, stats.binomtest(among_ten, len(ranks)).proportion_ci(1 - alpha, "wilson"))
        yield Success(
            **origin,
            **cell,
            asked=asked,
            pairs=len(pairs),
            unscored=sum(pair["score"] is None for pair in pairs),
            tested=len(ranks),
            among_ten=among_ten,
            share=share,
            share_low=low,
            share_high=high,
            median_rank=float(np.median(ranks)) if ranks else None,
            candidates=probe["candidates"][cell["pos"]],
        )


def _advantages(origin: Origin, pos: Pos, tested: Relations, settings: Settings, sentences: int) -> list[Advantage]:
    others = {relation: (_merit(own), bands_of(_column(own, "g2"))) for relation, own in tested.items()}
    focus, bands = others.pop(settings.focus)
    overall = {relation: compare(focus, merit, settings.alpha) for relation, (merit, _) in others.items()}
    at_equal = Judgement(verdict=NOT_POSSIBLE, comparisons=[])
    if sentences >= MIN_SENTENCES:
        within = {relation: compare_within(focus, bands, *other) for relation, other in others.items()}
        at_equal = judge(_HIGHER, within, settings.alpha)
    return [
        Advantage(**origin, check=OVERALL, pos=pos, **judge(_HIGHER, overall, settings.alpha)),
        Advantage(**origin, check=AT_EQUAL, pos=pos, **at_equal),
    ]

"""A study's pairs with scores from elsewhere: a probe's ranks, or the numbers in a column of the pair list."""

from collections.abc import Sequence
from math import copysign

from lexpair.errors import LexpairError, NotFoundError, listing
from lexpair.index.number_columns import are_mostly_numbers, cleaned, numbers_of
from lexpair.probes.rows import ModelAnswer, ProbeInfo
from lexpair.probes.score_rows import ComparedScores, Origin, ScoredPair
from lexpair.probes.stored import StoredProbe, open_probe, stored_probes, ways
from lexpair.store.pairs import RelatedPair
from lexpair.studies.pairs import related_pairs
from lexpair.studies.stored import StoredStudy


def compared_scores(study: StoredStudy, probe: str | None, column: str | None) -> ComparedScores:
    if probe and not column:
        return probe_scores(study, open_probe(study.workspace, probe))
    if column and not probe:
        return column_scores(study, column)
    raise LexpairError("Name either a probe or a column of the pair list.")


def chosen_scores(study: StoredStudy, probe: str | None, column: str | None) -> list[ComparedScores]:
    """The comparison with a probe or a column; given neither, with each that the study has."""
    if probe or column:
        return [compared_scores(study, probe, column)]
    probes = [probe_scores(study, one) for one in probes_of(study)]
    return [*probes, *(column_scores(study, name) for name in numeric_columns(study))]


def probes_of(study: StoredStudy) -> list[StoredProbe]:
    """The probes that were asked any of the study's pairs."""
    return [probe for probe in stored_probes(study.workspace) if _probed_pairs(study, probe)]


def probe_scores(study: StoredStudy, probe: StoredProbe) -> ComparedScores:
    if not (pairs := _probed_pairs(study, probe)):
        raise NotFoundError(
            f"The probe {probe.name} was asked none of the pairs of the study {study.name}. Choose another of the two."
        )
    return study.remembered(("probe scores", probe.row.folder), lambda: _analysed(study, pairs, probe.info()))


def column_scores(study: StoredStudy, column: str) -> ComparedScores:
    if column not in (columns := numeric_columns(study)):
        raise NotFoundError(
            f"The study {study.name} has no numeric column {column!r}. Its numeric columns are: {listing(columns)}."
        )

    def analyse() -> ComparedScores:
        pairs, origin = related_pairs(study), Origin(probe=None, column=column)
        cells = _cells(pairs, study.details["extra_columns"].index(column))
        numbers = numbers_of(cells)
        scored = [_scored(origin, pair, numbers.get(cell), None) for pair, cell in zip(pairs, cells)]
        results = _analysed(study, scored, None)
        results["unread"] = [
            f"{pair.w}/{pair.v} (“{cell}”)" for pair, cell in zip(pairs, cells) if cell and cell not in numbers
        ]
        return results

    return study.remembered(("column scores", column), analyse)


def numeric_columns(study: StoredStudy) -> list[str]:
    """The pair list's columns in which most filled cells are numbers, and not all the same."""

    def find() -> list[str]:
        names = study.details["extra_columns"]
        pairs = related_pairs(study) if names else []
        return [name for place, name in enumerate(names) if _is_numeric(_cells(pairs, place))]

    return study.remembered("numeric columns", find)


def _probed_pairs(study: StoredStudy, probe: StoredProbe) -> list[ScoredPair]:
    def find() -> list[ScoredPair]:
        origin = Origin(probe=probe.name, column=None)
        return [
            _scored(origin, pair, answer["ranks"].get(pair.relation), answer)
            for pair in related_pairs(study)
            if (answer := probe.answer_to(pair.pos, pair.relation, pair.w, pair.v, pair.broader))
        ]

    return study.remembered(("probed", probe.row.folder), find)


def _analysed(study: StoredStudy, pairs: list[ScoredPair], probe: ProbeInfo | None) -> ComparedScores:
    from lexpair.probes.statistics import compare_scores

    origin = Origin(probe=pairs[0]["probe"], column=pairs[0]["column"])
    return compare_scores(origin, probe, pairs, study.settings, study.details["sentences"])


def _scored(origin: Origin, pair: RelatedPair, score: float | None, asked: ModelAnswer | None) -> ScoredPair:
    cue, answer = ways(pair.w, pair.v, pair.broader)[0]
    frequency = {pair.w: pair.f_w, pair.v: pair.f_v}
    return ScoredPair(
        **origin,
        pos=pair.pos,
        relation=pair.relation,
        cue=cue,
        answer=answer,
        f_cue=frequency[cue],
        f_answer=frequency[answer],
        n=pair.n,
        g2=signed_g2(pair),
        score=score,
        tested=False,
        ranks=asked["ranks"] if asked else {},
        wording_ranks={wording: own["ranks"] for wording, own in asked["wordings"].items()} if asked else {},
    )


def signed_g2(pair: RelatedPair) -> float:
    return copysign(pair.g2, pair.n - pair.expected)


def _cells(pairs: Sequence[RelatedPair], place: int) -> list[str]:
    """Each pair's cell in one of the list's columns; "" for the usual spellings of a missing value."""
    return cleaned(str(pair.extra[place] or "") if pair.extra else "" for pair in pairs)


def _is_numeric(cells: Sequence[str]) -> bool:
    numbers = numbers_of(cells)
    return len(set(numbers.values())) > 1 and are_mostly_numbers(cells, numbers)

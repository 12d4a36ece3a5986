"""Every answer of a probe to every prompt, with a study's counts of its pair."""

from collections.abc import Iterator

from lexpair.probes.score_rows import AnswerRow
from lexpair.probes.scores import signed_g2
from lexpair.probes.stored import StoredProbe
from lexpair.studies.pairs import related_pairs
from lexpair.studies.stored import StoredStudy


def answer_rows(study: StoredStudy, probe: StoredProbe) -> list[AnswerRow]:
    """In both directions, where both were asked. An answer of more than one token has no rows."""
    return study.remembered(("answer rows", probe.row.folder), lambda: list(_rows(study, probe)))


def _rows(study: StoredStudy, probe: StoredProbe) -> Iterator[AnswerRow]:
    pairs = {(pair.pos, pair.relation, frozenset((pair.w, pair.v))): pair for pair in related_pairs(study)}
    for one in probe.answers():
        cue, answer = one["cue"], one["answer"]
        if not (pair := pairs.get((one["pos"], one["relation"], frozenset((cue, answer))))):
            continue
        frequency, g2 = {pair.w: pair.f_w, pair.v: pair.f_v}, signed_g2(pair)
        for wording, own in one["wordings"].items():
            for asked, rank in own["ranks"].items():
                yield AnswerRow(
                    probe=probe.name,
                    model=probe.row.details["model"],
                    revision=probe.row.details["revision"],
                    wording=wording,
                    asked=asked,
                    pos=pair.pos,
                    relation=pair.relation,
                    cue=cue,
                    answer=answer,
                    rank=rank,
                    log_probability=own["log_probabilities"][asked],
                    f_cue=frequency[cue],
                    f_answer=frequency[answer],
                    n=pair.n,
                    expected=pair.expected,
                    g2=g2,
                )

"""A pair where there are no sentences to count: in the authors' counts, or in a study that is out of date."""

from typing import cast

from lexpair.analysis.pair_rows import Intervals, StoredPair
from lexpair.lookups.rows import CountedTerm, OtherReading, PairResult, Reading
from lexpair.store.corpus import StoredCorpus
from lexpair.studies.pairs import pairs_of, require_pair
from lexpair.studies.stored import StoredStudy, open_study
from lexpair.words import Pos, Typed


def published_study(corpus: StoredCorpus, name: str | None) -> StoredStudy:
    """The study that answers for the authors' counts: the one named, or else the one with the corpus's name."""
    study = open_study(corpus.workspace, name or corpus.name)
    study.require_current_on(corpus)
    return study


def stored_pair_result(study: StoredStudy, a: str, b: str, pos: str | None) -> PairResult:
    """A stored pair in the shape of a live one."""
    pair, typed = require_pair(study, a, b, pos), [Typed.of(word, pos) for word in (a, b)]

    def terms(stored: StoredPair) -> list[CountedTerm]:
        return [CountedTerm(word=word.word, pos=cast(Pos, stored["pos"]), occurrences=None) for word in typed]

    readings = [
        Reading(typed=word.word, **term, read_as="given" if word.pos else "lemma", mostly=None)
        for word, term in zip(typed, terms(pair))
    ]
    others = [other for other in pairs_of(study, pair["w"], pair["v"]) if other["pos"] != pair["pos"]]
    context = {
        "pos_w": pair["pos"],
        "pos_v": pair["pos"],
        "readings": readings if pair["pos"] else [],
        "other_readings": [OtherReading(words=terms(other), n=other["n"]) for other in others if other["pos"]],
        "corpus": study.row.corpus,
        "study": study.name,
        "where": study.settings.where,
        "sentences": study.details["sentences"],
        "alpha": study.settings.alpha,
        "left_out": None,
    }
    return cast(PairResult, {**pair, **dict.fromkeys(Intervals.__annotations__), **context})

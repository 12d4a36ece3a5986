"""The tables of a probe, those that compare its ranks with a study's counts, and its column among a study's pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from lexpair.output.queries import CellQuery, ClassFilter, choose
from lexpair.output.spreadsheets import Row, Sheet, columns_of, spread
from lexpair.output.tables import Fetched, TableSpec
from lexpair.probes.long_table import answer_rows
from lexpair.probes.rows import BestAnswers, ModelAnswer, wordings_of
from lexpair.probes.score_rows import Advantage, AnswerRow, Correlation, Origin, ScoredPair, Success, WordedComparison
from lexpair.probes.scores import chosen_scores, probes_of
from lexpair.probes.stored import StoredProbe, open_probe
from lexpair.store.pairs import PairQuery
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import PAIRS, StudyTable
from lexpair.words import fold

ProbeTable = TableSpec[StoredProbe, Any]
_SPREAD = {"ranks": "rank_asked_", "log_probabilities": "log_probability_asked_", "estimates": "wording_"}
"""A row holds these by what was asked for, or by wording, and a sheet has a column for each, like rank_asked_ANT."""
_ONLY_IN_THE_LONG_TABLE = ("wordings", "wording_ranks")


def _sheet(columns: Sequence[str], rows: Iterable[Row]) -> Sheet:
    rows = list(rows)
    spread_out = [
        {start + name: value for key, start in _SPREAD.items() for name, value in row.get(key, {}).items()}
        for row in rows
    ]
    flat = [{**row, **own, "words": " ".join(row.get("words", ()))} for row, own in zip(rows, spread_out)]
    plain = [name for name in columns if name not in (*_SPREAD, *_ONLY_IN_THE_LONG_TABLE)]
    return Sheet.of([*plain, *sorted({name for own in spread_out for name in own})], flat)


# A probe's own


class CueQuery(CellQuery):
    cue: Annotated[str | None, AfterValidator(lambda cue: fold(cue.strip()))] = None

    def passes(self, row: Row, name: str, value: object) -> bool:
        """The best answers have no relation but the one that was asked for."""
        return super().passes({"relation": row.get("asked"), **row}, name, value)


ANSWERS = ProbeTable(
    name="answers",
    title="Answers",
    description="Every pair, in each way that it was asked.",
    row=ModelAnswer,
    query=CueQuery,
    fetch=lambda probe, query: probe.answers(),
    public=True,
    page_size=50,
    flatten=partial(_sheet, columns_of(ModelAnswer)),
)

BEST = ProbeTable(
    name="best",
    title="Best answers",
    description="The ten words that the model likes best, for each cue and each kind of prompt.",
    row=BestAnswers,
    query=CueQuery,
    fetch=lambda probe, query: probe.best_answers(),
    public=True,
    page_size=50,
    flatten=partial(_sheet, columns_of(BestAnswers)),
)


# A probe's ranks, or a pair list's numbers, against a study's counts


class ScoreSourceQuery(CellQuery):
    """With neither `probe` nor `column`, the rows of all that the study can be compared with."""

    pos: ClassFilter = None
    probe: str | None = None
    column: str | None = Field(default=None, description="A numeric column of the study's pair list.")


def _score_table(
    part: Literal["success", "correlations", "advantages", "pairs"], row: type, title: str, description: str
) -> StudyTable:
    def fetch(study: StoredStudy, query: ScoreSourceQuery) -> Sequence[Row]:
        return [one for scores in chosen_scores(study, query.probe, query.column) for one in scores[part]]

    return StudyTable(
        name=f"models-{part}",
        title=title,
        description=description,
        row=row,
        query=ScoreSourceQuery,
        fetch=fetch,
        public=True,
        path=f"models/{part}",
        page_size=50,
        flatten=partial(_sheet, columns_of(row)),
        sheet=f"Models, {part}",
    )


def _advantage_sheet(rows: Iterable[Row]) -> Sheet:
    """A verdict's numbers are in its comparisons, so it has a line for each of those."""
    columns = [*columns_of(Origin), "check", "pos", "verdict", *columns_of(WordedComparison)]
    return _sheet(columns, spread(rows, "comparisons", columns))


SUCCESS = _score_table(
    "success",
    Success,
    "Answers among the first ten",
    "How often the answer is among the first ten, by class, relation and what the prompts asked for.",
)
CORRELATIONS = _score_table(
    "correlations", Correlation, "Rank correlation with G²", "With both words' frequencies partialled out."
)
ADVANTAGES = replace(
    _score_table(
        "advantages", Advantage, "The focus against the other relations", "Overall, and at equal co-occurrence."
    ),
    flatten=_advantage_sheet,
)
SCORED_PAIRS = _score_table(
    "pairs", ScoredPair, "Pairs with their scores", "The pairs with their scores and counts, the strongest first."
)


class AnswerQuery(CueQuery):
    probe: str | None = Field(default=None, description="Without one, every probe that was asked some of its pairs.")
    wording: str | None = None
    asked: str | None = Field(default=None, description="The relation that the prompt asked for, or neutral.")


def _long_table(study: StoredStudy, query: AnswerQuery) -> Fetched:
    probes = [open_probe(study.workspace, query.probe)] if query.probe else probes_of(study)
    choices = {
        "wording": [wording for probe in probes for wording in wordings_of(probe.info())],
        "asked": [asked for probe in probes for asked in probe.relations],
    }
    given = query.filters()
    chosen = {name: choose(name, given[name], dict.fromkeys(own)) for name, own in choices.items() if name in given}
    rows = query.model_copy(update=chosen).select(row for probe in probes for row in answer_rows(study, probe))
    return Fetched(rows[query.page], len(rows))


LONG_TABLE = StudyTable(
    name="models-answers",
    title="Every answer",
    description="A row for each model, wording, prompt and direction of a pair, with the pair's counts.",
    row=AnswerRow,
    query=AnswerQuery,
    fetch=_long_table,
    public=True,
    path="models/answers",
    page_size=50,
    link=lambda row, query: {"a": row["cue"], "b": row["answer"], "pos": row["pos"]},
)


# A probe's ranks in the sheet of a study's pairs


def _pairs_with_ranks(study: StoredStudy, query: PairQuery) -> Fetched:
    fetched = PAIRS.fetch(study, query)
    assert isinstance(fetched, Fetched) and fetched.flat and fetched.flatten
    flat, flatten = fetched.flat, fetched.flatten
    return replace(
        fetched, flat=lambda: _with_ranks(flat(), study), flatten=lambda rows: _with_ranks(flatten(rows), study)
    )


def _with_ranks(pairs: Sheet, study: StoredStudy) -> Sheet:
    """With `rank_NAME`, the median rank, for each probe. A pair list's column of that name gives way."""
    if not (probes := probes_of(study)):
        return pairs
    added = [f"rank_{probe.name}" for probe in probes]
    identify = itemgetter(*map(pairs.columns.index, ("pos", "relation", "w", "v", "broader")))

    def ranks(row: Sequence[Any]) -> list[float | None]:
        answers = (probe.answer_to(*identify(row)) for probe in probes)
        return [answer["ranks"].get(answer["relation"]) if answer else None for answer in answers]

    own = [f"{name}_list" if name in added else name for name in pairs.columns]
    kinds = (int if len(wordings_of(probe.info())) == 1 else float for probe in probes)  # a median may be a half
    types = {**pairs.types, **dict(zip(added, kinds))}
    return Sheet([*own, *added], ([*row, *ranks(row)] for row in pairs.rows), types)


TABLES = (ANSWERS, BEST)
STUDY_TABLES = (replace(PAIRS, fetch=_pairs_with_ranks), SUCCESS, CORRELATIONS, ADVANTAGES, SCORED_PAIRS, LONG_TABLE)
"""The first takes the place of the study's own table of pairs."""

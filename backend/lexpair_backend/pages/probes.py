"""The pages that compare probes, and a pair list's own scores, with a study."""

from math import inf
from typing import Any

from lexpair.output.spreadsheets import Row
from lexpair.probes.figures import MOST_POINTS
from lexpair.probes.printed import side_by_side
from lexpair_backend.api.common import QueryTexts, StudyDep
from lexpair_backend.api.probes import ScoreChoice
from lexpair_backend.pages.common import page_router, study_page
from lexpair_backend.pages.tables import asked_of, page_with_rows

router = page_router()


@router.get("/studies/{study}/models")
def models(study: StudyDep, texts: QueryTexts) -> str:
    choice, _ = ScoreChoice.split(texts)
    probes, columns, probe, column = study.probes(), study.numeric_columns(), choice.probe, choice.column
    if not probe and not column:
        probe = probes[0] if probes else None
        column = columns[0] if columns and not probes else None
    context: dict[str, Any] = {"probes": probes, "columns": columns, "shown": None}
    if probe or column:
        shown = study.beside(probe, column=column)
        pos = choice.pos if choice.pos in shown.classes else shown.classes[0]
        context |= {"shown": shown, "pos": pos, "figure": shown.figure_data(pos), "most_points": MOST_POINTS}
    several = side_by_side([study.beside(name).results for name in probes]) if len(probes) > 1 else None
    return study_page("models.html", study, several=several, **context)


@router.get("/studies/{study}/models/pairs")
def model_pairs(study: StudyDep, texts: QueryTexts, asked: str = "") -> str:
    """The best rank first, under the prompts that are `asked` about; or the highest value."""
    texts = [(name, text) for name, text in texts if name != "asked"]
    query = page_with_rows(study, "models-pairs", texts).query
    filters = query.filters()
    shown = study.beside(filters.get("probe"), column=filters.get("column"))

    def place(pair: Row) -> float:
        if pair["score"] is None:
            return inf
        return float(pair["ranks"].get(asked, pair["score"]) if shown.probe else -pair["score"])

    rows = sorted(query.select(shown.results["pairs"]), key=place)
    questions = list(dict.fromkeys(question for pair in rows for question in pair["ranks"]))
    context = {"shown": shown, "rows": rows, "questions": questions, "asked": asked or None, "query": query}
    return study_page("model_pairs.html", study, filters=asked_of(query, texts), **context)

"""The pages that set probes, and a pair list's own scores, beside a study."""

from collections.abc import Callable
from math import inf
from typing import Any

from lexpair.probes.figures import MOST_POINTS
from lexpair.probes.printed import side_by_side
from lexpair.probes.score_rows import ScoredPair
from lexpair.probes.scores import numeric_columns, probe_scores, probes_of
from lexpair.store.pairs import Paging
from lexpair.study import Study
from lexpair_frontend.rendering import render


def models(study: Study, probe: str | None, column: str | None, pos: str | None) -> str:
    probes, columns = probes_of(study), numeric_columns(study)
    if not probe and not column:
        probe = probes[0].name if probes else None
        column = columns[0] if columns and not probes else None
    context: dict[str, Any] = {"probes": [one.name for one in probes], "columns": columns, "shown": None}
    if probe or column:
        shown = study.beside(probe, column=column)
        pos = pos if pos in shown.classes else shown.classes[0]
        context |= {"shown": shown, "pos": pos, "figure": shown.figure_data(pos), "most_points": MOST_POINTS}
    context["beside"] = side_by_side([probe_scores(study, one) for one in probes]) if len(probes) > 1 else None
    return render("models.html", study.workspace, study=study, corpus=study.corpus, **context)


def pairs(
    study: Study,
    probe: str | None,
    column: str | None,
    asked: str | None,
    query: Paging,
    matches: Callable[[ScoredPair], bool],
) -> str:
    """The best rank first, under the prompts that are `asked` about; or the highest value."""
    shown = study.beside(probe, column=column)

    def place(pair: ScoredPair) -> float:
        if pair["score"] is None:
            return inf
        return pair["ranks"].get(asked or "", pair["score"]) if probe else -pair["score"]

    rows = sorted(filter(matches, shown.results["pairs"]), key=place)
    questions = list(dict.fromkeys(question for pair in rows for question in pair["ranks"]))
    context = {"shown": shown, "rows": rows, "questions": questions, "asked": asked, "query": query}
    return render("model_pairs.html", study.workspace, study=study, corpus=study.corpus, **context)

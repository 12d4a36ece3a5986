"""The page that compares parts of a study's corpus, or two studies."""

from typing import Any

from fastapi.responses import HTMLResponse

from lexpair.errors import ConflictError, ForbiddenError, LexpairError
from lexpair.parts import wording
from lexpair.parts.comparison import PartComparison, PartQuestion
from lexpair.parts.findings import MAX_GROUP_STUDIES
from lexpair.studies import comparison
from lexpair.studies.paper_tables import paper_tables
from lexpair.study import Study
from lexpair_backend.api.common import StudyDep, WorkspaceDep
from lexpair_backend.pages.common import Filled, page_router, study_page

router = page_router()
SLOW_FROM_SENTENCES = 1_000_000
"""From this size, a page first says that it is counting."""


@router.get("/studies/{study}/compare")
@router.get("/studies/{study}/groups")
def compare(study: StudyDep, workspace: WorkspaceDep, values: Filled) -> HTMLResponse:
    names = [one for one in workspace.names("study") if one != study.name]
    if "with" in values:
        return HTMLResponse(_two_studies(study, workspace.study(values["with"]), names))
    context, status = _parts(study, values)
    return HTMLResponse(study_page("compare.html", study, names=names, part_words=wording, **context), status)


def _parts(study: Study, values: dict[str, str]) -> tuple[dict[str, Any], int]:
    """The template's context, and the status. A problem is shown beside the form that caused it."""
    is_live = study.corpus.has_text and not study.row.out_of_date
    fields = {field["name"]: field["values"] for field in study.corpus.info()["fields"] if field["distinct"] > 1}
    likeliest = study.corpus.fields_to_group_by() if is_live else []
    ordered = list(dict.fromkeys([*likeliest, *fields])) if is_live else []
    given = {name: value for name, value in values.items() if name in PartQuestion.names()}
    asked = {"by": likeliest[0], **given} if likeliest else given
    context: dict[str, Any] = {"fields": ordered, "asked": asked, "values": fields.get(asked.get("by", ""), {})}
    context |= {"compared": None, "problem": None, "findings": [], "most_groups": MAX_GROUP_STUDIES}
    if not asked:
        return context, 200
    try:
        question = PartQuestion.of(asked)
        # The class and the relation only choose among what is counted.
        key = "compared", question.by, question.group, question.against, question.unit
        if study.details["sentences"] < SLOW_FROM_SENTENCES or "wait" in values or study.stored.remembers(key):
            context["compared"] = PartComparison(study.stored, question)
            study.stored.remembered(key, lambda: True)
        context["findings"] = study.rows("group-findings", by=question.by)
    except ConflictError:  # no other choice would help
        raise
    except LexpairError as problem:
        return context | {"problem": problem}, 403 if isinstance(problem, ForbiddenError) else 422
    return context, 200


def _two_studies(study: Study, other: Study, names: list[str]) -> str:
    result = study.compare(other)
    return study_page(
        "two_studies.html",
        study,
        names=names,
        other=other,
        result=result,
        sides=[(one, paper_tables(one.results())) for one in (study, other)],
        agreement=comparison.agreement_sentence(*result["studies"]),
        differences=comparison.differences_table(*result["studies"]),
        figure=comparison.comparison_figure(result),
    )

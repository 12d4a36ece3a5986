"""The pages that score an uploaded list."""

from itertools import zip_longest
from typing import Any

from lexpair import LexpairError
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError
from lexpair.files.sheets import MAX_BYTES
from lexpair.lexicon.list_reader import MAX_PAIRS
from lexpair.lookups.scored import ScoredList, frame_sheet, notes_on, summary
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.api.scores import ScoreQuery, scored_upload
from lexpair_backend.pages.common import Filled, page_router, parse
from lexpair_frontend.rendering import render

router = page_router()


@router.get("/corpora/{corpus}/score")
def score(corpus: str, values: Filled, workspace: WorkspaceDep) -> str:
    workspace.database.require_writable()
    found, query = workspace.corpus(corpus), parse(ScoreQuery, values)
    found.stored.require_text()
    context = {"corpus": found, "study": workspace.study(query.study) if query.study else None}
    if "upload" not in values:
        return render("score.html", workspace, **context, max_bytes=MAX_BYTES, max_rows=MAX_PAIRS)
    try:
        shown = _shown(scored_upload(workspace, corpus, values["upload"], query), query, values.get("figure"))
    except (ConflictError, ForbiddenError, NotFoundError):
        raise
    except LexpairError as problem:  # an option may mend it, so the page keeps its form
        shown = {"problem": str(problem)}
    studies = [one.name for one in workspace.studies() if one.row.corpus == corpus]
    return render("scores.html", workspace, **context, **shown, studies=studies, asked=values, paging=query)


def _shown(scored: ScoredList, paging: ScoreQuery, column: str | None) -> dict[str, Any]:
    page = slice(paging.offset, paging.offset + paging.limit)
    theirs = scored.frame.iloc[page, : -scored.scores.shape[1]]
    given = frame_sheet(theirs.drop(columns=scored.words.columns, errors="ignore"))  # the pair heads its row
    ours = frame_sheet(scored.words.iloc[page].join(scored.scores.iloc[page]))
    rows = [
        (cells, dict(zip(ours.columns, scores))) for cells, scores in zip_longest(given.rows, ours.rows, fillvalue=())
    ]
    return {
        "problem": None,
        "summary": summary(scored),
        "notes": notes_on(scored),
        "scored": scored,
        "column": column if column in scored.drawn_columns else next(iter(scored.drawn_columns), None),
        "titles": given.columns,
        "rows": rows,
        "total": len(scored.frame),
    }

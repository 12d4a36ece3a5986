"""The pages that score a user's list."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from lexpair import LexpairError, Workspace
from lexpair.corpus import Corpus
from lexpair.files.sheets import MAX_BYTES
from lexpair.lexicon.list_reader import MAX_PAIRS
from lexpair.lookups.scored import ScoredList
from lexpair.lookups.scored_files import frame_sheet, notes_on, summary
from lexpair.store.pairs import Paging
from lexpair.study import Study
from lexpair_frontend.rendering import render


def upload_page(workspace: Workspace, corpus: Corpus, study: Study | None) -> str:
    return render("score.html", workspace, corpus=corpus, study=study, max_bytes=MAX_BYTES, max_rows=MAX_PAIRS)


def scores_page(
    workspace: Workspace,
    corpus: Corpus,
    study: Study | None,
    asked: Mapping[str, str],
    paging: Paging,
    result: ScoredList | LexpairError,
) -> str:
    studies = [one.name for one in workspace.studies() if one.row.corpus == corpus.name]
    context = {"corpus": corpus, "study": study, "studies": studies, "asked": asked, "paging": paging}
    if isinstance(result, LexpairError):
        return render("scores.html", workspace, **context, problem=str(result))
    return render("scores.html", workspace, **context, problem=None, **_shown(result, paging))


def _shown(scored: ScoredList, paging: Paging) -> dict[str, Any]:
    stretch = slice(paging.offset, paging.offset + paging.limit)
    theirs = scored.frame.iloc[stretch, : -scored.scores.shape[1]]
    given = frame_sheet(theirs.drop(columns=scored.words.columns, errors="ignore"))  # the pair heads its row
    ours = frame_sheet(scored.words.iloc[stretch].join(scored.scores.iloc[stretch]))
    rows = [
        (cells, dict(zip(ours.columns, scores))) for cells, scores in zip_longest(given.rows, ours.rows, fillvalue=())
    ]
    return {
        "summary": summary(scored),
        "notes": notes_on(scored),
        "titles": given.columns,
        "rows": rows,
        "total": len(scored.frame),
    }

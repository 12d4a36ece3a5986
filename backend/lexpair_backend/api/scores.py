"""A user's list, scored row for row."""

from pathlib import PurePosixPath
from typing import Annotated

import pandas as pd
from fastapi import Query, Response
from pydantic import ConfigDict, Field

from lexpair import LexpairError, Workspace
from lexpair.lexicon.list_reader import MAX_COLUMNS, list_of, read_list
from lexpair.lexicon.options import ListOptions
from lexpair.lookups.scored import ScoredList, ScoredPage, frame_sheet, notes_on, with_numbers
from lexpair.output.files import name_for
from lexpair.output.paging import MAX_PAGE
from lexpair.store.cache import Recent
from lexpair.store.uploads import uploaded
from lexpair_backend.api.common import Body, WorkspaceDep, new_router
from lexpair_backend.api.downloads import DOWNLOADS, DownloadChoice

router = new_router("scores", "/corpora/{corpus}/scores")

_SCORED = Recent(2)
"""A page, its next pages and its downloads are counted once. Lists can be large, so few are kept."""

Text = Annotated[str, Field(max_length=10_000)]
GivenRow = dict[Text, Text | bool | int | float | None]
StudyName = Annotated[str | None, Field(max_length=100, description="Use this study's settings, not the defaults.")]


class PairsToScore(Body):
    model_config = ConfigDict(allow_inf_nan=False)

    pairs: list[GivenRow] = Field(
        min_length=1,
        description="Rows with word1 and word2, optionally pos or pos1 and pos2, and any other keys.",
        examples=[[{"word1": "hot", "word2": "cold", "pos": "ADJ"}]],
    )
    study: StudyName = None


class ScoreQuery(ListOptions):
    model_config = ConfigDict(defer_build=False)  # FastAPI silences a false warning only while it makes the route

    study: StudyName = None
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    offset: int = Field(default=0, ge=0, le=10**12)


class ScoreParams(DownloadChoice, ScoreQuery):
    pass


@router.post("")
def score_pairs(corpus: str, body: PairsToScore, workspace: WorkspaceDep) -> ScoredPage:
    """One row out for each row in. Nothing is stored. For more than 1 MB of rows, upload a file."""
    scored = workspace.corpus(corpus).score_table(list_of(_frame_of(body.pairs), {}), body.study)
    return _page(scored, scored.frame)


@router.get("/{upload}", response_model=ScoredPage, responses=DOWNLOADS)
def score_upload(
    corpus: str, upload: str, query: Annotated[ScoreParams, Query()], workspace: WorkspaceDep
) -> ScoredPage | Response:
    """The scores of each row of a list that was sent to /uploads."""
    scored = scored_upload(workspace, corpus, upload, query)
    frame = scored.frame if query.format == "csv" else with_numbers(scored.frame)
    if query.format != "json":
        listed = PurePosixPath(uploaded(workspace.folders, upload)[0].name).stem
        name = name_for(f"{query.study or corpus}-scores", {"of": listed})
        return query.download_sheet(name, "Scores", frame_sheet(frame))
    return _page(scored, frame if query.all else frame.iloc[query.offset : query.offset + query.limit])


def scored_upload(workspace: Workspace, corpus: str, upload: str, query: ScoreQuery) -> ScoredList:
    workspace.database.require_writable()  # an upload is its sender's own, and never part of a public site
    found, sources = workspace.corpus(corpus), uploaded(workspace.folders, upload)
    if len(sources) > 1:
        raise LexpairError(f"This upload has {len(sources)} files. Upload one list.")
    options = ListOptions.of({"columns": query.columns, "encoding": query.encoding})
    study = workspace.study(query.study) if query.study else None
    if study:
        study.stored.require_current_on(found.stored)

    def score() -> ScoredList:
        return found.score_table(read_list(sources[0].on_disk(), sources[0].name, options), query.study)

    return _SCORED.get((sources[0].on_disk(), options, found.row.fingerprint, study and study.row.id), score)


def _frame_of(rows: list[GivenRow]) -> pd.DataFrame:
    titles = {title for row in rows for title in row}
    if len(titles) > MAX_COLUMNS:
        raise LexpairError(f"The rows have more than {MAX_COLUMNS:,} different keys, which is the limit.")
    return pd.DataFrame(rows, dtype=object)


def _page(scored: ScoredList, shown: pd.DataFrame) -> ScoredPage:
    sheet = frame_sheet(shown)
    data = [dict(zip(sheet.columns, row)) for row in sheet.rows]
    return ScoredPage(
        data=data,
        count=len(scored.frame),
        unscored=scored.unscored,
        notes=notes_on(scored),
        correlations=scored.correlation_rows,
    )

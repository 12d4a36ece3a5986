"""One HTML file that sets each numeric column of a scored list against co-occurrence, and needs no network."""

from pathlib import Path

from lexpair.corpus import Corpus
from lexpair.lookups.rating_wording import NO_COLUMN
from lexpair.lookups.scored import ScoredList, summary
from lexpair_frontend.rendering import inlined_files, render


def write_figures(corpus: Corpus, study: str | None, scored: ScoredList, path: Path) -> None:
    page = render(
        "score_report.html",
        corpus.workspace,
        corpus=corpus,
        study_name=study,
        scored=scored,
        summary=summary(scored),
        no_column=NO_COLUMN,
        **inlined_files(),
    )
    path.write_text(page, "utf-8")

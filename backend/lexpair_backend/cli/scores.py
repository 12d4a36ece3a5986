"""The command that scores a user's list, row for row."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexpair import LexpairError
from lexpair_backend.cli.lexicons import ListColumns, ListEncoding
from lexpair_backend.cli.options import Root, Scheduler, UnderStudy, Workers, open_workspace
from lexpair_backend.process import progress_bar, tell


def score(
    corpus: str,
    pairs: Annotated[Path, Argument(metavar="LIST")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Ends in .csv, .xlsx or .parquet.")],
    figure: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw each numeric column against G². Ends in .html.")
    ] = None,
    study: UnderStudy = None,
    columns: ListColumns = None,
    encoding: ListEncoding = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Root = None,
) -> None:
    """Add a corpus's scores to each row of a list of pairs (CSV, TSV or xlsx), and correlate its numbers with them."""
    from lexpair.lexicon.list_reader import list_of
    from lexpair.lookups.rating_wording import NO_COLUMN
    from lexpair.lookups.scored import notes_on, summary, write_scores
    from lexpair.output.files import SHEET_KINDS, whole_file
    from lexpair.output.numbers import joined
    from lexpair.parallel import Compute

    written = [output, figure] if figure else [output]
    for file in written:
        if file.exists() and pairs.exists() and file.samefile(pairs):
            raise LexpairError(f"{file} is the list itself, which would be overwritten. Choose another file.")
    found = open_workspace(workspace).corpus(corpus)
    with ExitStack() as files, progress_bar() as progress:
        kind, path = files.enter_context(whole_file(output, SHEET_KINDS))
        figure_path = files.enter_context(whole_file(figure, ["html"]))[1] if figure else None
        table = list_of(pairs, {"columns": columns, "encoding": encoding})
        scored = found.score_table(table, study, Compute(workers, scheduler), progress)
        progress("Writing", 0.0)
        write_scores(scored.frame, kind, path)
        if figure_path:
            from lexpair_frontend.score_report import write_figures

            write_figures(found, study, scored, figure_path)
    for line in [*notes_on(scored), summary(scored)]:
        tell(line)
    for finding, evidence in scored.sentences():
        tell(finding)
        if evidence:
            tell(f"  {evidence}")
    if figure and not scored.ratings:
        tell(NO_COLUMN)
    tell(f"Wrote {joined(map(str, written))}.")

"""The command that scores a user's list, row for row."""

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
    study: UnderStudy = None,
    columns: ListColumns = None,
    encoding: ListEncoding = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Root = None,
) -> None:
    """Add a corpus's scores to each row of a list of pairs (CSV, TSV or xlsx)."""
    from lexpair.lexicon.list_reader import list_of
    from lexpair.lookups.scored import notes_on, summary, write_scores
    from lexpair.output.files import SHEET_KINDS, whole_file
    from lexpair.parallel import Compute

    if output.exists() and pairs.exists() and output.samefile(pairs):
        raise LexpairError(f"{output} is the list itself, which would be overwritten. Choose another file.")
    found = open_workspace(workspace).corpus(corpus)
    with whole_file(output, SHEET_KINDS) as (kind, path), progress_bar() as progress:
        table = list_of(pairs, {"columns": columns, "encoding": encoding})
        scored = found.scored(table, study, Compute(workers, scheduler), progress)
        progress("Writing", 0.0)
        write_scores(scored.frame, kind, path)
    for line in [*notes_on(scored), summary(scored), f"Wrote {output}."]:
        tell(line)

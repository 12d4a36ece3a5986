"""The command that compares parts of a corpus."""

from typing import Annotated

from typer import Argument, Option

from lexpair.errors import LexpairError
from lexpair_backend.cli.options import Root, open_workspace
from lexpair_backend.process import console, progress_bar


def compare(
    study: str,
    by: Annotated[str, Option(metavar="FIELD", help="A field of the documents, such as party or year.")],
    groups: Annotated[
        list[str] | None,
        Argument(metavar="[GROUP [AGAINST]]", help="Values as `where` takes them, such as Democratic or 1945.."),
    ] = None,
    unit: Annotated[
        str | None, Option(metavar="FIELD", help="Count the documents that share its value, such as an author, as one.")
    ] = None,
    findings: Annotated[
        bool, Option("--findings", help="Compute a study of each group, up to 12, and print their verdicts.")
    ] = False,
    workspace: Root = None,
) -> None:
    """Find the key pairs of a group, the trends along a field, and how a relation differs between its groups."""
    from lexpair.parts.comparison import PartComparison, PartQuestion
    from lexpair.parts.findings import findings_grid
    from lexpair_backend.cli.terminal.parts import print_comparison
    from lexpair_backend.cli.terminal.text import print_table

    opened = open_workspace(workspace)
    if findings:
        with progress_bar() as progress:
            rows = opened.run_group_studies(study, by, groups, progress=progress)
        print_table(console(), findings_grid(rows, by))
        return
    group, against, *more = [*(groups or []), None, None]
    if any(more):
        raise LexpairError("Give at most two groups. Join the values of one with commas, as in news,fiction.")
    asked = PartQuestion.of({"by": by, "group": group, "against": against, "unit": unit})
    with progress_bar() as progress:
        progress("Counting", 0.0)
        compared = PartComparison(opened.study(study).stored, asked)
    print_comparison(console(), compared)

"""Commands that compute and export studies."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexpair.errors import Recompute
from lexpair_backend.cli.options import Conditions, Full, Root, Scheduler, Workers, keys_and_values, open_workspace
from lexpair_backend.process import console, progress_bar, tell


def run(
    corpus: str,
    name: Annotated[str | None, Option(metavar="STUDY", help="Default: the corpus's name.")] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting; may be repeated.")
    ] = None,
    config: Annotated[
        Path | None, Option(metavar="FILE.toml", help="Settings in a file; --set overrides them.")
    ] = None,
    constructions: Annotated[
        Path | None,
        Option(metavar="FILE", exists=True, dir_okay=False, help="Your own table of constructions, as text."),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    full: Full = False,
    workspace: Root = None,
) -> None:
    """Compute a study and print its verdicts. An existing study keeps the settings that are not given."""
    from lexpair.inputs import read_settings
    from lexpair_backend.cli.terminal.studies import print_study

    changes = read_settings(config, assignments or [], constructions)
    with progress_bar() as progress:
        study = open_workspace(workspace).run_study(
            corpus, name, changes, workers=workers, scheduler=scheduler, progress=progress
        )
    print_study(console(), study, full)


def export(
    name: Annotated[str, Argument(metavar="STUDY", help="For a table of a corpus or a probe, the name of that.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Without one, the table is printed.")
    ] = None,
    unobserved: Annotated[bool, Option("--unobserved", help="Also the listed pairs that were never observed.")] = False,
    table: Annotated[
        str, Option(metavar="NAME", help="One table in place of the pairs, such as construction-pairs or tests.")
    ] = "pairs",
    conditions: Conditions = None,
    by: Annotated[
        str | None, Option(metavar="FIELD", help="What .xlsx, .tex and .html group by. Default: the likeliest field.")
    ] = None,
    workspace: Root = None,
) -> None:
    """Write a study. .csv, .parquet: pairs. .xlsx: pairs, tables, tests. .tex: tables. .html: report. .txt: methods."""
    from lexpair.studies.wording import OUT_OF_DATE
    from lexpair.study import Study
    from lexpair_backend.cli.terminal.text import print_selection
    from lexpair_frontend.report import export_study

    owner = open_workspace(workspace).owner_of(table, name)
    spec = owner.spec(table)
    filters = spec.query.gather(keys_and_values(conditions))
    if isinstance(owner, Study) and output:
        export_study(owner, output, unobserved=unobserved, table=table, by=by, filters=filters)
    else:
        implied = {"observed": "any" if unobserved else None, "by": by, "limit": None if output else spec.page_size}
        selection = owner.select(table, implied | filters)
        if output:
            selection.write(output)
        else:
            print_selection(console(), selection)
    if output:
        tell(f"Wrote {output}.")
    if isinstance(owner, Study) and owner.row.out_of_date:
        tell(f"{OUT_OF_DATE} {Recompute(owner.row.corpus, name)}")


def published(
    file: Annotated[Path | None, Argument(help="Their co-occurrence-features.csv. Default: download it.")] = None,
    full: Full = False,
    workspace: Root = None,
) -> None:
    """Load the authors' COCA counts as the corpus and study coca-published."""
    from lexpair_backend.cli.terminal.studies import print_study

    with progress_bar() as progress:
        study = open_workspace(workspace).add_published(file, progress=progress)
    print_study(console(), study, full)
    tell(
        "These are the counts of Cao, Yamada and Tokunaga (2025). `lexpair serve` shows them beside the printed tables."
    )

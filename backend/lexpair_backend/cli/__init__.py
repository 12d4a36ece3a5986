"""The command line. Each command imports what it needs, so that none waits for another's libraries."""

import gc
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer
from typer import Option

from lexpair import LexpairError, __version__
from lexpair_backend.cli import (
    corpora,
    lexicons,
    lookups,
    opposites,
    parts,
    probes,
    scores,
    serving,
    studies,
    workspace,
)
from lexpair_backend.cli.options import Root
from lexpair_backend.process import explain, standard_streams, tell, tune_process

app = typer.Typer(
    help="How antonyms, synonyms, hypernyms and holonyms share sentences in your corpus.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: dict[str, Callable[..., None]] = {
    "demo": serving.demo,
    "add": corpora.add,
    "add-lexicon": lexicons.add_lexicon,
    "run": studies.run,
    "serve": serving.serve,
    "pair": lookups.pair,
    "examples": lookups.examples,
    "compare": parts.compare,
    "opposites": opposites.opposites,
    "score": scores.score,
    "probe": probes.probe,
    "export": studies.export,
    "published": studies.published,
    "annotate": corpora.annotate,
    "list": workspace.list_all,
    "share": workspace.share,
    "remove": workspace.remove,
    "check": workspace.check,
}
for name, command in COMMANDS.items():
    app.command(name)(command)


@app.callback(invoke_without_command=True)
def before(
    workspace: Root = None,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"lexpair {__version__}")
        raise typer.Exit
    if workspace:
        os.environ["LEXPAIR_WORKSPACE"] = str(workspace)


def run_command() -> None:
    """Run the command line, which always ends in `SystemExit`."""
    try:
        with standard_streams():
            app()
    except (LexpairError, OSError) as error:
        tell(explain(error))
        sys.exit(1)


def main() -> None:
    tune_process()
    try:
        run_command()
    finally:
        gc.freeze()  # spares the exit a walk over every object, which adds a fifth to a study of 14M tokens

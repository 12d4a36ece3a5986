"""The command that finds opposites."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lexpair_backend.cli.options import AsJson, Root, UnderStudy, open_workspace
from lexpair_backend.process import console, progress_bar, tell


def opposites(
    corpus: str,
    word: Annotated[str | None, Argument(help="Without one, the best pairs among the commonest words.")] = None,
    pos: Annotated[str | None, Option(metavar="CLASS", help="NOUN, VERB, ADJ or ADV.")] = None,
    study: UnderStudy = None,
    limit: Annotated[int, Option(metavar="N", min=1, help="How many to print. A file gets all.")] = 10,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Such as .csv or .xlsx.")] = None,
    as_json: AsJson = False,
    workspace: Root = None,
) -> None:
    """Find a word's opposites, or a corpus's, from the corpus alone."""
    from lexpair_backend.cli.terminal.opposites import print_opposites

    with progress_bar() as progress:
        asked = open_workspace(workspace).corpus(corpus)
        found = asked.opposites(word, pos, study, limit=limit if word and not output else None, progress=progress)
    if output:
        found.write(output)
        tell(f"Wrote {output}.")
    elif as_json:
        print(json.dumps(found | {"data": found["data"][:limit]}, indent=2))
    else:
        print_opposites(console(), found, limit)

"""Commands that ask a corpus about words."""

import json
from typing import Annotated

from typer import Argument, Option

from lexpair_backend.cli.options import AsJson, Root, open_workspace
from lexpair_backend.process import console


def pair(
    corpus: str,
    first: Annotated[str, Argument(metavar="WORD")],
    second: Annotated[str, Argument(metavar="WORD")],
    pos: Annotated[
        str | None, Option(metavar="CLASS", help="NOUN, VERB, ADJ or ADV. Default: the rarer word's commonest.")
    ] = None,
    study: Annotated[str | None, Option(metavar="NAME", help="Use this study's settings, not the defaults.")] = None,
    as_json: AsJson = False,
    workspace: Root = None,
) -> None:
    """Look up any two words."""
    found = open_workspace(workspace).corpus(corpus).pair(first, second, pos, study)
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        from lexpair_backend.terminal.lookups import print_pair

        print_pair(console(), found)

"""Commands that ask a corpus about words."""

import json
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from lexpair_backend.cli.options import AsJson, Root, open_workspace
from lexpair_backend.process import console

if TYPE_CHECKING:
    from lexpair.lookups.rows import PairResult


def pair(
    corpus: str,
    first: Annotated[str, Argument(metavar="WORD")],
    second: Annotated[str, Argument(metavar="WORD")],
    pos: Annotated[
        str | None, Option(metavar="CLASS", help="NOUN, VERB, ADJ, ADV or FORM, for words without their own.")
    ] = None,
    study: Annotated[str | None, Option(metavar="NAME", help="Use this study's settings, not the defaults.")] = None,
    as_json: AsJson = False,
    workspace: Root = None,
) -> None:
    """Look up any two words: as you would write them (men), in a class (live/VERB) or as a form (with/FORM)."""
    found = open_workspace(workspace).corpus(corpus).pair(first, second, pos, study)
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        from lexpair_backend.cli.terminal.lookups import print_pair

        print_pair(console(), cast("PairResult", found))

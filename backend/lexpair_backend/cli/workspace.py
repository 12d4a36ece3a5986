"""Commands that keep a workspace in order."""

import json
from enum import StrEnum
from typing import Annotated

from typer import Option

from lexpair import LexpairError
from lexpair_backend.cli.options import AsJson, Root, open_workspace
from lexpair_backend.process import console, progress_bar, tell


class Kind(StrEnum):
    corpus = "corpus"
    lexicon = "lexicon"
    study = "study"
    probe = "probe"


def list_all(as_json: AsJson = False, workspace: Root = None) -> None:
    """List the corpora, lexicons, studies and probes."""
    opened = open_workspace(workspace)
    if as_json:
        corpora, studies = [one.info() for one in opened.corpora()], [one.info() for one in opened.studies()]
        listed = {"corpora": corpora, "lexicons": opened.lexicons(), "studies": studies}
        print(json.dumps(listed | {"probes": [probe.info() for probe in opened.probes()]}, indent=2))
    else:
        from lexpair_backend.cli.terminal.workspace import print_workspace

        print_workspace(console(), opened)


def remove(kind: Kind, name: str, workspace: Root = None) -> None:
    """Remove a corpus, a lexicon, a study or a probe."""
    open_workspace(workspace).remove(kind.value, name)
    tell(f"Removed the {kind.value} {name}.")


def share(
    corpus: str,
    shareable: Annotated[
        bool | None, Option("--on/--off", help="Whether a public site may show its text. Default: on, unless --fields.")
    ] = None,
    fields: Annotated[
        str | None,
        Option(metavar="NAMES", help='The fields that show without the text, e.g. genre,party; "" for none.'),
    ] = None,
    workspace: Root = None,
) -> None:
    """Say what a public site shows of a corpus: its text, or only some of its fields."""
    opened = open_workspace(workspace)
    if fields is not None:
        opened.set_public_fields(corpus, fields)
    elif shareable is None:
        shareable = True
    if shareable is not None:
        opened.set_shareable(corpus, shareable)
    tell(opened.corpus(corpus).sharing())


def check(workspace: Root = None) -> None:
    """Verify the database, and the checksum of every study and stored file."""
    with progress_bar() as progress:
        problems = open_workspace(workspace).check(progress)
    if problems:
        raise LexpairError("\n".join(problems))
    tell("The database, every study and every stored file are whole.")

"""Commands that read lists of pairs and wordnets."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lexpair_backend.cli.options import Replace, Root, open_workspace
from lexpair_backend.process import console, progress_bar, tell

ListColumns = Annotated[
    str | None, Option(metavar="NAMES", help="The list's columns in order, such as relation,word1,word2.")
]
ListEncoding = Annotated[str | None, Option(metavar="NAME", help="The list's encoding, if it is not UTF-8.")]
Language = Annotated[
    str | None, Option(metavar="CODE", help="The wordnet's language, such as de. Of several wordnets, it picks one.")
]


def add_lexicon(
    lexicon: str,
    path: Path,
    columns: ListColumns = None,
    encoding: ListEncoding = None,
    language: Language = None,
    replace: Replace = False,
    workspace: Root = None,
) -> None:
    """Add a pair list (CSV, TSV or xlsx), or a wordnet in WN-LMF or in WordNet's database format."""
    from lexpair_backend.cli.terminal.lexicons import print_lexicon

    with progress_bar() as progress:
        added = open_workspace(workspace).add_lexicon(
            lexicon, path, replace=replace, progress=progress, columns=columns, encoding=encoding, language=language
        )
    print_lexicon(console(stderr=True), added)
    tell(f"Next: lexpair run CORPUS --name STUDY --set lexicon={lexicon}")

"""Commands that read lists of pairs and wordnets."""

from pathlib import Path

from lexpair_backend.cli.options import Replace, Root, open_workspace
from lexpair_backend.process import console, progress_bar, tell


def add_lexicon(lexicon: str, path: Path, replace: Replace = False, workspace: Root = None) -> None:
    """Add a pair list (CSV, TSV or xlsx), or a folder in WordNet's database format."""
    from lexpair_backend.terminal.lexicons import print_lexicon

    with progress_bar() as progress:
        added = open_workspace(workspace).add_lexicon(lexicon, path, replace=replace, progress=progress)
    print_lexicon(console(stderr=True), added)
    tell(f"Next: lexpair run CORPUS --name STUDY --set lexicon={lexicon}")

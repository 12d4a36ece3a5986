"""The options that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from lexpair import Workspace

Root = Annotated[
    Path | None,
    Option("--workspace", metavar="DIR", help="The workspace. Default: LEXPAIR_WORKSPACE, else your data directory."),
]
Workers = Annotated[int | None, Option(metavar="N", help="Default: every core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Replace = Annotated[bool, Option("--replace", help="Replace what has this name; its studies become out of date.")]
Full = Annotated[bool, Option("--full", help="Print every finding with its tests, and the tables.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def open_workspace(root: Path | None, public: bool = False) -> "Workspace":
    from lexpair import Workspace

    return Workspace(root, public=public)

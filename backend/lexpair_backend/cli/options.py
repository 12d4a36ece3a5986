"""The options that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lexpair.errors import LexpairError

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
UnderStudy = Annotated[str | None, Option(metavar="NAME", help="Use this study's settings, not the defaults.")]
Conditions = Annotated[
    list[str] | None, Option("--filter", metavar="KEY=VALUE", help="A filter of the table; may be repeated.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def open_workspace(root: Path | None, public: bool = False) -> "Workspace":
    from lexpair import Workspace

    return Workspace(root, public=public)


def keys_and_values(conditions: list[str] | None) -> list[tuple[str, str]]:
    pairs = [condition.partition("=") for condition in conditions or []]
    if unsplit := [key for key, is_split, _ in pairs if not is_split]:
        raise LexpairError(f"Cannot read --filter {unsplit[0]}. Write KEY=VALUE, as in relation=ANT.")
    return [(key.strip(), value) for key, _, value in pairs]

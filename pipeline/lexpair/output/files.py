"""A table as a file, which is named for its content and appears whole or not at all."""

import re
import tempfile
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.output.spreadsheets import Sheet, write_csv, write_workbook

SHEET_KINDS = ("csv", "xlsx", "parquet")
_LONGEST_NAME_BYTES = 200
"""File systems take 255, and a suffix and a browser's " (2)" are still to come."""
_SELF_EXPLAINING = ("pos", "relation")


def name_for(subject: str, filters: Mapping[str, object]) -> str:
    """A file's name without its suffix, as in "sotu-pairs-ADJ-min_n-5". Any text may go in."""
    parts = [subject]
    for key, value in filters.items():
        if key == "sort" or value in (None, ""):
            continue
        if isinstance(value, bool):
            parts.append(key if value else f"not-{key}")
        else:
            parts.append(str(value) if key in _SELF_EXPLAINING else f"{key}-{value}")
    kept = "".join(char if _may_name_a_file(char) else "-" for char in "-".join(parts))
    return re.sub("-+", "-", kept).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip("-.")


def _may_name_a_file(char: str) -> bool:
    """Letters, their marks and digits, of any script."""
    return char in "._" or unicodedata.category(char)[0] in "LMN"


@contextmanager
def whole_file(path: Path, kinds: Collection[str]) -> Iterator[tuple[str, Path]]:
    """The kind that the suffix names, and a temporary path that takes the place of `path` once it is written."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in kinds:
        raise LexpairError(
            f"Cannot tell what to write to {path.name}. End its name in one of: "
            f"{listing('.' + kind for kind in kinds)}."
        )
    if not path.parent.is_dir():
        raise LexpairError(f"The folder {path.parent} does not exist. Create it, or choose another file.")
    with tempfile.TemporaryDirectory(prefix=".lexpair-", dir=path.parent) as folder:
        yield kind, Path(folder, path.name)
        Path(folder, path.name).replace(path)


def write_sheet(sheet: Sheet, title: str, kind: str, path: Path) -> None:
    """`kind` is one of SHEET_KINDS. Only a workbook shows the `title`."""
    if kind == "csv":
        write_csv(path, sheet)
    elif kind == "xlsx":
        write_workbook(path, {title: sheet})
    else:
        from lexpair.output.dataframes import data_frame

        data_frame(sheet).to_parquet(path, index=False)

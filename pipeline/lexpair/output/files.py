"""A table as a file, which appears whole or not at all."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.output.spreadsheets import Sheet, write_csv, write_workbook

SHEET_KINDS = ("csv", "xlsx", "parquet")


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

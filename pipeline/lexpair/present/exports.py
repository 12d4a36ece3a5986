"""A study as a file."""

import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.present import latex, listings, spreadsheets
from lexpair.present.methods import methods_paragraph
from lexpair.present.results import StudyResults
from lexpair.present.spreadsheets import Sheet
from lexpair.present.study_tables import paper_tables
from lexpair.present.tables import Table
from lexpair.present.wording import OUT_OF_DATE


@dataclass(frozen=True)
class Export:
    results: StudyResults
    pairs: Sheet


Writer = Callable[[Export, Path], object]


def _csv(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(spreadsheets.csv_chunks(export.pairs.columns, export.pairs.rows))


def _parquet(export: Export, path: Path) -> None:
    from lexpair.present.dataframes import pairs_frame

    pairs_frame(export.pairs).to_parquet(path, index=False)


def _xlsx(export: Export, path: Path) -> None:
    results = export.results
    sheets: dict[str, Sheet | list[Table]] = {
        "Pairs": export.pairs,
        "Tables": list(paper_tables(results).values()),
        "Summary": listings.sheet("summary", results.summary),
        "Tests": listings.sheet("tests", results.tests),
        "Findings": listings.sheet("findings", results.info["findings"]),
        "Checks": listings.sheet("checks", results.checks),
        "Methods": Sheet(["Methods"], [[methods_paragraph(results)]]),
    }
    if results.unscored:
        sheets["Not scored"] = listings.sheet("unscored", results.unscored)
    if results.info["out_of_date"]:
        sheets = {"Out of date": Sheet([OUT_OF_DATE], []), **sheets}
    spreadsheets.write_workbook(path, sheets)


def _tex(export: Export, path: Path) -> None:
    results = export.results
    path.write_text(latex.document(paper_tables(results).values(), methods_paragraph(results)), "utf-8")


def _txt(export: Export, path: Path) -> None:
    path.write_text(methods_paragraph(export.results) + "\n", "utf-8")


WRITERS: dict[str, Writer] = {"csv": _csv, "parquet": _parquet, "xlsx": _xlsx, "tex": _tex, "txt": _txt}


def write(export: Export, path: Path, writers: Mapping[str, Writer] = WRITERS) -> None:
    with whole_file(path, writers) as (kind, partial):
        writers[kind](export, partial)


@contextmanager
def whole_file(path: Path, kinds: Collection[str]) -> Iterator[tuple[str, Path]]:
    """The kind that the suffix names, and where to write it, so that the file appears whole or not at all."""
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

"""A study as a file."""

import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexpair.errors import LexpairError, listing
from lexpair.present import latex, spreadsheets
from lexpair.present.methods import methods_paragraph
from lexpair.present.results import StudyResults
from lexpair.present.spreadsheets import Sheet, columns_of
from lexpair.present.study_tables import paper_tables
from lexpair.present.tables import Table
from lexpair.results.studies import CheckResult, Comparison, RelationTest, Unscored

CHECK_COLUMNS = ["check", "pos", "verdict", *columns_of(Comparison)]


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
        "Summary": Sheet(*spreadsheets.tabulated(results.summary)),
        "Tests": Sheet.of(columns_of(RelationTest), results.tests),
        "Findings": Sheet.of(["claim", "pos", "verdict", "text"], results.info["findings"]),
        "Checks": Sheet.of(CHECK_COLUMNS, flat_checks(results.checks)),
        "Methods": Sheet(["Methods"], [[methods_paragraph(results.info)]]),
    }
    if results.unscored:
        sheets["Not scored"] = Sheet.of(columns_of(Unscored), results.unscored)
    spreadsheets.write_workbook(path, sheets)


def flat_checks(checks: Iterable[CheckResult]) -> list[dict[str, Any]]:
    """A row for each comparison."""
    return [{**row, **comparison} for row in checks for comparison in row["comparisons"]]


def _tex(export: Export, path: Path) -> None:
    results = export.results
    path.write_text(latex.document(paper_tables(results).values(), methods_paragraph(results.info)), "utf-8")


def _txt(export: Export, path: Path) -> None:
    path.write_text(methods_paragraph(export.results.info) + "\n", "utf-8")


WRITERS: dict[str, Writer] = {"csv": _csv, "parquet": _parquet, "xlsx": _xlsx, "tex": _tex, "txt": _txt}


def write(export: Export, path: Path, writers: Mapping[str, Writer] = WRITERS) -> None:
    """The file appears whole or not at all."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in writers:
        raise LexpairError(
            f"Cannot tell what to write to {path.name}. End its name in one of: "
            f"{listing('.' + kind for kind in writers)}."
        )
    if not path.parent.is_dir():
        raise LexpairError(f"The folder {path.parent} does not exist. Create it, or choose another file.")
    with tempfile.TemporaryDirectory(prefix=".lexpair-", dir=path.parent) as folder:
        writers[kind](export, Path(folder, path.name))
        Path(folder, path.name).replace(path)

"""A study as a file."""

import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.present import latex, listings, spreadsheets
from lexpair.present.constructions import Constructions
from lexpair.present.groups import Groups
from lexpair.present.intervals import comparison_tables
from lexpair.present.methods import methods_paragraph
from lexpair.present.results import StudyResults
from lexpair.present.spreadsheets import Sheet
from lexpair.present.study_tables import paper_tables
from lexpair.present.tables import Table
from lexpair.present.wording import OUT_OF_DATE

PAIRS = "pairs"


@dataclass(frozen=True)
class Export:
    results: StudyResults
    table: str
    """The name of `sheet`: PAIRS, or one of `listings.STORED`."""
    sheet: Sheet
    groups: Callable[[], Groups | None]
    """They are counted in the corpus, so only for a file that shows them."""


Writer = Callable[[Export, Path], object]


def _csv(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(spreadsheets.csv_chunks(export.sheet.columns, export.sheet.rows))


def _parquet(export: Export, path: Path) -> None:
    from lexpair.present import dataframes

    convert = dataframes.pairs_frame if export.table == PAIRS else dataframes.data_frame
    convert(export.sheet).to_parquet(path, index=False)


def _xlsx(export: Export, path: Path) -> None:
    spreadsheets.write_workbook(path, _workbook(export) if export.table == PAIRS else {export.table: export.sheet})


def _workbook(export: Export) -> dict[str, Sheet | list[Table]]:
    results, groups = export.results, export.groups()
    sheets: dict[str, Sheet | list[Table]] = {}
    if results.info["out_of_date"]:
        sheets["Out of date"] = Sheet([OUT_OF_DATE], [])
    sheets |= {"Pairs": export.sheet, "Tables": _printed(results, groups)}
    listed: list[tuple[str, str, Sequence[listings.Row]]] = [
        ("Summary", "summary", results.summary),
        ("Tests", "tests", results.tests),
        ("Findings", "findings", results.info["findings"]),
        ("Comparisons", "comparisons", results.info["findings"]),
        ("Checks", "checks", [*results.checks, *results.construction_checks]),
        ("Groups", "groups", groups.every_row if groups else []),
        ("Constructions", "constructions", results.constructions),
        ("Coordination", "coordination", results.coordination),
        ("Binomials", "binomials", results.binomials),
        ("Not scored", "unscored", results.unscored),
    ]
    sheets |= {title: listings.sheet(table, rows) for title, table, rows in listed if rows}
    return sheets | {"Methods": Sheet(["Methods"], [[methods_paragraph(results)]])}


def _printed(results: StudyResults, groups: Groups | None) -> list[Table]:
    """The paper's tables, and after them those that go beyond it."""
    constructions = Constructions(results, None)
    further = [*comparison_tables(results), constructions.table(), constructions.order_table()]
    if groups:
        further.append(groups.table())
    return [*paper_tables(results).values(), *(table for table in further if table.rows)]


def _tex(export: Export, path: Path) -> None:
    tables = _printed(export.results, export.groups())
    path.write_text(latex.document(tables, methods_paragraph(export.results)), "utf-8")


def _txt(export: Export, path: Path) -> None:
    path.write_text(methods_paragraph(export.results) + "\n", "utf-8")


_OF_ROWS: dict[str, Writer] = {"csv": _csv, "parquet": _parquet, "xlsx": _xlsx}
WRITERS = _OF_ROWS | {"tex": _tex, "txt": _txt}


def write(export: Export, path: Path, writers: Mapping[str, Writer] = WRITERS) -> None:
    with whole_file(path, writers if export.table == PAIRS else _OF_ROWS) as (kind, partial):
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

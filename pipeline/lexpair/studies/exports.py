"""A study as a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexpair.output import latex, spreadsheets
from lexpair.output.files import whole_file
from lexpair.output.printed import Table
from lexpair.output.spreadsheets import Sheet
from lexpair.studies import tables as listings
from lexpair.studies.constructions import Constructions
from lexpair.studies.group_comparison import GroupComparison
from lexpair.studies.intervals import comparison_tables
from lexpair.studies.methods import methods_paragraph
from lexpair.studies.paper_tables import paper_tables
from lexpair.studies.results import StudyResults
from lexpair.studies.wording import OUT_OF_DATE

PAIRS = "pairs"


@dataclass(frozen=True)
class Export:
    results: StudyResults
    table: str
    """The name of `sheet`: PAIRS, or one of `listings.STORED`."""
    sheet: Sheet
    groups: Callable[[], GroupComparison | None]
    """They are counted in the corpus, so only for a file that shows them."""


Writer = Callable[[Export, Path], object]


def _csv(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(spreadsheets.csv_chunks(export.sheet.columns, export.sheet.rows))


def _parquet(export: Export, path: Path) -> None:
    from lexpair.output import dataframes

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


def _printed(results: StudyResults, groups: GroupComparison | None) -> list[Table]:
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

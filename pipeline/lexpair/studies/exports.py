"""A whole study as a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import cast

from lexpair.output import files, latex, spreadsheets
from lexpair.output.printed import Table
from lexpair.output.spreadsheets import Sheet
from lexpair.output.tables import Selection
from lexpair.studies.constructions import Constructions
from lexpair.studies.group_comparison import GroupComparison
from lexpair.studies.intervals import comparison_tables
from lexpair.studies.links import TreeLinks
from lexpair.studies.methods import methods_paragraph
from lexpair.studies.paper_tables import paper_tables
from lexpair.studies.results import StudyResults
from lexpair.studies.rows import RelationGroup
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import GROUPS, PAIRS, StudyTable
from lexpair.studies.wording import OUT_OF_DATE

_PAIRS_IN_MEMORY = 40_000  # about 200 MB of cells, which are written a tenth faster than through a file


@dataclass(frozen=True)
class Export:
    study: StoredStudy
    results: StudyResults
    tables: Mapping[str, StudyTable]
    """All that are declared for a study."""
    selection: Selection
    """The pairs, or the one table that is to be written alone."""
    by: str | None
    """The field of the groups, if the corpus has one."""
    further: Callable[[], list[Table]]
    """Gives the tables that rest on more than the study, such as its models'."""

    @cached_property
    def groups(self) -> GroupComparison | None:
        """They are counted in the corpus, so only a file that shows them asks for them."""
        if not self.by:
            return None
        rows = GROUPS.select(self.study, {"by": self.by}).fetched.rows
        return GroupComparison(self.results.info, cast(list[RelationGroup], rows), {"by": self.by})


Writer = Callable[[Export, Path], object]


def _pairs(export: Export, path: Path) -> None:
    files.write_sheet(export.selection.sheet_for_a_file(), PAIRS.name, path.suffix.lower().removeprefix("."), path)


def _xlsx(export: Export, path: Path) -> None:
    sheets: dict[str, Sheet | list[Table]] = {}
    if export.study.out_of_date:
        sheets["Out of date"] = Sheet([OUT_OF_DATE], [])
    sheets["Pairs"], sheets["Tables"] = export.selection.sheet_for_a_file(), _printed(export)
    sheets.update(_declared_sheets(export))
    sheets["Methods"] = Sheet(["Methods"], [[methods_paragraph(export.results)]])
    spreadsheets.write_workbook(path, sheets, is_small=export.selection.fetched.count <= _PAIRS_IN_MEMORY)


def _declared_sheets(export: Export) -> dict[str, Sheet]:
    """Each table that names a sheet, may be shown and has rows. Tables that name the same sheet follow each other."""
    sheets: dict[str, Sheet] = {}
    for spec in export.tables.values():
        is_grouped = "by" in spec.query.model_fields
        if not spec.sheet or (is_grouped and not export.by) or not (spec.public or export.study.disclosure.may_quote):
            continue
        selection = spec.select(export.study, {"by": export.by} if is_grouped else {})
        if selection.fetched.count:
            sheet, above = selection.sheet(), sheets.get(spec.sheet)
            sheets[spec.sheet] = replace(sheet, rows=chain(above.rows, sheet.rows)) if above else sheet
    return sheets


def _printed(export: Export) -> list[Table]:
    """The paper's tables, and after them those that go beyond it."""
    results = export.results
    constructions = Constructions(results, None)
    further = [
        *comparison_tables(results),
        constructions.table(),
        constructions.order_table(),
        TreeLinks(results, None).table(),
    ]
    if export.groups:
        further += [export.groups.scores(), export.groups.table()]
    return [*paper_tables(results).values(), *(table for table in further if table.rows), *export.further()]


def _tex(export: Export, path: Path) -> None:
    path.write_text(latex.document(_printed(export), methods_paragraph(export.results)), "utf-8")


def _txt(export: Export, path: Path) -> None:
    path.write_text(methods_paragraph(export.results) + "\n", "utf-8")


WRITERS: dict[str, Writer] = {"csv": _pairs, "parquet": _pairs, "xlsx": _xlsx, "tex": _tex, "txt": _txt}


def write(export: Export, path: Path, writers: Mapping[str, Writer] = WRITERS) -> None:
    if export.selection.spec.name != PAIRS.name:
        export.selection.write(path)
        return
    with files.whole_file(path, writers) as (kind, unfinished):
        writers[kind](export, unfinished)

"""A study as a file."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexpair.errors import LexpairError, listing
from lexpair.present import latex, spreadsheets
from lexpair.present.methods import methods_paragraph
from lexpair.present.spreadsheets import Sheet
from lexpair.present.tables import paper_tables
from lexpair.store.results import PairQuery

if TYPE_CHECKING:
    from lexpair.study import Study

Writer = Callable[["Study", Path], Any]


def _exported(study: "Study") -> PairQuery:
    """The observed pairs; of a pair list, every pair."""
    return PairQuery(observed="any" if study.details["lexicon_kind"] == "list" else True)


def _csv(study: "Study", path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(spreadsheets.csv_chunks(study.columns, study.pair_rows(_exported(study))))


def _parquet(study: "Study", path: Path) -> None:
    study.pairs(observed=_exported(study).observed).to_parquet(path, index=False)


def _xlsx(study: "Study", path: Path) -> None:
    findings = [{key: row[key] for key in ("claim", "pos", "verdict", "text")} for row in study.info()["findings"]]
    records = {"Summary": study.rows("summary"), "Tests": study.rows("tests"), "Findings": findings}
    records |= {"Checks": flat_checks(study.rows("checks")), "Methods": [{"Methods": methods_paragraph(study)}]}
    records |= {"Not scored": study.rows("unscored")} if study.details["unscored"] else {}
    sheets = {name: Sheet(*spreadsheets.tabulated(rows)) for name, rows in records.items()}
    pairs = Sheet(study.columns, study.pair_rows(_exported(study)))
    spreadsheets.write_workbook(path, {"Pairs": pairs, "Tables": list(paper_tables(study).values()), **sheets})


def flat_checks(checks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A row for each comparison."""
    return [
        {key: row[key] for key in ("check", "pos", "verdict")} | one for row in checks for one in row["comparisons"]
    ]


WRITERS: dict[str, Writer] = {
    "csv": _csv,
    "parquet": _parquet,
    "xlsx": _xlsx,
    "tex": lambda study, path: path.write_text(
        latex.document(paper_tables(study).values(), methods_paragraph(study)), "utf-8"
    ),
    "txt": lambda study, path: path.write_text(methods_paragraph(study) + "\n", "utf-8"),
}


def export(study: "Study", path: Path, writers: Mapping[str, Writer] = WRITERS) -> None:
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
        writers[kind](study, Path(folder, path.name))
        Path(folder, path.name).replace(path)

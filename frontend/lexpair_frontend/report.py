"""One HTML file that holds a study's findings, tables and figures, and needs no network."""

from functools import partial
from pathlib import Path
from typing import Any

from lexpair.index.patterns import table_text
from lexpair.present import exports, figures
from lexpair.present.constructions import Constructions
from lexpair.present.methods import methods_paragraph
from lexpair.study import Study
from lexpair_frontend import study_pages
from lexpair_frontend.rendering import STATIC, plotly_script, render


def _write_report(study: Study, export: exports.Export, path: Path) -> None:
    files = {"style": STATIC / "style.css", "plotly": plotly_script(), "script": STATIC / "figures.js"}
    page = render(
        "report.html",
        study.workspace,
        study=study,
        offline=True,
        drawn={name: study.figure_data(name) for name in figures.TITLES},
        constructions=Constructions(export.results, None),
        patterns=table_text(study.settings),
        groups=export.groups(),
        methods=methods_paragraph(export.results),
        **{name: file.read_text("utf-8") for name, file in files.items()},
        **study_pages.results_of(study),
    )
    path.write_text(page, "utf-8")


def export_study(study: Study, path: str | Path, **options: Any) -> None:
    """Any of the exports of `Study.export`, with its options, or the report."""
    writers = exports.WRITERS | {"html": partial(_write_report, study)}
    exports.write(study.exported(**options), Path(path), writers)

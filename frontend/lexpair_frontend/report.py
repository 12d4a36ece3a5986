"""One HTML file that holds a study's findings, tables and figures, and needs no network."""

from pathlib import Path

from lexpair.present import exports, figures
from lexpair.present.methods import methods_paragraph
from lexpair.study import Study
from lexpair_frontend import study_pages
from lexpair_frontend.rendering import STATIC, plotly_script, render


def write_report(study: Study, path: Path) -> None:
    files = {"style": STATIC / "style.css", "plotly": plotly_script(), "script": STATIC / "figures.js"}
    page = render(
        "report.html",
        study.workspace,
        study=study,
        offline=True,
        drawn={name: study.figure_data(name) for name in figures.TITLES},
        methods=methods_paragraph(study.results()),
        **{name: file.read_text("utf-8") for name, file in files.items()},
        **study_pages.results_of(study),
    )
    path.write_text(page, "utf-8")


def export_study(study: Study, path: str | Path) -> None:
    """Any of the library's exports, or the report."""
    writers = exports.WRITERS | {"html": lambda _, file: write_report(study, file)}
    exports.write(study.exported(), Path(path), writers)

"""One HTML file that holds a study's findings, tables and figures, and needs no network."""

from functools import partial
from pathlib import Path
from typing import Any

from lexpair.lexicon.wording import coverage_sentence
from lexpair.metrics import METRICS
from lexpair.studies import exports, figures
from lexpair.studies import paper_tables as study_tables
from lexpair.studies.cautions import cautions
from lexpair.studies.constructions import Constructions
from lexpair.studies.links import TreeLinks
from lexpair.studies.methods import methods_paragraph
from lexpair.studies.verdicts import VerdictGrid
from lexpair.studies.wording import Wording
from lexpair.study import Study
from lexpair_frontend.rendering import inlined_files, render


def _write_report(study: Study, export: exports.Export, path: Path) -> None:
    page = render(
        "report.html",
        study.workspace,
        study=study,
        offline=True,
        drawn={name: study.figure_data(name) for name in figures.TITLES},
        constructions=Constructions(export.results, None),
        links=TreeLinks(export.results, None),
        models=study.beside_each(),
        groups=export.groups,
        methods=methods_paragraph(export.results),
        **inlined_files(),
        **results_of(study),
    )
    path.write_text(page, "utf-8")


def export_study(study: Study, path: str | Path, **options: Any) -> None:
    """Any of the exports of `Study.export`, with its options, or the report."""
    writers = exports.WRITERS | {"html": partial(_write_report, study)}
    exports.write(study.exported(**options), Path(path), writers)


def results_of(study: Study) -> dict[str, Any]:
    """What the study's page and the report both show."""
    results = study.results()
    return {
        "scatter_caption": figures.scatter_caption(results),
        "results": results,
        "verdicts": VerdictGrid(results),
        "cautions": cautions(results),
        "coverage": coverage_sentence(results.info.get("fit")),
        "wording": Wording(results.info),
        "tables": study_tables.paper_tables(results),
        "tests": {metric: study_tables.tests_table(results, metric) for metric in METRICS},
    }

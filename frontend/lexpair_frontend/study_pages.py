"""The pages of one study."""

from collections.abc import Mapping
from typing import Any

from lexpair.corpus import Corpus
from lexpair.present import paper, study_tables
from lexpair.present.comparison import comparison_figure
from lexpair.present.frames import frames_table
from lexpair.present.groups import groups_figure, groups_table
from lexpair.present.methods import methods_paragraph
from lexpair.present.wording import Wording
from lexpair.results.metrics import METRICS
from lexpair.store.results import PairQuery
from lexpair.study import Study
from lexpair_frontend.rendering import render


def _page(template: str, study: Study, **context: Any) -> str:
    return render(template, study.workspace, **{"study": study, "corpus": study.corpus} | context)


def results_of(study: Study) -> dict[str, Any]:
    """What the study's page and the report both show."""
    results = study.results()
    return {
        "study": study,
        "results": results,
        "wording": Wording(results.info),
        "tables": study_tables.paper_tables(results),
        "tests": {metric: study_tables.tests_table(results.tests, metric) for metric in METRICS},
    }


def overview(study: Study) -> str:
    key = ("page", study.row.out_of_date, study.corpus.row.fingerprint, study.may_quote)
    return str(
        study.remembered(key, lambda: render("study.html", study.workspace, corpus=study.corpus, **results_of(study)))
    )


def pairs(study: Study, query: PairQuery) -> str:
    asked = query.model_dump(exclude_defaults=True, mode="json")
    return _page("pairs.html", study, query=query, asked=asked, page=study.find_pairs(query))


def derivations(study: Study, filters: Mapping[str, str]) -> str:
    rows = [
        row
        for row in study.rows("derivations")
        if all(filters.get(key, row[key]) == row[key] for key in study_tables.DERIVATION_KEYS)
    ]
    return _page("derivations.html", study, rows=rows)


def frames(study: Study, pos: str | None, relation: str | None, frame: str | None) -> str:
    chosen = [
        row for row in study.frame_rows() if (row["pos"], row["relation"], row["frame"]) == (pos, relation, frame)
    ]
    table = frames_table(study.results(), study.frame_rows(), pos)
    return _page(
        "frames.html", study, table=table, pos=pos, chosen=chosen[0] if chosen else None, wording=Wording(study.info())
    )


def groups(study: Study, by: str | None, pos: str | None) -> str:
    study.corpus.require_text()
    fields = groupable(study.corpus)
    by = by or next(iter(fields), None)
    rows = [row for row in study.groups(by) if row["pos"] == pos] if by else []
    table, figure = (
        groups_table(rows, by or ""),
        groups_figure(rows, by or "", study.details["relations"]),
    )
    return _page("groups.html", study, fields=fields, by=by, pos=pos, table=table, figure=figure)


def groupable(corpus: Corpus) -> list[str]:
    """The fields to group by, the likeliest first."""
    fields = [field for field in corpus.info()["fields"] if len(field["values"]) > 1]
    fields.sort(
        key=lambda field: (field["name"] not in ("genre", "decade"), field["name"] == "file", len(field["values"]))
    )
    return [field["name"] for field in fields]


def comparison(study: Study, other: Study | None) -> str:
    names = [name for name in study.workspace.names("study") if name != study.name]
    if other is None:
        return _page("compare.html", study, names=names, other=None)
    result = study.compare(other)
    sides = [(one, study_tables.paper_tables(one.results())) for one in (study, other)]
    return _page(
        "compare.html",
        study,
        names=names,
        other=other,
        result=result,
        sides=sides,
        figure=comparison_figure(result),
    )


def exports(study: Study) -> str:
    return _page("export.html", study, methods=methods_paragraph(study.info()))


def published(corpus: Corpus, study: Study | None) -> str:
    evidence = corpus.info()["report"]["published"]
    context = {
        "evidence": evidence,
        "printed": paper.side_by_side(evidence),
        "with_8": paper.share_with_8(evidence),
        "paper": paper,
    }
    return render(
        "published.html",
        corpus.workspace,
        study=study,
        corpus=corpus,
        wording=study and Wording(study.info()),
        **context,
    )

"""The pages of one study."""

from functools import partial
from typing import Any, cast

from lexpair.analysis.construction_rows import PairConstruction
from lexpair.analysis.rows import Derivation
from lexpair.corpus import Corpus, CountsCorpus
from lexpair.index.patterns import table_text
from lexpair.lexicon.wording import english_notes
from lexpair.lookups.rows import MAX_SAMPLE
from lexpair.store.details import CountsReport
from lexpair.store.pairs import Paging, PairQuery
from lexpair.studies import paper
from lexpair.studies import paper_tables as study_tables
from lexpair.studies.comparison import agreement_sentence, comparison_figure, differences_table
from lexpair.studies.constructions import Constructions, with_meaning
from lexpair.studies.frames import Frames
from lexpair.studies.group_comparison import GroupComparison, fields_to_group_by
from lexpair.studies.methods import methods_paragraph
from lexpair.studies.sources import source_of
from lexpair.studies.wording import Wording
from lexpair.study import Study
from lexpair_frontend.rendering import render
from lexpair_frontend.report import results_of


def _page(template: str, study: Study, **context: Any) -> str:
    return render(template, study.workspace, **{"study": study, "corpus": study.corpus} | context)


def overview(study: Study) -> str:
    key = ("page", study.corpus.row.created_at, study.may_quote, bool(study.workspace.names("probe")))
    return study.remembered(key, lambda: _page("study.html", study, **results_of(study)))


def pairs(study: Study, query: PairQuery) -> str:
    asked = query.model_dump(exclude_defaults=True)
    return _page("pairs.html", study, query=query, asked=asked, page=study.find_pairs(query))


def unscored(study: Study, paging: Paging) -> str:
    return _page("unscored.html", study, rows=study.rows("unscored"), query=paging)


def derivations(study: Study, rows: list[Derivation]) -> str:
    return _page("derivations.html", study, rows=rows)


def constructions(study: Study, pos: str | None, relation: str, frame: str) -> str:
    study.corpus.require_text()
    results = study.results()
    fit = results.info.get("fit")
    frames = Frames(results.info, study.rows("frames"), study.shared_sentences(), pos) if study.may_quote else None
    return _page(
        "constructions.html",
        study,
        pos=pos,
        wording=Wording(results.info),
        notes=english_notes(fit["english"], study.settings) if fit else [],
        constructions=Constructions(results, pos),
        patterns=table_text(study.settings),
        checks=[row for row in results.construction_checks if pos in (None, row["pos"])],
        frames=frames and frames.table(),
        chosen=frames and frames.find(relation, frame),
    )


def construction_pairs(study: Study, query: Paging, rows: list[PairConstruction]) -> str:
    wording = Wording(study.info())
    context = {
        "wording": wording,
        "largest_sample": MAX_SAMPLE,
        "named": partial(with_meaning, settings=study.settings),
    }
    return _page("construction_pairs.html", study, query=query, rows=rows, **context)


def groups(study: Study, by: str | None, pos: str | None) -> str:
    study.corpus.require_text()
    fields = groupable(study.corpus)
    by = by or next(iter(fields), None)
    shown = GroupComparison(study.info(), study.groups(by), by, pos) if by else None
    return _page("groups.html", study, fields=fields, by=by, pos=pos, groups=shown)


def group_pairs(study: Study, by: str, group: str, query: PairQuery) -> str:
    rows = [
        row
        for row in study.group_pairs(by, group)
        if query.pos in (None, row["pos"]) and query.relation in (None, row["relation"])
    ]
    return _page("group_pairs.html", study, by=by, group=group, query=query, rows=rows, wording=Wording(study.info()))


def groupable(corpus: Corpus) -> list[str]:
    return fields_to_group_by(corpus.info())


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
        agreement=agreement_sentence(*result["studies"]),
        differences=differences_table(*result["studies"]),
        figure=comparison_figure(result),
    )


def exports(study: Study, by: str | None, unobserved: bool) -> str:
    results = study.results()
    return _page(
        "export.html",
        study,
        methods=methods_paragraph(results),
        fields=results.fields,
        by=by,
        unobserved=unobserved,
        can_add_unobserved=source_of(results.info).lists_unobserved and results.info["lexicon_kind"] != "list",
    )


def published(corpus: CountsCorpus, study: Study | None) -> str:
    evidence, results = cast(CountsReport, corpus.info()["report"])["published"], corpus.paper_results()
    context = {
        "evidence": evidence,
        "findings": results["findings"],
        "printed": paper.side_by_side(evidence, results),
        "with_8": paper.share_with_8(evidence),
        "lede": paper.findings_sentence(results),
    }
    return render("published.html", corpus.workspace, study=study, corpus=corpus, paper=paper, **context)

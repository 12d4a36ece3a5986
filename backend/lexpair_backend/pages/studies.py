"""The pages of a study, and that of the paper."""

from typing import cast

from lexpair.analysis.link_rows import HOW_TO_GET_TREES
from lexpair.lexicon.wording import english_notes
from lexpair.store.details import CountsReport
from lexpair.studies import paper
from lexpair.studies.constructions import Constructions
from lexpair.studies.frames import FRAMES, PATHS, Frames
from lexpair.studies.links import TreeLinks
from lexpair.studies.methods import methods_paragraph
from lexpair.studies.saving import PUBLISHED
from lexpair.studies.sources import source_of
from lexpair.studies.wording import Wording
from lexpair.words import named_class
from lexpair_backend.api.common import StudyDep, WorkspaceDep
from lexpair_backend.pages.common import page_router, study_page
from lexpair_frontend.rendering import render
from lexpair_frontend.report import results_of

router = page_router()


@router.get("/studies/{study}")
def overview(study: StudyDep) -> str:
    job = study.workspace.job_computing(study.name)
    key = ("page", study.corpus.row.created_at, study.may_quote, bool(study.workspace.names("probe")), job)
    return study.stored.remembered(key, lambda: study_page("study.html", study, **results_of(study)))


@router.get("/studies/{study}/constructions")
@router.get("/studies/{study}/frames")
def constructions(study: StudyDep, pos: str = "", relation: str = "", frame: str = "", path: str = "") -> str:
    study.corpus.stored.require_text()
    results, chosen_class = study.results(), named_class(pos)
    fit = results.info.get("fit")
    frames, paths = (Frames(study.stored, kind, chosen_class) if study.may_quote else None for kind in (FRAMES, PATHS))
    return study_page(
        "constructions.html",
        study,
        pos=chosen_class,
        wording=Wording(results.info),
        notes=english_notes(fit["english"], study.settings) if fit else [],
        constructions=Constructions(results, chosen_class),
        links=TreeLinks(results, chosen_class) if results.links else None,
        how_to_get_trees=HOW_TO_GET_TREES,
        checks=study.rows("construction-check-verdicts", pos=chosen_class),
        frames=frames,
        paths=paths,
        asked={"relation": relation, "frame": frame, "path": path},
    )


@router.get("/studies/{study}/export")
def exports(study: StudyDep, by: str = "", unobserved: str = "") -> str:
    results = study.results()
    has_rows = {"groups": results.fields, "sample": results.report, "frames": study.corpus.has_text}
    shown = [spec for name, spec in study.tables.items() if has_rows.get(name, True)]
    return study_page(
        "export.html",
        study,
        methods=methods_paragraph(results),
        fields=results.fields,
        by=by or None,
        unobserved=unobserved == "true",
        can_add_unobserved=source_of(results.info).lists_unobserved and results.info["lexicon_kind"] != "list",
        tables=[spec for spec in shown if (spec.public or study.may_quote) and not spec.query.required()],
    )


@router.get("/published")
def published(workspace: WorkspaceDep) -> str:
    corpus = next((one for one in workspace.corpora() if not one.has_text), None)
    if corpus is None:
        return render("published.html", workspace, evidence=None, paper=paper)
    evidence, results = cast(CountsReport, corpus.info()["report"])["published"], corpus.paper_results()
    return render(
        "published.html",
        workspace,
        study=next((one for one in workspace.studies() if one.name == PUBLISHED), None),
        corpus=corpus,
        paper=paper,
        evidence=evidence,
        findings=results["findings"],
        printed=paper.side_by_side(evidence, results),
        with_8=paper.share_with_8(evidence),
        lede=paper.findings_sentence(results),
    )

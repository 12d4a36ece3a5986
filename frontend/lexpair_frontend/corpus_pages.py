"""The pages of a corpus: its upload, its report, a pair with its sentences, and a word with its partners."""

import re
from typing import Any

from lexpair import Workspace
from lexpair.corpus import Corpus
from lexpair.errors import LexpairError
from lexpair.live import FARTHEST_BIN, ExampleQuery
from lexpair.present import figures
from lexpair.present.report_notes import report_notes
from lexpair.store.results import PairQuery
from lexpair.study import Study
from lexpair.words import CONTROL
from lexpair_frontend.rendering import render
from lexpair_frontend.study_pages import groupable

FRAMES_SHOWN = 12
RELATED_SHOWN = 200


def corpus_page(corpus: Corpus) -> str:
    info = corpus.info()
    studies = [study for study in corpus.workspace.studies() if study.row.corpus == corpus.name]
    return render(
        "corpus.html", corpus.workspace, corpus=corpus, info=info, studies=studies, notes=report_notes(info["report"])
    )


def lookup_page(
    corpus: Corpus, study: Study | None, a: str = "", b: str = "", problem: LexpairError | None = None
) -> str:
    suggested = study.find_pairs(PairQuery(relation=study.settings.focus, limit=8))["data"] if study else []
    return render(
        "lookup.html", corpus.workspace, corpus=corpus, study=study, a=a, b=b, problem=problem, suggested=suggested
    )


def pair_page(
    corpus: Corpus, study: Study | None, a: str, b: str, pos: str | None, by: str | None, query: ExampleQuery
) -> str:
    name = study.name if study else None
    outdated = study if study and study.row.out_of_date else None
    pair = outdated.pair_in_context(a, b, pos) if outdated else corpus.pair(a, b, pos, name)
    asked = {"a": pair["w"], "b": pair["v"], "pos": pair["pos"], "study": name}
    context: dict[str, Any] = {
        "pair": pair,
        "asked": asked,
        "place": study.place_of(pair) if study else None,
        "live": "histogram" in pair,
    }
    if context["live"]:
        fields = groupable(corpus)
        context |= {"fields": fields, "by": by, "groups": corpus.groups(by=by, **asked) if by else None}
        context |= {"histogram": figures.histogram_figure(pair, FARTHEST_BIN), "query": query}
        context["filters"] = query.model_dump(exclude_defaults=True, exclude={"offset", "limit"})
        if corpus.may_quote:
            context["frames"] = corpus.frames(**asked, limit=FRAMES_SHOWN)
            context["examples"] = corpus.examples(**asked, **query.model_dump())
    return render("pair.html", corpus.workspace, corpus=corpus, study=study, **context)


def word_page(corpus: Corpus, study: Study | None, word: str, pos: str | None) -> str:
    partners = corpus.partners(word, pos, study.name if study else None)
    pairs = study.pairs_of(partners["word"]) if study else []
    related = [pair for pair in pairs if pair["pos"] == partners["pos"] and pair["relation"] != CONTROL]
    return render(
        "word.html",
        corpus.workspace,
        corpus=corpus,
        study=study,
        partners=partners,
        related=related[:RELATED_SHOWN],
        related_count=len(related),
    )


def upload_page(workspace: Workspace, upload: dict[str, Any], options: dict[str, Any], formats: list[str]) -> str:
    preview, kind = upload["preview"], options.pop("kind")
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", upload["files"][0].partition(".")[0]).strip("-_")[:60] or kind
    notes = report_notes(preview) if preview and kind == "corpus" else []
    return render(
        "upload.html", workspace, upload=upload, kind=kind, options=options, formats=formats, name=name, notes=notes
    )

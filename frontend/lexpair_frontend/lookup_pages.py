"""The pages of a pair with its sentences, and of a word with its partners."""

from typing import Any

from lexpair.compute.live import FARTHEST_BIN, ExampleQuery
from lexpair.corpus import Corpus
from lexpair.errors import LexpairError
from lexpair.present.lookups import histogram_figure
from lexpair.store.results import PairQuery
from lexpair.study import Study
from lexpair.words import CONTROL
from lexpair_frontend.rendering import render
from lexpair_frontend.study_pages import groupable

FRAMES_SHOWN = 12
RELATED_SHOWN = 200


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
        context |= {"histogram": histogram_figure(pair, FARTHEST_BIN), "query": query}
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

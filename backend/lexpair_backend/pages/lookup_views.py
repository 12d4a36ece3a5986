"""The pages of a pair with its sentences, and of a word with its relatives and partners."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from lexpair.corpus import Corpus
from lexpair.errors import LexpairError
from lexpair.lexicon.wording import english_notes
from lexpair.lookups.figures import group_figures, histogram_figure
from lexpair.lookups.queries import SentenceQuery
from lexpair.lookups.rows import PairResult
from lexpair.lookups.stored_pair import stored_pair_result
from lexpair.lookups.suggesting import UnknownWordError
from lexpair.lookups.wording import names_of
from lexpair.probes.stored import answers_about
from lexpair.studies.constructions import meanings
from lexpair.study import Study
from lexpair.words import Term
from lexpair_backend.pages.opposites import word_part
from lexpair_backend.pages.pair_address import PairAddress
from lexpair_frontend.links import url
from lexpair_frontend.rendering import render

if TYPE_CHECKING:
    from lexpair.lookups.pair import PairLookup

FRAMES_SHOWN = 10
PARTNERS_SHOWN = 30
PAIRS_SUGGESTED = 8
FIELDS_SHOWN = 3
"""So many fields stand under each sentence and have a control, besides those that are in use."""


@dataclass(frozen=True)
class Asked:
    """What was typed, and where."""

    corpus: Corpus
    study: Study | None
    a: str
    b: str
    pos: str | None

    @property
    def study_name(self) -> str | None:
        return self.study.name if self.study else None

    @property
    def is_live(self) -> bool:
        """Whether sentences can be counted. Otherwise only a study's stored pairs can be shown."""
        return self.corpus.has_text and not (self.study and self.study.row.out_of_date)

    @property
    def pair_path(self) -> str:
        return f"/corpora/{self.corpus.name}/pair"

    @property
    def word_path(self) -> str:
        return f"/corpora/{self.corpus.name}/word"

    def pair_query(self, a: Term, b: Term) -> dict[str, str | None]:
        """What leads to exactly these two."""
        if a.pos == b.pos:
            return {"a": a.word, "b": b.word, "pos": a.pos, "study": self.study_name}
        return {"a": str(a), "b": str(b), "study": self.study_name}

    def pair_link(self, a: dict[str, Any], b: dict[str, Any], prefix: str = "", suffix: str = "") -> str:
        """The address of the pair of two rows, each of which has a `word` and a `pos`."""
        terms = (Term(row["word"], row["pos"]) for row in (a, b))
        return url(prefix + self.pair_path + suffix, self.pair_query(*terms))

    def word_link(self, word: str, pos: str) -> str:
        return url(self.word_path, word=word, pos=pos, study=self.study_name)

    def render(self, template: str, **context: Any) -> str:
        return render(template, self.corpus.workspace, corpus=self.corpus, study=self.study, asked=self, **context)


def lookup_page(asked: Asked, problem: LexpairError | None = None) -> str:
    study = asked.study
    strongest = study.rows("pairs", relation=study.settings.focus, limit=PAIRS_SUGGESTED) if study else []
    suggestions = problem.suggestions if isinstance(problem, UnknownWordError) else []
    return asked.render("lookup.html", problem=problem, suggestions=suggestions, strongest=strongest)


def pair_page(asked: Asked, by: str | None, query: SentenceQuery) -> tuple[str, LexpairError | None]:
    """The page, and what is wrong with its filters."""
    lookup = asked.corpus.look_up_pair(asked.a, asked.b, asked.pos, asked.study_name) if asked.is_live else None
    pair = lookup.result() if lookup else _stored_pair(asked)
    terms = Term(pair["w"], pair["pos_w"] or ""), Term(pair["v"], pair["pos_v"] or "")
    address = PairAddress(asked.pair_path, asked.pair_query(*terms), by, query)
    context: dict[str, Any] = {"pair": pair, "address": address, "query": query, "by": by}
    context["place"] = asked.study.place_of(pair) if asked.study else None
    context["model_answers"] = answers_about(asked.corpus.workspace, pair)
    # A word that is too rare to be shown, or is absent, has no page.
    context["with_page"] = [(one["word"], one["pos"]) for one in pair["readings"] if one["occurrences"]]
    if lookup and pair["n"]:
        context |= _counted_parts(asked.corpus, lookup, pair, by)
        if asked.corpus.may_quote:
            context |= _quoted_parts(lookup, query)
    return asked.render("pair.html", **context), context.get("problem")


def _stored_pair(asked: Asked) -> PairResult:
    if asked.study and asked.study.row.out_of_date:
        return stored_pair_result(asked.study.stored, asked.a, asked.b, asked.pos)
    return cast(PairResult, asked.corpus.pair(asked.a, asked.b, asked.pos, asked.study_name))


def _counted_parts(corpus: Corpus, lookup: "PairLookup", pair: PairResult, by: str | None) -> dict[str, Any]:
    fields, groups = corpus.fields_to_group_by(), lookup.live.groups(by) if by else []
    return {
        "histogram": histogram_figure(pair),
        "fields": fields,
        "first_fields": fields[:FIELDS_SHOWN],
        "values": {field["name"]: list(field["values"]) for field in corpus.info()["fields"]},
        "groups": groups,
        "group_figures": group_figures(groups, by, names_of(pair)[0]) if by else None,
    }


def _quoted_parts(lookup: "PairLookup", query: SentenceQuery) -> dict[str, Any]:
    parts: dict[str, Any] = {
        "language_notes": english_notes(lookup.scope.is_english, lookup.scope.settings),
        "frames": lookup.page(lookup.live.frames(slice(FRAMES_SHOWN)), lookup.live.hits.frame_count),
        "constructions": lookup.live.constructions(),
        "meanings": meanings(lookup.scope.settings),
    }
    try:
        found = lookup.concordance(query)
    except LexpairError as problem:  # it is shown beside the control that caused it
        return parts | {"examples": None, "problem": problem}
    return parts | {"examples": lookup.page(found.sentences(query.page), len(found)), "problem": None}


def word_page(asked: Asked) -> str:
    lookup = asked.corpus.look_up_word(asked.a, asked.pos, asked.study_name)
    return asked.render(
        "word.html",
        partners=lookup.partners(slice(PARTNERS_SHOWN)),
        **word_part(lookup),
        relatives=lookup.relatives(slice(None)),
        where=lookup.scope.settings.where,
    )

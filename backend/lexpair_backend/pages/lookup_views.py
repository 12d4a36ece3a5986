"""The pages of a pair with its sentences, and of a word with its relatives and partners."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from lexpair.analysis.link_rows import LINKS
from lexpair.corpus import Corpus
from lexpair.errors import LexpairError
from lexpair.lexicon.wording import english_notes
from lexpair.lookups.figures import histogram_figure
from lexpair.lookups.printed import all_scores, main_scores
from lexpair.lookups.queries import PAIR_SORTS, WORD_SORTS, SentenceQuery, WordSentenceQuery
from lexpair.lookups.rows import PairResult
from lexpair.lookups.senses import linked_senses
from lexpair.lookups.sides import Side, sides_of
from lexpair.lookups.stored_pair import stored_pair_result
from lexpair.lookups.suggesting import UnknownWordError
from lexpair.output.group_figures import group_figures
from lexpair.output.group_tables import group_table
from lexpair.output.plotting import BLUE
from lexpair.probes.stored import answers_about
from lexpair.studies.constructions import meanings
from lexpair.study import Study
from lexpair.words import PHRASE, Term
from lexpair_backend.pages.concordance import PageAddress, SentencesAsked, concordance_part
from lexpair_backend.pages.opposites import word_part
from lexpair_frontend.links import url
from lexpair_frontend.rendering import render

if TYPE_CHECKING:
    from lexpair.lookups.pair import PairLookup

FRAMES_SHOWN = 8
CONTEXTS_SHOWN = 12
WORDS_SHOWN = 10
PAIRS_SUGGESTED = 8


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

    def word_query(self, term: Term) -> dict[str, str | None]:
        return {"word": term.word, "pos": term.pos, "study": self.study_name}

    def word_link(self, word: str, pos: str) -> str:
        return url(self.word_path, self.word_query(Term(word, pos)))

    def render(self, template: str, **context: Any) -> str:
        return render(template, self.corpus.workspace, corpus=self.corpus, study=self.study, asked=self, **context)


def lookup_page(asked: Asked, problem: LexpairError | None = None) -> str:
    study = asked.study
    strongest = study.rows("pairs", relation=study.settings.focus, limit=PAIRS_SUGGESTED) if study else []
    suggestions = problem.suggestions if isinstance(problem, UnknownWordError) else []
    return asked.render("lookup.html", problem=problem, suggestions=suggestions, strongest=strongest)


def pair_page(asked: Asked, sentences: SentencesAsked[SentenceQuery]) -> tuple[str, LexpairError | None]:
    """The page, and what is wrong with its filters."""
    lookup = asked.corpus.look_up_pair(asked.a, asked.b, asked.pos, asked.study_name) if asked.is_live else None
    pair = lookup.result() if lookup else _stored_pair(asked)
    sides = sides_of(pair)
    address = PageAddress(asked.pair_path, asked.pair_query(sides[0].term, sides[1].term), sentences)
    context: dict[str, Any] = {"pair": pair, "sides": sides, "address": address, "sorts": PAIR_SORTS}
    context |= {"main_scores": main_scores(pair), "all_scores": all_scores(pair)}
    context["place"] = asked.study.place_of(pair) if asked.study else None
    context["model_answers"] = answers_about(asked.corpus.workspace, pair)
    if not (asked.study and asked.study.row.out_of_date):  # its lexicon may have changed
        context["senses"] = linked_senses(asked.corpus.stored, pair, lookup)
    # A word that is too rare to be shown, or is absent, has no page.
    readings = [one for one in pair["readings"] if one["occurrences"] or one["pos"] == PHRASE]
    context["with_page"] = [Term(one["word"], one["pos"]) for one in readings]
    if lookup and pair["n"]:
        context |= {"histogram": histogram_figure(pair), "fields": asked.corpus.fields_to_group_by()}
        context["groups"] = address.by and _by_group(lookup, sides[0], address, address.by)
        if asked.corpus.may_quote:
            context |= _wording_parts(lookup) | concordance_part(
                asked.corpus, lookup.scope, address, lookup.concordance
            )
    return asked.render("pair.html", **context), context.get("problem")


def _stored_pair(asked: Asked) -> PairResult:
    if asked.study and asked.study.row.out_of_date:
        return stored_pair_result(asked.study.stored, asked.a, asked.b, asked.pos)
    return cast(PairResult, asked.corpus.pair(asked.a, asked.b, asked.pos, asked.study_name))


def _by_group(lookup: "PairLookup", first: Side, address: PageAddress[SentenceQuery], by: str) -> dict[str, Any] | None:
    groups, sentence = lookup.groups(by)
    if not (rows := [first.first_in(row) for row in groups]):
        return None
    return {
        "sentence": sentence,
        "figures": group_figures(rows, by, first.name, BLUE, lambda row: {"within": f"{by}={row['group']}"}),
        "table": group_table("Groups", rows, by, first.name, lambda row: address.in_group(by, row["group"])),
    }


def _wording_parts(lookup: "PairLookup") -> dict[str, Any]:
    return {
        "language_notes": english_notes(lookup.scope.is_english, lookup.scope.settings),
        "frames": lookup.page(lookup.live.frames(slice(FRAMES_SHOWN)), lookup.live.hits.frame_count),
        "constructions": lookup.live.constructions(),
        "links": lookup.live.links() if lookup.scope.index.has_trees else [],
        "link_examples": LINKS,
        "contexts": lookup.contexts()[:CONTEXTS_SHOWN],
        "meanings": meanings(lookup.scope.settings),
    }


def word_page(asked: Asked, sentences: SentencesAsked[WordSentenceQuery]) -> tuple[str, LexpairError | None]:
    lookup = asked.corpus.look_up_word(asked.a, asked.pos, asked.study_name)
    address = PageAddress(asked.word_path, asked.word_query(lookup.term), sentences)
    context: dict[str, Any] = {"address": address, "sorts": WORD_SORTS, "where": lookup.scope.settings.where}
    context |= {"partners": lookup.partners(slice(WORDS_SHOWN)), "relatives": lookup.relatives(slice(None))}
    context["sure"] = lookup.sure_partners(context["partners"])
    if asked.corpus.may_quote:
        context |= concordance_part(asked.corpus, lookup.scope, address, lookup.concordance)
    return asked.render("word.html", **context, **word_part(lookup), shown=WORDS_SHOWN), context.get("problem")

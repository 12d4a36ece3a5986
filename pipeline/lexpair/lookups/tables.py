"""The tables that are counted live: of a pair, of a word, and a sample across a study's pairs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import Field

from lexpair.analysis.link_rows import LinkCount
from lexpair.index.rows import Completion
from lexpair.lookups.queries import Context, PairQuestion, SentenceQuery, Word, WordSentenceQuery
from lexpair.lookups.rows import (
    MAX_SAMPLE,
    ConstructionCount,
    ContextWord,
    PairFrame,
    PairGroup,
    PairGroupPage,
    PairPage,
    Partner,
    SampledSentence,
    Sentence,
    WordPage,
    WordSentence,
)
from lexpair.lookups.wording import reading_sentence
from lexpair.output.files import name_for
from lexpair.output.queries import ClassFilter, Query, RelationFilter
from lexpair.output.spreadsheets import MakeSheet, Row, Sheet, columns_of
from lexpair.output.tables import Fetched, TableSpec
from lexpair.store.corpus import StoredCorpus
from lexpair.studies.pairs import pairs_by_construction
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import StudyTable, pair_link
from lexpair.words import fold

# Counting needs Numba, which is imported only when a table is fetched.
if TYPE_CHECKING:
    from lexpair.index.reader import Index
    from lexpair.lookups.pair import PairLookup
    from lexpair.lookups.scope import Scope
    from lexpair.lookups.word import WordLookup

CorpusTable = TableSpec[StoredCorpus, Any]


# A pair


class PairTableQuery(Query, PairQuestion):
    pass


def look_up_pair(corpus: StoredCorpus, asked: PairQuestion) -> "PairLookup":
    from lexpair.lookups.pair import PairLookup
    from lexpair.lookups.scope import Scope

    return PairLookup(Scope(corpus, asked.study), asked.a, asked.b, asked.pos)


def _of_pair(
    lookup: "PairLookup", query: Query, kind: str, rows: Iterable[Row], count: int, flatten: MakeSheet
) -> Fetched:
    """Its downloads end in the columns w and v, since their other columns speak of the words by those letters."""
    words = {"w": lookup.live.w.word, "v": lookup.live.v.word}

    def with_words(rows: Iterable[Row]) -> Sheet:
        sheet = flatten(rows)
        return Sheet([*sheet.columns, *words], ([*row, *words.values()] for row in sheet.rows))

    about, note = {**words, "readings": lookup.readings}, reading_sentence(lookup.readings)
    name = _file_name(lookup.scope, [reading["word"] for reading in lookup.readings], kind, query)
    return Fetched(rows, count, about, note, flatten=with_words, file_name=name)


def _file_name(scope: "Scope", words: Sequence[str], kind: str, query: Query) -> str:
    filters = {name: value for name, value in query.filters().items() if name not in ("a", "b", "word", "study")}
    return name_for("-".join([scope.name, *words, kind]), filters)


def _plain(row: type) -> MakeSheet:
    return partial(Sheet.of, columns_of(row))


def _listing(
    kind: str, row: type, rows_of: Callable[["PairLookup"], Sequence[Row]]
) -> Callable[[StoredCorpus, PairTableQuery], Fetched]:
    """The `fetch` of a table of a pair whose rows are all counted at once."""

    def fetch(corpus: StoredCorpus, query: PairTableQuery) -> Fetched:
        lookup = look_up_pair(corpus, query)
        rows = rows_of(lookup)
        return _of_pair(lookup, query, kind, rows[query.page], len(rows), _plain(row))

    return fetch


class ExampleQuery(SentenceQuery, PairQuestion):
    pass


def _examples(corpus: StoredCorpus, query: ExampleQuery) -> Fetched:
    lookup = look_up_pair(corpus, query)
    found = lookup.concordance(query)
    flatten = partial(
        _sentence_sheet, _own_columns(Sentence, corpus.index, query.neighbours), corpus.index.documents.fields
    )
    return _of_pair(lookup, query, "sentences", found.sentences(query.page), len(found), flatten)


def _own_columns(row: type, index: "Index", neighbours: int = 0) -> list[str]:
    absent = [*([] if neighbours else ["preceding", "following"]), *([] if index.has_trees else ["link", "path"])]
    return columns_of(row, without=["metadata", *absent])


def _sentence_sheet(own: Sequence[str], fields: Sequence[str], sentences: Iterable[Row]) -> Sheet:
    """A column for each field of the metadata. One that has the name of another column ends in _field."""
    fields = [field for field in fields if field not in ("id", "file")]
    header = list(own)
    for field in fields:
        name = field
        while name in (*header, "w", "v") or (name != field and name in fields):
            name += "_field"
        header.append(name)

    def row(sentence: Row) -> list[Any]:
        return [*(sentence[name] for name in own), *(sentence["metadata"].get(field) for field in fields)]

    return Sheet(header, map(row, sentences))


EXAMPLES = CorpusTable(
    name="pair-examples",
    title="Sentences",
    description="The sentences that hold the pair. first and second are its two closest occurrences.",
    row=Sentence,
    query=ExampleQuery,
    fetch=_examples,
    path="pair/examples",
    page_size=50,
    response=PairPage[Sentence],
)


def _frames(corpus: StoredCorpus, query: PairTableQuery) -> Fetched:
    lookup = look_up_pair(corpus, query)
    return _of_pair(
        lookup, query, "frames", lookup.live.frames(query.page), lookup.live.hits.frame_count, _plain(PairFrame)
    )


FRAMES = CorpusTable(
    name="pair-frames",
    title="Frames",
    description="The wording between the two words where they stand close, the commonest first.",
    row=PairFrame,
    query=PairTableQuery,
    fetch=_frames,
    path="pair/frames",
    page_size=50,
    response=PairPage[PairFrame],
)


CONSTRUCTIONS = CorpusTable(
    name="pair-constructions",
    title="Constructions",
    description="The pair's sentences and word order in each construction.",
    row=ConstructionCount,
    query=PairTableQuery,
    fetch=_listing("constructions", ConstructionCount, lambda lookup: lookup.live.constructions()),
    path="pair/constructions",
    response=PairPage[ConstructionCount],
)


LINKS = CorpusTable(
    name="pair-links",
    title="Links",
    description="The pair's sentences with each link in the dependency tree, and the sum of their steps.",
    row=LinkCount,
    query=PairTableQuery,
    fetch=_listing("links", LinkCount, lambda lookup: lookup.live.links()),
    path="pair/links",
    response=PairPage[LinkCount],
)


CONTEXTS = CorpusTable(
    name="pair-contexts",
    title="What it is said of",
    description="The content words within 3 tokens of the pair more often than chance gives, the strongest first.",
    row=ContextWord,
    query=PairTableQuery,
    fetch=_listing("contexts", ContextWord, lambda lookup: lookup.contexts()),
    path="pair/contexts",
    page_size=50,
    response=PairPage[ContextWord],
)


class PairGroupQuery(PairTableQuery):
    by: str = Field(description="A metadata field.")


def _groups(corpus: StoredCorpus, query: PairGroupQuery) -> Fetched:
    lookup = look_up_pair(corpus, query)
    rows, text = lookup.groups(query.by)
    fetched = _of_pair(lookup, query, "groups", rows[query.page], len(rows), _plain(PairGroup))
    return replace(fetched, about={**fetched.about, "text": text}, note=f"{text} {fetched.note}")


GROUPS = CorpusTable(
    name="pair-groups",
    title="Groups",
    description="The pair's scores with their intervals and tests, for each value of a field.",
    row=PairGroup,
    query=PairGroupQuery,
    fetch=_groups,
    public=True,
    path="pair/groups",
    response=PairGroupPage,
)


# A word


class CompletionQuery(Query):
    q: str = Field(default="", description="The start of a word.")


def _completions(corpus: StoredCorpus, query: CompletionQuery) -> Fetched:
    found = corpus.index.suggestions.complete(fold(query.q.strip()), query.page.stop)
    return Fetched(found[query.page], len(found))


WORDS = CorpusTable(
    name="words",
    title="Words",
    description="The commonest lemmas, names and forms that start with q.",
    row=Completion,
    query=CompletionQuery,
    fetch=_completions,
    public=True,
    page_size=10,
)


class WordQuery(Query, Context):
    word: Word


def look_up_word(corpus: StoredCorpus, word: str, context: Context) -> "WordLookup":
    from lexpair.lookups.scope import Scope
    from lexpair.lookups.word import WordLookup

    return WordLookup(Scope(corpus, context.study), word, context.pos)


def of_word(lookup: "WordLookup", query: Query, kind: str, page: Row) -> Fetched:
    name = _file_name(lookup.scope, [lookup.term.word], kind, query)
    return Fetched.of_page(page, note=reading_sentence([lookup.reading]), file_name=name)


class WordExampleQuery(WordSentenceQuery, WordQuery):
    pass


def _word_examples(corpus: StoredCorpus, query: WordExampleQuery) -> Fetched:
    lookup = look_up_word(corpus, query.word, query)
    found = lookup.concordance(query)
    flatten = partial(
        _sentence_sheet, _own_columns(WordSentence, corpus.index, query.neighbours), corpus.index.documents.fields
    )
    fetched = of_word(lookup, query, "sentences", lookup.page([], len(found)))
    return replace(fetched, rows=found.sentences(query.page), flatten=flatten)


WORD_EXAMPLES = CorpusTable(
    name="examples",
    title="Sentences",
    description="The sentences that hold one word or phrase. match is its first occurrence.",
    row=WordSentence,
    query=WordExampleQuery,
    fetch=_word_examples,
    page_size=50,
    response=WordPage[WordSentence],
)


def _partners(corpus: StoredCorpus, query: WordQuery) -> Fetched:
    lookup = look_up_word(corpus, query.word, query)
    return of_word(lookup, query, "partners", lookup.partners(query.page))


def _relatives(corpus: StoredCorpus, query: WordQuery) -> Fetched:
    lookup = look_up_word(corpus, query.word, query)
    return of_word(lookup, query, "relatives", lookup.relatives(query.page))


def _partner_sheet(partners: Iterable[Row]) -> Sheet:
    """`left_out` is the rule that keeps the pair out of a study, and `links` what the lexicon has all the same."""

    def flat(partner: Row) -> Row:
        if left_out := partner["left_out"]:
            return {**partner, "left_out": left_out["rule"], "links": " ".join(left_out["links"])}
        return partner

    return Sheet.of([*columns_of(Partner), "links"], map(flat, partners))


PARTNERS = CorpusTable(
    name="partners",
    title="Partners",
    description="A word's strongest partners of its own class, by signed G².",
    row=Partner,
    query=WordQuery,
    fetch=_partners,
    public=True,
    page_size=30,
    response=WordPage[Partner],
    flatten=_partner_sheet,
)

RELATIVES = replace(
    PARTNERS,
    name="relatives",
    title="Relatives",
    description="Every word that the lexicon relates to this one, and why a study leaves any out.",
    fetch=_relatives,
)


# A study's sentences


class SampleQuery(Query):
    pos: ClassFilter = None
    relation: RelationFilter = None
    construction: str | None = Field(default=None, max_length=200)
    size: int = Field(default=100, ge=1, le=MAX_SAMPLE)
    seed: int = Field(default=0, ge=0, lt=2**32)


def _sample(study: StoredStudy, query: SampleQuery) -> Fetched:
    from lexpair.lookups.sample import sample_of_cell

    view, cell = study.view(), pairs_by_construction(study, query.pos, query.relation, query.construction)
    rows = sample_of_cell(view, study.settings, cell, query.size, query.seed)
    flatten = partial(
        _sentence_sheet, ["pos", "relation", "w", "v", *_own_columns(Sentence, view.index)], view.index.documents.fields
    )
    return Fetched(rows[query.page], len(rows), flatten=flatten)


SAMPLE = StudyTable(
    name="sample",
    title="A sample of sentences",
    description="Random sentences from across a cell's pairs, for coding by hand. A seed always gives the same ones.",
    row=SampledSentence,
    query=SampleQuery,
    fetch=_sample,
    path="constructions/sample",
    link=lambda row, query: pair_link(row),
)

TABLES = (EXAMPLES, FRAMES, CONSTRUCTIONS, LINKS, CONTEXTS, GROUPS, WORDS, WORD_EXAMPLES, PARTNERS, RELATIVES)
STUDY_TABLES = (SAMPLE,)

"""The shapes of requests and answers."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from lexpair.settings import Settings
from lexpair.store.catalogue import NAME_PATTERN
from lexpair.words import Pos

Item = TypeVar("Item")
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Verdict = Literal["holds", "reversed", "not separated", "too few pairs", "not possible"]


class Answer(BaseModel):
    """Answers may carry more than is declared."""

    model_config = ConfigDict(extra="allow")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(BaseModel):
    detail: str


class Page(Answer, Generic[Item]):
    data: list[Item]
    count: int


class LeftOut(Answer):
    links: list[str]
    rule: str


class Pair(Answer):
    pos: Pos | None
    relation: str | None
    w: str = Field(description="The word in more sentences.")
    v: str
    broader: str | None
    f_w: int
    f_v: int
    n: int = Field(description="Sentences that hold both words.")
    expected: float
    g2: float
    p: float
    significant: bool
    pmi: float | None
    w_first: int | None
    v_first: int | None
    order_score: float
    order_p: float | None
    order_share: float | None
    distance: float | None
    relative_distance: float | None


class LivePair(Pair):
    sentences: int
    documents: int | None
    left_out: LeftOut | None


class Example(Answer):
    text: str
    before: str
    first: str
    between: str
    second: str
    after: str
    order: Literal["w_first", "v_first", "both"]
    distance: int
    frame: str | None
    document: str
    metadata: dict[str, str]


class Frame(Answer):
    frame: str
    sentences: int


class Group(Answer):
    group: str
    sentences: int
    n: int
    expected: float
    pmi: float | None


class Word(Answer):
    word: str
    pos: Pos
    sentences: int


class Partner(Answer):
    word: str
    f: int
    n: int
    g2: float
    relation: str | None
    left_out: LeftOut | None


class Corpus(Answer):
    name: str
    has_text: bool
    shareable: bool
    documents: int | None
    sentences: int
    tokens: int | None
    fields: list[dict[str, Any]]
    report: dict[str, Any]
    fingerprint: str


class Lexicon(Answer):
    name: str
    kind: Literal["wordnet", "list"]
    built_in: bool


class Comparison(Answer):
    relation: str
    probability: float | None
    p: float | None
    outcome: Verdict


class Finding(Answer):
    claim: Literal["stronger", "first", "closer"]
    pos: Pos
    verdict: Verdict
    text: str
    comparisons: list[Comparison]


class Study(Answer):
    name: str
    corpus: str
    lexicon: str
    out_of_date: bool
    settings: Settings
    sentences: int
    version: str
    findings: list[Finding]


class Cell(Answer):
    """A row of one of a study's tables."""

    pos: Pos | None
    relation: str


class RelationTest(Answer):
    metric: Literal["strength", "order", "lean", "distance"]
    pos: Pos
    relation_a: str
    relation_b: str
    n_a: int
    n_b: int
    test: str
    statistic: float | None
    p: float | None
    probability: float | None
    significant: bool


class SideBySide(Answer):
    studies: list[Study]
    shared_pairs: int
    rank_correlation: float | None
    differing: list[dict[str, Any]]


class Job(Answer):
    id: str
    kind: Literal["corpus", "lexicon", "study", "published"]
    name: str
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    stage: str | None
    progress: float = Field(description="The share of the present stage that is done.")
    error: str | None


class Upload(Answer):
    id: str
    files: list[str]
    preview: dict[str, Any] | None = Field(description="How the files read as a corpus or as a lexicon.")
    problem: str | None = Field(description="Why there is no preview.")


class Reading(Body):
    """The options of `lexpair add` for reading. None of them names a path."""

    format: str | None = Field(default=None, max_length=20)
    encoding: str | None = Field(default=None, pattern=r"^[\w-]{1,30}$")
    columns: str | None = Field(default=None, max_length=500)
    tag_map: str | None = Field(default=None, max_length=5000)
    text_field: str = Field(default="text", max_length=200)


class NewLexicon(Body):
    name: Name
    upload: str = Field(pattern=r"^[0-9a-f]{32}$")
    replace: bool = False


class NewCorpus(NewLexicon, Reading):
    shareable: bool = False
    study: bool = Field(default=False, description="Also compute a study of the same name, with the default settings.")


class NewStudy(Body):
    corpus: Name
    name: Name | None = None
    settings: Settings = Field(
        default_factory=Settings, description="An existing study keeps those that are not given."
    )

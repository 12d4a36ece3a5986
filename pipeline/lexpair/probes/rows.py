"""What a probe stores of a language model's answers."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from lexpair.words import Pos

NEUTRAL = "neutral"
"""In place of a relation: a prompt that names none."""
TOP = 10
"""An answer succeeds if it is among this many."""
DEFAULT_PAIRS = 200
ONLY_WORDING = "only"
"""The name of the wording where the prompts name none, as in the probes that 0.2.0 stored."""

ModelKind = Literal["causal", "masked"]
Dtype = Literal["float32", "bfloat16", "float16"]
DEFAULT_DTYPE: Dtype = "float32"


class Prompt(TypedDict):
    wording: str
    """The prompts of one wording are all in one style."""
    asked: str
    """A relation, or `neutral`."""
    pos: Pos | None
    """None for every class."""
    text: str


class ModelInfo(TypedDict):
    model: str
    """The hub's name for it, or the last part of its folder's path."""
    revision: str
    """The hub's commit, or a checksum of a folder's weights."""
    asked_revision: NotRequired[str | None]
    """The branch, tag or commit that was asked for, if any."""
    kind: ModelKind
    parameters: int
    dtype: NotRequired[Dtype]
    """What the weights were loaded as. A probe that does not say ran in float32."""
    device: str
    libraries: str


class ProbeDetails(ModelInfo):
    study: str
    """The one that the pairs were drawn from. It may be gone."""
    lexicon: str
    seed: int
    pairs: int
    """The most that were drawn for a relation and class."""
    prompts: list[Prompt]
    candidates: dict[Pos, int]
    questions: int
    version: str


class ProbeInfo(ProbeDetails):
    name: str
    created_at: str


class WordingAnswer(TypedDict):
    ranks: dict[str, int]
    """The answer's rank, by the relation that the prompt asked for."""
    log_probabilities: dict[str, float]


class ModelAnswer(TypedDict):
    """A pair, asked one way. An answer of more than one token has no ranks."""

    pos: Pos
    relation: str
    cue: str
    answer: str
    ranks: dict[str, int | float]
    """The median over the wordings, by the relation that the prompts asked for."""
    log_probabilities: dict[str, float]
    """The mean over the wordings."""
    wordings: dict[str, WordingAnswer]


def wordings_of(details: ProbeDetails) -> list[str]:
    return list(dict.fromkeys(prompt["wording"] for prompt in details["prompts"]))


class BestAnswers(TypedDict):
    """The candidates that the model likes best over all wordings, the cue aside."""

    pos: Pos
    cue: str
    asked: str
    words: list[str]


class ProbeContent(TypedDict):
    answers: list[ModelAnswer]
    best: list[BestAnswers]


class PairAnswers(ModelAnswer):
    probe: str
    candidates: int
    best: dict[str, list[str]]
    """The model's best answers to the cue, by what the prompts asked for."""

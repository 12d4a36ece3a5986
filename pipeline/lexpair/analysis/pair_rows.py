"""A pair's columns. The database's table, the exports and the API's model all follow from `PairColumns`."""

from types import NoneType
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import Field
from typing_extensions import TypedDict

from lexpair.words import Pos


def _means(text: str) -> Any:
    return Field(description=text)


class PairColumns(TypedDict):
    """What is undefined is None."""

    pos: Annotated[Pos | None, _means("The class of both words.")]
    relation: Annotated[str | None, _means("The lexicon's label for the pair; UNR for the control.")]
    w: Annotated[str, _means("The word in more sentences.")]
    v: Annotated[str, _means("The other word.")]
    broader: Annotated[str | None, _means("The hypernym or the whole.")]
    f_w: Annotated[int, _means("Sentences that hold w.")]
    f_v: Annotated[int, _means("Sentences that hold v.")]
    n: Annotated[int, _means("Sentences that hold both words.")]
    expected: Annotated[float, _means("The sentences that they would share by chance.")]
    g2: Annotated[float, _means("The log-likelihood ratio G².")]
    p: Annotated[float, _means("The p-value of G².")]
    significant: Annotated[bool, _means("Whether p is under alpha and G² is positive.")]
    pmi: Annotated[float | None, _means("log₂ of n over expected.")]
    w_first: Annotated[int | None, _means("Sentences in which w comes first.")]
    v_first: Annotated[int | None, _means("Sentences in which v comes first.")]
    order_score: Annotated[float, _means("From +1 (always w first) to -1; 0 unless order_p is under alpha.")]
    order_p: Annotated[float | None, _means("The binomial test on w_first and v_first.")]
    order_share: Annotated[float | None, _means("The share of the votes in which w comes first.")]
    distance: Annotated[float | None, _means("The mean distance of the closest occurrences, in tokens.")]
    relative_distance: Annotated[float | None, _means("The distance over the one that shuffled words would have.")]
    expected_nearby: Annotated[float | None, _means("The sentences that they would share by chance within passages.")]
    documents: Annotated[int | None, _means("Documents in which the two share a sentence.")]
    largest_document_share: Annotated[float | None, _means("The share of n in the document with the most.")]
    w_first_documents: Annotated[int | None, _means("Documents with more votes for w first than for v first.")]
    v_first_documents: Annotated[int | None, _means("Documents with more votes for v first than for w first.")]
    order_p_documents: Annotated[float | None, _means("The binomial test on w_first_documents and v_first_documents.")]
    sense_share: Annotated[float | None, _means("The linked senses' share of a word's tag count; the smaller of two.")]
    tree_distance: Annotated[
        float | None, _means("The mean number of steps between the two words in the dependency tree.")
    ]


class StoredPair(PairColumns):
    extra: Annotated[dict[str, Any], _means("The other columns of the pair list that the pair came from.")]


class Intervals(TypedDict):
    """A live pair's, at the level 1 - alpha, with the document as the unit. None if too few documents hold it."""

    pmi_low: float | None
    pmi_high: float | None
    order_share_low: float | None
    order_share_high: float | None
    distance_low: float | None
    distance_high: float | None


def _plain_type(hint: Any) -> type:
    """`int` for `int | None`, and `str` for a choice among strings."""
    if isinstance(hint, type):
        return hint
    first = next(part for part in get_args(hint) if part is not NoneType)
    return str if isinstance(first, str) else _plain_type(first)


_HINTS = get_type_hints(PairColumns, include_extras=True)

PAIR_COLUMNS = list(_HINTS)
COLUMN_TYPES: dict[str, type] = {name: _plain_type(hint) for name, hint in _HINTS.items()}
"""Each column's type: str, int, float or bool."""
COLUMN_MEANINGS: dict[str, str] = {name: get_args(hint)[1].description for name, hint in _HINTS.items()}

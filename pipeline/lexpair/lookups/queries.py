"""What can be asked of a pair, and of its sentences."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from lexpair.analysis.link_rows import LinkFilter
from lexpair.lookups.rows import Order
from lexpair.output.queries import Filters, Query, one_of

_MOST_CONDITIONS = 100
PAIR_SORTS = {
    "corpus": "Corpus order",
    "distance": "Closest first",
    "length": "Shortest first",
    "before": "Word before",
    "between": "Word between",
    "after": "Word after",
}
WORD_SORTS = {name: title for name, title in PAIR_SORTS.items() if name not in ("distance", "between")}


def _as_texts(given: object) -> object:
    """Python may give one value for a list of one, a number for its digits, and a mapping for FIELD=VALUE."""
    if isinstance(given, Mapping):
        return [f"{field}={value}" for field, values in given.items() for value in _listed(values)]
    return [str(value) for value in _listed(given)]


def _listed(given: object) -> list[object]:
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple | set) else [given]


Texts = Annotated[
    list[Annotated[str, Field(max_length=2000)]], BeforeValidator(_as_texts), Field(max_length=_MOST_CONDITIONS)
]


Word = Annotated[str, Field(max_length=500, description="Like men, civil war, or with a class: live/VERB, with/FORM.")]


class Context(Filters):
    pos: str | None = Field(default=None, description="A class, FORM or PHRASE, for words without their own.")
    study: str | None = Field(default=None, description="The study whose settings apply; else the defaults do.")


class TwoWords(Filters):
    a: Word
    b: Word
    pos: str | None = None


class PairQuestion(Context, TwoWords):
    pass


class WordSentenceQuery(Query):
    """Each filter narrows what the others leave. The sample is drawn from the rest, and then sorted."""

    within: Texts = Field(
        default=[], description="FIELD=VALUES as in `where`, any number of times. A document needs one of each field's."
    )
    outside: Texts = Field(default=[], description="The same for documents that have none of the values.")
    field: Texts = Field(default=[], description="With `value`, the same as `within`.")
    value: Texts = Field(default=[])
    sample: int | None = Field(default=None, ge=1, le=10**9, description="Draw this many sentences at random.")
    seed: int = Field(default=0, ge=0, lt=2**32)
    sort: Annotated[str, one_of("order to sort in", WORD_SORTS)] = Field(
        default="corpus", description=", ".join(WORD_SORTS)
    )
    neighbours: int = Field(default=0, ge=0, le=10, description="So many sentences before and after each.")

    @field_validator("within", "outside")
    @classmethod
    def _names_fields(cls, conditions: list[str]) -> list[str]:
        conditions = list(filter(None, conditions))  # a form sends an empty one for "Any"
        if not all("=" in condition for condition in conditions):
            raise ValueError("write FIELD=VALUE, as in genre=news")
        return conditions

    @field_validator("value")
    @classmethod
    def _has_fields(cls, values: list[str], others: ValidationInfo) -> list[str]:
        if len(values) > len(others.data.get("field", [])):
            raise ValueError("each value needs a field")
        return values

    @model_validator(mode="after")
    def _gather_conditions(self) -> Self:
        """A field without a value selects the documents that lack it."""
        more = [f"{field}={value}" for field, value in zip_longest(self.field, self.value, fillvalue="")]
        self.within, self.field, self.value = list(dict.fromkeys(self.within + more)), [], []
        return self

    def values_by_field(self) -> dict[str, list[str]]:
        wanted: dict[str, list[str]] = {}
        for condition in self.within:
            field, _, value = condition.partition("=")
            wanted.setdefault(field, []).append(value)
        return wanted


class SentenceQuery(WordSentenceQuery):
    """Those of a pair, which can also be filtered and sorted by how its two words stand."""

    order: Order | None = None
    distance: int | None = Field(default=None, ge=1, le=10**6)
    min_distance: int | None = Field(default=None, ge=1, le=10**6)
    max_distance: int | None = Field(default=None, ge=1, le=10**6)
    frame: str | None = Field(default=None, max_length=2000, description="Such as X and Y.")
    x: Literal["w", "v"] | None = Field(default=None, description="The word that is X, the earlier of the two.")
    construction: str | None = Field(default=None, max_length=200, description="A name, e.g. coordinated.")
    pattern: str | None = Field(default=None, max_length=2000, description="Slots, e.g. from the? X to the? Y.")
    link: LinkFilter = None
    path: str | None = Field(default=None, max_length=2000, description="In the tree, such as X ↓conj Y.")
    near: str | None = Field(default=None, max_length=500, description="A lemma within 3 tokens, such as man/NOUN.")
    sort: Annotated[str, one_of("order to sort in", PAIR_SORTS)] = Field(
        default="corpus", description=", ".join(PAIR_SORTS)
    )

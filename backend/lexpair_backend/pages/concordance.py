"""The sentences on the page of a pair or a word. Each link changes one thing in the address, and keeps the rest."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from lexpair.corpus import Corpus
from lexpair.errors import LexpairError
from lexpair.lookups.queries import WordSentenceQuery
from lexpair.lookups.sides import Side
from lexpair.output.group_figures import group_name
from lexpair_backend.api.common import QueryTexts
from lexpair_backend.api.tables import page_limit
from lexpair_backend.pages.common import offset_with_rows
from lexpair_frontend.links import url

if TYPE_CHECKING:
    from lexpair.lookups.concordance import PairConcordance, WordConcordance
    from lexpair.lookups.scope import Scope

AnyQuery = TypeVar("AnyQuery", bound=WordSentenceQuery)
_WHOLE_SENTENCES, _LINES = 10, 30
"""So many are on a page."""
_FIELDS_SHOWN = 3
"""So many fields stand under each sentence, besides those that are in use."""


class Filter(NamedTuple):
    label: str
    without: str
    """The address with this filter taken off."""


class SentencesAsked(NamedTuple, Generic[AnyQuery]):
    query: AnyQuery
    by: str | None
    is_lined_up: bool

    @classmethod
    def of(cls, kind: type[AnyQuery], texts: QueryTexts) -> "SentencesAsked[AnyQuery]":
        query, others = kind.split(texts)
        return cls(query, dict(others).get("by", "").strip() or None, dict(others).get("lined") == "true")


class PageAddress(Generic[AnyQuery]):
    def __init__(self, path: str, words: Mapping[str, str | None], asked: SentencesAsked[AnyQuery]) -> None:
        query, self.by, self.is_lined_up = asked
        self.path, self.words, self.filters = path, words, query.filters()
        self.state = {**words, "by": self.by, **self.filters, "lined": self.is_lined_up or None, "limit": query.limit}
        limit = page_limit(query.limit) or (_LINES if self.is_lined_up else _WHOLE_SENTENCES)
        self.query = query.model_copy(update={"limit": limit, "neighbours": query.neighbours or 1})

    def sentences(self, **changes: Any) -> str:
        """None takes a filter off."""
        return url(self.path, self.state, changes) + "#sentences"

    def unfiltered(self) -> str:
        return self.sentences(**{name: None for name in self.filters if name != "sort"})

    def in_group(self, field: str, value: str) -> dict[str, Any]:
        """The query for the sentences in one group, in place of any other value of that field."""
        others = [one for one in self.query.within if one.partition("=")[0].casefold() != field.casefold()]
        return {**self.state, "within": [*others, f"{field}={value}"]}

    def active(self, sides: Sequence[Side]) -> list[Filter]:
        names = {key: side.name for side in sides for key in (side.order, side.letter)}
        labels: dict[str, Callable[[Any], str]] = {
            "order": lambda order: f"{names[order]} first" if order in names else "both orders",
            "distance": "{} apart".format,
            "min_distance": "at least {} apart".format,
            "max_distance": "at most {} apart".format,
            "construction": "construction: {}".format,
            "frame": "frame “{}”".format,
            "x": lambda letter: f"X = {names[letter]}",
            "pattern": "pattern “{}”".format,
            "link": "link: {}".format,
            "path": "path “{}”".format,
            "near": lambda word: f"near “{word.partition('/')[0]}”",
        }
        active = [
            Filter(label(self.filters[name]), self.sentences(**{name: None}))
            for name, label in labels.items()
            if name in self.filters
        ]
        for name, sign in (("within", ""), ("outside", "not ")):
            for condition in self.filters.get(name, []):
                field, _, value = condition.partition("=")
                others = [other for other in self.filters[name] if other != condition]
                active.append(Filter(f"{field}: {sign}{group_name(value)}", self.sentences(**{name: others})))
        if self.query.sample:
            label = f"a sample of {self.query.sample:,}, seed {self.query.seed}"
            active.append(Filter(label, self.sentences(sample=None, seed=None)))
        return active


def concordance_part(
    corpus: Corpus,
    scope: "Scope",
    address: PageAddress[AnyQuery],
    find: Callable[[AnyQuery], "PairConcordance | WordConcordance"],
) -> dict[str, Any]:
    """What parts/concordance.html needs. A `problem` with a filter is shown beside the control that caused it."""
    in_use = [*filter(None, [address.by]), *address.query.values_by_field()]
    part = {
        "values": scope.field_values(corpus.info()["fields"]),
        "shown_fields": list(dict.fromkeys(corpus.fields_to_group_by()[:_FIELDS_SHOWN] + in_use)),
    }
    try:
        found = find(address.query)
    except LexpairError as problem:
        return {**part, "problem": problem}
    address.query.offset = offset_with_rows(address.query, _WHOLE_SENTENCES, len(found))
    return {**part, "problem": None, "examples": list(found.sentences(address.query.page)), "matching": len(found)}

"""The address of a pair's page. Each link changes one thing in it, and keeps the other filters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lexpair.lookups.queries import SentenceQuery
from lexpair.output.group_figures import group_name
from lexpair_frontend.links import url


class Filter(NamedTuple):
    label: str
    without: str
    """The address with this filter taken off."""


class PairAddress:
    def __init__(self, path: str, pair: Mapping[str, str | None], by: str | None, query: SentenceQuery) -> None:
        self.path, self.pair, self._query = path, pair, query
        self.filters = query.model_dump(exclude_defaults=True, exclude={"offset", "limit"})
        self.state = {**pair, "by": by, **self.filters}

    def api(self, route: str = "", **more: Any) -> str:
        return url(f"/api/v1{self.path}{route}", self.pair, **more)

    def sentences(self, **changes: Any) -> str:
        """None takes a filter off."""
        return url(self.path, self.state, changes) + "#sentences"

    def unfiltered(self) -> str:
        return self.sentences(**dict.fromkeys(self.filters))

    def in_group(self, field: str, value: str) -> str:
        """The address of the sentences in one group, in place of any other value of that field."""
        others = [one for one in self._query.within if one.partition("=")[0].casefold() != field.casefold()]
        return self.sentences(within=[*others, f"{field}={value}"])

    def active(self, w: str, v: str) -> list[Filter]:
        query = self._query
        labels = {
            "order": {"w_first": f"{w} first", "v_first": f"{v} first"}.get(query.order or "", "both orders"),
            "distance": f"{query.distance} apart",
            "min_distance": f"at least {query.min_distance} apart",
            "construction": f"construction: {query.construction}",
            "frame": f"frame “{query.frame}”",
            "x": f"X = {w if query.x == 'w' else v}",
            "pattern": f"pattern “{query.pattern}”",
        }
        active = [
            Filter(label, self.sentences(**{name: None})) for name, label in labels.items() if name in self.filters
        ]
        for condition in query.within:
            field, _, value = condition.partition("=")
            others = [other for other in query.within if other != condition]
            active.append(Filter(f"{field}: {group_name(value)}", self.sentences(within=others)))
        if query.sample:
            label = f"a sample of {query.sample:,}, seed {query.seed}"
            active.append(Filter(label, self.sentences(sample=None, seed=None)))
        return active

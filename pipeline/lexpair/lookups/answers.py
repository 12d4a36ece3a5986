"""A pair as Python is handed it."""

from collections.abc import Mapping
from typing import Any, cast

from lexpair.lookups import wording as lookups
from lexpair.lookups.rows import PairResult
from lexpair.output.answers import own_copy
from lexpair.output.notebook import heading, html_table, paragraphs


class PairAnswer(dict[str, Any]):
    """A `PairResult` or a study's stored pair, whose columns are both keys and attributes."""

    def __init__(self, pair: Mapping[str, Any]) -> None:
        super().__init__(own_copy(dict(pair)))

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def _repr_html_(self) -> str:
        pair, title, text = cast(PairResult, self), f"{self['w']} – {self['v']}", ""
        if "readings" in pair:
            title = lookups.title_of(pair)
            text = paragraphs(lookups.pair_sentence(pair), lookups.reading_sentence(pair["readings"]))
        scores = [(name, value) for name, value in self.items() if not isinstance(value, list | dict)]
        return heading(title) + text + html_table([], scores)

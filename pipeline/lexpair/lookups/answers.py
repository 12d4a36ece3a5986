"""A pair as Python is handed it."""

from collections.abc import Mapping
from typing import Any, cast

from lexpair.lookups import wording as lookups
from lexpair.lookups.rows import Pair, PairResult
from lexpair.output.answers import own_copy
from lexpair.output.notebook import heading, html_table, paragraphs


class PairAnswer(Pair):
    """A `PairResult`, or a study's stored pair."""

    def __init__(self, pair: Mapping[str, Any]) -> None:
        super().__init__(own_copy(dict(pair)))

    def _repr_html_(self) -> str:
        pair, text = cast(PairResult, self), ""
        if "readings" in pair:
            text = paragraphs(lookups.pair_sentence(pair), lookups.reading_sentence(pair["readings"]))
        return heading(f"{pair['w']} – {pair['v']}") + text + html_table([], plain_values(self))


def plain_values(answer: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in answer.items() if not isinstance(value, list | dict)]

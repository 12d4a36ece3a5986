"""A pair's two words in the order in which they were typed. Its columns have them as w and v, by frequency."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from lexpair.lookups.rows import PairResult
from lexpair.words import Term


class Side(NamedTuple):
    term: Term
    name: str
    """The word, with its class if nothing else tells the two apart."""
    letter: Literal["w", "v"]

    @property
    def order(self) -> str:
        """The column, and the value of the filter `order`, for the sentences in which it comes first."""
        return f"{self.letter}_first"

    def first_in(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """A row whose `order_share` and its interval are the share with this word first."""
        if self.letter == "w":
            return dict(row)
        mirrored = {"order_share": "order_share", "order_share_low": "order_share_high"}
        mirrored["order_share_high"] = "order_share_low"
        return {**row, **{name: None if row[other] is None else 1 - row[other] for name, other in mirrored.items()}}


def sides_of(pair: PairResult) -> tuple[Side, Side]:
    w, v = Term(pair["w"], pair["pos_w"] or ""), Term(pair["v"], pair["pos_v"] or "")
    name_w, name_v = (str(w), str(v)) if w.word == v.word else (w.word, v.word)
    sides = Side(w, name_w, "w"), Side(v, name_v, "v")
    v_was_first = any(Term(reading["word"], reading["pos"]) == v for reading in pair["readings"][:1])
    return (sides[1], sides[0]) if v_was_first else sides

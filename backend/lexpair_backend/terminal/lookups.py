"""A pair's scores."""

from typing import TYPE_CHECKING

from rich.console import Console

from lexpair.present import numbers
from lexpair.present.lookups import left_out_sentence, pair_sentence
from lexpair.store.schema import PAIR_COLUMNS

if TYPE_CHECKING:
    pass
from lexpair_backend.terminal.text import Row, safe, say


def print_pair(console: Console, pair: Row) -> None:
    console.print(safe(f"{pair['w']} – {pair['v']} ({pair['pos']}, {pair['relation'] or 'not in the study'})", "bold"))
    say(console, [pair_sentence(pair), *([left_out_sentence(pair["left_out"])] if pair["left_out"] else []), ""])
    for name in (*PAIR_COLUMNS[4:], "sentences", "documents"):
        value = pair[name]
        shown = (
            numbers.p_value(value)
            if name in ("p", "order_p")
            else round(value, 6)
            if isinstance(value, float)
            else value
        )
        say(console, [f"  {name:<18} {numbers.BLANK if shown is None else shown}"])

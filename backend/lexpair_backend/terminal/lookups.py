"""A pair's scores."""

import shlex

from rich.console import Console

from lexpair.present import lookups, numbers
from lexpair.present.answers import plain_values, spelt
from lexpair.results.lookups import PairResult
from lexpair_backend.terminal.text import safe, say

_IN_THE_HEADING = {"pos", "pos_w", "pos_v", "relation", "w", "v", "corpus", "study", "left_out"}
_P_VALUES = {"p", "order_p", "order_p_documents"}


def print_pair(console: Console, pair: PairResult) -> None:
    w, v = lookups.names_of(pair)
    kind = f"{lookups.classes_of(pair)}, {pair['relation'] or 'not in the study'}"
    console.print(safe(f"{w} – {v} ({kind}) in {lookups.source_of(pair['corpus'], pair['where'])}", "bold"))
    say(console, [lookups.pair_sentence(pair), lookups.reading_sentence(pair["readings"])])
    if pair["left_out"]:
        say(console, [lookups.left_out_sentence(pair["left_out"])])

    values = [(name, value) for name, value in plain_values(pair) if name not in _IN_THE_HEADING]
    width = max(len(name) for name, _ in values)
    console.print()
    for name, value in values:
        say(console, [f"  {name:<{width}}  {numbers.p_value(value) if name in _P_VALUES else spelt(value)}"])

    if pair["other_readings"]:
        say(console, ["", "Other readings:"])
    for other in pair["other_readings"]:
        say(console, [f"  {shlex.join(map(lookups.as_typed, other['words']))}: {lookups.size_of_reading(other)}"])

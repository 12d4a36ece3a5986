"""A pair's scores."""

import shlex

from rich.console import Console

from lexpair.lookups import wording as lookups
from lexpair.lookups.rows import PairResult
from lexpair.output import numbers
from lexpair.output.printed import Cell, Table
from lexpair.studies.pair_columns import SCORE_COLUMNS, Row, ScoreColumn
from lexpair_backend.cli.terminal.text import print_table, safe, say


def print_pair(console: Console, pair: PairResult) -> None:
    w, v = lookups.names_of(pair)
    kind = f"{lookups.classes_of(pair)}, {pair['relation'] or 'not in the study'}"
    console.print(safe(f"{w} – {v} ({kind}) in {lookups.corpus_and_part(pair['corpus'], pair['where'])}", "bold"))
    say(console, [lookups.pair_sentence(pair), lookups.reading_sentence(pair["readings"])])
    if pair["left_out"]:
        say(console, [lookups.left_out_sentence(pair["left_out"])])

    if pair["n"]:
        print_table(console, _scores(pair))

    if pair["other_readings"]:
        say(console, ["", "Other readings:"])
    for other in pair["other_readings"]:
        say(console, [f"  {shlex.join(map(lookups.as_typed, other['words']))}: {lookups.size_of_reading(other)}"])


def _scores(pair: PairResult) -> Table:
    caption = lookups.interval_sentence(pair) if pair["documents"] else ""
    table = Table("Scores", caption, ["Score", "Meaning", "Value", "Interval"], labels=2)
    values: Row = pair
    for name, key in zip(lookups.names_of(pair), ("f_w", "f_v")):
        table.rows.append([Cell(name), Cell("the sentences that hold it"), Cell(numbers.count(values[key])), Cell("")])
    for column in SCORE_COLUMNS:
        if all(values.get(key) is not None for key in column.keys):
            cells = column.title, column.meaning, column.text(pair), _interval(pair, column)
            table.rows.append([Cell(text) for text in cells])
    return table


def _interval(pair: Row, column: ScoreColumn) -> str:
    """A score's interval as text. For the votes, it is the interval of the first word's share."""
    key, write = ("order_share", numbers.percent) if "w_first" in column.keys else (column.keys[0], column.write)
    if pair.get(f"{key}_low") is None:
        return ""
    return f"{write(pair[f'{key}_low'])} to {write(pair[f'{key}_high'])}"

"""A pair, and a concordance."""

import shlex
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from lexpair.lookups import wording as lookups
from lexpair.lookups.printed import all_scores, main_scores
from lexpair.lookups.rows import PairResult
from lexpair.output.numbers import plural
from lexpair.output.spreadsheets import Row
from lexpair_backend.cli.terminal.text import print_table, safe, say

_FOUND = "bold underline"
_CONTEXT = 60
"""The characters of an example that are shown around and between its two words."""


def print_pair(console: Console, pair: PairResult, wording: Sequence[str], examples: Sequence[Row], full: bool) -> None:
    """`wording` has a line for each thing that its sentences show."""
    kind = f"{lookups.classes_of(pair)}, {pair['relation'] or 'not in the study'}"
    place = lookups.corpus_and_part(pair["corpus"], pair["where"])
    console.print(safe(f"{lookups.title_of(pair)} ({kind}) in {place}", "bold"))
    say(console, filter(None, [lookups.pair_sentence(pair), lookups.reading_sentence(pair["readings"])]))
    if pair["left_out"] and (full or lookups.links_in_words(pair["left_out"])):
        say(console, [lookups.left_out_sentence(pair["left_out"])])
    if pair["n"] and full:
        print_table(console, all_scores(pair))
    elif pair["n"]:
        scores = main_scores(pair)
        width = max(len(score.title) for score in scores)
        say(console, ["", *(f"  {title:{width}} {value:>9}  {note}".rstrip() for title, value, note in scores)])
    if wording:
        say(console, ["", *filter(None, wording)])
    for one in examples:
        before, after = _end(one["before"], _CONTEXT), _start(one["after"], _CONTEXT)
        console.print(
            Text("- ") + safe(before) + _found(one, _CONTEXT) + safe(f"{after} ({one['id']})"), soft_wrap=True
        )
    if pair["other_readings"]:
        say(console, ["", "Other readings:"])
    for other in pair["other_readings"]:
        typed = shlex.join(map(lookups.as_typed, other["words"]))
        say(console, [f"  {typed}: {plural(other['n'], 'shared sentence')}"])


def print_concordance(console: Console, page: Row) -> None:
    """A line for each sentence, with what was found in one column. Neighbours take whole sentences."""
    rows = page["data"]
    reading = lookups.reading_sentence(page["readings"] if "readings" in page else [page["reading"]])
    say(console, [f"{len(rows):,} of {plural(page['count'], 'sentence')}. {reading}"])
    id_width = max((len(one["id"]) for one in rows), default=0)
    room = max(console.width - id_width - 1, 40)
    for one in rows:
        if "preceding" in one:
            whole = safe(one["before"]) + _found(one, len(one["text"])) + safe(one["after"])
            pieces = [safe(one["id"]), safe(one["preceding"], "dim"), whole, safe(one["following"], "dim")]
            console.print(Text("\n") + Text(" ").join(filter(None, pieces)), soft_wrap=True)
        else:
            before = _end(one["before"], room // 3)
            line = safe(" " * (room // 3 - cell_len(before)) + before) + _found(one, room // 4) + safe(one["after"])
            line.truncate(room, overflow="ellipsis")
            console.print(safe(one["id"].ljust(id_width + 1), "dim") + line, soft_wrap=True)


def _found(sentence: Row, most_between: int) -> Text:
    if "match" in sentence:
        return safe(sentence["match"], _FOUND)
    between = sentence["between"]
    if len(between) > most_between:
        between = _start(between, most_between // 2) + between[-(most_between // 2) :]
    return Text.assemble(safe(sentence["first"], _FOUND), safe(between), safe(sentence["second"], _FOUND))


def _start(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _end(text: str, most: int) -> str:
    return _start(text[::-1], most)[::-1]

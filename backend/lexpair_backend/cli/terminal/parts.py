"""A comparison of parts of a corpus."""

from dataclasses import replace

from rich.console import Console

from lexpair.output.printed import Cell
from lexpair.parts.comparison import PartComparison
from lexpair.parts.wording import INDEPENDENCE
from lexpair_backend.cli.terminal.text import print_table, say

_MOST_GROUPS = 40


def print_comparison(console: Console, compared: PartComparison) -> None:
    pairs, relations = compared.pairs, compared.relations
    say(console, filter(None, [pairs.text if pairs else None, relations.sentence() if relations else None]))
    if pairs:
        tables = pairs.tables()
        for table, total in tables:
            title = (
                table.title if total == len(table.rows) else f"{table.title}: the surest {len(table.rows)} of {total:,}"
            )
            print_table(console, replace(table, title=title, rows=[[*map(_on_one_line, row)] for row in table.rows]))
        say(console, ["", pairs.sizes(), *([INDEPENDENCE] if tables and "unit" not in pairs.filters else [])])
    elif relations:
        if len(relations.own_rows) <= _MOST_GROUPS:
            print_table(console, relations.scores())
        say(console, ["Name a group, or two, for its key pairs."])


def _on_one_line(cell: Cell) -> Cell:
    return Cell(" ".join([cell.text, *(f"({note})" for note in cell.notes)]))

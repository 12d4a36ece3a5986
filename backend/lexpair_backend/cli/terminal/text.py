"""Lines and tables. Everything is printed as `Text`, so a user's brackets are never read as markup."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from lexpair.errors import printable
from lexpair.output.printed import Cell, Table
from lexpair.output.tables import Selection


def safe(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def say(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        console.print(safe(line), soft_wrap=True)


def print_table(console: Console, table: Table) -> None:
    drawn = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for place, name in enumerate(table.columns):
        drawn.add_column(safe(name), justify="left" if place < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_cell, row))
    console.print(Text(), safe(table.title, "bold"), drawn, sep="\n")
    if table.caption:
        console.print(safe(table.caption.replace("Bold:", "Starred:"), "dim"))


def print_selection(console: Console, selection: Selection) -> None:
    table = selection.printed()
    print_table(console, table)
    if len(table.rows) < selection.fetched.count:
        say(console, [f"These are {len(table.rows):,} of {selection.fetched.count:,} rows. A file gets them all."])


def _cell(cell: Cell) -> Text:
    first = safe(f"*{cell.text}", "bold") if cell.bold else safe(cell.text)
    return Text("\n").join([first, *(safe(note, "dim") for note in cell.notes)])

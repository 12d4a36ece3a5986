"""Lines and tables. Everything is printed as `Text`, so a user's brackets are never read as markup."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.table import Table as RichTable
from rich.text import Text

from lexpair.errors import printable
from lexpair.output.printed import Cell, Table
from lexpair.output.tables import Selection

_GAP = 2


def safe(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def say(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        console.print(safe(line), soft_wrap=True)


def print_table(console: Console, table: Table) -> None:
    """The columns that do not fit with their words whole go on below, beside the first column again."""
    rows = [[*map(safe, table.columns)], *([*map(_cell, row)] for row in table.rows)]
    console.print(Text(), safe(table.title, "bold"), sep="\n")
    for number, widths in enumerate(_blocks(rows, console.width)):
        drawn = RichTable(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
        for place, width in widths.items():
            side: JustifyMethod = "left" if place < table.labels else "right"
            drawn.add_column(rows[0][place], justify=side, overflow="fold", width=width)
        for row in rows[1:]:
            drawn.add_row(*(row[place] for place in widths))
        console.print(*([Text()] if number else []), drawn, sep="\n")
    if table.caption:
        console.print(safe(table.caption.replace("Bold:", "Starred:"), "dim"))


def _blocks(rows: list[list[Text]], room: int) -> Iterator[dict[int, int]]:
    """The widths of the columns that stand side by side, by their places."""
    columns = ["\n".join(cell.plain for cell in column) for column in zip(*rows)]
    full = [max(map(cell_len, column.split("\n"))) for column in columns]
    least = [min(max(map(cell_len, column.split()), default=0), room // 2 - _GAP) for column in columns]
    least[0] = max(least[0], min(full[0], room // 3))
    blocks = [[0]]
    for place in range(1, len(columns)):
        if sum(least[one] + _GAP for one in (*blocks[-1], place)) > room:
            blocks.append([0])
        blocks[-1].append(place)
    for block in blocks:
        widths = {place: least[place] for place in block}
        spare = room - sum(widths.values()) - _GAP * len(block)
        for served, place in enumerate(sorted(block, key=lambda place: full[place] - least[place])):
            more = min(full[place] - least[place], spare // (len(block) - served))
            widths[place], spare = widths[place] + more, spare - more
        yield widths


def print_selection(console: Console, selection: Selection) -> None:
    table = selection.printed()
    print_table(console, table)
    if len(table.rows) < selection.fetched.count:
        say(console, [f"These are {len(table.rows):,} of {selection.fetched.count:,} rows. A file gets them all."])


def _cell(cell: Cell) -> Text:
    first = safe(f"*{cell.text}", "bold") if cell.bold else safe(cell.text)
    return Text("\n").join([first, *(safe(note, "dim") for note in cell.notes)])

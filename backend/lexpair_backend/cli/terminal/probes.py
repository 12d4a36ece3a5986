"""A probe's results."""

from rich.console import Console
from rich.text import Text

from lexpair.probes.comparison import ScoreComparison
from lexpair_backend.cli.terminal.text import print_table, safe, say


def print_comparison(console: Console, found: ScoreComparison) -> None:
    headlines = found.wording.headlines()
    console.print(safe(f"Probe {found.name} beside the study {found.study['name']}", "bold"))
    say(console, [found.wording.model()])
    for key, table in found.tables().items():
        if key in headlines:
            console.print(Text(), safe(found.wording.titles[key], "bold"), safe(headlines[key]), sep="\n")
        if table.rows:
            print_table(console, table)
    say(console, ["", *found.wording.cautions()])

"""A study's findings and tables."""

from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from lexpair.present import numbers
from lexpair.present.tables import paper_tables
from lexpair.present.wording import CHECK_TITLES, CLAIM_TITLES, Wording
from lexpair.settings import spell

if TYPE_CHECKING:
    from lexpair.study import Study
from lexpair_backend.terminal.lexicons import rows_left_out
from lexpair_backend.terminal.text import print_table, safe, say

_STYLES = {"holds": "green", "reversed": "red"}


def print_study(console: Console, study: "Study") -> None:
    details, wording = study.details, Wording(study)
    removed = (
        f" ({details['too_short']:,} too short and {details['too_long']:,} too long left out)"
        if details["has_text"]
        else ""
    )
    console.print(safe(f"Study {study.name}", "bold"))
    say(
        console,
        [
            f"{numbers.plural(details['sentences'], 'sentence')} of {study.row.corpus}{removed}; {details['pairs']:,} "
            "observed pairs."
        ],
    )
    say(console, [f"Settings: {' '.join(spell(study.settings.changed())) or 'the defaults'}", *wording.cautions()])
    if details["unscored"]:
        say(
            console,
            [
                f"{numbers.plural(details['unscored'], 'row')} of the list could not be scored:",
                *rows_left_out(study.rows("unscored"), details["unscored"]),
            ],
        )
    for claim, title in CLAIM_TITLES.items():
        console.print(Text(), safe(title, "bold"), safe(wording.headline(claim)), sep="\n")
        for row in (row for row in details["findings"] if row["claim"] == claim):
            verdict = safe(f"{row['pos']}, {row['verdict']}. ", _STYLES.get(row["verdict"], "yellow"))
            console.print(
                Padding(Text.assemble(verdict, safe(wording.finding(row), "dim")), (0, 0, 0, 2), expand=False)
            )
        for check, name in CHECK_TITLES.items():
            if rows := [row for row in study.rows("checks") if (row["check"], row["claim"]) == (check, claim)]:
                say(console, [f"  Check. {name}: " + ", ".join(f"{row['pos']} {row['verdict']}" for row in rows)])
    tables = paper_tables(study)
    for key in ("strength", "order", "distance"):
        tables[key].caption = tables[key].caption.replace("Bold:", "Starred:")
        print_table(console, tables[key])

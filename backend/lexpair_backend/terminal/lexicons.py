"""What a lexicon holds, and the rows of a list that were left out."""

from typing import TYPE_CHECKING, Any

from rich.console import Console

from lexpair.present.report_notes import describe_lexicon

if TYPE_CHECKING:
    pass
from lexpair_backend.terminal.text import Row, say


def rows_left_out(rows: list[dict[str, Any]], total: int) -> list[str]:
    shown = [f"  row {row['row']}: {row['word1']} – {row['word2']}: {row['reason']}" for row in rows[:20]]
    return shown + [f"  and {total - len(shown):,} more"] * (total > len(shown))


def print_lexicon(console: Console, lexicon: Row) -> None:
    say(console, [f"Lexicon {lexicon['name']}: {describe_lexicon(lexicon)}."])
    if lexicon.get("left_out_count"):
        say(console, ["Left out:", *rows_left_out(lexicon["left_out"], lexicon["left_out_count"])])
    if lexicon.get("has_counts") is False:
        say(console, ["It has no sense counts, so study it with --set min_sense_count=0."])

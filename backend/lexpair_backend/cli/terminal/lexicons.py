"""What a lexicon holds, and the rows of a list that were left out."""

from collections.abc import Sequence

from rich.console import Console

from lexpair.lexicon.rows import LexiconInfo, Unscored
from lexpair.lexicon.wording import describe_lexicon, lexicon_notes
from lexpair_backend.cli.terminal.text import say

_ROWS_SHOWN = 20


def rows_left_out(rows: Sequence[Unscored], total: int) -> list[str]:
    lines = [f"  row {row['row']}: {row['word1']} – {row['word2']}: {row['reason']}" for row in rows[:_ROWS_SHOWN]]
    if total > len(lines):
        lines.append(f"  and {total - len(lines):,} more")
    return lines


def print_lexicon(console: Console, lexicon: LexiconInfo) -> None:
    say(console, [f"Lexicon {lexicon['name']}: {describe_lexicon(lexicon)}.", *lexicon_notes(lexicon)])
    if lexicon["kind"] == "list" and lexicon["left_out"]:
        say(console, ["Left out:", *rows_left_out(lexicon["left_out"], lexicon["left_out_count"])])

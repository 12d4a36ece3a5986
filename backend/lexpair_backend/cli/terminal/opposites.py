"""A word's opposites, or a corpus's."""

from collections.abc import Mapping
from typing import Any, cast

from rich.console import Console

from lexpair.lookups.wording import reading_sentence
from lexpair.opposites import wording as opposites
from lexpair.opposites.rows import CorpusOpposites, WordOpposites
from lexpair.output import numbers
from lexpair.output.printed import Cell, Table
from lexpair_backend.cli.terminal.text import print_table, say


def print_opposites(console: Console, found: Mapping[str, Any], limit: int) -> None:
    if "word" in found:
        lines = [reading_sentence([found["reading"]]), opposites.word_sentence(cast(WordOpposites, found))]
        lines += map(opposites.other_class_sentence, found["other_classes"])
    else:
        lines = [opposites.list_sentence(cast(CorpusOpposites, found))]
    if not found["is_english"]:
        lines.append(opposites.FOR_ENGLISH)
    say(console, filter(None, lines))
    caption = f"Score: {opposites.SCORE} Starred: {opposites.CONVINCES}"
    table = Table(
        "Opposites", caption, ["Words", "Class", "In the lexicon", "Evidence", "Sentences", "Score"], labels=4
    )
    for row in found["data"][:limit]:
        words = row["word"] if "word" in row else f"{row['word1']} – {row['word2']}"
        phrases = [phrase for _, phrase in opposites.evidence_phrases(row)]
        evidence = ", ".join([opposites.AFFIXED, *phrases] if row["affixed"] else phrases)
        if row.get("contexts"):
            words += f" (said of {', '.join(one['word'] for one in row['contexts'])})"
        labels = map(Cell, [words, row["pos"], opposites.in_lexicon(row), evidence, numbers.count(row["n"])])
        table.rows.append([*labels, Cell(numbers.fixed(row["score"]), bold=row["convincing"])])
    if table.rows:
        print_table(console, table)

"""Does a novel give the same study however it was saved? Needs pandoc, LibreOffice and pdflatex.

Prints Σ|difference in n| over the related pairs, against the clean text, and fails if that is over 5% of Σn.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

import xopen

from lexpair import Workspace
from saved_as import WAYS, Chapters, clean

NOVEL = "edith-wharton_the-age-of-innocence"
MOST_DIFFERENCE = 0.05

Counts = Counter[tuple[str, str, str]]


def chapters_of(texts: Path, book: str = NOVEL) -> Chapters:
    """From JSON Lines with a chapter a row, whose ids are like BOOK/chapter-12."""
    with xopen.xopen(texts, "rt", encoding="utf-8", threads=0) as lines:
        rows = [row for line in lines if book in line and (row := json.loads(line))["id"].startswith(book)]
    rows.sort(key=lambda row: [int(number) for number in re.findall(r"\d+", row["id"])])
    return [row["text"].split("\n\n") for row in rows]


def shared_sentences(workspace: Workspace, name: str, path: Path) -> Counts:
    """n for each related pair."""
    pairs = workspace.run_study(workspace.add_corpus(name, path).name).pairs(observed="any")
    related = pairs[pairs["relation"] != "UNR"]
    return Counter({(pair.pos, *sorted((pair.w, pair.v))): pair.n for pair in related.itertuples()})


def difference(expected: Counts, found: Counts) -> int:
    return (expected - found).total() + (found - expected).total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="JSON Lines of Standard Ebooks, a chapter a row.")
    parser.add_argument("--book", default=NOVEL, help="How the ids of its chapters begin.")
    parser.add_argument("--only", default="", help="A part of the names of the ways to try.")
    parser.add_argument("--keep", type=Path, help="A new folder in which to leave the files.")
    given = parser.parse_args()
    chapters, worst = chapters_of(given.texts, given.book), 0.0
    with tempfile.TemporaryDirectory() as scratch:
        root = given.keep or Path(scratch)
        root.mkdir(exist_ok=True)
        workspace = Workspace(root / "workspace")
        expected = shared_sentences(workspace, "clean", clean(chapters, root / "clean"))
        print(f"| Saved as | Σ\\|difference in `n`\\| | Of Σ`n` = {expected.total():,} |\n|---|--:|--:|")
        for number, (way, save) in enumerate(WAYS.items()):
            if given.only in way:
                (folder := root / f"way-{number}").mkdir()
                wrong = difference(expected, shared_sentences(workspace, folder.name, save(chapters, folder)))
                worst = max(worst, wrong / expected.total())
                print(f"| {way} | {wrong} | {wrong / expected.total():.1%} |", flush=True)
    raise SystemExit(worst > MOST_DIFFERENCE)


if __name__ == "__main__":
    main()

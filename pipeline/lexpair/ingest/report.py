"""The import report: what was read, what was skipped, and whether the result can be trusted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexpair.errors import LexpairError, listing
from lexpair.files.encoding import Strays
from lexpair.native.arrays import Array
from lexpair.native.kernels import kernel
from lexpair.results.imports import Report, SkippedLine
from lexpair.tokens import tagsets
from lexpair.tokens.batch import UNKNOWN, Batch, Lines
from lexpair.words import CLASS_NAMES, OTHER

MAX_BAD_SHARE = 0.01
LISTED = 100


class PieceNote(NamedTuple):
    file: str
    first: bool
    format: str
    layout: str
    encoding: str | None
    lines: Lines


@dataclass
class Notes:
    """What one block of input adds to the report."""

    pieces: list[PieceNote] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    annotator: str | None = None
    strays: Strays = field(default_factory=Strays)
    counts: Counter[str] = field(default_factory=Counter)
    unknown_tags: Counter[str] = field(default_factory=Counter)

    def observe(self, batch: Batch) -> None:
        types = batch.types
        uses = np.zeros(len(types), np.int64)
        _count(batch.tokens, uses)
        used = np.flatnonzero(uses)
        by_class = np.bincount(np.minimum(types.pos.values[used], OTHER), uses[used], OTHER + 1)
        self.counts.update(dict(zip(CLASS_NAMES, map(int, by_class))))
        for number in used[types.pos.values[used] == UNKNOWN]:
            self.unknown_tags[types.tags.strings.get(types.tag.values[number])[:30]] += int(uses[number])
        by_form = np.bincount(types.form.values[used], uses[used], types.forms.size)
        self.counts.update(
            tokens=len(batch.tokens),
            sentences=len(batch.sentences) - 1,
            documents=sum(not document.continued for document in batch.documents),
            masked=int(by_form[types.masked].sum()),
        )


@kernel
def _count(tokens: Array, uses: Array) -> None:
    for token in tokens:
        uses[token] += 1


def make_report(blocks: Iterable[Notes]) -> Report:
    """Join the notes, in the order of the input. Raises if too much was bad."""
    whole = Notes()
    for notes in blocks:
        whole.pieces += notes.pieces
        whole.skipped += notes.skipped
        whole.annotator = whole.annotator or notes.annotator
        whole.strays.add(notes.strays)
        whole.counts += notes.counts
        whole.unknown_tags += notes.unknown_tags
    files = [piece for piece in whole.pieces if piece.first]
    bad_lines = [problem for pieces in _by_file(whole.pieces) for problem in _bad_lines(pieces)]
    _check(whole, [file.file for file in files])
    counts = whole.counts
    return {
        "files": len(files),
        "documents": counts["documents"],
        "sentences": counts["sentences"],
        "tokens": counts["tokens"],
        "formats": dict(Counter(file.format for file in files)),
        "layouts": sorted({file.layout for file in files}),
        "encodings": dict(Counter(file.encoding for file in files if file.encoding)),
        "annotator": whole.annotator,
        "classes": {name: counts[name] / counts["tokens"] for name in CLASS_NAMES},
        "unknown_tags": dict(whole.unknown_tags.most_common(20)),
        "masked_tokens": counts["masked"],
        "replaced_bytes": whole.strays.count,
        "replaced_words": [word for word, _ in whole.strays.words.most_common(5)],
        "skipped_line_count": sum(piece.lines.bad for piece in whole.pieces),
        "skipped_lines": bad_lines[:LISTED],
        "skipped_file_count": len(whole.skipped),
        "skipped_files": [{"file": name, "reason": reason} for name, reason in whole.skipped[:LISTED]],
    }


def _by_file(pieces: list[PieceNote]) -> Iterable[list[PieceNote]]:
    numbers = iter(np.cumsum([piece.first for piece in pieces]))
    return (list(group) for _, group in groupby(pieces, lambda _: next(numbers)))


def _bad_lines(pieces: list[PieceNote]) -> list[SkippedLine]:
    name, read = pieces[0].file, 0
    problems: list[SkippedLine] = []
    for piece in pieces:
        problems += [
            {"file": name, "line": read + line, "reason": reason} for line, reason in sorted(piece.lines.problems)
        ]
        read += piece.lines.read
    bad = sum(piece.lines.bad for piece in pieces)
    if bad > MAX_BAD_SHARE * read:
        raise LexpairError(
            f"{name}, line {problems[0]['line']}: {problems[0]['reason']}. That makes {bad:,} bad of {read:,} lines, "
            f"and more than {MAX_BAD_SHARE:.0%} fails the import. Mend or remove them, or check --format."
        )
    return problems


def _check(whole: Notes, files: list[str]) -> None:
    counts, where = whole.counts, listing(files, 3)
    if not files:
        skipped = listing((f"{name} ({reason})" for name, reason in whole.skipped), 5)
        raise LexpairError(f"There is no corpus file to read. Skipped: {skipped}. Check the path and --format.")
    if not counts["tokens"]:
        raise LexpairError(f"{where}: no words were found. Check the file and --format.")
    if counts["masked"] > counts["tokens"] / 2:
        raise LexpairError(
            f"{where}: its words are missing; they have been replaced by underscores, as is done for licensing "
            "reasons. "
            "Restore them as the corpus's makers describe, then add it again."
        )
    if whole.unknown_tags.total() > (1 - tagsets.MIN_KNOWN) * counts["tokens"]:
        raise tagsets.unknown_tagset(where, whole.unknown_tags)
    if counts["other"] == counts["tokens"]:
        raise LexpairError(
            f"{where}: no nouns, verbs, adjectives or adverbs were found. "
            "See how it is read with --preview, and name its tags with --columns or --tag-map."
        )

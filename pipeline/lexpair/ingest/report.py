"""The import report: what was read, and what was skipped."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import cast, get_args

from lexpair.errors import listing
from lexpair.files.archives import reading_order
from lexpair.files.faults import UnreadableError
from lexpair.formats.base import LineEnds
from lexpair.ingest.notes import Notes, PieceNote, Skipped
from lexpair.ingest.refusals import check_files, check_rows, check_tokens, empty_sample
from lexpair.ingest.rows import Outcome, PlannedFile, Report, Sampled, SkippedLine, Tidied
from lexpair.tokens.batch import MAX_BAD_SHARE, Lines
from lexpair.words import CLASS_NAMES

LISTED = 100
_TAGS_LISTED, _WORDS_LISTED = 20, 5
_OUTCOMES = get_args(Outcome)


def make_report(whole: Notes, unopened: Sequence[PieceNote] = (), *, is_appended: bool = False) -> Report:
    """Raises if too much of the input was bad. A preview names the files that it has left `unopened`.

    A batch that `is_appended` to a corpus need not have a document in the sample.
    """
    files, skipped = _read_and_skipped(whole)
    bad_lines = _bad_lines(whole.pieces)
    counts, tally, sample = whole.counts, whole.tally, _sampled(whole)
    if sample and sample["passed_over"] and not counts["tokens"]:
        check_files(whole, [*files, *unopened])
        if not is_appended:
            raise empty_sample(sample)
    else:
        check_rows(whole)
        check_files(whole, [*files, *unopened])
        check_tokens(whole, listing([file.file for file in files], 3))
    tokens = max(counts["tokens"], 1)
    report: Report = {
        "files": len(files),
        "documents": counts["documents"],
        "sentences": counts["sentences"],
        "tokens": counts["tokens"],
        "formats": dict(Counter(file.layout.name for file in files)),
        "tokens_by_format": dict(whole.tokens_by_format.most_common()),
        "layouts": sorted({file.layout.describe() for file in files}),
        "encodings": dict(Counter(file.encoding for file in files if file.encoding)),
        "annotator": whole.annotator,
        "classes": {name: counts[name] / tokens for name in CLASS_NAMES},
        "unknown_tags": dict(whole.unknown_tags.most_common(_TAGS_LISTED)),
        "masked_tokens": counts["masked"],
        "replaced_bytes": whole.strays.count,
        "replaced_words": [word for word, _ in whole.strays.words.most_common(_WORDS_LISTED)],
        "lines": {kind: tally[kind] for kind in get_args(LineEnds) if tally[kind]},
        "tidied": cast(Tidied, {name: tally[name] for name in Tidied.__annotations__}),
        "news": {"files": tally["news_files"], "articles": tally["news_articles"]},
        "rows_left_out": whole.rows_left_out(),
        "tree_sentences": counts["trees"],
        "broken_trees": counts["broken_trees"],
        "long_share": counts["in_long"] / tokens,
        "short_share": counts["in_short"] / tokens,
        "skipped_line_count": sum(piece.lines.bad for piece in whole.pieces),
        "skipped_lines": bad_lines[:LISTED],
        "skipped_file_count": len(skipped),
        "skipped_files": [
            {"file": f"{file.file}, {file.part}" if file.part else file.file, "reason": file.reason}
            for file in skipped[:LISTED]
        ],
        "unreadable_file_count": sum(file.error is not None for file in skipped),
        "other_format_file_count": sum(file.outcome == "unread" and not file.error for file in skipped),
        "partly_read_file_count": len({file.file for file in skipped if file.part}),
    }
    if sample:
        report["sample"] = sample
    return report


def _sampled(whole: Notes) -> Sampled | None:
    if whole.sample is None:
        return None
    passed_over = sum(piece.lines.passed_over for piece in whole.pieces)
    return Sampled(share=whole.sample.share, seed=whole.sample.seed, passed_over=passed_over)


def planned_files(whole: Notes, unopened: Sequence[PieceNote] = ()) -> list[PlannedFile]:
    """What became of each file. Those whose text may be missing come first, and those that were read last."""
    read, skipped = _read_and_skipped(whole)
    files, missing = [], defaultdict(list)
    for file in skipped:
        if file.part:
            missing[file.file].append(f"{file.part}: {file.reason}")
        else:
            files.append(PlannedFile(file=file.file, outcome=file.outcome, reason=file.reason))
    for piece in (*read, *unopened):
        if parts := missing.get(piece.file):
            files.append(PlannedFile(file=piece.file, outcome="partly read", reason="; ".join(parts)))
        else:
            files.append(PlannedFile(file=piece.file, outcome="read", reason=piece.layout.name))
    return in_order_of_outcome(files)


def in_order_of_outcome(files: list[PlannedFile]) -> list[PlannedFile]:
    return sorted(files, key=lambda file: (_OUTCOMES.index(file["outcome"]), reading_order(file["file"])))


def _read_and_skipped(whole: Notes) -> tuple[list[PieceNote], list[Skipped]]:
    """The first piece of each file that was read, and the others. A table that lost every row was not read."""
    emptied = {piece.file for piece in whole.pieces if piece.lines.left_out} - whole.files_with_text
    emptied -= {piece.file for piece in whole.pieces if piece.lines.passed_over}  # those rows may be English
    no_prose = UnreadableError("without a row of English prose. For another language, name an --annotator")
    skipped = whole.skipped + [Skipped.because(name, no_prose, 0) for name in sorted(emptied)]
    read = [piece for piece in whole.pieces if piece.first and piece.file not in emptied]
    return read, sorted(skipped, key=lambda file: _OUTCOMES.index(file.outcome))


def _bad_lines(pieces: list[PieceNote]) -> list[SkippedLine]:
    files: list[tuple[str, Lines]] = []
    for piece in pieces:
        if piece.first:
            files.append((piece.file, Lines()))
        files[-1][1].extend(piece.lines)
    for name, lines in files:
        if lines.bad > MAX_BAD_SHARE * lines.read:
            raise lines.too_many_bad(name)
    return [{"file": name, "line": line, "reason": reason} for name, lines in files for line, reason in lines.problems]

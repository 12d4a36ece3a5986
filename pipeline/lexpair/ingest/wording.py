"""What an import read and left out, and whether it may have misread, in sentences."""

from decimal import Decimal
from typing import cast

from lexpair.errors import listing
from lexpair.ingest.rows import READ, ImportSummary, Preview, Sampled
from lexpair.output.numbers import plural

# Correctly read corpora stay far from these limits: under 3% in long sentences, 15% in short ones, 85% known.
MOST_IN_LONG, MOST_IN_SHORT, FEWEST_KNOWN = 0.25, 0.5, 0.6
_ENOUGH_TOKENS = 200
_MOST_MASKED, _FEWEST_REPEATED = 0.002, 0.001
_ROWS_LEFT_OUT = {"foreign": " in another language", "code": " of code", "placeholder": " with only a placeholder"}


def doubts(report: ImportSummary, in_english: bool = True) -> list[str]:
    """The signs that a corpus was misread, each with its likely cause. They hold nothing of the user's text.

    A study with a lexicon of the user's own need not be `in_english`.
    """
    found, is_raw = [], report["annotator"] is not None
    if unreadable := report.get("unreadable_file_count"):
        found.append(f"{unreadable:,} of {plural(unreadable + _files_read(report), 'file')} could not be read.")
    if others := report.get("other_format_file_count"):
        found.append(f"The text of {plural(others, 'file')} was not read, as it is not in the corpus's format.")
    if partly := report.get("partly_read_file_count"):
        found.append(f"Parts of {plural(partly, 'file')} could not be read.")
    if report.get("rows_left_out", {}).get("foreign", 0) > report["documents"]:
        found.append("Most rows are in another language and were left out. Short ones may have been read as English.")
    if report["tokens"] < _ENOUGH_TOKENS:
        return found
    if (share := report.get("long_share", 0)) > MOST_IN_LONG:
        cause = "The file may not mark its sentences; check the format."
        if is_raw:
            cause = "The text may lack full stops. If each line is a sentence, read its lines as sentences."
        found.append(f"{share:.0%} of the tokens are in sentences so long that a study leaves them out. {cause}")
    if (share := report.get("short_share", 0)) > MOST_IN_SHORT:
        cause = "The file may mark more than its sentences; check the format."
        if is_raw:
            cause = "The text may be a list. If it is prose in short lines, read its lines as wrapped."
        found.append(f"{share:.0%} of the tokens are in sentences so short that a study leaves them out. {cause}")
    if in_english and (share := report.get("known_share", 1)) < FEWEST_KNOWN:
        cause = "Either the corpus is not English and needs a lexicon of its own, or its lemmas are in another column."
        if is_raw:
            cause = "The text may be in another language or encoding, or full of markup or scanning errors."
        found.append(f"The built-in wordnet knows only {share:.0%} of the content words. {cause}")
    return found


def _files_read(report: ImportSummary) -> int:
    """A preview has sampled only some of the files that its plan would read."""
    if plan := cast(Preview, report).get("plan"):
        return sum(file["outcome"] in READ for file in plan)
    return report["files"]


def describe_formats(report: ImportSummary) -> str:
    by_format = report.get("tokens_by_format", {})
    formats = ", ".join(report["formats"])
    if len(report["formats"]) > 1 and by_format:
        sizes = (
            f"{name} ({plural(report['formats'][name], 'file')}, {plural(n, 'token')})" for name, n in by_format.items()
        )
        formats = ", ".join(sizes)
    elif report["layouts"]:
        formats += f" ({listing(report['layouts'], 3)})"
    encodings = f" Encoding: {', '.join(report['encodings'])}." if report["encodings"] else ""
    return f"Format: {formats}.{encodings}"


def report_notes(report: ImportSummary) -> list[str]:
    notes = sample_notes(report)
    if report["annotator"]:
        notes.append(f"Annotator: {report['annotator']}.")
    notes.append("Classes: " + ", ".join(f"{name} {share:.1%}" for name, share in report["classes"].items()) + ".")
    if (news := report.get("news")) and news["files"]:
        notes.append(f"Read {plural(news['files'], 'news download')}, with {plural(news['articles'], 'article')}.")
    if report["unknown_tags"]:
        tags = listing(f"{tag} ({count:,})" for tag, count in report["unknown_tags"].items())
        notes.append(f"Unknown tags, read as other: {tags}.")
    if report["replaced_bytes"]:
        words = f", as in {listing(report['replaced_words'])}" if report.get("replaced_words") else ""
        notes.append(
            f"{plural(report['replaced_bytes'], 'byte')} did not fit the encoding{words}. "
            "If letters are wrong, name the encoding."
        )
    if report["masked_tokens"] > _MOST_MASKED * report["tokens"]:
        notes.append(f"{report['masked_tokens']:,} tokens are only underscores. They count as no words.")
    if (share := report.get("repeated_share", 0)) >= _FEWEST_REPEATED:
        notes.append(f"{share:.1%} of the sentences repeat an earlier one. A study can count each only once.")
    if known := report.get("known_file_count"):
        notes.append(f"The latest batch skipped {plural(known, 'file')} that the corpus had already.")
    return notes + _tree_notes(report) + _line_notes(report) + left_out(report) + _metadata_notes(report)


def sample_share(sample: Sampled) -> str:
    """The share as a percentage with all its digits, so that a reader can draw the same sample."""
    return f"{Decimal(str(sample['share'])).scaleb(2):f}%"


def sample_notes(report: ImportSummary) -> list[str]:
    """A sentence on the sample, if the corpus is one. It gives only numbers, so it is safe for a public site."""
    if not (sample := report.get("sample")):
        return []
    return [
        f"A sample of {sample_share(sample)} of the documents (seed {sample['seed']}): "
        f"{report['documents']:,} read, {sample['passed_over']:,} passed over."
    ]


def _tree_notes(report: ImportSummary) -> list[str]:
    """A sentence on the dependency trees, if the input has any. It gives only counts."""
    trees, broken = report.get("tree_sentences", 0), report.get("broken_trees", 0)
    dropped = f"; {plural(broken, 'broken tree')} left out" if broken else ""
    return [f"Dependency trees: {plural(trees, 'sentence')}{dropped}."] if trees or broken else []


def left_out(report: ImportSummary) -> list[str]:
    """A sentence on how much of the input was left out. It gives only counts, so it is safe for a public site."""
    parts = [(report["skipped_file_count"], "file", ""), (report["skipped_line_count"], "line", "")]
    parts += [(count, "row", _ROWS_LEFT_OUT[reason]) for reason, count in report.get("rows_left_out", {}).items()]
    if tidied := report.get("tidied"):
        parts += [
            (tidied["gutenberg_words"], "word", " of Project Gutenberg's header and licence"),
            (tidied["html_tags"], "HTML tag", ""),
            (tidied.get("markdown_lines", 0), "line", " of Markdown's front matter and code"),
            (tidied.get("link_addresses", 0), "link target", ""),
            (tidied.get("quoted_lines", 0), "line", " quoted from another post"),
            (tidied.get("running_heads", 0), "line", " with a running head or page number"),
            (tidied["line_numbers"], "line number", ""),
            (tidied.get("speaker_labels", 0), "speaker label", ""),
            (tidied.get("time_stamps", 0), "time stamp", ""),
        ]
    named = [plural(count, noun) + more for count, noun, more in parts if count]
    return [f"Left out of the import: {'; '.join(named)}."] if named else []


def _line_notes(report: ImportSummary) -> list[str]:
    wordings = {"wrapped": "as wrapped, so that a line end ends no sentence", "sentences": "as ending sentences"}
    notes = [
        f"The lines of {plural(count, 'document')} were read {wordings[kind]}."
        for kind, count in report.get("lines", {}).items()
    ]
    if "tidied" in report and report["tidied"]["hyphens"]:
        notes.append(f"Joined {plural(report['tidied']['hyphens'], 'word')} broken at a line's end.")
    return notes


def _metadata_notes(report: ImportSummary) -> list[str]:
    notes = []
    if report.get("metadata_table"):
        notes.append(f"Metadata comes from the table {report['metadata_table']}.")
    if lacking := report.get("documents_without_metadata"):
        notes.append(f"The metadata table has no row for {lacking:,} of {plural(report['documents'], 'document')}.")
    return notes


def nothing_new(corpus: str) -> str:
    return f"The corpus {corpus} has all that can be read of these files, and stays as it was."

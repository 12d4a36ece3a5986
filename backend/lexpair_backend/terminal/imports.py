"""An import's report and its preview."""

from rich.console import Console

from lexpair.errors import listing
from lexpair.present.numbers import plural
from lexpair.present.report_notes import describe_formats, doubts, report_notes
from lexpair.results.imports import Preview, Reading, Report, Token
from lexpair_backend.terminal.text import say

_LISTED = 20


def print_report(console: Console, report: Report) -> None:
    _print_doubts(console, report)
    sizes = [
        plural(report["files"], "file"),
        plural(report["documents"], "document"),
        plural(report["sentences"], "sentence"),
        plural(report["tokens"], "token"),
    ]
    say(console, [f"Read {', '.join(sizes)}.", describe_formats(report), *report_notes(report)])
    _print_skipped(console, report)


def print_preview(console: Console, preview: Preview) -> None:
    _print_doubts(console, preview)
    fields = [
        f"  {field['name']}: {listing(field['values'], 6) if field['values'] else plural(field['distinct'], 'value')}"
        for field in preview["fields"]
    ]
    say(console, [describe_formats(preview), *report_notes(preview), "Fields:", *fields])
    _print_skipped(console, preview)
    say(console, ["", f"The first sentences of {preview['file']}:"])
    for sentence in preview["sentences"]:
        say(console, ["", " ".join(map(_glossed, sentence))])
    extent = "the input" if preview["is_whole"] else f"the start of {plural(preview['files'], 'file')}"
    say(console, ["", f"This is a preview of {extent}. Nothing was stored."])


def _glossed(token: Token) -> str:
    return token["form"] if token["pos"] == "other" else f"{token['form']}[{token['lemma']} {token['pos']}]"


def _print_doubts(console: Console, report: Reading) -> None:
    say(console, [f"Check this: {doubt}" for doubt in doubts(report)])


def _print_skipped(console: Console, report: Reading) -> None:
    files = [f"  {file['file']}: {file['reason']}" for file in report["skipped_files"]]
    lines = [f"  {line['file']}, line {line['line']}: {line['reason']}" for line in report["skipped_lines"]]
    for noun, count, listed in [
        ("file", report["skipped_file_count"], files),
        ("line", report["skipped_line_count"], lines),
    ]:
        if count:
            say(console, [f"Skipped {plural(count, noun)}:", *listed[:_LISTED]])
        if count > _LISTED:
            say(console, [f"  and {count - _LISTED:,} more"])

"""An import's report and its preview."""

from typing import TYPE_CHECKING

from rich.console import Console

from lexpair.errors import listing
from lexpair.present import numbers
from lexpair.present.report_notes import report_notes

if TYPE_CHECKING:
    pass
from lexpair_backend.terminal.text import Row, say


def print_report(console: Console, report: Row) -> None:
    sizes = ", ".join(numbers.plural(report[f"{name}s"], name) for name in ("file", "document", "sentence", "token"))
    formats, encodings = ", ".join(report["formats"]), ", ".join(report["encodings"])
    say(console, [f"Read {sizes}.", f"Format: {formats} ({listing(report['layouts'], 3)}). Encoding: {encodings}."])
    say(console, report_notes(report))
    _print_skipped(console, report)


def _print_skipped(console: Console, report: Row) -> None:
    for kind in ("file", "line"):
        entries = report[f"skipped_{kind}s"]
        if total := report.get(f"skipped_{kind}_count", len(entries)):
            places = [entry["file"] + (f", line {entry['line']}" if kind == "line" else "") for entry in entries[:20]]
            say(
                console,
                [
                    f"Skipped {numbers.plural(total, kind)}:",
                    *(f"  {place}: {entry['reason']}" for place, entry in zip(places, entries)),
                ],
            )


def print_preview(console: Console, preview: Row) -> None:
    say(
        console,
        [f"{preview['file']}: format {preview['format']} ({preview['layout']}); encoding {preview['encoding']}."],
    )
    fields = [f"Metadata: {listing(f'{name}={value}' for name, value in preview['metadata'].items())}."] * bool(
        preview["metadata"]
    )
    say(console, [*fields, *report_notes(preview)])
    _print_skipped(console, preview)
    for sentence in preview["sentences"]:
        words = [t["form"] if t["pos"] == "other" else f"{t['form']}[{t['lemma']} {t['pos']}]" for t in sentence]
        say(console, ["", " ".join(words)])
    say(console, ["", "This is a preview of the start of the input. Nothing was stored."])

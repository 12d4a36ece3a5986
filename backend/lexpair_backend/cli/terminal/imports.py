"""An import's report and its preview."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import TextIO, cast

from lexpair.errors import listing, printable
from lexpair.ingest.rows import ImportSummary, PlannedFile, Preview, PreviewToken, Report
from lexpair.ingest.wording import describe_formats, doubts, nothing_new, report_notes
from lexpair.output.numbers import plural
from lexpair.store.details import CorpusInfo
from lexpair_backend.process import tell

_LISTED = 20


def print_report(stream: TextIO, report: Report) -> None:
    _print_doubts(stream, report)
    sizes = [
        plural(report["files"], "file"),
        plural(report["documents"], "document"),
        plural(report["sentences"], "sentence"),
        plural(report["tokens"], "token"),
    ]
    _say(stream, [f"Read {', '.join(sizes)}.", describe_formats(report), *report_notes(report)])
    files = [f"  {file['file']}: {file['reason']}" for file in report["skipped_files"]]
    _print_skipped(stream, "file", report["skipped_file_count"], files)
    _print_bad_lines(stream, report)


def print_preview(stream: TextIO, preview: Preview) -> None:
    _print_doubts(stream, preview)
    fields = [
        f"  {field['name']}: {listing(field['values'], 6) if field['values'] else plural(field['distinct'], 'value')}"
        for field in preview["fields"]
    ]
    _say(stream, [describe_formats(preview), *report_notes(preview), "Fields:", *fields])
    _print_plan(stream, preview["plan"])
    _print_bad_lines(stream, preview)
    _say(stream, ["", f"The first sentences of {preview['file']}:"])
    for sentence in preview["sentences"]:
        _say(stream, ["", " ".join(map(_glossed, sentence))])
    extent = "the input" if preview["is_whole"] else f"the start of {plural(preview['files'], 'file')}"
    _say(stream, ["", f"This is a preview of {extent}. Nothing was stored."])


def _say(stream: TextIO, lines: Iterable[str]) -> None:
    stream.writelines(f"{printable(line)}\n" for line in lines)
    stream.flush()


def _glossed(token: PreviewToken) -> str:
    return token["form"] if token["pos"] == "other" else f"{token['form']}[{token['lemma']} {token['pos']}]"


def _print_doubts(stream: TextIO, report: ImportSummary) -> None:
    _say(stream, [f"Check this: {doubt}" for doubt in doubts(report)])


def _print_plan(stream: TextIO, plan: list[PlannedFile]) -> None:
    for outcome, group in groupby(plan, itemgetter("outcome")):
        files = [f"  {file['file']}: {file['reason']}" for file in group]
        _say(stream, [f"{outcome.capitalize()} ({plural(len(files), 'file')}):", *files])


def _print_bad_lines(stream: TextIO, report: ImportSummary) -> None:
    lines = [f"  {line['file']}, line {line['line']}: {line['reason']}" for line in report["skipped_lines"]]
    _print_skipped(stream, "line", report["skipped_line_count"], lines)


def _print_skipped(stream: TextIO, noun: str, count: int, listed: list[str]) -> None:
    if count:
        _say(stream, [f"Skipped {plural(count, noun)}:", *listed[:_LISTED]])
    if count > _LISTED:
        _say(stream, [f"  and {count - _LISTED:,} more"])


def print_added(stream: TextIO, corpus: CorpusInfo, before: CorpusInfo | None) -> None:
    """`before` is what the corpus was, if it has been appended to."""
    name, report = corpus["name"], cast(Report, corpus["report"])
    if before and before["report"] == report:
        tell(nothing_new(name))
        return
    print_report(stream, report)
    if not before:
        tell(f"Added the corpus {name}.")
        return
    earlier = cast(Report, before["report"])
    files, documents = report["files"] - earlier["files"], report["documents"] - earlier["documents"]
    tell(f"Appended {plural(files, 'new file')}, with {plural(documents, 'document')}.")
    if (before["shareable"] and not corpus["shareable"]) or before["public_fields"]:
        tell(f"New texts are not shared unasked, so a public site now shows less. See: lexpair share {name} --help")

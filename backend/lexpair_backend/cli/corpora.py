"""Commands that read texts."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from lexpair_backend.cli.options import Replace, Root, Scheduler, Workers, open_workspace
from lexpair_backend.process import console, progress_bar, tell

Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Files, folders or archives, compressed or not, or their addresses.")
]
Format = Annotated[
    str | None,
    Option("--format", metavar="F", help="Such as conllu, vrt, text, csv or pdf. Default: recognised."),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Such as cp1251. Default: UTF-8, or what a byte-order mark says.")
]
TextField = Annotated[str | None, Option(metavar="NAME", help="The field of a row with its text. Default: text.")]
Lines = Annotated[
    str | None, Option(metavar="HOW", help="For raw text: wrapped, or sentences. Default: decided for each document.")
]
KeepLabels = Annotated[bool, Option("--keep-labels", help="Keep the speakers' labels and time stamps of transcripts.")]
Annotator = Annotated[str | None, Option(metavar="NAME", help="For raw text: spacy:MODEL. Default: builtin.")]
Parse = Annotated[bool, Option("--parse", help="Keep the dependency trees of --annotator spacy:MODEL.")]
Share = Annotated[
    float | None, Option(metavar="SHARE", help="For raw text: read only this share of the documents, e.g. 0.01.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Which sample of that share. Default: 0.")]
Include = Annotated[
    list[str] | None, Option(metavar="GLOB", help="Read these files, though they would be skipped; may be repeated.")
]
Exclude = Annotated[list[str] | None, Option(metavar="GLOB", help="Skip these files or folders; may be repeated.")]


def add(
    corpus: str,
    paths: Paths,
    study: Annotated[bool, Option("--study", help="Also compute its study, and print the verdicts.")] = False,
    format_: Format = None,
    metadata: Annotated[Path | None, Option(metavar="FILE", help="A table of document ids and their fields.")] = None,
    preview: Annotated[bool, Option("--preview", help="Show how the input is read, and store nothing.")] = False,
    shareable: Annotated[bool, Option("--shareable", help="A public site may show its sentences.")] = False,
    replace: Replace = False,
    append: Annotated[bool, Option("--append", help="Add the files that the corpus lacks, with its options.")] = False,
    include: Include = None,
    exclude: Exclude = None,
    encoding: Encoding = None,
    columns: Annotated[str | None, Option(metavar="NAMES", help="For vertical text, e.g. word,tag,lemma.")] = None,
    tag_map: Annotated[str | None, Option(metavar="MAP", help='For other tag sets, e.g. "NN=NOUN,VV*=VERB".')] = None,
    text_field: TextField = None,
    lines: Lines = None,
    keep_labels: KeepLabels = False,
    annotator: Annotator = None,
    parse: Parse = False,
    sample: Share = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Root = None,
) -> None:
    """Index a corpus."""
    from lexpair_backend.cli.terminal.imports import print_added, print_preview

    options: dict[str, Any] = {"format": format_, "encoding": encoding, "columns": columns, "tag_map": tag_map}
    options |= {"text_field": text_field, "lines": lines, "keep_labels": keep_labels, "annotator": annotator}
    options |= {"parse": parse, "include": include or (), "exclude": exclude or ()}
    options = {name: value for name, value in options.items() if value}  # so that a batch keeps the corpus's own
    options |= {name: value for name, value in (("sample", sample), ("seed", seed)) if value is not None}
    if preview:
        from lexpair.ingest.wording import nothing_new
        from lexpair.inputs import preview_corpus

        is_batch = append and corpus in open_workspace(workspace).names("corpus")
        look = open_workspace(workspace).corpus(corpus).preview_batch if is_batch else preview_corpus
        if shown := look(paths, metadata=metadata, **options):
            print_preview(sys.stdout, shown)
        else:
            tell(nothing_new(corpus))
        return
    opened = open_workspace(workspace)
    before = opened.corpus(corpus).info() if append and corpus in opened.names("corpus") else None
    with progress_bar() as progress:
        added = opened.add_corpus(
            corpus,
            paths,
            metadata=metadata,
            shareable=shareable,
            replace=replace,
            append=append,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **options,
        )
    print_added(sys.stderr, added.info(), before)
    if not study:
        tell(f"Next: lexpair run {corpus}")
        return
    from lexpair_backend.cli.terminal.studies import print_study

    with progress_bar() as progress:
        computed = opened.run_study(corpus, workers=workers, scheduler=scheduler, progress=progress)
    print_study(console(), computed, full=False)


def annotate(
    paths: Paths,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.conllu")],
    format_: Format = None,
    include: Include = None,
    exclude: Exclude = None,
    encoding: Encoding = None,
    text_field: TextField = "text",
    lines: Lines = None,
    keep_labels: KeepLabels = False,
    annotator: Annotator = "builtin",
    parse: Parse = False,
    sample: Share = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Annotated[Path | None, Option(hidden=True)] = None,  # not used, but every command takes it
) -> None:
    """Turn raw text into CoNLL-U."""
    from lexpair import inputs
    from lexpair.parallel import Compute
    from lexpair_backend.cli.terminal.imports import print_report

    options = {
        "format": format_,
        "include": include or (),
        "exclude": exclude or (),
        "encoding": encoding,
        "text_field": text_field,
        "lines": lines,
        "keep_labels": keep_labels,
        "annotator": annotator,
        "parse": parse,
        "sample": sample,
        "seed": seed,
    }
    with progress_bar() as progress:
        report = inputs.annotate(paths, output, Compute(workers, scheduler), progress, **options)
    print_report(sys.stderr, report)
    tell(f"Wrote {output}.")

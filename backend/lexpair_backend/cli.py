"""The command line. Each command imports what it needs, so that none waits for another's libraries."""

import gc
import json
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from lexpair import LexpairError, __version__
from lexpair_backend.process import console, explain, progress_bar, tell, tune_process

if TYPE_CHECKING:
    from lexpair import Workspace

app = typer.Typer(
    help="How antonyms, synonyms, hypernyms and holonyms share sentences in your corpus.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Root = Annotated[
    Path | None,
    Option("--workspace", metavar="DIR", help="The workspace. Default: LEXPAIR_WORKSPACE, else your data directory."),
]
Paths = Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or archives, compressed or not.")]
Workers = Annotated[int | None, Option(metavar="N", help="Default: every core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Format = Annotated[
    str | None,
    Option(
        "--format", metavar="F", help="conllu, wlp, vrt, bnc, tagged, text, jsonl, csv or parquet. Default: recognised."
    ),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Default: UTF-8, UTF-16 or cp1252, recognised.")]
TextField = Annotated[str, Option(metavar="NAME", help="The field that holds the text in JSON Lines, CSV and Parquet.")]
Annotator = Annotated[str, Option(metavar="NAME", help="For raw text: builtin, or spacy:MODEL.")]
Replace = Annotated[bool, Option("--replace", help="Replace what has this name; its studies become out of date.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Host = Annotated[str, Option(metavar="H", help="Any address but loopback needs a token, which is printed.")]
Port = Annotated[int, Option(metavar="P", min=0, max=65535)]


class Kind(StrEnum):
    corpus = "corpus"
    lexicon = "lexicon"
    study = "study"


@app.callback(invoke_without_command=True)
def before(
    workspace: Root = None, version: Annotated[bool, Option("--version", help="Print the version.")] = False
) -> None:
    if version:
        print(f"lexpair {__version__}")
        raise typer.Exit
    if workspace:
        os.environ["LEXPAIR_WORKSPACE"] = str(workspace)


@app.command()
def demo(
    serve: Annotated[bool, Option(help="Open the dashboard afterwards.")] = True,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workspace: Root = None,
) -> None:
    """Index the State of the Union addresses, study them, and open the dashboard."""
    from lexpair.demo import prepare_demo
    from lexpair.present import terminal

    opened = _open(workspace)
    with progress_bar() as progress:
        study = prepare_demo(opened, progress)
    terminal.print_study(console(), study)
    if serve:
        from lexpair_backend.server import run_server

        run_server(opened, host, port, landing=f"/studies/{study.name}")


@app.command()
def add(
    corpus: str,
    paths: Paths,
    format_: Format = None,
    metadata: Annotated[Path | None, Option(metavar="FILE", help="A table of document ids and their fields.")] = None,
    preview: Annotated[bool, Option("--preview", help="Show how the input is read, and store nothing.")] = False,
    shareable: Annotated[bool, Option("--shareable", help="A public site may show its sentences.")] = False,
    replace: Replace = False,
    encoding: Encoding = None,
    columns: Annotated[str | None, Option(metavar="NAMES", help="For vertical text, e.g. word,tag,lemma.")] = None,
    tag_map: Annotated[str | None, Option(metavar="MAP", help="For other tag sets, e.g. 'NN=NOUN,VV*=VERB'.")] = None,
    text_field: TextField = "text",
    annotator: Annotator = "builtin",
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Root = None,
) -> None:
    """Index a corpus."""
    from lexpair.present import terminal

    options: dict[str, Any] = {"format": format_, "encoding": encoding, "columns": columns, "tag_map": tag_map}
    options |= {"text_field": text_field, "annotator": annotator}
    if preview:
        from lexpair.formats import base
        from lexpair.formats import preview as previewing
        from lexpair.formats.metadata import read_metadata

        table = read_metadata(metadata) if metadata else None
        terminal.print_preview(console(), previewing.preview(paths, base.ReadOptions(**options), table))
        return
    with progress_bar() as progress:
        added = _open(workspace).add_corpus(
            corpus,
            paths,
            metadata=metadata,
            shareable=shareable,
            replace=replace,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **options,
        )
    terminal.print_report(console(stderr=True), added.info()["report"])
    tell(f"Added the corpus {corpus}. Next: lexpair run {corpus}")


@app.command("add-lexicon")
def add_lexicon(lexicon: str, path: Path, replace: Replace = False, workspace: Root = None) -> None:
    """Add a pair list (CSV, TSV or xlsx), or a folder in WordNet's database format."""
    from lexpair.present import terminal

    with progress_bar() as progress:
        added = _open(workspace).add_lexicon(lexicon, path, replace=replace, progress=progress)
    terminal.print_lexicon(console(stderr=True), added)
    tell(f"Next: lexpair run CORPUS --name STUDY --set lexicon={lexicon}")


@app.command()
def run(
    corpus: str,
    name: Annotated[str | None, Option(metavar="STUDY", help="Default: the corpus's name.")] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting; may be repeated.")
    ] = None,
    config: Annotated[
        Path | None, Option(metavar="FILE.toml", help="Settings in a file; --set overrides them.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Root = None,
) -> None:
    """Compute a study and print its findings. An existing study keeps the settings that are not given."""
    from lexpair.present import terminal
    from lexpair.settings import read_changes

    changes = read_changes(config, assignments or [])
    with progress_bar() as progress:
        study = _open(workspace).run_study(
            corpus, name, changes, workers=workers, scheduler=scheduler, progress=progress
        )
    terminal.print_study(console(), study)


@app.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    public: Annotated[
        bool, Option("--public", help="A results site: no token, no writes, only shareable text.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name under which a proxy passes requests on.")
    ] = None,
    workspace: Root = None,
) -> None:
    """Serve the dashboard and the REST API."""
    from lexpair_backend.server import run_server

    run_server(_open(workspace, public), host, port, allow_host or [])


@app.command()
def pair(
    corpus: str,
    first: Annotated[str, Argument(metavar="WORD")],
    second: Annotated[str, Argument(metavar="WORD")],
    pos: Annotated[
        str | None, Option(metavar="CLASS", help="NOUN, VERB, ADJ or ADV. Default: the rarer word's commonest.")
    ] = None,
    study: Annotated[str | None, Option(metavar="NAME", help="Use this study's settings, not the defaults.")] = None,
    as_json: AsJson = False,
    workspace: Root = None,
) -> None:
    """Look up any two words."""
    found = _open(workspace).corpus(corpus).pair(first, second, pos, study)
    if as_json:
        print(json.dumps(found, indent=2))
    else:
        from lexpair.present import terminal

        terminal.print_pair(console(), found)


@app.command()
def export(
    study: str, output: Annotated[Path, Option("--output", "-o", metavar="FILE")], workspace: Root = None
) -> None:
    """Write a study. .csv, .parquet: pairs. .xlsx: pairs, tables, tests. .tex: tables. .html: report. .txt: methods."""
    from lexpair_frontend.report import export_study

    export_study(_open(workspace).study(study), output)
    tell(f"Wrote {output}.")


@app.command()
def published(
    file: Annotated[Path | None, Argument(help="Their co-occurrence-features.csv. Default: download it.")] = None,
    workspace: Root = None,
) -> None:
    """Load the authors' COCA counts as the corpus and study coca-published."""
    from lexpair.present import terminal

    with progress_bar() as progress:
        study = _open(workspace).add_published(file, progress=progress)
    terminal.print_study(console(), study)
    tell(
        "These are the counts of Cao, Yamada and Tokunaga (2025). `lexpair serve` shows them beside the printed tables."
    )


@app.command()
def annotate(
    paths: Paths,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.conllu")],
    format_: Format = None,
    encoding: Encoding = None,
    text_field: TextField = "text",
    annotator: Annotator = "builtin",
    workers: Workers = None,
    scheduler: Scheduler = None,
    workspace: Annotated[Path | None, Option(hidden=True)] = None,  # not used, but every command takes it
) -> None:
    """Turn raw text into CoNLL-U."""
    from lexpair.annotate import writer
    from lexpair.formats.base import ReadOptions
    from lexpair.parallel import Compute
    from lexpair.present import terminal

    options = ReadOptions(format_, encoding, text_field=text_field, annotator=annotator)
    with progress_bar() as progress:
        report = writer.annotate(paths, output, options, Compute(workers, scheduler), progress)
    terminal.print_report(console(stderr=True), report)
    tell(f"Wrote {output}.")


@app.command("list")
def list_all(as_json: AsJson = False, workspace: Root = None) -> None:
    """List the corpora, lexicons and studies."""
    opened = _open(workspace)
    corpora, studies = [corpus.info() for corpus in opened.corpora()], [study.info() for study in opened.studies()]
    if as_json:
        print(json.dumps({"corpora": corpora, "lexicons": opened.lexicons(), "studies": studies}, indent=2))
    else:
        from lexpair.present import terminal

        terminal.print_workspace(console(), opened)


@app.command()
def remove(kind: Kind, name: str, workspace: Root = None) -> None:
    """Remove a corpus, a lexicon or a study."""
    _open(workspace).remove(kind.value, name)
    tell(f"Removed the {kind.value} {name}.")


@app.command()
def check(workspace: Root = None) -> None:
    """Verify the database and every stored file's checksum."""
    with progress_bar() as progress:
        problems = _open(workspace).check(progress)
    if problems:
        raise LexpairError("\n".join(problems))
    tell("The database and every stored file are whole.")


def _open(root: Path | None, public: bool = False) -> "Workspace":
    from lexpair import Workspace

    return Workspace(root, public=public)


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except (LexpairError, OSError) as error:
        tell(explain(error))
        sys.exit(1)
    finally:
        gc.freeze()  # spares the exit a walk over every object of every library

"""What a workspace holds."""

from rich.console import Console

from lexpair import Workspace
from lexpair.lexicon.wording import describe_lexicon
from lexpair.output import numbers
from lexpair.output.printed import Cell, Table
from lexpair.settings import spell
from lexpair.study import Study
from lexpair_backend.cli.terminal.text import print_table, say


def print_workspace(console: Console, workspace: Workspace) -> None:
    corpora, studies = [corpus.info() for corpus in workspace.corpora()], workspace.studies()
    say(console, [f"Workspace: {workspace.root}"])
    if not corpora:
        say(console, ["It has no corpus yet. Start with `lexpair demo`, or with `lexpair add CORPUS PATH`."])
    sizes = [
        [info["name"], *(numbers.count(info[key]) for key in ("documents", "sentences", "tokens"))] for info in corpora
    ]
    lexicons = [[lexicon["name"], describe_lexicon(lexicon)] for lexicon in workspace.lexicons()]
    runs = [_describe_study(study) for study in studies]
    probes = [[probe.name, probe.info()["model"], probe.info()["study"]] for probe in workspace.probes()]
    for title, columns, rows, labels in (
        ("Corpora", ["Name", "Documents", "Sentences", "Tokens"], sizes, 1),
        ("Lexicons", ["Name", "Content"], lexicons, 2),
        ("Studies", ["Name", "Corpus", "Settings", ""], runs, 4),
        ("Probes", ["Name", "Model", "Pairs from"], probes, 3),
    ):
        if rows:
            print_table(console, Table(title, "", columns, [list(map(Cell, row)) for row in rows], labels))


def _describe_study(study: Study) -> list[str]:
    settings = " ".join(spell(study.settings.changed())) or "defaults"
    return [study.name, study.row.corpus, settings, "out of date" if study.row.out_of_date else ""]

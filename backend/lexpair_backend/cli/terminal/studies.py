"""A study's findings and tables."""

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from lexpair.lexicon.wording import coverage_sentence
from lexpair.metrics import CLAIMS
from lexpair.output.numbers import plural
from lexpair.settings import spell
from lexpair.studies.cautions import cautions
from lexpair.studies.constructions import Constructions
from lexpair.studies.links import TreeLinks
from lexpair.studies.paper_tables import paper_tables
from lexpair.studies.results import StudyResults
from lexpair.studies.verdicts import EVERY_CHECK
from lexpair.studies.wording import OUT_OF_DATE, Wording
from lexpair.study import Study
from lexpair_backend.cli.terminal.lexicons import rows_left_out
from lexpair_backend.cli.terminal.text import print_table, safe, say
from lexpair_backend.cli.terminal.verdicts import print_verdicts, verdict_style


def print_study(console: Console, study: Study, full: bool, is_served: bool = False) -> None:
    if full:
        _print_in_full(console, study.results())
    else:
        print_verdicts(console, study.results(), is_served)


def _print_in_full(console: Console, results: StudyResults) -> None:
    info, wording = results.info, Wording(results.info)
    console.print(safe(f"Study {info['name']}", "bold"))
    lines = [
        f"{wording.size()} {coverage_sentence(info.get('fit'))}".rstrip(),
        f"Settings: {' '.join(spell(results.settings.changed())) or 'the defaults'}",
        *(caution.with_option() for caution in cautions(results)),
    ]
    if info["out_of_date"]:
        lines.append(OUT_OF_DATE)
    if info["unscored"]:
        lines.append(f"{plural(info['unscored'], 'row')} of the list could not be scored:")
        lines += rows_left_out(results.unscored, info["unscored"])
    say(console, lines)
    for claim in CLAIMS:
        _print_claim(console, results, claim)
    tables = paper_tables(results)
    for claim_of_table in CLAIMS.values():
        print_table(console, tables[claim_of_table.metric])
    if results.constructions:
        console.print(Text(), safe("Constructions", "bold"), safe(Constructions(results, None).sentence()), sep="\n")
    if results.links:
        say(console, [TreeLinks(results, None).sentence()])


def _print_claim(console: Console, results: StudyResults, claim: str) -> None:
    wording = Wording(results.info)
    console.print(Text(), safe(CLAIMS[claim].title, "bold"), safe(wording.headline(claim)), sep="\n")
    for finding in results.info["findings"]:
        if finding["claim"] == claim:
            verdict = safe(f"{finding['pos']}, {finding['verdict']}. ", verdict_style(finding["verdict"]))
            line = Text.assemble(verdict, safe(finding["text"], "dim"))
            console.print(Padding.indent(line, 2))
    checks = [*results.checks, *results.construction_checks]
    for name, check in EVERY_CHECK.items():
        verdicts = [f"{row['pos']} {row['verdict']}" for row in checks if row["check"] == name]
        if verdicts and check.claim == claim:
            say(console, [f"  Check. {check.title}: {', '.join(verdicts)}"])

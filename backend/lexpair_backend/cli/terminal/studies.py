"""A study's findings and tables."""

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from lexpair.analysis.rows import HOLDS, REVERSED
from lexpair.lexicon.wording import coverage_sentence
from lexpair.metrics import CHECKS, CLAIMS
from lexpair.output.numbers import plural
from lexpair.settings import spell
from lexpair.studies.cautions import cautions
from lexpair.studies.constructions import Constructions
from lexpair.studies.paper_tables import paper_tables
from lexpair.studies.results import StudyResults
from lexpair.studies.wording import OUT_OF_DATE, Wording
from lexpair.study import Study
from lexpair_backend.cli.terminal.lexicons import rows_left_out
from lexpair_backend.cli.terminal.text import print_table, safe, say

_STYLES = {HOLDS: "green", REVERSED: "red"}


def print_study(console: Console, study: Study) -> None:
    results = study.results()
    info, wording = results.info, Wording(results.info)
    console.print(safe(f"Study {info['name']}", "bold"))
    lines = [
        f"{wording.size()} {coverage_sentence(info.get('fit'))}".rstrip(),
        f"Settings: {' '.join(spell(results.settings.changed())) or 'the defaults'}",
        *(caution.text for caution in cautions(results)),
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
        table = tables[claim_of_table.metric]
        table.caption = table.caption.replace("Bold:", "Starred:")
        print_table(console, table)
    if results.constructions:
        console.print(Text(), safe("Constructions", "bold"), safe(Constructions(results, None).sentence()), sep="\n")


def _print_claim(console: Console, results: StudyResults, claim: str) -> None:
    wording = Wording(results.info)
    console.print(Text(), safe(CLAIMS[claim].title, "bold"), safe(wording.headline(claim)), sep="\n")
    for finding in results.info["findings"]:
        if finding["claim"] == claim:
            verdict = safe(f"{finding['pos']}, {finding['verdict']}. ", _STYLES.get(finding["verdict"], "yellow"))
            line = Text.assemble(verdict, safe(finding["text"], "dim"))
            console.print(Padding.indent(line, 2))
    for name, check in CHECKS.items():
        verdicts = [f"{row['pos']} {row['verdict']}" for row in results.checks if row["check"] == name]
        if verdicts and check.claim == claim:
            say(console, [f"  Check. {check.title}: {', '.join(verdicts)}"])

"""A study on one screen: its verdicts, the doubts about them, and where to go next."""

from math import ceil

from rich.console import Console
from rich.text import Text

from lexpair.analysis.rows import HOLDS, REVERSED, Verdict
from lexpair.metrics import CLAIMS
from lexpair.output.labels import CLASS_WORDS, capitalised
from lexpair.output.numbers import plural
from lexpair.settings import spell
from lexpair.studies.cautions import cautions
from lexpair.studies.results import StudyResults
from lexpair.studies.verdicts import DISPUTED, VerdictGrid
from lexpair.studies.wording import OUT_OF_DATE, Wording
from lexpair_backend.cli.terminal.text import safe

_COLUMNS = 80
_LINES = 27
"""A screen has 30. The command may add three, such as the dashboard's address."""
_STYLES = {HOLDS: "green", REVERSED: "red"}
_CLASS_WIDTH, _VERDICT_WIDTH = 13, 17


def verdict_style(verdict: Verdict) -> str:
    return _STYLES.get(verdict, "yellow")


def print_verdicts(console: Console, results: StudyResults, is_served: bool) -> None:
    """Doubts that do not fit are counted. With `is_served`, the dashboard is about to start."""
    info, verdicts = results.info, VerdictGrid(results)

    def wrapped(text: str, style: str = "", most: int | None = None, bullet: str = "") -> list[Text]:
        lines = list(safe(text, style).wrap(console, _COLUMNS - len(bullet)))
        if most and len(lines) > most:
            lines = lines[:most]
            lines[-1] += "…"
            lines[-1].truncate(_COLUMNS, overflow="ellipsis")
        return [Text(" " * len(bullet) if place else bullet) + line for place, line in enumerate(lines)]

    size = f"{plural(info['sentences'], 'sentence')}, {plural(info['pairs'], 'observed pair')}"
    above = wrapped(f"Study {info['name']}: {size}", "bold")
    if changed := spell(results.settings.changed()):
        above += wrapped(f"Settings: {' '.join(changed)}", most=2)
    above += [*wrapped(Wording(info).answer()), Text(), *_grid(verdicts), *wrapped(verdicts.key(), "dim")]

    steps = ["--full for every test and table", f"`lexpair export {info['name']} -o report.html` for a report"]
    if not is_served:
        steps.insert(0, "`lexpair serve` for the figures, pairs and sentences")
    # The terminal wraps a long command, so that it can be copied whole.
    below = [Text(), *(safe(f"{'      ' if place else 'Next: '}{step}") for place, step in enumerate(steps))]
    room = _LINES - len(above) - sum(max(1, ceil(line.cell_len / _COLUMNS)) for line in below)

    doubts = [wrapped(text, bullet=f"{mark} ") for mark, text in _doubts(results, verdicts)]
    for line in [*above, *_fitted(doubts, room), *below]:
        line.rstrip()
        console.print(line, soft_wrap=True)


def _grid(verdicts: VerdictGrid) -> list[Text]:
    widths = [max(_VERDICT_WIDTH, len(claim.title) + 3) for claim in CLAIMS.values()]
    titles = "".join(claim.title.ljust(width) for claim, width in zip(CLAIMS.values(), widths))
    lines = [Text(" " * _CLASS_WIDTH + titles, "bold")]
    for pos, cells in verdicts.rows().items():
        drawn = [
            (f"{cell.verdict} {DISPUTED * cell.disputed}".ljust(width), verdict_style(cell.verdict))
            for cell, width in zip(cells, widths)
        ]
        lines.append(Text.assemble(capitalised(CLASS_WORDS[pos]).ljust(_CLASS_WIDTH), *drawn))
    return lines


def _doubts(results: StudyResults, verdicts: VerdictGrid) -> list[tuple[str, str]]:
    """Each with its bullet, the gravest first."""
    info = results.info
    texts = [OUT_OF_DATE] if info["out_of_date"] else []
    if info["unscored"]:
        texts.append(f"{plural(info['unscored'], 'row')} of the list could not be scored; --full says why.")
    texts += [caution.with_option() for caution in cautions(results)]
    return [*(("-", text) for text in texts), *((DISPUTED, text) for text in verdicts.disagreements())]


def _fitted(doubts: list[list[Text]], room: int) -> list[Text]:
    """As many of the first doubts as fit whole in `room` lines, and the number of the others."""
    lines: list[Text] = []
    for shown in range(len(doubts), -1, -1):
        lines = [line for doubt in doubts[:shown] for line in doubt]
        if left := len(doubts) - shown:
            lines.append(Text(f"- {plural(left, 'more doubt' if shown else 'doubt')}, which --full prints."))
        if len(lines) < room:
            break
    return [Text(), *lines] if lines else []

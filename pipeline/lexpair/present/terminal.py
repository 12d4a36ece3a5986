"""Results on the terminal. Everything is printed as `Text`, so a user's brackets are never read as markup."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from lexpair.errors import listing, printable
from lexpair.present import numbers
from lexpair.present.report_notes import describe_lexicon, report_notes
from lexpair.present.tables import Cell, Table, paper_tables
from lexpair.present.wording import CHECK_TITLES, CLAIM_TITLES, Wording, left_out_sentence, pair_sentence
from lexpair.settings import spell
from lexpair.store.schema import PAIR_COLUMNS

if TYPE_CHECKING:
    from lexpair.study import Study
    from lexpair.workspace import Workspace

Row = Mapping[str, Any]
_STYLES = {"holds": "green", "reversed": "red"}


def safe(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _say(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        console.print(safe(line), soft_wrap=True)


def print_table(console: Console, table: Table) -> None:
    drawn = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for place, name in enumerate(table.columns):
        drawn.add_column(safe(name), justify="left" if place < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_cell, row))
    console.print(
        Text(), safe(table.title, "bold"), drawn, *[safe(table.caption, "dim")] * bool(table.caption), sep="\n"
    )


def _cell(cell: Cell) -> Text:
    first = safe("*" * cell.bold + cell.text, "bold" * cell.bold)
    return Text("\n").join([first, *(safe(note, "dim") for note in cell.notes)])


def print_study(console: Console, study: "Study") -> None:
    details, wording = study.details, Wording(study)
    removed = (
        f" ({details['too_short']:,} too short and {details['too_long']:,} too long left out)"
        if details["has_text"]
        else ""
    )
    console.print(safe(f"Study {study.name}", "bold"))
    _say(
        console,
        [
            f"{numbers.plural(details['sentences'], 'sentence')} of {study.row.corpus}{removed}; {details['pairs']:,} "
            "observed pairs."
        ],
    )
    _say(console, [f"Settings: {' '.join(spell(study.settings.changed())) or 'the defaults'}", *wording.cautions()])
    if details["unscored"]:
        _say(
            console,
            [
                f"{numbers.plural(details['unscored'], 'row')} of the list could not be scored:",
                *_rows(study.rows("unscored"), details["unscored"]),
            ],
        )
    for claim, title in CLAIM_TITLES.items():
        console.print(Text(), safe(title, "bold"), safe(wording.headline(claim)), sep="\n")
        for row in (row for row in details["findings"] if row["claim"] == claim):
            verdict = safe(f"{row['pos']}, {row['verdict']}. ", _STYLES.get(row["verdict"], "yellow"))
            console.print(
                Padding(Text.assemble(verdict, safe(wording.finding(row), "dim")), (0, 0, 0, 2), expand=False)
            )
        for check, name in CHECK_TITLES.items():
            if rows := [row for row in study.rows("checks") if (row["check"], row["claim"]) == (check, claim)]:
                _say(console, [f"  Check. {name}: " + ", ".join(f"{row['pos']} {row['verdict']}" for row in rows)])
    tables = paper_tables(study)
    for key in ("strength", "order", "distance"):
        tables[key].caption = tables[key].caption.replace("Bold:", "Starred:")
        print_table(console, tables[key])


def _rows(rows: list[dict[str, Any]], total: int) -> list[str]:
    shown = [f"  row {row['row']}: {row['word1']} – {row['word2']}: {row['reason']}" for row in rows[:20]]
    return shown + [f"  and {total - len(shown):,} more"] * (total > len(shown))


def print_lexicon(console: Console, lexicon: Row) -> None:
    _say(console, [f"Lexicon {lexicon['name']}: {describe_lexicon(lexicon)}."])
    if lexicon.get("left_out_count"):
        _say(console, ["Left out:", *_rows(lexicon["left_out"], lexicon["left_out_count"])])
    if lexicon.get("has_counts") is False:
        _say(console, ["It has no sense counts, so study it with --set min_sense_count=0."])


def print_workspace(console: Console, workspace: "Workspace") -> None:
    corpora, studies = [corpus.info() for corpus in workspace.corpora()], workspace.studies()
    _say(console, [f"Workspace: {workspace.root}"])
    if not corpora:
        _say(console, ["It has no corpus yet. Start with `lexpair demo`, or with `lexpair add CORPUS PATH`."])
    sizes = [
        [info["name"], *(numbers.count(info[key]) for key in ("documents", "sentences", "tokens"))] for info in corpora
    ]
    lexicons = [[lexicon["name"], describe_lexicon(lexicon)] for lexicon in workspace.lexicons()]
    runs = [
        [s.name, s.row.corpus, " ".join(spell(s.settings.changed())) or "defaults", "out of date" * s.row.out_of_date]
        for s in studies
    ]
    for title, columns, rows, labels in (
        ("Corpora", ["Name", "Documents", "Sentences", "Tokens"], sizes, 1),
        ("Lexicons", ["Name", "Content"], lexicons, 2),
        ("Studies", ["Name", "Corpus", "Settings", ""], runs, 4),
    ):
        if rows:
            print_table(console, Table(title, "", columns, [list(map(Cell, row)) for row in rows], labels))


def print_pair(console: Console, pair: Row) -> None:
    console.print(safe(f"{pair['w']} – {pair['v']} ({pair['pos']}, {pair['relation'] or 'not in the study'})", "bold"))
    _say(console, [pair_sentence(pair), *([left_out_sentence(pair["left_out"])] if pair["left_out"] else []), ""])
    for name in (*PAIR_COLUMNS[4:], "sentences", "documents"):
        value = pair[name]
        shown = (
            numbers.p_value(value)
            if name in ("p", "order_p")
            else round(value, 6)
            if isinstance(value, float)
            else value
        )
        _say(console, [f"  {name:<18} {numbers.BLANK if shown is None else shown}"])


def print_report(console: Console, report: Row) -> None:
    sizes = ", ".join(numbers.plural(report[f"{name}s"], name) for name in ("file", "document", "sentence", "token"))
    formats, encodings = ", ".join(report["formats"]), ", ".join(report["encodings"])
    _say(console, [f"Read {sizes}.", f"Format: {formats} ({listing(report['layouts'], 3)}). Encoding: {encodings}."])
    _say(console, report_notes(report))
    _print_skipped(console, report)


def _print_skipped(console: Console, report: Row) -> None:
    for kind in ("file", "line"):
        entries = report[f"skipped_{kind}s"]
        if total := report.get(f"skipped_{kind}_count", len(entries)):
            places = [entry["file"] + (f", line {entry['line']}" if kind == "line" else "") for entry in entries[:20]]
            _say(
                console,
                [
                    f"Skipped {numbers.plural(total, kind)}:",
                    *(f"  {place}: {entry['reason']}" for place, entry in zip(places, entries)),
                ],
            )


def print_preview(console: Console, preview: Row) -> None:
    _say(
        console,
        [f"{preview['file']}: format {preview['format']} ({preview['layout']}); encoding {preview['encoding']}."],
    )
    fields = [f"Metadata: {listing(f'{name}={value}' for name, value in preview['metadata'].items())}."] * bool(
        preview["metadata"]
    )
    _say(console, [*fields, *report_notes(preview)])
    _print_skipped(console, preview)
    for sentence in preview["sentences"]:
        words = [t["form"] if t["pos"] == "other" else f"{t['form']}[{t['lemma']} {t['pos']}]" for t in sentence]
        _say(console, ["", " ".join(words)])
    _say(console, ["", "This is a preview of the start of the input. Nothing was stored."])

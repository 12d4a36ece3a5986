"""Tables for LaTeX, as a document that pdflatex compiles and whose tables can be copied out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from lexpair.output.printed import Cell, Table

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=2cm]{geometry}
\usepackage{booktabs,caption,graphicx}
\sloppy"""
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
_LINES_ON_A_PAGE = 40
_LONGEST_UNWRAPPED = 24

_SIGNS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", '"': "''", "[": "{[}", "]": "{]}", "*": "{*}", "`": r"\`{}"},
    **{"−": "$-$", "–": "--", "—": "---", "“": "``", "”": "''", "‘": "`", "’": "'", "…": r"\dots{}", "\u00a0": "~"},
    **{"²": r"\textsuperscript{2}", "₂": r"\textsubscript{2}", "·": r"$\cdot$", "→": r"$\rightarrow$"},
    **{"↑": r"$\uparrow$", "↓": r"$\downarrow$"},
    **{"«": r"\guillemotleft{}", "»": r"\guillemotright{}", "„": r"\quotedblbase{}"},
    **{"ª": r"\textordfeminine{}", "º": r"\textordmasculine{}", "α": r"$\alpha$", "β": r"$\beta$"},
}
_LETTERS = {"ß": "ss", "ı": "i", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "dj", "ð": "dh", "þ": "th", "ŋ": "ng"}
_LETTERS |= {letter.upper(): _LETTERS[letter].upper() for letter in "æœøłđðþŋ"}
_ACCENTS = {
    unicodedata.lookup(f"COMBINING {name}"): command
    for name, command in {
        "GRAVE ACCENT": "`",
        "ACUTE ACCENT": "'",
        "CIRCUMFLEX ACCENT": "^",
        "TILDE": "~",
        "MACRON": "=",
        "BREVE": "u",
        "DOT ABOVE": ".",
        "DIAERESIS": '"',
        "RING ABOVE": "r",
        "DOUBLE ACUTE ACCENT": "H",
        "CARON": "v",
        "DOT BELOW": "d",
        "COMMA BELOW": "textcommabelow",
        "CEDILLA": "c",
        "OGONEK": "k",
        "MACRON BELOW": "b",
    }.items()
}


def escape(text: str) -> str:
    """A word that is too long for a line may break anywhere."""
    words = re.split(r"(\s)", unicodedata.normalize("NFC", text))
    return "".join(_escaped_word(word) for word in words)


def _escaped_word(word: str) -> str:
    joint = r"\allowbreak{}" if len(word) > _LONGEST_UNWRAPPED else ""
    return joint.join(map(_character, word))


def _character(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if character in _LETTERS:
        return f"\\{_LETTERS[character]}{{}}"
    if " " <= character <= "~":
        return character
    if character.isspace():
        return " "
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and letter.isalpha() and all(accent in _ACCENTS for accent in accents)):
        return f"{{[}}U+{ord(character):04X}{{]}}"  # pdflatex has no glyph for it, and would stop
    for accent in accents:
        letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
    return letter


def document(tables: Iterable[Table], methods: str = "") -> str:
    floats = [part for table in tables for part in _floats(table)]
    opening = [r"\section*{Methods}", escape(methods)] if methods else []
    parts = [_PREAMBLE, r"\begin{document}", *opening, *floats, r"\end{document}"]
    return "\n\n".join(parts) + "\n"


def _floats(table: Table) -> Iterator[str]:
    """A table keeps the number that it has on the screen. Copied into a paper, it takes that paper's next number."""
    numbered = re.fullmatch(r"Table (\d+)\. (.*)", table.title)
    if numbered:
        yield rf"\setcounter{{table}}{{{int(numbered[1]) - 1}}}"
        caption = rf"\caption{{{escape(f'{numbered[2]}. {table.caption}')}}}"
    else:
        caption = rf"\caption*{{{escape(f'{table.title}. {table.caption}')}}}"
    lines_of_a_row = 1 + max((len(cell.notes) for row in table.rows for cell in row), default=0)
    step = max(1, _LINES_ON_A_PAGE // lines_of_a_row)
    for start in range(0, max(len(table.rows), 1), step):
        tabular = _tabular(table, table.rows[start : start + step])
        yield "\n".join(
            [r"\begin{table}[htbp]", r"\centering", _SHRINK_TO_FIT + "{%", tabular + "}", caption, r"\end{table}"]
        )
        caption = rf"\caption*{{{escape(table.title)}, continued.}}"


def _tabular(table: Table, rows: Sequence[Sequence[Cell]]) -> str:
    alignment = "l" * table.labels + "r" * (len(table.columns) - table.labels)
    between_rows = "\n\\addlinespace\n" if any(cell.notes for row in rows for cell in row) else "\n"
    header = _line(_wrapped(name, "b") for name in table.columns)
    body = between_rows.join(map(_row, rows))
    return "\n".join(
        [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule", body, r"\bottomrule", r"\end{tabular}"]
    )


def _row(row: Sequence[Cell]) -> str:
    lines = [_line(map(_cell, row))]
    for line in range(max(len(cell.notes) for cell in row)):
        notes = (cell.notes[line] if line < len(cell.notes) else "" for cell in row)
        lines.append(_line(note and rf"\footnotesize {escape(note)}" for note in notes))
    return "\n".join(lines)


def _cell(cell: Cell) -> str:
    text = _wrapped(cell.text, "t")
    if cell.faint:
        text = rf"\textit{{{text}}}"
    return rf"\textbf{{{text}}}" if cell.bold else text


def _wrapped(text: str, baseline: str) -> str:
    if len(text) <= _LONGEST_UNWRAPPED:
        return escape(text)
    return rf"\parbox[{baseline}]{{3.2cm}}{{\raggedright\strut {escape(text)}\strut}}"


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"

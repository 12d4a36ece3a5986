"""The paper's tables for LaTeX, as a document that pdflatex compiles and whose tables can be copied out."""

import unicodedata
from collections.abc import Iterable

from lexpair.present.tables import Cell, Table

_ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", '"': "''", "[": "{[}", "]": "{]}", "*": "{*}", "`": r"\`{}"},
    **{"−": "$-$", "–": "--", "²": r"\textsuperscript{2}", "₂": r"\textsubscript{2}", "“": "``", "”": "''", "’": "'"},
    **{"ß": r"\ss{}", "æ": r"\ae{}", "ø": r"\o{}", "œ": r"\oe{}", "ł": r"\l{}", "α": r"$\alpha$", "·": r"$\cdot$"},
}
_ACCENTS = {
    "\u0300": "`",
    "\u0301": "'",
    "\u0302": "^",
    "\u0303": "~",
    "\u0308": '"',
    "\u030a": "r",
    "\u030c": "v",
    "\u0327": "c",
}


def escape(text: str) -> str:
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(character: str) -> str:
    if character in _ESCAPES or " " <= character <= "~":
        return _ESCAPES.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    if parts[0].isascii() and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"  # pdflatex has no glyph for it, and would stop


def document(tables: Iterable[Table], methods: str) -> str:
    preamble = [r"\documentclass{article}", r"\usepackage[margin=2cm]{geometry}", r"\usepackage{booktabs}"]
    body = [r"\section*{Methods}", escape(methods), *map(_table, tables)]
    return "\n\n".join(["\n".join(preamble), r"\begin{document}", *body, r"\end{document}"]) + "\n"


def _table(table: Table) -> str:
    alignment = "l" * table.labels + "r" * (len(table.columns) - table.labels)
    lines = [_line(map(escape, table.columns)), r"\midrule"]
    for row in table.rows:
        lines.append(_line(map(_cell, row)))
        depth = max(len(cell.notes) for cell in row)
        for line in range(depth):
            lines.append(
                _line(rf"\footnotesize {escape(cell.notes[line])}" if line < len(cell.notes) else "" for cell in row)
            )
        lines += [r"\addlinespace"] * (depth > 0 and row is not table.rows[-1])
    caption = f"{table.title.rpartition('. ')[2]}. {table.caption}"  # LaTeX numbers its tables itself
    start = [r"\begin{table}[htbp]", r"\centering", rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    return "\n".join(
        [*start, *lines, r"\bottomrule", r"\end{tabular}", rf"\caption{{{escape(caption)}}}", r"\end{table}"]
    )


def _cell(cell: Cell) -> str:
    return rf"\textbf{{{escape(cell.text)}}}" if cell.bold else escape(cell.text)


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"

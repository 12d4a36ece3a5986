"""Markup without angle brackets that no format reads. It would pass for prose, so it is refused with a way out."""

import re
from typing import NamedTuple

from lexpair.errors import LexpairError
from lexpair.formats.base import File

_SAMPLE_CHARS = 1 << 14


class _Markup(NamedTuple):
    name: str
    sign: str
    """A character that each telling line has and prose seldom does. The pattern is not tried on a text without it."""
    telling: re.Pattern[str]
    way_out: str
    fewest: int = 1


_CHAT = "a CHAT transcript"
_FROM_CHAT = "Save its utterances as plain text, e.g. with CLAN: flo +cr +t* *.cha"
_FROM_LATEX = "Convert it, e.g. with pandoc --from latex paper.tex -o paper.docx"
_KINDS = (
    _Markup(_CHAT, "@", re.compile(r"@(?<!.@)(?:Begin[ \t]*$|Participants:\t)", re.MULTILINE), _FROM_CHAT),
    _Markup(_CHAT, "*", re.compile(r"\*(?<!.\*)[A-Z][A-Z\d]{2,6}:(?:\t|.*\n%[a-z]{3,4}:)"), _FROM_CHAT),
    _Markup(
        "a Praat TextGrid",
        "=",
        re.compile(r'\AFile type = "ooTextFile'),
        "In Praat, choose Tabulate, Down to Table, and save the rows of the words' tier as a tab-separated file",
    ),
    _Markup("LaTeX", "\\", re.compile(r"\\(?<!.\\)(?:documentclass[\[{]|begin\{document\})"), _FROM_LATEX),
    _Markup(
        "LaTeX",
        "\\",
        re.compile(r"\\(?:chapter|(?:sub)*section|text(?:bf|it|sc|tt)|emph|cite[pt]?|footnote|label|ref)\*?\{"),
        _FROM_LATEX,
        fewest=2,
    ),
    _Markup(
        "an e-mail in quoted-printable",
        "=",
        re.compile(r"=(?:(?<=[A-Za-z]=)\n(?=[a-z]+[ ,.\n])|(?<=[a-z]=)E2=80=99)"),
        "Decode it, e.g. with python -m quopri -d mail.eml > mail.txt, and delete its headers",
    ),
    _Markup(
        "CLAWS's vertical output",
        "0",
        re.compile(r"\A\s*+\d{7} \d{3} +(?:-{5}|\S+ +[<>]? *+(?:\d\d +)?\[?[A-Z]{2})"),
        "Have CLAWS write its horizontal output, as in hot_JJ, which is read as tagged text",
    ),
)


def refuse_other_markup(file: File) -> None:
    """Raises if the file starts in such markup, and names the first line that shows it."""
    sample = file.head[:_SAMPLE_CHARS]
    for kind in _KINDS:
        if kind.sign in sample and kind.telling.search(sample):
            places = [found.start() for found in kind.telling.finditer(sample)]
            if len(places) >= kind.fewest:
                line = sample.count("\n", 0, places[0]) + 1
                raise LexpairError(
                    f"{file.name}, line {line}: this is {kind.name}, whose markup would be read as words. "
                    f"{kind.way_out}. To read it as it is, use --format text."
                )

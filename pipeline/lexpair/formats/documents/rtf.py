"""Rich Text Format. striprtf gives the text, once what it would misread has been taken out or moved."""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from lexpair.formats.documents.note_marks import without_note_mark
from lexpair.formats.documents.running_text import RunningText, damaged

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_PARAGRAPH_END = r"\par\par "
_REPLACED = {
    **dict.fromkeys(("par", "cell", "nestcell", "row", "sect"), _PARAGRAPH_END),
    **dict.fromkeys(("page", "column"), " "),
}
_READ_AFTERWARDS = ("footnote", "shptxt")
_LEFT_OUT = ("pict", "objdata", "fldinst", "listtext", "pntext", "shprslt", "annotation", "nonesttables")
_PAGE_MARGINS = re.compile("(header|footer)[lrf]?")
_HIGH_BYTE = re.compile("[\x80-\xff]")
_CHARACTER_SETS = {r"\mac": "mac_roman", r"\ansicpg10000": "mac_roman", r"\pc": "cp437", r"\pca": "cp850"}
_CHARACTER_SET = re.compile(r"\\(mac|ansicpg10000|pca?)\b")
_HEADER_CHARS = 100


@dataclass
class _Group:
    """The state inside one pair of RTF braces."""

    output: list[str]
    deleted: bool = False
    hidden: bool = False
    raised: bool = False
    unicode_output: list[str] | None = None
    """Inside \\upr, which has a text twice, in the code page and in Unicode: where the second is to go."""


def read(data: bytes) -> RunningText:
    source = data.decode("latin-1")
    named = _CHARACTER_SET.search(source, 0, _HEADER_CHARS)
    source = _simplified(source).replace(r"\ansicpg10000", r"\mac")  # Python has no code page of that number
    source = _HIGH_BYTE.sub(lambda byte: rf"\'{ord(byte[0]):x}", source)  # only these are decoded by their font
    text = rtf_to_text(source, _CHARACTER_SETS[named[0]] if named else "cp1252", errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF writes an emoji in two halves
    return RunningText([paragraph.strip() for paragraph in text.split("\n\n") if paragraph.strip()])


def _simplified(source: str) -> str:
    """The RTF without deleted or hidden text, pictures or link addresses, and with the notes moved to its end."""
    body: list[str] = []
    notes: list[list[str]] = []
    groups, at = [_Group(body)], source.find("{") + 1
    while token := _TOKEN.match(source, at):
        at, group, word, number = token.end(), groups[-1], token[1], token[2]
        if token[0] == "{":
            group.output.append("{")
            groups.append(replace(group))
        elif token[0] == "}":
            groups.pop()
            if not groups:
                return "{" + _PARAGRAPH_END.join("".join(part) for part in (body, *notes)) + "}"
            groups[-1].output.append("}")
        elif word == "bin":
            at += max(0, int(number or 0))
        elif word in _READ_AFTERWARDS:
            group.output, group.raised = [], False
            notes.append(group.output)
        elif word in _LEFT_OUT or _PAGE_MARGINS.fullmatch(word or ""):
            group.output = []
        elif word == "upr":
            group.output, group.unicode_output = [], group.output
        elif word == "ud" and group.unicode_output is not None:
            group.output = group.unicode_output
        elif word in ("super", "sub", "nosupersub", "up"):
            group.raised = word in ("super", "up") and number != "0"
        elif word == "deleted":
            group.deleted = number != "0"
        elif word == "v":
            group.hidden = number != "0"
        elif word == "plain":
            group.deleted = group.hidden = group.raised = False
        elif not (group.deleted or group.hidden):
            group.output.append(without_note_mark(_written(token)) if group.raised else _written(token))
    raise damaged("it ends early")


def _written(token: re.Match[str]) -> str:
    if token[1]:
        return _REPLACED.get(token[1]) or token[0].rstrip() + " "
    return _PARAGRAPH_END if token[0] in ("\\\n", "\\\r") else token[0]

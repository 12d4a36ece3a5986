"""Rich Text Format. striprtf gives the text, once what it would misread has been taken out or moved."""

import re
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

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


@dataclass
class _Group:
    """The state inside one pair of RTF braces."""

    output: list[str]
    deleted: bool = False
    hidden: bool = False


def read(data: bytes) -> RunningText:
    text = rtf_to_text(_simplified(data.decode("cp1252", "replace")), errors="replace")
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
            group.output = []
            notes.append(group.output)
        elif word in _LEFT_OUT or _PAGE_MARGINS.fullmatch(word or ""):
            group.output = []
        elif word == "deleted":
            group.deleted = number != "0"
        elif word == "v":
            group.hidden = number != "0"
        elif word == "plain":
            group.deleted = group.hidden = False
        elif not (group.deleted or group.hidden):
            group.output.append(_written(token))
    raise damaged("it ends early")


def _written(token: re.Match[str]) -> str:
    if token[1]:
        return _REPLACED.get(token[1]) or token[0].rstrip() + " "
    return _PARAGRAPH_END if token[0] in ("\\\n", "\\\r") else token[0]

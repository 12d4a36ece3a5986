"""TEI prose: the body of each text, and the year of its source."""

import re

from lexpair.formats.documents.markup import Element, Role, name_of, paragraphs_of, parse_xml
from lexpair.formats.documents.running_text import RunningText

LEFT_OUT = frozenset(
    {"teiHeader", "facsimile", "standOff", "sourceDoc", "front", "back"}  # around the text
    | {"note", "fw", "figure", "figDesc", "formula", "desc", "speaker", "stage", "castList", "index"}  # beside it
    | {"del", "surplus", "rdg", "vocal", "kinesic", "incident", "gap"}  # struck out, a variant, or not words
)
_PARAGRAPHS = frozenset(
    {"text", "body", "div", "p", "ab", "head", "lg", "sp", "u", "item", "cell", "trailer", "byline", "epigraph"}
    | {"opener", "closer", "dateline", "salute", "signed", "argument"}
)
_BREAKS = ("lb", "pb", "cb")
_AS_PRINTED = ("sic", "orig", "abbr", "am")
_EDITED = ("corr", "reg", "expan", "ex")
_DATING = ("when", "when-iso", "from", "notBefore")
_YEAR = re.compile(r"(?<!\d)(1\d|20)\d\d(?!\d)")


def read(data: bytes) -> RunningText:
    root = parse_xml(data)
    return RunningText(paragraphs_of(root, _role), header_fields(root))


def header_fields(root: Element) -> dict[str, str]:
    """The earliest year in the source description, which is that of the first edition where several are named.

    The rest of a header describes the file. A corpus whose texts have different years has none.
    """
    years = {_earliest_year(source) for source in root.iter("{*}sourceDesc")} - {""}
    return {"year": years.pop()} if len(years) == 1 else {}


def is_left_out(element: Element) -> bool:
    """Whether an element is no running text. In a <choice> the editor's spelling is kept, since lexicons know it."""
    name = name_of(element)
    if name in _AS_PRINTED and name_of(choice := element.getparent()) == "choice":
        return any(name_of(variant) in _EDITED for variant in choice)
    return name in LEFT_OUT


def _earliest_year(source: Element) -> str:
    years = []
    for date in source.iter("{*}date"):
        if not any(parent.get("type") == "digitalSource" for parent in date.iterancestors()):
            written = " ".join([*(date.get(name, "") for name in _DATING), *date.itertext()])
            if year := _YEAR.search(written):
                years.append(year[0])
    return min(years, default="")


def _role(element: Element) -> Role:
    name = name_of(element)
    if is_left_out(element):
        return Role.LEFT_OUT
    if name in _PARAGRAPHS:
        return Role.PARAGRAPH
    if name in _BREAKS and element.get("break") == "no":
        return Role.INSIDE_WORD
    if name in ("l", "lb", "cb", "s", "space"):
        return Role.WORDS
    return Role.INLINE

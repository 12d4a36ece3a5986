"""TEI prose: the body of each text, and the year of its source."""

import re

from lexpair.formats.documents.markup import Element, Role, name_of, paragraphs_of, parse_xml
from lexpair.formats.documents.note_marks import without_note_mark
from lexpair.formats.documents.running_text import RunningText

LEFT_OUT = frozenset(
    {"teiHeader", "facsimile", "standOff", "sourceDoc", "front", "back"}  # around the text
    | {"note", "fw", "figure", "figDesc", "formula", "desc", "speaker", "stage", "castList", "index"}  # beside it
    | {"del", "surplus", "rdg", "vocal", "kinesic", "incident", "gap"}  # struck out, a variant, or not words
    | {"wit", "witDetail"}  # the sources of a variant
)
_PARAGRAPHS = frozenset(
    {"text", "body", "div", "p", "ab", "head", "lg", "sp", "u", "item", "cell", "trailer", "byline", "epigraph"}
    | {"opener", "closer", "dateline", "salute", "signed", "argument"}
)
_BREAKS = ("lb", "pb", "cb")
_EDITED = ("corr", "reg", "expan", "ex")
_POINTERS = ("from", "to", "loc")  # with one of these, an <app> stands apart from the text that it varies
_CLITIC = re.compile(r"n?['’]", re.IGNORECASE)
_DATING = ("when", "when-iso", "from", "notBefore")
_YEAR = re.compile(r"(?<!\d)(1\d|20)\d\d(?!\d)")


def read(data: bytes) -> RunningText:
    root = parse_xml(data)
    _space_words(root)
    for alternatives in root.iter("{*}choice", "{*}subst"):  # they hold only elements, so a space is indentation
        alternatives.text = (alternatives.text or "").strip()
        for alternative in alternatives:
            alternative.tail = (alternative.tail or "").strip()
    for styled in root.iter("{*}hi"):
        if styled.text and "sup" in styled.get("rend", "") + styled.get("rendition", ""):
            styled.text = without_note_mark(styled.text)
    return RunningText(paragraphs_of(root, _role), header_fields(root))


def header_fields(root: Element) -> dict[str, str]:
    """The earliest year in the source description, which is that of the first edition where several are named.

    The rest of a header describes the file. A corpus whose texts have different years has none.
    """
    years = {_earliest_year(source) for source in root.iter("{*}sourceDesc")} - {""}
    return {"year": years.pop()} if len(years) == 1 else {}


def is_left_out(element: Element) -> bool:
    """Whether an element is no running text. Of several readings of one passage, only one is."""
    name, parent = name_of(element), element.getparent()
    if parent is not None and name_of(parent) == "choice":
        return name in LEFT_OUT or element is not _chosen(parent)
    if name == "rdg" and (apparatus := next(element.iterancestors("{*}app"), None)) is not None:
        return element is not _base_reading(apparatus)
    return name in LEFT_OUT


def _chosen(choice: Element) -> Element | None:
    """The editor's first spelling, since lexicons know it, or else the first alternative."""
    alternatives = [one for one in choice if name_of(one) not in LEFT_OUT]
    return min(alternatives, key=lambda one: name_of(one) not in _EDITED, default=None)


def _base_reading(apparatus: Element) -> Element | None:
    """The <lem> of an <app>, or else its first <rdg>. None if the text has a reading of its own."""
    if any(map(apparatus.get, _POINTERS)):
        return None
    paths = ("{*}lem", "{*}rdgGrp/{*}lem", ".//{*}rdg")
    return next((reading for path in paths for reading in apparatus.iterfind(path)), None)


def _space_words(root: Element) -> None:
    """Put a space before each <w>, unless it is a clitic, a part of a word, or marked as joined to the one before."""
    is_joined = False
    for token in root.iter("{*}w", "{*}pc"):
        is_joined = is_joined or token.get("join") in ("left", "both") or token.get("part") in ("M", "F")
        is_word = name_of(token) == "w" and name_of(token.getparent()) != "w"
        if is_word and not is_joined and not _CLITIC.match(token.text or ""):
            token.text = f" {token.text or ''}"
        is_joined = token.get("join") in ("right", "both")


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

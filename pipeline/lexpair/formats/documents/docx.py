"""Word documents, as they read with every tracked change accepted."""

import posixpath
import re
from functools import partial

from lexpair.formats.documents.markup import Element, Role, attribute, name_of, paragraphs_of
from lexpair.formats.documents.running_text import RunningText, damaged
from lexpair.formats.documents.zipped import Package, part_name

_ROLES = {
    **dict.fromkeys(("del", "moveFrom", "instrText", "delInstrText", "rt"), Role.LEFT_OUT),
    **dict.fromkeys(("pPr", "rPr", "sdtPr", "tblPr", "oMathPara"), Role.LEFT_OUT),
    **dict.fromkeys(("tab", "ptab", "sym"), Role.WORDS),
    "Fallback": Role.LEFT_OUT,  # a second copy of a text box, for older programs
    "oMath": Role.LEFT_OUT,
    "txbxContent": Role.NOTE,
    "tc": Role.PARAGRAPH,
    "cr": Role.LINE_BREAK,
}
_CONTENTS_STYLE = re.compile(r"(toc|contents|index) ?(\d|heading)|table of figures", re.IGNORECASE)
_OFF = ("0", "false", "off")


def read(data: bytes) -> RunningText:
    package = Package(data)
    main = _related(package, "").get("officeDocument")
    if main is None:
        raise damaged("it names no main part")
    related = _related(package, main)
    contents_styles = _contents_styles(package.xml(related["styles"])) if "styles" in related else set()
    paragraphs = []
    for part in (main, *(related[notes] for notes in ("footnotes", "endnotes") if notes in related)):
        root = package.xml(part)
        _keep_only_text(root)
        _join_merged_paragraphs(root)
        paragraphs += paragraphs_of(root, partial(_role, contents_styles))
    return RunningText(paragraphs)


def _related(package: Package, part: str) -> dict[str, str]:
    """The parts that a part refers to, by their kind."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = package.xml(listing) if listing in package else []
    targets = {link.get("Type", "").rpartition("/")[2]: part_name(link.get("Target", ""), part) for link in links}
    return {kind: target for kind, target in targets.items() if target in package}


def _contents_styles(styles: Element) -> set[str]:
    """The ids of the styles for tables of contents. They are found by name, since ids are localised."""
    names = styles.iterfind("{*}style/{*}name")
    return {attribute(name.getparent(), "styleId") for name in names if _CONTENTS_STYLE.match(attribute(name, "val"))}


def _keep_only_text(root: Element) -> None:
    """Remove hidden runs and all text outside <w:t>, which is only indentation or the position of a drawing."""
    for element in root.iter():
        if not element.tag.endswith("}t"):
            element.text = None
        element.tail = None
    for hyphen in root.iter("{*}noBreakHyphen"):
        hyphen.text = "-"
    for hidden in list(root.iter("{*}vanish")):
        run = next(hidden.iterancestors("{*}r", "{*}p", "{*}rPrChange"), None)
        if run is not None and name_of(run) == "r" and attribute(hidden, "val") not in _OFF:
            run.clear()


def _join_merged_paragraphs(root: Element) -> None:
    """Join each paragraph whose end mark was deleted in a tracked change to the next."""
    for mark in root.findall(".//{*}p/{*}pPr/{*}rPr/{*}del"):
        paragraph = next(mark.iterancestors("{*}p"), None)
        following = None if paragraph is None else next(paragraph.itersiblings("{*}p"), None)
        if paragraph is not None and following is not None:
            paragraph.tag = "merged"
            following.insert(0, paragraph)


def _role(contents_styles: set[str], element: Element) -> Role:
    match name := name_of(element):
        case "p":
            style = element.find("{*}pPr/{*}pStyle")
            is_contents = style is not None and attribute(style, "val") in contents_styles
            return Role.LEFT_OUT if is_contents else Role.PARAGRAPH
        case "br":
            return Role.WORDS if attribute(element, "type") in ("page", "column") else Role.LINE_BREAK
        case "sdt":
            gallery = element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
            is_contents = gallery is not None and attribute(gallery, "val") == "Table of Contents"
            is_prompt = element.find("{*}sdtPr/{*}showingPlcHdr") is not None
            return Role.LEFT_OUT if is_contents or is_prompt else Role.INLINE
    return _ROLES.get(name, Role.INLINE)

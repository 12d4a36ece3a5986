"""Word documents, as they read with every tracked change accepted."""

import email
import posixpath
import re
from functools import partial
from itertools import islice

from lexpair.files.encoding import decode
from lexpair.files.sources import suffix_of
from lexpair.formats.documents import html, rtf
from lexpair.formats.documents.docx_runs import remove_hidden_text, remove_note_marks, value_of
from lexpair.formats.documents.markup import Element, Role, attribute, name_of, paragraphs_of
from lexpair.formats.documents.running_text import RunningText, damaged
from lexpair.formats.documents.zipped import Package, part_name

_ROLES = {
    **dict.fromkeys(("del", "moveFrom", "instrText", "delInstrText", "rt"), Role.LEFT_OUT),
    **dict.fromkeys(("pPr", "rPr", "sdtPr", "tblPr", "oMathPara"), Role.LEFT_OUT),
    **dict.fromkeys(("tab", "ptab", "sym"), Role.WORDS),
    "oMath": Role.LEFT_OUT,
    "txbxContent": Role.NOTE,
    "tc": Role.PARAGRAPH,
    "cr": Role.LINE_BREAK,
}
_CONTENTS_STYLE = re.compile(r"(toc|contents|index) ?(\d|heading)|table of figures", re.IGNORECASE)
_DROP_CAPS = ("drop", "margin")
_UNKNOWN_INSERT = "an inserted file of a kind that is not read. Open the document in Word, and save it again"


def read(data: bytes) -> RunningText:
    package = Package(data)
    main = dict(_related(package, "")).get("officeDocument")
    if main is None:
        raise damaged("it names no main part")
    links = _related(package, main)
    related = dict(links)
    styles = package.xml(related["styles"]).findall("{*}style") if "styles" in related else []
    text = RunningText([])
    for part in (main, *(related[notes] for notes in ("footnotes", "endnotes") if notes in related)):
        root = package.xml(part)
        remove_note_marks(root, styles)
        _keep_only_text(root)
        remove_hidden_text(root, styles)
        _join_paragraphs(root)
        text.paragraphs.extend(paragraphs_of(root, partial(_role, _contents_styles(styles))))
    for part in dict.fromkeys(target for kind, target in links if kind.lower() == "afchunk"):
        inserted = _inserted(part, package.read(part))
        text.paragraphs.extend(inserted.paragraphs)
        text.parts_left_out.extend(inserted.parts_left_out)
    return text


def _related(package: Package, part: str) -> list[tuple[str, str]]:
    """The parts that a part refers to, each after its kind."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = package.xml(listing) if listing in package else []
    targets = [(link.get("Type", "").rpartition("/")[2], part_name(link.get("Target", ""), part)) for link in links]
    return [(kind, target) for kind, target in targets if target in package]


def _inserted(name: str, data: bytes) -> RunningText:
    """The text of a file that a program put into the document (w:altChunk), for Word to convert on opening."""
    if data.startswith(b"PK"):
        return read(data)
    if data.startswith(rb"{\rtf"):
        return rtf.read(data)
    match suffix_of(name):
        case ".htm" | ".html" | ".xhtml":
            return RunningText(html.whole_page(decode(data)))
        case ".txt":
            return RunningText([line.strip() for line in decode(data).splitlines() if line.strip()])
        case ".mht" | ".mhtml":
            for page in email.message_from_bytes(data).walk():
                if page.get_content_type() == "text/html" and isinstance(body := page.get_payload(decode=True), bytes):
                    return RunningText(html.whole_page(decode(body)))
    return RunningText([], parts_left_out=[(f"part {name[:100]}", _UNKNOWN_INSERT)])


def _contents_styles(styles: list[Element]) -> set[str]:
    """The ids of the styles for tables of contents. They are found by name, since ids are localised."""
    return {attribute(style, "styleId") for style in styles if _CONTENTS_STYLE.match(value_of(style, "{*}name"))}


def _keep_only_text(root: Element) -> None:
    """Remove all text outside <w:t>, which is only indentation or the position of a drawing."""
    for element in root.iter():
        if not element.tag.endswith("}t"):
            element.text = None
        element.tail = None
    for hyphen in root.iter("{*}noBreakHyphen"):
        hyphen.text = "-"


def _join_paragraphs(root: Element) -> None:
    """Join a paragraph to the next if it is a drop cap, or if a tracked change deleted or moved its end mark."""
    # From the last to the first, so that a long row of them ends up side by side, and not nested.
    for paragraph in reversed(_running_on(root)):
        following = next(paragraph.itersiblings("{*}p"), None)
        if following is not None:
            paragraph.tag = "merged"
            following.insert(0, paragraph)


def _running_on(root: Element) -> list[Element]:
    paragraphs = []
    for sign in root.iter("{*}framePr", "{*}del", "{*}moveFrom"):
        owners = list(islice(sign.iterancestors(), 3))
        names = list(map(name_of, owners))
        if names == ["rPr", "pPr", "p"] or (names[:2] == ["pPr", "p"] and attribute(sign, "dropCap") in _DROP_CAPS):
            paragraphs.append(owners[names.index("p")])
    return list(dict.fromkeys(paragraphs))


def _role(contents_styles: set[str], element: Element) -> Role:
    match name := name_of(element):
        case "p":
            is_contents = value_of(element, "{*}pPr/{*}pStyle") in contents_styles
            return Role.LEFT_OUT if is_contents else Role.PARAGRAPH
        case "br":
            return Role.WORDS if attribute(element, "type") in ("page", "column") else Role.LINE_BREAK
        case "Fallback":  # for older programs: a second copy of a text box, but the only text of an emoji
            is_emoji = element.getparent().find("{*}Choice/{*}symEx") is not None
            return Role.INLINE if is_emoji else Role.LEFT_OUT
        case "sdt":
            is_contents = value_of(element, "{*}sdtPr/{*}docPartObj/{*}docPartGallery") == "Table of Contents"
            is_prompt = element.find("{*}sdtPr/{*}showingPlcHdr") is not None
            return Role.LEFT_OUT if is_contents or is_prompt else Role.INLINE
    return _ROLES.get(name, Role.INLINE)

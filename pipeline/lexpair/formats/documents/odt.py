"""OpenDocument text, as it reads with every tracked change accepted."""

from functools import partial

from lexpair.formats.documents.markup import Element, Role, attribute, name_of, paragraphs_of
from lexpair.formats.documents.running_text import RunningText, damaged, encrypted
from lexpair.formats.documents.zipped import Package

_MANIFEST = "META-INF/manifest.xml"
_STYLE_NAME = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}style-name"
_ROLES = {
    **dict.fromkeys(("p", "h"), Role.PARAGRAPH),
    **dict.fromkeys(("note", "frame", "custom-shape", "rect", "ellipse", "g"), Role.NOTE),
    **dict.fromkeys(("s", "tab"), Role.WORDS),
    **dict.fromkeys(("tracked-changes", "annotation", "note-citation", "note-ref", "number"), Role.LEFT_OUT),
    **dict.fromkeys(("table-of-content", "illustration-index", "table-index", "alphabetical-index"), Role.LEFT_OUT),
    **dict.fromkeys(("forms", "object", "binary-data", "ruby-text", "page-number", "script"), Role.LEFT_OUT),
    "line-break": Role.LINE_BREAK,
}


def read(data: bytes) -> RunningText:
    package = Package(data)
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise encrypted()
    content = package.xml("content.xml")
    text = content.find("{*}body/{*}text")
    if text is None:
        raise damaged("it has no body of text")
    return RunningText(paragraphs_of(text, partial(_role, _hidden_styles(content))))


def _hidden_styles(content: Element) -> set[str]:
    properties = content.iterfind("{*}automatic-styles/{*}style/{*}text-properties")
    return {attribute(found.getparent(), "name") for found in properties if attribute(found, "display") == "none"}


def _role(hidden_styles: set[str], element: Element) -> Role:
    name = name_of(element)
    describes_picture = name in ("title", "desc") and "svg" in element.tag
    if describes_picture or element.get(_STYLE_NAME) in hidden_styles:
        return Role.LEFT_OUT
    return _ROLES.get(name, Role.INLINE)

"""OpenDocument text, as it reads with every tracked change accepted."""

import re
from collections.abc import Callable
from functools import partial

from lexpair.formats.documents.markup import Element, Role, attribute, name_of, paragraphs_of
from lexpair.formats.documents.note_marks import without_note_mark
from lexpair.formats.documents.running_text import RunningText, damaged, encrypted
from lexpair.formats.documents.styles import inherited
from lexpair.formats.documents.zipped import Package

_MANIFEST = "META-INF/manifest.xml"
_STYLE_NAME = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}style-name"
_ROLES = {
    **dict.fromkeys(("p", "h"), Role.PARAGRAPH),
    **dict.fromkeys(("note", "frame", "custom-shape", "rect", "ellipse", "g"), Role.NOTE),
    **dict.fromkeys(("s", "tab"), Role.WORDS),
    **dict.fromkeys(("tracked-changes", "annotation", "note-citation", "note-ref", "number"), Role.LEFT_OUT),
    **dict.fromkeys(("table-of-content", "illustration-index", "table-index", "alphabetical-index"), Role.LEFT_OUT),
    **dict.fromkeys(("user-index", "object-index"), Role.LEFT_OUT),
    **dict.fromkeys(("forms", "object", "binary-data", "ruby-text", "page-number", "script"), Role.LEFT_OUT),
    "line-break": Role.LINE_BREAK,
}
_RAISED = re.compile(r"super|[1-9]")  # a position is "super", "sub" or a percentage
_ALWAYS = ("", "1", "true")


def read(data: bytes) -> RunningText:
    package = Package(data)
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise encrypted()
    content = package.xml("content.xml")
    text = content.find("{*}body/{*}text")
    if text is None:
        raise damaged("it has no body of text")
    styles = content.findall("{*}automatic-styles/{*}style")
    if "styles.xml" in package:
        styles += package.xml("styles.xml").findall("{*}styles/{*}style")
    raised = _styles_with(styles, "text-position", lambda position: bool(_RAISED.match(position)))
    for span in text.iter("{*}span"):
        if span.text and span.get(_STYLE_NAME) in raised:
            span.text = without_note_mark(span.text)
    for field in list(filter(_is_hidden, text.iter("{*}hidden-paragraph"))):
        next(field.iterancestors("{*}p", "{*}h"), field).clear(keep_tail=True)
    hidden = _styles_with(styles, "display", lambda display: display == "none")
    return RunningText(paragraphs_of(text, partial(_role, hidden)))


def _styles_with(styles: list[Element], name: str, holds: Callable[[str], bool]) -> set[str]:
    """The names of the styles in which a property of the text, their own or inherited, has a value that `holds`."""
    own: dict[str, bool | None] = {}
    for style in styles:
        properties = style.find("{*}text-properties")
        value = "" if properties is None else attribute(properties, name)
        own[attribute(style, "name")] = holds(value) if value else None
    parents = {attribute(style, "name"): attribute(style, "parent-style-name") for style in styles}
    return {style for style, setting in inherited(own, parents).items() if setting}


def _is_hidden(element: Element) -> bool:
    """Whether the condition for hiding an element held when the file was saved."""
    if recorded := attribute(element, "is-hidden"):
        return recorded == "true"
    return attribute(element, "condition").rpartition(":")[2].lower() in _ALWAYS


def _role(hidden_styles: set[str], element: Element) -> Role:
    name = name_of(element)
    describes_picture = name in ("title", "desc") and "svg" in element.tag
    display = attribute(element, "display") if name == "section" else ""
    is_conditional = name == "hidden-text" or display == "condition"
    is_hidden = display == "none" or (is_conditional and _is_hidden(element))
    if describes_picture or is_hidden or element.get(_STYLE_NAME) in hidden_styles:
        return Role.LEFT_OUT
    return _ROLES.get(name, Role.INLINE)

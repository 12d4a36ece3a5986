"""XML parsed safely, and a tree of elements read as paragraphs."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import TypeAlias

from lxml import etree

from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.running_text import damaged

Element: TypeAlias = etree._Element

_LINE_BREAK = "\u2028"
_BLANK_LINE = re.compile(r"\n{2,}")
_GLUE = "\0"  # no XML can hold it
_GLUED = re.compile(rf"-? ?{_GLUE}[ {_GLUE}]*")
_TOO_LONG = re.compile(r"too (long|big)|huge|limit exceeded", re.IGNORECASE)  # as the versions of libxml2 word it


class Role(Enum):
    """What an element is to the running text."""

    INLINE = auto()
    PARAGRAPH = auto()
    LINES = auto()
    """A paragraph whose own line ends count."""
    NOTE = auto()
    """A footnote or text box. It interrupts a sentence, so it is read after the main text."""
    LEFT_OUT = auto()
    WORDS = auto()
    """Inline text with a space added on either side."""
    LINE_BREAK = auto()
    INSIDE_WORD = auto()
    """A break inside a word. The parts around it are joined, dropping any space or hyphen."""


class _NoOtherFiles(etree.Resolver):
    """Resolves every external reference to nothing. Otherwise lxml would open a local DTD that a document names."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def parse_xml(data: bytes) -> Element:
    """Parse XML and return its root. Nothing is fetched, and a file that declares entities is refused."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    parser.resolvers.add(_NoOtherFiles())
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if is_too_deep(error.msg):
            raise UnreadableError("over the limit of 256 elements inside one another. Save it as plain text") from None
        if _TOO_LONG.search(error.msg):
            raise UnreadableError(
                f"over the limit of 10 MB for a text between two tags, or for a tag (line {error.lineno}). "
                "Split that into paragraphs"
            ) from None
        raise damaged(f"broken XML: {error.msg}") from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise UnreadableError("XML that declares entities, which are never expanded. Replace them by their text")
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise UnreadableError(f"XML with the entity {entity.text}, which is never expanded. Replace it by its text")
    return root


def is_too_deep(message: str) -> bool:
    """Whether an error of libxml2 is about its limit on nesting."""
    return "Excessive depth" in message


def name_of(element: Element) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """The value of an attribute in any namespace, or "" if the element lacks it."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def paragraphs_of(root: Element, role_of: Callable[[Element], Role]) -> list[str]:
    """The text under an element, and then that of the notes in it."""
    walk = _Walk(role_of)
    walk.notes.append(root)
    for note in walk.notes:  # the list grows meanwhile
        walk.read(note)
        walk.end_paragraph()
    return walk.paragraphs


class _Walk:
    def __init__(self, role_of: Callable[[Element], Role]) -> None:
        self.paragraphs: list[str] = []
        self.notes: list[Element] = []
        self._parts: list[str] = []
        self._role_of = role_of

    def read(self, root: Element) -> None:
        """Read an element's content. Unclosed tags nest deeper than Python can recurse, so the walk has a stack."""
        unfinished = [self._content(root, keep_lines=False)]
        while unfinished:
            if child := next(unfinished[-1], None):
                unfinished.append(self._element(*child))
            else:
                unfinished.pop()

    def end_paragraph(self) -> None:
        if not self._parts:
            return
        text = "\n".join(" ".join(line.split()) for line in "".join(self._parts).split(_LINE_BREAK))
        if _GLUE in text:
            text = _GLUED.sub("", text)
        self.paragraphs += filter(None, _BLANK_LINE.split(text.strip()))
        self._parts.clear()

    def _add(self, text: str | None, keep_lines: bool) -> None:
        if text:
            self._parts.append(text.replace("\n", _LINE_BREAK) if keep_lines else text)

    def _content(self, element: Element, keep_lines: bool) -> Iterator[tuple[Element, bool]]:
        """Add an element's own text, and yield each child at the point where it is to be read."""
        self._add(element.text, keep_lines)
        for child in element:
            yield child, keep_lines
            self._add(child.tail, keep_lines)

    def _element(self, element: Element, keep_lines: bool) -> Iterator[tuple[Element, bool]]:
        match role := self._role_of(element):
            case Role.INLINE:
                yield from self._content(element, keep_lines)
            case Role.PARAGRAPH | Role.LINES:
                self.end_paragraph()
                yield from self._content(element, keep_lines or role is Role.LINES)
                self.end_paragraph()
            case Role.NOTE:
                self.notes.append(element)
            case Role.WORDS:
                self._parts.append(" ")
                yield from self._content(element, keep_lines)
                self._parts.append(" ")
            case Role.LINE_BREAK:
                self._parts.append(_LINE_BREAK)
            case Role.INSIDE_WORD:
                self._parts.append(_GLUE)

"""From token XML to a batch.

To ask lxml for each word's text and attributes would take twice as long as parsing. So the tree is tidied and written
out again. It is then so regular that it can be cut into keys at every `<`, and each distinct key is described once.
"""

import re
from collections.abc import Iterable
from typing import ClassVar

import numpy as np
from lxml import etree

from lexpair.errors import LexpairError
from lexpair.files.faults import UnreadableError
from lexpair.formats.assembly import GLUED, NO_TOKEN, Assembler
from lexpair.formats.documents import tei
from lexpair.formats.documents.markup import Element, name_of, parse_xml
from lexpair.formats.xml_keys import DOCUMENT_NAME, TOKENS, Markup, Trait
from lexpair.native.arrays import Array, Growing
from lexpair.native.interner import Interner
from lexpair.native.kernels import PADDING, padded
from lexpair.tokens.batch import Batch, one_line, short_fields
from lexpair.tokens.documents import Document, DocumentTable
from lexpair.tokens.pieces import Piece

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>")
_ATTRIBUTE_NAME = re.compile(rb"[ :]([A-Za-z][\w.-]*)=")
_SAMPLE_BYTES = 4096


class XmlReader(Assembler):
    document_names: ClassVar[tuple[str, ...]] = ("TEI", "doc", "text")
    """Element names in order of preference. The first that a file has is taken for its documents."""

    def __init__(self, markup: Markup) -> None:
        super().__init__()
        self.markup, self._keys, self._traits = markup, Interner(), Growing(np.uint8)

    def prepare(self, root: Element) -> None:
        """Take out what is no running text, just as it is left out of TEI prose."""
        for element in list(root.iterdescendants(*_any_namespace(tei.LEFT_OUT - {"teiHeader"} | {"choice"}))):
            for part in filter(tei.is_left_out, [element, *element]):
                part.clear()

    def fields(self, document: Element) -> dict[str, str]:
        """A document's metadata: its element's attributes, and the fields of the nearest TEI header."""
        headers = (next(outer.iterchildren(), None) for outer in (document, *document.iterancestors()))
        header = next((one for one in headers if one is not None and name_of(one) == "teiHeader"), None)
        own = [(name, value.removeprefix("#")) for name, value in document.items() if "}" not in name and name != "id"]
        return short_fields(own) | ({} if header is None else tei.header_fields(header))

    def read_piece(self, piece: Piece) -> Batch:
        root = _parse(piece)
        self.prepare(root)
        elements = self._document_elements(root)
        documents = [self._document(piece, element) for element in elements]
        for element in elements:
            element.tag = DOCUMENT_NAME
        # Ids and the like would make every key a new one.
        etree.strip_attributes(root, *_any_namespace(_attribute_names(piece.content) - self.markup.attributes))

        keys = self._keys_of(root)
        if _has_markup_in_tokens(self._traits.values[keys]):
            for word in list(filter(len, root.iter(*_any_namespace(TOKENS)))):
                _flatten(word)
            keys = self._keys_of(root)
        tokens, spaces, sentences, events = self.assemble(keys, _flags(self._traits.values[keys]))
        placed = [document._replace(first_sentence=first) for document, first in zip(documents, events[:, 2].tolist())]
        return Batch(self.types, tokens, spaces, sentences, DocumentTable.of([piece.whole_file(), *placed]))

    def _document_elements(self, root: Element) -> list[Element]:
        """The elements that are documents. Speeches with ids are preferred, since ParlaMint's metadata is by speech."""
        first_speech = next(root.iter("{*}u"), None)
        if first_speech is not None and first_speech.get(_XML_ID):
            return list(root.iter("{*}u"))
        return next(filter(None, (list(root.iter(name)) for name in _any_namespace(self.document_names))), [root])

    def _document(self, piece: Piece, element: Element) -> Document:
        whole = piece.whole_file(self.fields(element))
        return whole._replace(id=one_line(element.get(_XML_ID) or element.get("id") or whole.id))

    def _keys_of(self, root: Element) -> Array:
        data = padded(etree.tostring(root, encoding="utf-8").replace(b"\n", b" "))
        starts = np.flatnonzero(data == ord("<"))
        keys = self._keys.add_spans(data, starts, np.diff(starts, append=len(data) - PADDING))
        meanings = list(map(self.markup.meaning, self._keys.strings.since(len(self.types)).to_list()))
        self.describe([token for token, _ in meanings])
        self._traits.extend([traits for _, traits in meanings])
        return keys


def _any_namespace(names: Iterable[str]) -> list[str]:
    return [f"{{*}}{name}" for name in names]


def _parse(piece: Piece) -> Element:
    """Parse a piece without its XML declaration, since the content has already been converted to UTF-8."""
    declaration = _DECLARATION.match(piece.content)
    try:
        return parse_xml(piece.content[declaration.end() :] if declaration else piece.content)
    except UnreadableError as error:
        raise LexpairError(f"{piece.file} is {error}.") from None


def _attribute_names(content: bytes) -> set[str]:
    """The attribute names in a sample from the middle of a file, far from its header, plus those of ids and links."""
    middle = len(content) // 2
    names = set(_ATTRIBUTE_NAME.findall(content, middle, middle + _SAMPLE_BYTES))
    return {name.decode() for name in names} | {"id", "n", "target"}


def _have(traits: Array, trait: Trait) -> Array:
    return np.asarray(traits & trait.value != 0)


def _has_markup_in_tokens(traits: Array) -> bool:
    return bool((_have(traits[:-1], Trait.OPENS_TOKEN) & ~_have(traits[1:], Trait.CLOSES_TOKEN)).any())


def _flatten(word: Element) -> None:
    """Replace a word that holds words (*del* for *de el*) by them, and strip any other markup inside a word."""
    parts = word.findall("{*}w")
    for part in parts:
        part.text = part.text or part.get("norm")
    if parts:
        word.text = None
    else:
        etree.strip_tags(word, "*")


def _flags(traits: Array) -> Array:
    flags = np.where(_have(traits, Trait.JOINS_RIGHT), np.uint8(GLUED), np.uint8(0))
    joining_left = np.flatnonzero(_have(traits, Trait.JOINS_LEFT))
    if len(joining_left):
        tokens = np.flatnonzero(_have(traits, Trait.OPENS_TOKEN))
        flags[tokens[np.maximum(tokens.searchsorted(joining_left) - 1, 0)]] = GLUED
    # A paragraph inside a sentence, as in a quotation, does not end it.
    paragraphs, opened, closed = (
        np.flatnonzero(_have(traits, trait))
        for trait in (Trait.BOUNDS_PARAGRAPH, Trait.OPENS_SENTENCE, Trait.CLOSES_SENTENCE)
    )
    flags[paragraphs[opened.searchsorted(paragraphs) > closed.searchsorted(paragraphs)]] = NO_TOKEN
    return flags

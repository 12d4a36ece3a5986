"""The British National Corpus, XML edition: token XML with a header and multi-word units of its own."""

import re
from dataclasses import dataclass

from lexpair.formats.base import File
from lexpair.formats.documents.markup import Element
from lexpair.formats.token_xml import TokenXml
from lexpair.formats.xml_keys import NO_WORD
from lexpair.formats.xml_reader import XmlReader
from lexpair.tokens.batch import short_fields

_C5_WORD = re.compile(r' c5="[^<>]{0,200}>[^<>]{0,200}</w>')
_YEAR = re.compile(r"[12]\d{3}")


@dataclass(frozen=True)
class Bnc(TokenXml):
    name = "bnc"

    @classmethod
    def recognises(cls, file: File) -> bool:
        return file.head.lstrip().startswith("<") and ("<bncDoc" in file.head or _C5_WORD.search(file.head) is not None)

    def reader(self) -> "BncReader":
        return BncReader(self.markup)


class BncReader(XmlReader):
    document_names = ("bncDoc", *XmlReader.document_names)

    def prepare(self, root: Element) -> None:
        """Mark the parts of multi-word units (*of course*) as no words. Notes and stage directions are kept."""
        for unit in root.iter("mw"):
            for word in unit.iter("w"):
                word.set(self.markup.tag, NO_WORD)

    def fields(self, document: Element) -> dict[str, str]:
        fields = []
        for element in document.iter("classCode", "creation"):
            if element.get("scheme") == "DLEE":
                fields.append(("genre", element.text or ""))
            elif year := _YEAR.match(element.get("date", "")):
                fields.append(("year", year[0]))
        return short_fields(fields)

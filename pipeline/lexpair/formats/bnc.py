"""The British National Corpus, XML edition."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lxml import etree

from lexpair.errors import LexpairError
from lexpair.files.streams import fill
from lexpair.formats.base import File, Format, ReadOptions
from lexpair.tokens.batch import Batch, short_fields
from lexpair.tokens.collector import Collector
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import CLAWS5, TagSet

MAX_FILE_BYTES = 128 << 20
"""The corpus's largest file has about 20 MB."""


@dataclass(frozen=True)
class Bnc(Format):
    name = "bnc"
    piece_bytes = 32 << 20
    holds_gil = True

    tagset: TagSet = CLAWS5

    @classmethod
    def recognises(cls, file: File) -> bool:
        return file.head.lstrip().startswith("<") and re.search(r"<bncDoc\b|<w [^<>]*\bc5=", file.head) is not None

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Bnc":
        if "<!ENTITY" in file.head:
            raise LexpairError(
                f"{file.name} declares XML entities, which are never expanded. Replace them by their text."
            )
        return cls(options.own_tagset or CLAWS5)

    def describe(self) -> str:
        return f"lemmas from hw; tags {self.tagset.name}"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        stream, content, chunk = file.utf8(), bytearray(), memoryview(bytearray(1 << 20))
        while filled := fill(stream, chunk):
            content += chunk[:filled]
            if len(content) > MAX_FILE_BYTES:
                raise LexpairError(
                    f"{file.name} is over the limit of {MAX_FILE_BYTES >> 20} MB for one BNC text. Split it."
                )
        yield Piece(file.name, file.mend(bytes(content)), len(content))

    def reader(self) -> "BncReader":
        return BncReader(self.tagset)


class BncReader(Collector):
    def __init__(self, tagset: TagSet) -> None:
        super().__init__(tagset.class_of)

    def read_piece(self, piece: Piece) -> Batch:
        elements = etree.iterparse(
            io.BytesIO(piece.content), tag=("s", "classCode", "creation"), encoding="utf-8",
            resolve_entities=False, load_dtd=False, no_network=True,
        )  # fmt: skip
        fields = []
        try:
            for _, element in elements:
                if element.tag == "s":
                    self._sentence(element)
                    element.clear()
                elif element.get("scheme") == "DLEE":
                    fields.append(("genre", element.text or ""))
                elif re.match(r"[12]\d{3}", element.get("date", "")):
                    fields.append(("year", element.get("date")[:4]))
        except etree.XMLSyntaxError as error:
            raise LexpairError(
                f"{piece.file}, line {error.lineno}: broken XML ({error.msg}). Copy the file again."
            ) from None
        document = piece.whole_file(short_fields(fields))
        name = elements.root.get("{http://www.w3.org/XML/1998/namespace}id")
        return self.finish([document._replace(id=name or document.id)])

    def _sentence(self, sentence: Any) -> None:
        in_units = {word for unit in sentence.iter("mw") for word in unit.iter("w")}
        for word in sentence.iter("w", "c"):
            text = word.text or ""
            if form := text.strip():
                tag = "MW" if word in in_units else word.get("c5", "")
                self.add(form, word.get("hw") or form, tag, text[-1].isspace() or word.tail is not None)
        self.end_sentence()

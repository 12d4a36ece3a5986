"""XML with a <w> element a word, whose attributes give its lemma and tag: TEI, the Spoken BNC2014 and the like."""

import html
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

from lexpair.files.encoding import Strays, mended
from lexpair.files.faults import UnreadableError
from lexpair.formats.base import File, Format, ReadOptions
from lexpair.formats.lemma_cells import Lemmas
from lexpair.formats.xml_keys import Markup, attributes_in, tag_of
from lexpair.formats.xml_reader import XmlReader
from lexpair.tokens import tagsets
from lexpair.tokens.pieces import Piece
from lexpair.tokens.tagsets import CLAWS5, UPOS, TagSet

MAX_FILE_BYTES = 128 << 20
"""A file is parsed whole. The BNC's largest has about 20 MB."""

_LEMMA_NAMES = ("lemma", "hw")
_TAG_NAMES = ("c5", "upos", "msd", "pos", "xpos", "c7", "c6", "tag", "type", "ana")  # best first
_WORD = re.compile(r"<(?:\w+:)?w\s([^<>]*)>([^<]*)")
_ANNOTATED_WORD = re.compile(rf"<(?:\w+:)?w\s[^<>]*(?<![\w:])(?:{'|'.join(_LEMMA_NAMES)}|c5|[ux]?pos|msd)\s*=")
_SENTENCE = re.compile(r"<(?:\w+:)?s(?:entence)?[\s>]")
_SAMPLE_WORDS = 100


@dataclass(frozen=True)
class TokenXml(Format):
    name = "xml"
    piece_bytes = 32 << 20
    holds_gil = True

    markup: Markup

    @classmethod
    def recognises(cls, file: File) -> bool:
        return file.head.lstrip().startswith("<") and _ANNOTATED_WORD.search(file.head) is not None

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> Self:
        words = list(islice(_WORD.finditer(file.head), _SAMPLE_WORDS))
        if not words:
            raise UnreadableError("not XML with a <w> element for each word. Check --format")
        attributes = [attributes_in(word[1]) for word in words]
        present = {name for own in attributes for name in own}

        def values_of(name: str) -> list[str]:
            return [own.get(name, "") for own in attributes]

        line = file.head.count("\n", 0, words[0].start()) + 1
        tags = {name: list(map(tag_of, values_of(name))) for name in _TAG_NAMES if name in present}
        tag, tagset = _choose_tag(tags, options.own_tagset, f"{file.name}, line {line}")
        fine_tag = next((name for name in ("xpos", "pos") if name in present and name != tag), "")
        lemma = next((name for name in _LEMMA_NAMES if name in present), "")
        forms = [html.unescape(word[2]) for word in words]
        markup = Markup(
            tag=tag,
            lemma=lemma,
            fine_tag=fine_tag if tagset is UPOS else "",
            tagset=tagset,
            lemmas=Lemmas.of([form.strip() for form in forms], values_of(lemma)),
            marks_sentences=_SENTENCE.search(file.head) is not None,
            holds_spaces=any(form.strip() and form.endswith(" ") for form in forms),
        )
        return cls(markup)

    def describe(self) -> str:
        markup = self.markup
        lemmas = f"; lemmas from {markup.lemma}" if markup.lemmas is Lemmas.GIVEN else markup.lemmas.value
        return f"tags {markup.tagset.name} from {markup.tag}{lemmas}"

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        content = io.BufferedReader(file.utf8()).read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise UnreadableError(f"over the limit of {MAX_FILE_BYTES >> 20} MB for one XML file. Split it")
        strays = Strays()
        yield Piece(file.name, mended(content, strays), len(content), strays=strays)

    def reader(self) -> XmlReader:
        return XmlReader(self.markup)


def _choose_tag(tags: dict[str, list[str]], own: TagSet | None, where: str) -> tuple[str, TagSet]:
    """The first attribute whose values are of a known tag set."""
    if "c5" in tags and not own:
        return "c5", CLAWS5
    for name, values in tags.items():
        if tagset := tagsets.identify(values, own):
            return name, tagset
    if not tags:
        raise UnreadableError("XML whose words have no tag, in an attribute such as pos. Add the plain text instead")
    raise tagsets.unknown_tagset(where, tags.get("pos") or next(iter(tags.values())))

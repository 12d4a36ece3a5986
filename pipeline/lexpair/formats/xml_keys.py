"""What the parts of token XML mean. A *key* is a tag with the text after it, as lxml writes them: `<w pos="JJ">hot`."""

import re
from enum import IntFlag, auto
from html import unescape
from typing import NamedTuple

from lexpair.formats.assembly import BREAK, DOCUMENT, IGNORED, TOKEN, Token, marker, role_by_punctuation
from lexpair.formats.lemma_cells import Lemmas
from lexpair.tokens.tagsets import TagSet, treebank_class
from lexpair.words import OTHER

TOKENS = ("w", "pc", "c")
DOCUMENT_NAME = "lexpair-document"
"""The name that each document's element is renamed to before the tree is cut into keys."""
NO_WORD = "(part)"
"""The tag of a token that counts as other, whatever the file says."""

_SENTENCES = ("s", "sentence")
_PARAGRAPHS = ("p", "ab", "head", "u", "sp", "item", "cell", "div", "text")
_KEY = re.compile(r"<(/?)(?:[^\s:>]+:)?([^\s/>]+)([^>]*)>(.*)", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_UPOS_FEATURE = re.compile(r"UPosTag=(\w+)", re.IGNORECASE)


class Trait(IntFlag):
    """The structure that a key opens or closes, and whether its token joins a neighbour."""

    NONE = 0
    OPENS_TOKEN = auto()
    CLOSES_TOKEN = auto()
    OPENS_SENTENCE = auto()
    CLOSES_SENTENCE = auto()
    BOUNDS_PARAGRAPH = auto()
    JOINS_LEFT = auto()
    JOINS_RIGHT = auto()


_JOINS = {"left": Trait.JOINS_LEFT, "right": Trait.JOINS_RIGHT, "both": Trait.JOINS_LEFT | Trait.JOINS_RIGHT}


class Markup(NamedTuple):
    """The layout of token XML: the attributes that hold tag and lemma ("" if absent), and how tokens are spaced."""

    tag: str
    lemma: str
    fine_tag: str
    """The attribute with the Penn tag, if `tag` is a UPOS. It identifies the parts of proper names."""
    tagset: TagSet
    lemmas: Lemmas
    marks_sentences: bool
    holds_spaces: bool
    """Whether the space after a word is inside its element. If not, words are spaced unless `join` says otherwise."""

    @property
    def attributes(self) -> set[str]:
        return {self.tag, self.lemma, self.fine_tag, "join", "norm"}

    def meaning(self, key: str) -> tuple[Token, Trait]:
        parts = _KEY.match(key)
        assert parts, "lxml escapes every < that starts no tag"
        closes, name, attributes, text = parts.groups()
        is_empty = attributes.endswith("/")
        if name in TOKENS and not is_empty:
            return (marker(IGNORED), Trait.CLOSES_TOKEN) if closes else self._token(attributes_in(attributes), text)
        if name == DOCUMENT_NAME:
            return marker(BREAK if closes else DOCUMENT), Trait.NONE
        if name in _SENTENCES and not is_empty:
            return marker(BREAK), Trait.CLOSES_SENTENCE if closes else Trait.OPENS_SENTENCE
        if name in _SENTENCES or name in _PARAGRAPHS:
            return marker(BREAK), Trait.BOUNDS_PARAGRAPH
        return marker(IGNORED), Trait.NONE

    def _token(self, attributes: dict[str, str], text: str) -> tuple[Token, Trait]:
        form, tag = _plain(text), tag_of(attributes.get(self.tag, ""))
        if not form:
            return marker(IGNORED), Trait.OPENS_TOKEN
        fine_tag = attributes.get(self.fine_tag, "")
        if tag == NO_WORD or not (tag or form[0].isalnum()):  # punctuation need not have a tag
            pos = OTHER
        else:
            pos = treebank_class(tag, fine_tag) if fine_tag else self.tagset.class_of(tag)
        role = TOKEN if self.marks_sentences else role_by_punctuation(form)
        join = "right" if self.holds_spaces and not text[-1].isspace() else attributes.get("join", "")
        traits = Trait.OPENS_TOKEN | _JOINS[join] if join in _JOINS else Trait.OPENS_TOKEN
        return self.lemmas.token(form, attributes.get(self.lemma, ""), tag, pos, role, fine_tag), traits


def attributes_in(text: str) -> dict[str, str]:
    return {name: _plain(double or single) for name, double, single in _ATTRIBUTE.findall(text)}


def tag_of(value: str) -> str:
    """The tag in an attribute, which may be a pointer (`#NN`), or features (`UPosTag=NOUN|Number=Sing`)."""
    found = _UPOS_FEATURE.search(value) if "=" in value else None
    return found[1] if found else value.removeprefix("#") or value


def _plain(text: str) -> str:
    return " ".join(unescape(text).split())

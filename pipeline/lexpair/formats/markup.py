"""Markup in what was taken for prose. Bits of HTML are taken out; a file of other tags is no prose at all."""

import html
import html.entities
import re
from functools import lru_cache
from itertools import accumulate

_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|img|ins|mark|small|span|strike|strong|sub|sup|tt|u|wbr"
_BLOCK = (
    "article|blockquote|body|center|dd|div|dl|dt|figcaption|figure|h[1-6]|hr|html|li|ol|p|pre|section|table|tbody|"
    "td|th|thead|tr|ul"
)
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*+\s*/?"""
_HTML = re.compile(
    rf"<(?:/?(?:(?P<block>{_BLOCK})|{_INLINE}){_ATTRIBUTES}>|(?P<br>/?br\s*/?>\n?)"
    rf"|(?P<hidden>script|style){_ATTRIBUTES}>[^<]*</(?P=hidden)>|!--[^<>]*-->)",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,8});")

_SAMPLE_CHARS = 4000
_COMMON_WORDS = (" the ", " and ", " to ", " of ", " a ", " in ", " I ", " you ", " was ", " is ")
_CHARS_A_COMMON_WORD = 120  # prose has one of them in about 30
_OTHER_TAG = re.compile(r"</[A-Za-z][\w:.-]*>|<[A-Za-z][\w:.-]*(?:\s+[\w:-]+=[^<>]*|\s*/)>|<\?xml|<!DOCTYPE")
_MOST_TAGS = 0.01
_TAG = r"(?:NN|VB|VV|JJ|RB|PRP|AJ|PN)[A-Z0-9$]{0,2}|DT|IN|CC|AT0?|NP|VP|PP|NOUN|VERB|ADJ|ADV|ADP|DET|PRON|PROPN|PUNCT"
_ANNOTATION = re.compile(
    rf"(?<![A-Za-z'’-])(?:{_TAG})(?<!\sIN)(?<!\sAT)(?![A-Za-z'’])"  # a well-known tag, however it is attached
    r"|\b[BI]-[A-Z]{2,}|(?<=\S)[ \t]O$",  # chunks and names
    re.MULTILINE,
)
_WORD_AND_TAG = re.compile(r"(?<!\S)[^\W_]+(?:[/|_\\^#:][\w$.+-]{1,20}){1,3}(?!\S)")
_MOST_ANNOTATIONS, _FEWEST = 0.15, 3


def without_html(text: str) -> tuple[str, int]:
    """The text that a browser would show, and how many tags there were."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    return _HTML.subn(_space, text) if "<" in text else (text, 0)


def _character(entity: re.Match[str]) -> str:
    if entity[1][0] != "#" and f"{entity[1]};" not in html.entities.html5:
        return entity[0]
    return html.unescape(f"&{entity[1]};")


def _space(tag: re.Match[str]) -> str:
    if tag["block"]:
        return "\n\n"
    return "\n" if tag["br"] else ""


@lru_cache(maxsize=4)  # called when a file is recognised, and again for its layout
def is_plainly_prose(head: str) -> bool:
    """A quick test that most English passes, and that tags and columns do not."""
    sample = head[:_SAMPLE_CHARS]
    if "<" in sample or ("\t" in sample and sample.count("\t") * _CHARS_A_COMMON_WORD > len(sample)):
        return False
    enough = len(sample) / _CHARS_A_COMMON_WORD
    return any(seen > enough for seen in accumulate(map(sample.count, _COMMON_WORDS)))


def first_line_of_no_prose(head: str) -> tuple[int, str] | None:
    """If a text is made of tags or columns: the first line that shows it, with its number."""
    sample = head[:_SAMPLE_CHARS]
    lines = sample.split("\n")
    words = len(sample.split())
    tags = [len(_OTHER_TAG.findall(_HTML.sub("", line))) for line in lines] if "<" in sample else []
    annotations = [len(_ANNOTATION.findall(line)) for line in lines]
    joined = [len(_WORD_AND_TAG.findall(line)) for line in lines]
    rows = [int("\t" in line.strip() and " " not in line.strip()) for line in lines]
    starts_as_markup = _OTHER_TAG.match(sample.lstrip()) and any(tags)
    for counts, is_telling in [
        (tags, starts_as_markup or sum(tags) >= max(2, _MOST_TAGS * words)),
        (annotations, sum(annotations) >= max(_FEWEST, _MOST_ANNOTATIONS * words)),
        (joined, sum(joined) >= max(_FEWEST, words / 2)),
        (rows, sum(rows) >= max(_FEWEST, sum(map(bool, lines)) / 2)),
    ]:
        if is_telling:
            return next((number, line) for number, (line, count) in enumerate(zip(lines, counts), 1) if count)
    return None

"""Markdown in rows and plain text, as Reddit and chat programs write it. Paragraphs without its marks stay."""

import re
from functools import cache
from typing import TYPE_CHECKING

from lexpair.tokens.pieces import Piece

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Not a spoiler (>!), a face (>_<, >:) or an amount (>5, >=).
_QUOTED = re.compile(r"^ {0,3}(?:>|&gt;)(?![!_.:=<;\d]|&lt;| ?[\d.]+ ?%).*", re.MULTILINE)
_NEW_SPEAKER = re.compile(r" *(?:>>|&gt;&gt;)")
_FENCE = re.compile(r"^ {0,3}```+[^`\n]*$", re.MULTILINE)
_LINK = re.compile(r"\]\((?:https?://|mailto:|www\.|\.{0,2}/|#\w)")
_EMPHASIS = re.compile(r"\*(?<![\w*]\*)(\*{0,2})[^\W\d](?:[^*\n]{0,300}[^*\s])?\*\1(?![\w*])")
_STRUCK = re.compile(r"~(?<!~~)~\w[^~\n]{0,300}~~")
_HEADING = re.compile(r"^#{1,6} +(.*)", re.MULTILINE)
_MOST_PARSED_CHARS = 20_000  # the parser is slow on long input


def without_quoted_lines(text: str, piece: Piece) -> str:
    """A post without the lines that it quotes from another."""
    if not _has_line_starting(">", text) and not _has_line_starting("&gt;", text):
        return text
    if all(map(_NEW_SPEAKER.match, _QUOTED.findall(text))):  # in television's captions, >> is a change of speaker
        return text
    text, lines = _QUOTED.subn("", text)
    piece.count("quoted_lines", lines)
    return text


def _has_line_starting(mark: str, text: str) -> bool:
    at = text.find(mark[0])
    while at >= 0:
        if text.startswith(mark, at) and f"\n{text[max(at - 4, 0) : at]}".rstrip(" ").endswith("\n"):
            return True
        at = text.find(mark[0], at + 1)
    return False


def without_marks(text: str, piece: Piece) -> str:
    """A text without fenced code, the addresses of links, struck-out words, and the marks of emphasis."""
    marked = _without_fenced_code(text, piece) if "`" in text and "```" in text else text
    if _has_marks(marked):
        marked = "\n\n".join(_shown(paragraph, piece) for paragraph in marked.split("\n\n"))
    return text if marked is text else _HEADING.sub(r"\n\1\n", marked)


def _has_marks(text: str) -> bool:
    return bool(
        ("]" in text and _LINK.search(text, text.find("]"), text.rfind("]") + len("](https://")))
        or ("*" in text and _EMPHASIS.search(text, text.find("*"), text.rfind("*") + 2))
        or ("~" in text and _STRUCK.search(text, text.find("~"), text.rfind("~") + 1))
    )


def _without_fenced_code(text: str, piece: Piece) -> str:
    """A fence that is never closed removes nothing, since the text may be no Markdown at all."""
    fences, kept, at = list(_FENCE.finditer(text)), [], 0
    for opening, closing in zip(fences[::2], fences[1::2]):
        kept.append(text[at : opening.start()])
        piece.count("markdown_lines", text.count("\n", opening.start(), closing.end()) + 1)
        at = closing.end()
    return "\n".join([*kept, text[at:]])


def _shown(paragraph: str, piece: Piece) -> str:
    """The words of a paragraph as a reader sees them."""
    if not _has_marks(paragraph):
        return paragraph
    if len(paragraph) > _MOST_PARSED_CHARS:
        lines = paragraph.split("\n")
        return "\n".join(_shown(line, piece) for line in lines) if lines[1:] else paragraph
    parts, is_struck = [], False
    for token in _parser().parseInline(paragraph)[0].children or ():
        if token.type in ("link_open", "image"):
            piece.count("link_addresses")
        elif token.type in ("s_open", "s_close"):
            is_struck = token.type == "s_open"
        elif not is_struck:
            parts.append(token.content)
    return "".join(parts)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["link", "image", "emphasis", "strikethrough", "backticks", "escape"])

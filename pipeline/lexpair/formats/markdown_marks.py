"""Markdown in rows and plain text, as Reddit and chat programs write it. Paragraphs without its marks stay."""

import re
from functools import cache
from typing import TYPE_CHECKING

from lexpair.tokens.pieces import Piece

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Not a spoiler (>!), a face (>_<, >:) or an amount (>5, >=).
_QUOTED = re.compile(r"^ {0,3}(?:>|&gt;)(?![!_.:=<;\d]|&lt;| ?[\d.]+ ?%).*", re.MULTILINE)
_QUOTE_MARK = re.compile(r"(?<![^\n ])(?<![^\n ] )(?:>|&gt;)")
_NEW_SPEAKER = re.compile(r" *(?:>>|&gt;&gt;)")
_FENCE = re.compile(r"^ {0,3}```+[^`\n]*$", re.MULTILINE)
_LINK = re.compile(r"\]\((?:https?://|mailto:|www\.|\.{0,2}/|#\w)")
_EMPHASIS = re.compile(r"\*(?<![\w*]\*)(\*{0,2})([^\W\d](?:[^*\n]{0,300}[^*\s])?)\*\1(?![\w*])")
_STRUCK = re.compile(r"~(?<!~~)~\w[^~\n]{0,300}~~")
_HEADING = re.compile(r"^#{1,6} +(.*)", re.MULTILINE)
_MOST_PARSED_CHARS = 20_000  # the parser is slow on long input


def without_quoted_lines(text: str, piece: Piece) -> str:
    """A post without the lines that it quotes from another."""
    if not _occurs(">", _QUOTE_MARK, text) and not _occurs("&", _QUOTE_MARK, text):
        return text
    if all(map(_NEW_SPEAKER.match, _QUOTED.findall(text))):  # in television's captions, >> is a change of speaker
        return text
    text, lines = _QUOTED.subn("", text)
    piece.count("quoted_lines", lines)
    return text


def _occurs(sign: str, mark: re.Pattern[str], text: str) -> bool:
    """Whether a mark that starts with `sign` is in the text. `find` passes over prose far sooner than a search does."""
    at = text.find(sign)
    while at >= 0 and not mark.match(text, at):
        at = text.find(sign, at + 1)
    return at >= 0


def without_markdown(text: str, piece: Piece) -> str:
    """A text without fenced code, the addresses of links, struck-out words, and the marks of emphasis."""
    marked = _without_fenced_code(text, piece) if "`" in text and "```" in text else text
    if _occurs("]", _LINK, marked):
        marked = "\n\n".join(_shown(paragraph, piece) for paragraph in marked.split("\n\n"))
    # Plain prose has a *stressed* word too often to load the parser for it.
    if _occurs("*", _EMPHASIS, marked):
        marked = _EMPHASIS.sub(r"\2", marked)
    if _occurs("~", _STRUCK, marked):
        marked = _STRUCK.sub("", marked)
    return text if marked is text else _HEADING.sub(r"\n\1\n", marked)


def _without_fenced_code(text: str, piece: Piece) -> str:
    """A fence that is never closed removes nothing, since the text may be no Markdown at all."""
    fences, kept, at = list(_FENCE.finditer(text)), [], 0
    for opening, closing in zip(fences[::2], fences[1::2]):
        kept.append(text[at : opening.start()])
        piece.count("markdown_lines", text.count("\n", opening.start(), closing.end()) + 1)
        at = closing.end()
    return "\n".join([*kept, text[at:]])


def _shown(paragraph: str, piece: Piece) -> str:
    """A paragraph with its links and pictures as a reader sees them."""
    if not _LINK.search(paragraph):
        return paragraph
    if len(paragraph) > _MOST_PARSED_CHARS:
        lines = paragraph.split("\n")
        return "\n".join(_shown(line, piece) for line in lines) if lines[1:] else paragraph
    parts = []
    for token in _parser().parseInline(paragraph)[0].children or ():
        if token.type in ("link_open", "image"):
            piece.count("link_addresses")
        else:
            parts.append(token.content)
    return "".join(parts)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["link", "image", "emphasis", "backticks", "escape"])

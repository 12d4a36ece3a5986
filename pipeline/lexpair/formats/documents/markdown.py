"""Markdown: the prose of the page that it stands for."""

import re
from collections import Counter

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexpair.formats.base import plain_newlines
from lexpair.formats.documents.html import whole_page
from lexpair.formats.documents.running_text import RunningText
from lexpair.formats.markup import is_plainly_prose

_FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*\n(?=[\w#-]).*?\n(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)[ \t]*(?:\n|\Z)", re.DOTALL
)
_KEY = re.compile(r"^[\w-]+ *[:=]", re.MULTILINE)
# What pandoc, GitHub and MkDocs add to Markdown, and the parser would take for words.
_NOTE = re.compile(r"^\[\^[^\[\]\s]+\]:", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[^\[\]\s]+\]")
_INLINE_NOTE = re.compile(r"(?<!\\)\^\[([^\[\]]+)\](?![(\[])")
_BOX = re.compile(r"^ *+(?::::|!!! ).*|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]", re.MULTILINE)
_ATTRIBUTES = re.compile(r"\{(?:[#.][A-Za-z]|\{[<%]|%)[^{}\n]*\}\}?")
_SIGN_OF_CODE = re.compile(r"[={}$#>]|\w\(|//| --\w")
_TELLING_TAG = re.compile(r"</?(?:br|del|sup|li|p)\b", re.IGNORECASE)
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def read(text: str) -> RunningText:
    tally: Counter[str] = Counter()
    text = plain_newlines(text)
    if (front := _FRONT_MATTER.match(text)) and _KEY.search(front[0]):
        tally["markdown_lines"] += len(front[0].strip().split("\n"))
        text = text[front.end() :]
    page = _PARSER.renderer.render(_prose(_without_extensions(text), tally), _PARSER.options, {})
    return RunningText(whole_page(f"<body>{page}"), tally=dict(tally))


def _without_extensions(text: str) -> str:
    """Footnotes become paragraphs of their own."""
    text = "\n\n".join([_INLINE_NOTE.sub("", text), *_INLINE_NOTE.findall(text)])
    text = _NOTE_MARK.sub("", _NOTE.sub("\n", text))
    return _BOX.sub("", _ATTRIBUTES.sub("", text))


def _prose(text: str, tally: Counter[str]) -> list[Token]:
    kept = []
    for block in _PARSER.parse(text):
        if block.type == "code_block" and is_plainly_prose(block.content) and not _SIGN_OF_CODE.search(block.content):
            kept += _prose(block.content, tally)  # indented for its looks, or as the rest of a note or a box
        elif block.type in ("fence", "code_block") and block.map:
            tally["markdown_lines"] += block.map[1] - block.map[0]
            kept.append(Token("hr", "hr", 0))  # in a tight list, nothing else parts the text around it
        else:
            _tidy_inline(block.children or [], tally)
            kept.append(block)
    return kept


def _tidy_inline(tokens: list[Token], tally: Counter[str]) -> None:
    """Count the links, and blank those that show only their address. Struck-out text becomes deleted text."""
    for token, following in zip(tokens, [*tokens[1:], None]):
        if token.type in ("link_open", "image"):
            tally["link_addresses"] += 1
        if token.type == "link_open" and token.markup == "autolink" and following:
            following.content = ""
        elif token.type == "html_inline" and not _TELLING_TAG.match(token.content):
            token.content = ""  # a sentence that mentions <script> would hide the rest of the page
        elif token.tag == "s":
            token.tag = "del"

"""Web pages, and documents that were saved as HTML."""

import re

import lxml.html
from lxml import etree

from lexpair.formats.documents.markup import Element, Role, paragraphs_of
from lexpair.formats.documents.running_text import RunningText, damaged

SITE_LINK_SHARE = 0.01
"""With this much of its text in links to other pages, a page is taken for part of a site."""
_PROSE_CHARS = 100  # a paragraph that long is no part of a menu

_NEVER_TEXT = frozenset(
    {"head", "script", "style", "noscript", "template", "svg", "math", "iframe", "object", "video", "audio", "canvas"}
    | {"nav", "menu", "dialog", "button", "select", "textarea", "del", "rt", "rp"}
)
_NEVER_TEXT_KINDS = frozenset(
    {"navigation", "banner", "contentinfo", "search", "dialog", "toc", "landmarks", "page-list", "pagebreak"}
    | {"noteref", "backlink", "pagenum", "pageno", "linenum", "mw-editsection", "mw-cite-backlink", "sr-only"}
    | {"x-ebookmaker-pageno", "fnanchor", "footnote-ref", "footnote-back", "sdfootnoteanc", "sdfootnotesym"}
    | {"msocomtxt", "msocommentreference", "msocommenttext", "msofootnotereference"}
)
_NOTE_KINDS = frozenset({"footnote", "endnote", "sidenote", "marginnote"})
_PARAGRAPHS = frozenset(
    {"p", "div", "section", "article", "main", "header", "footer", "blockquote", "address", "center", "hr", "form"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "summary"}
    | {"table", "caption", "tr", "td", "th", "details", "fieldset", "legend"}
)
_ROLES = dict.fromkeys(_PARAGRAPHS, Role.PARAGRAPH) | {"pre": Role.LINES, "br": Role.LINE_BREAK, "aside": Role.NOTE}
_TRAFILATURA_ROLES = dict.fromkeys(("p", "head", "div", "list", "item", "quote", "table", "cell"), Role.PARAGRAPH)
_TRAFILATURA_ROLES["lb"] = Role.LINE_BREAK
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[[^\]]{1,20}\]|\(?\d{1,3}\)?|[*†‡§↩\ufe0e]+")
# lxml parses these, but then refuses to move the text that holds them.
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*([12]?\d|3[01]|[xX]0*1?[\da-fA-F]);")
# In XHTML, <title/> is empty; in HTML it would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z\d]*)((?:\s[^<>]*)?)/>")


def read(text: str) -> RunningText:
    page = _parse(text)
    link_chars = sum(len(link.text_content()) for link in page.iter("a") if _leaves_page(link))
    _prune(page)
    everything = paragraphs_of(page, _role)
    if link_chars < SITE_LINK_SHARE * sum(map(len, everything)):
        return RunningText(everything)
    return RunningText(_article(page, everything) or everything)


def whole_page(text: str) -> list[str]:
    """The paragraphs of a page that has no site around it."""
    page = _parse(text)
    _prune(page)
    return paragraphs_of(page, _role)


def _parse(text: str) -> Element:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", _CONTROL.sub(" ", text))
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise damaged(f"broken HTML: {fatal[0].message.strip()}")
    return parser.makeelement("html") if page is None else page


def _article(page: Element, everything: list[str]) -> list[str]:
    """The page's main text by trafilatura, or [] if that loses most of the prose, as when it picks one section."""
    import trafilatura

    etree.strip_tags(page, "q", "s", "strike", "code")  # it would cut their sentences, or drop their words
    found = trafilatura.bare_extraction(page)
    if not isinstance(found, trafilatura.settings.Document):
        return []
    article = paragraphs_of(found.body, lambda element: _TRAFILATURA_ROLES.get(element.tag, Role.INLINE))
    comments = "" if found.commentsbody is None else "".join(found.commentsbody.itertext())
    return article if _prose_chars([*article, comments]) >= _prose_chars(everything) / 2 else []


def _prose_chars(paragraphs: list[str]) -> int:
    return sum(len(paragraph) for paragraph in paragraphs if len(paragraph) >= _PROSE_CHARS)


def _leaves_page(link: Element) -> bool:
    return not link.get("href", "#").startswith("#")


def _prune(page: Element) -> None:
    for element in [element for element in page.iterdescendants() if _is_not_text(element)]:
        element.drop_tree()


def _is_not_text(element: Element) -> bool:
    if element.tag in _NEVER_TEXT:
        return True
    if element.tag in ("header", "footer") and element.getparent().tag == "body":
        return True
    if element.tag == "div" and element.get("title") in ("header", "footer"):  # as LibreOffice writes them
        return True
    if not element.attrib and element.tag != "sup":
        return False
    if element.tag in ("html", "body"):
        return False
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return bool(hidden or _kinds(element) & _NEVER_TEXT_KINDS or _is_note_mark(element))


def _is_note_mark(element: Element) -> bool:
    """Whether an element is a footnote mark: a superscript or in-page link with only a number, bracket or dagger."""
    if element.tag != "sup" and not (element.tag == "a" and "#" in element.get("href", "")):
        return False
    mark = element.text_content().strip()
    in_a_sentence = element.tag == "a" and mark[-1:].isdigit() and element.find(".//sup") is None
    return bool(_NOTE_MARK.fullmatch(mark)) and not in_a_sentence


def _kinds(element: Element) -> set[str]:
    """The words in an element's class, role and epub:type."""
    named = " ".join(element.get(name, "") for name in ("class", "role", "epub:type"))
    return {kind.removeprefix("doc-") for kind in named.lower().split()}


def _role(element: Element) -> Role:
    if element.attrib and element.tag != "a" and _kinds(element) & _NOTE_KINDS:
        return Role.NOTE
    if element.tag in ("li", "tr") and _only_leads_elsewhere(element):
        return Role.LEFT_OUT
    return _ROLES.get(element.tag, Role.INLINE)


def _only_leads_elsewhere(entry: Element) -> bool:
    """Whether all of an element's text is in links, as in an entry of a menu or a table of contents."""
    linked = "".join(link.text_content() for link in entry.iterfind(".//a[@href]"))
    return bool(linked) and "".join(linked.split()) == "".join(entry.text_content().split())

"""Web pages, and documents that were saved as HTML."""

import re
from html import escape

import lxml.html
from lxml import etree

from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.markup import Element, Role, is_too_deep, paragraphs_of
from lexpair.formats.documents.note_marks import is_note_mark
from lexpair.formats.documents.running_text import RunningText, damaged
from lexpair.formats.news.layouts import archive_of

SITE_LINK_SHARE = 0.01
"""With this much of its text in links to other pages, a page is taken for part of a site."""
_PROSE_CHARS = 100  # a paragraph that long is no part of a menu

_NEVER_TEXT = frozenset(
    {"head", "script", "style", "noscript", "template", "svg", "math", "iframe", "object", "video", "audio", "canvas"}
    | {"nav", "menu", "dialog", "button", "select", "textarea", "del", "rt", "rp"}
)
# The values of role and epub:type are standard. As a class, "dialog" or "banner" means whatever its author likes.
_NEVER_TEXT_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "search", "dialog", "landmarks", "page-list", "pagebreak"}
)
_NEVER_TEXT_KINDS = frozenset(
    {"toc", "noteref", "backlink", "pagenum", "pageno", "linenum", "mw-editsection", "mw-cite-backlink", "sr-only"}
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
_PAGE_NUMBER = re.compile(r"\W*((page|pg|p)\W*)?(\d+|[ivxl]+)\W*", re.IGNORECASE)
_INITIAL = re.compile(r"[\"'“‘]?[A-Z]")
_CAPITALISED = re.compile(r"[A-Z][a-z]")
# lxml parses these, but then refuses to move the text that holds them.
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*([12]?\d|3[01]|[xX]0*1?[\da-fA-F]);")
# In XHTML, <title/> is empty; in HTML it would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z\d]*)((?:\s[^<>]*)?)/>")
# XHTML's way to quote text, which HTML takes for a comment.
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!\]\]>|<!\[CDATA\[|</script|</style).)*+)\]\]>", re.DOTALL)
_TYPEFACE_TAG = re.compile(r"</?(font|b|i|u|em|strong|small|big)(\s[^<>]*)?>", re.IGNORECASE)
# trafilatura would cut the sentences around these, or drop their words.
_INSIDE_SENTENCES = ("q", "s", "strike", "code", "time", "output", "blink", "noindex")


def read(text: str) -> RunningText:
    page = _parse(text)
    link_chars = sum(len(link.text_content()) for link in page.iter("a") if _leaves_page(link))
    _drop(page.findall("body/footer"))
    everything = _all_text(page)
    if link_chars < SITE_LINK_SHARE * sum(map(len, everything)) or archive_of("\n".join(everything)):
        return RunningText(everything)
    if site_headers := page.findall("body/header"):
        _drop(site_headers)
        everything = paragraphs_of(page, _role)
    return RunningText(_article(page, everything) or everything)


def whole_page(text: str) -> list[str]:
    """The paragraphs of a page that has no site around it."""
    return _all_text(_parse(text))


def _all_text(page: Element) -> list[str]:
    _drop([element for element in page.iterdescendants() if _is_not_text(element)])
    _spell_initials(page)
    return paragraphs_of(page, _role)


def _parse(text: str) -> Element:
    text = _CDATA.sub(lambda quoted: escape(quoted[1], quote=False), text)
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", _CONTROL.sub(" ", text))
    page, error = _tree(text)
    if is_too_deep(error):  # old pages open a <font> in every paragraph, and close none
        page, error = _tree(_TYPEFACE_TAG.sub("", text))
    if is_too_deep(error):
        raise UnreadableError("over the limit of 2,048 tags inside one another. Close them, or save it as plain text")
    if error:
        raise damaged(f"broken HTML: {error}")
    return page


def _tree(text: str) -> tuple[Element, str]:
    """The parsed page, and the error that stopped the parser, or ""."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    fatal = parser.error_log.filter_from_fatals()
    return parser.makeelement("html") if page is None else page, fatal[0].message.strip() if fatal else ""


def _article(page: Element, everything: list[str]) -> list[str]:
    """The page's main text by trafilatura, or [] if that loses most of the prose, as when it picks one section."""
    import trafilatura

    etree.strip_tags(page, *_INSIDE_SENTENCES)
    found = trafilatura.bare_extraction(page)
    if not isinstance(found, trafilatura.settings.Document):
        return []
    article = paragraphs_of(found.body, lambda element: _TRAFILATURA_ROLES.get(element.tag, Role.INLINE))
    if len(article) == 1 and len(article[0]) > max(map(len, everything), default=0):
        return []  # its last resort is all of the page's text, with no paragraph ends
    comments = "" if found.commentsbody is None else "".join(found.commentsbody.itertext())
    return article if _prose_chars([*article, comments]) >= _prose_chars(everything) / 2 else []


def _prose_chars(paragraphs: list[str]) -> int:
    return sum(len(paragraph) for paragraph in paragraphs if len(paragraph) >= _PROSE_CHARS)


def _leaves_page(link: Element) -> bool:
    return not link.get("href", "#").startswith("#")


def _drop(elements: list[Element]) -> None:
    """Remove elements but not the text after them. lxml's `drop_tree` is quadratic in the number of siblings."""
    dropped = set(elements)
    for parent in dict.fromkeys(element.getparent() for element in elements):
        stretches = [(parent, "text", [parent.text])]
        for child in list(parent):
            if child in dropped:
                stretches[-1][2].append(child.tail)
                parent.remove(child)
            else:
                stretches.append((child, "tail", [child.tail]))
        for owner, place, texts in stretches:
            if len(texts) > 1:
                setattr(owner, place, "".join(filter(None, texts)))


def _spell_initials(page: Element) -> None:
    """Put the letter of a pictured initial, <img alt="L">, before the text that follows, unless that has it too."""
    if not any(_INITIAL.fullmatch(picture.get("alt", "")) for picture in page.iter("img")):
        return
    initial = ""
    for event, element in etree.iterwalk(page, ("start", "end")):
        if element.tag == "img" and _INITIAL.fullmatch(element.get("alt", "")):
            initial = element.get("alt")
        elif element.tag in _PARAGRAPHS and initial.endswith(("A", "I", "O")):
            initial = ""  # it may be a word of its own
        place = "text" if event == "start" else "tail"
        if initial and (text := getattr(element, place) or "").strip():
            if event == "start" and element.tag in _PARAGRAPHS:
                text = text.lstrip()
            if not (text.lstrip().startswith((initial, initial[-1])) or _CAPITALISED.match(text)):
                setattr(element, place, initial + text)
            initial = ""


def _is_not_text(element: Element) -> bool:
    if element.tag in _NEVER_TEXT:
        return True
    if element.tag == "div" and element.get("title") in ("header", "footer"):  # as LibreOffice writes them
        return True
    if not element.attrib and element.tag != "sup":
        return False
    if element.tag in ("html", "body"):
        return False
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    kinds = _kinds(element)
    if hidden or kinds & _NEVER_TEXT_KINDS or _kinds(element, ("role", "epub:type")) & _NEVER_TEXT_ROLES:
        return True
    return bool("pagebreak" in kinds and _PAGE_NUMBER.fullmatch(element.text_content())) or _is_note_mark(element)


def _is_note_mark(element: Element) -> bool:
    """Whether an element is a footnote mark: a superscript or in-page link with only a number, bracket or dagger."""
    if element.tag != "sup" and not (element.tag == "a" and "#" in element.get("href", "")):
        return False
    mark = element.text_content().strip()
    in_a_sentence = element.tag == "a" and mark[-1:].isdigit() and element.find(".//sup") is None
    return is_note_mark(mark) and not in_a_sentence


def _kinds(element: Element, attributes: tuple[str, ...] = ("class", "role", "epub:type")) -> set[str]:
    """The words in some of an element's attributes."""
    named = " ".join(element.get(name, "") for name in attributes)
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

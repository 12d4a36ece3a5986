"""A news download in PDF. Its articles are found in the lines, since their fields look like running headers."""

import re
from dataclasses import replace
from itertools import pairwise

from lexpair.formats.documents.pdf.flow import joined
from lexpair.formats.documents.pdf.ligatures import with_ligatures
from lexpair.formats.documents.pdf.lines import Line
from lexpair.formats.documents.pdf.paragraphs import paragraphs_of
from lexpair.formats.news.article import Article
from lexpair.formats.news.layouts import archive_of, articles_in

_PAGE_NUMBER = re.compile(r"Page \d+( of \d+)?( ©.*)?|\d+")
_HEADER_CHARS = 40  # a shorter start of the headline may be the end of a sentence


def articles_on(pages: list[list[Line]], without_furniture: list[list[Line]]) -> list[Article]:
    """The articles on a file's pages, with their bodies in paragraphs, or none if it is no download."""
    lines = [line for page in pages for line in page if not _PAGE_NUMBER.fullmatch(line.text)]
    texts = [line.text for line in lines]
    archive = archive_of("\n".join(texts))
    if archive is None:
        return []
    articles, kept = [], {(line.page, line.y) for page in without_furniture for line in page}
    for article in articles_in(texts, archive):
        own = zip(lines[article.start : article.start + len(article.body)], article.body)
        body = [replace(line, text=text) for line, text in own if text and (line.page, line.y) in kept]
        body = _without_headers(body, article.headline)
        paragraphs = [paragraph.text() for paragraph in joined(paragraphs_of(body))] if body else []
        (headline, *paragraphs), _ = with_ligatures([article.headline, *paragraphs])
        articles.append(article._replace(headline=headline, body="\n\n".join(paragraphs).split("\n")))
    return articles


def _without_headers(body: list[Line], headline: str) -> list[Line]:
    """Nexis repeats the headline, or its start, at the top of each further page. One page shows no repeat."""
    whole = "".join(headline.split())

    def is_header(line: Line) -> bool:
        start = "".join(line.text.split()).rstrip(".…")
        return start == whole or (len(start) >= _HEADER_CHARS and whole.startswith(start))

    return body[:1] + [line for above, line in pairwise(body) if above.page == line.page or not is_header(line)]

"""A download in Word, RTF, HTML or another kind of document."""

from collections.abc import Sequence

from lexpair.files.sources import stem_of
from lexpair.formats.documents.wrapping import as_meant
from lexpair.formats.news.article import Article
from lexpair.formats.news.layouts import archive_of, articles_in
from lexpair.formats.raw import tidy
from lexpair.tokens.batch import Lines
from lexpair.tokens.documents import Document, DocumentTable
from lexpair.tokens.pieces import Piece, Texts

_BETWEEN_ARTICLES = "\0"


def articles_among(paragraphs: list[str]) -> list[Article]:
    """The articles in a document's paragraphs, or none if it is no download."""
    text = "\n\n".join(paragraphs)
    archive = archive_of(text)
    return list(articles_in(text.split("\n"), archive)) if archive else []


def as_articles(piece: Piece, articles: Sequence[Article], keep_labels: bool) -> Piece:
    """A piece with a document for each article."""
    piece.count("news_files")
    piece.count("news_articles", len(articles))
    written = map(Article.text, articles, _bodies(articles))
    texts = [tidy(text, "wrapped", piece, keep_labels)[0] for text in written]
    numbers = list(range(1, len(articles) + 1))
    documents = [
        Document(0, f"{stem_of(piece.file)}:{number}", piece.file, article.fields)
        for number, article in zip(numbers, articles)
    ]
    content = Texts(DocumentTable.of(documents), texts, numbers, [not article.is_english for article in articles])
    return Piece(piece.file, content, sum(map(len, texts)), lines=Lines(read=len(texts)), tally=piece.tally)


def _bodies(articles: Sequence[Article]) -> list[str]:
    """Whether paragraphs are really wrapped lines is judged over all articles, since a short one shows too little."""
    paragraphs = []
    for article in articles:
        body = "\n".join(article.body).replace(_BETWEEN_ARTICLES, " ")
        paragraphs += [*filter(None, map(str.strip, body.split("\n\n"))), _BETWEEN_ARTICLES]
    return "\n\n".join(as_meant(paragraphs)).split(_BETWEEN_ARTICLES)[:-1]

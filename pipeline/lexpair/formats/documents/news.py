"""A download in Word, RTF, HTML or another kind of document."""

from collections.abc import Sequence

from lexpair.files.sources import stem_of
from lexpair.formats.documents.wrapping import as_meant
from lexpair.formats.news.article import Article
from lexpair.formats.news.layouts import archive_of, articles_in
from lexpair.formats.raw import tidy
from lexpair.formats.sample import Sample
from lexpair.tokens.batch import Lines
from lexpair.tokens.documents import Document, DocumentTable
from lexpair.tokens.pieces import Piece, Texts

_BETWEEN_ARTICLES = "\0"


def articles_among(paragraphs: list[str]) -> list[Article]:
    """The articles in a document's paragraphs, or none if it is no download."""
    text = "\n\n".join(paragraphs)
    archive = archive_of(text)
    return list(articles_in(text.split("\n"), archive)) if archive else []


def as_articles(piece: Piece, articles: Sequence[Article], keep_labels: bool, sample: Sample | None = None) -> Piece:
    """A piece with a document for each article, or for each that is in the sample."""
    as_saved = (article.text("\n".join(article.body)) for article in articles)
    kept, bodies = sample.kept_among(as_saved) if sample else range(len(articles)), _bodies(articles)
    piece.count("news_files")
    piece.count("news_articles", len(kept))
    texts = [tidy(articles[at].text(bodies[at]), "wrapped", piece, keep_labels)[0] for at in kept]
    documents = DocumentTable.of(
        [Document(0, f"{stem_of(piece.file)}:{at + 1}", piece.file, articles[at].fields) for at in kept]
    )
    content = Texts(documents, texts, [at + 1 for at in kept], [not articles[at].is_english for at in kept])
    lines = Lines(read=len(articles), passed_over=len(articles) - len(kept))
    return Piece(piece.file, content, sum(map(len, texts)), lines=lines, tally=piece.tally)


def _bodies(articles: Sequence[Article]) -> list[str]:
    """Whether paragraphs are really wrapped lines is judged over all articles, since a short one shows too little."""
    paragraphs = []
    for article in articles:
        body = "\n".join(article.body).replace(_BETWEEN_ARTICLES, " ")
        paragraphs += [*filter(None, map(str.strip, body.split("\n\n"))), _BETWEEN_ARTICLES]
    return "\n\n".join(as_meant(paragraphs)).split(_BETWEEN_ARTICLES)[:-1]

"""A download in plain text. It is read as a stream, with each article as a row."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from lexpair.errors import LexpairError
from lexpair.files.sources import stem_of
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.line_ends import line_ends_of
from lexpair.formats.news.layouts import archive_of, articles_in
from lexpair.formats.rows import Row, RowFormat, Run
from lexpair.tokens.pieces import Piece

_IS_ENGLISH = "is_english"  # a field of the rows that the documents do not keep


@dataclass(frozen=True)
class NewsText(RowFormat):
    name = "news"

    archive: str

    @classmethod
    def recognises(cls, file: File) -> bool:
        return archive_of(file.head) is not None

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "NewsText":
        archive = archive_of(file.head)
        if archive is None:
            raise LexpairError(f"{file.name} is no download from LexisNexis, Nexis Uni or Factiva. Leave out --format.")
        # An archive wraps all its articles or none, and a short one shows too little to be judged by itself.
        is_wrapped = line_ends_of(file.head) == "wrapped"
        lines = options.lines or ("wrapped" if is_wrapped else None)
        return cls(options.annotator, "text", archive, lines=lines, keep_labels=options.keep_labels)

    def describe(self) -> str:
        return f"a download from {self.archive}, a document an article"

    def runs(self, file: File) -> Iterator[Run]:
        return self.in_runs(self._rows(file))

    def _rows(self, file: File) -> Iterator[Row]:
        articles = articles_in(chain.from_iterable(file.line_runs()), self.archive)
        for number, article in enumerate(articles, 1):
            text = article.text("\n".join(article.body))
            fields = {"id": f"{stem_of(file.name)}:{number}", _IS_ENGLISH: "yes" if article.is_english else ""}
            yield article.start + 1, {**fields, **article.fields, "text": text}

    def pieces(self, file: File, size: int) -> Iterator[Piece]:
        for piece in super().pieces(file, size):
            for place, is_english in enumerate(piece.content.documents.fields.pop(_IS_ENGLISH, ())):
                piece.content.are_rows[place] &= not is_english
            piece.count("news_files", int(piece.first))
            piece.count("news_articles", piece.content.documents.continued.count(False))
            yield piece

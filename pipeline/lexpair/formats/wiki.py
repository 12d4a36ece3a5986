"""WikiExtractor's output: each article of Wikipedia between <doc id="1" title="…"> and </doc>, a paragraph a line."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from lexpair.formats import markup
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.news.article import shortened
from lexpair.formats.rows import Row, RowFormat, Run
from lexpair.formats.tagged import looks_tagged

_START = re.compile(r'<doc id="(?P<id>[^"]*)"(?: (?:url|revid)="[^"]*")* title="(?P<title>(?:(?!" \w+=").)*)">\s*')
_END = "</doc>"


@dataclass(frozen=True)
class Wiki(RowFormat):
    name = "wiki"

    @classmethod
    def recognises(cls, file: File) -> bool:
        """Annotated formats have the same tags, around tokens or sentences."""
        if not file.head.lstrip().startswith("<doc ") or not file.sample or not _START.fullmatch(file.sample[0]):
            return False
        lines = [line for line in file.sample if not line.startswith(("<doc ", _END))]
        text = "\n".join(lines)
        has_phrases = any(" " in line and "\t" not in line and not line.startswith("<") for line in lines)
        return has_phrases and not markup.first_line_of_no_prose(text) and not looks_tagged(text)

    @classmethod
    def of(cls, file: File, options: ReadOptions) -> "Wiki":
        return cls(options.annotator, "text", lines=options.lines or "sentences", keep_labels=options.keep_labels)

    def describe(self) -> str:
        return "WikiExtractor's output, a document an article"

    def runs(self, file: File) -> Iterator[Run]:
        return self.in_runs(_rows(file))


def _rows(file: File) -> Iterator[Row]:
    tag: re.Match[str] | None = None
    start, lines = 0, list[str]()
    for number, line in enumerate(chain.from_iterable(file.line_runs()), 1):
        next_tag = _START.fullmatch(line) if line.startswith("<doc ") else None
        if next_tag or line.startswith(_END):
            if tag:
                yield _row(start, tag, lines)
            tag, start, lines = next_tag, number, []
        elif tag:
            lines.append(line)
        elif line.strip():
            yield number, 'text outside <doc id="…" title="…"> and </doc>'
    if tag:
        yield _row(start, tag, lines)


def _row(start: int, tag: re.Match[str], lines: list[str]) -> Row:
    return start, {"id": tag["id"], "title": shortened(html.unescape(tag["title"])), "text": "\n".join(lines)}

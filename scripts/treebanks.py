"""Gold treebanks as plain Python, for training the tagger and for measuring it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import xopen


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    relation: str = "_"
    is_typo: bool = False
    is_abbreviation: bool = False


class Sentence(NamedTuple):
    text: str
    words: list[Word]
    starts_document: bool
    starts_paragraph: bool


def read_treebank(path: Path) -> Iterator[Sentence]:
    with xopen.xopen(path, "rt", encoding="utf-8", threads=0) as file:
        for block in file.read().split("\n\n"):
            lines = block.strip().split("\n")
            rows = [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()]
            if rows:
                text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
                words = list(map(_word, rows))
                yield Sentence(text, words, "# newdoc" in block, "# newdoc" in block or "# newpar" in block)


def _word(row: list[str]) -> Word:
    _, form, lemma, upos, xpos, features, _, relation, *_ = row
    lemma = form if lemma == "_" else lemma
    return Word(form, lemma, upos, xpos, relation, "Typo=Yes" in features, "Abbr=Yes" in features)

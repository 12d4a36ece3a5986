"""Which columns of vertical text hold the word, the lemma and the tag."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from lexpair.errors import LexpairError
from lexpair.formats.base import File, ReadOptions
from lexpair.formats.lemma_cells import first_lemma
from lexpair.tokens import tagsets
from lexpair.tokens.tagsets import TagSet

_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: (.*?) *-->")
_WORD_NAMES = ("word", "form", "token")
_LEMMA_NAMES = ("lemma", "lempos", "hw")
_TAG_NAMES = ("tag", "upos", "pos", "xpos", "c5", "c7")
_SHOWN_COLUMNS, _SHOWN_VALUES, _SHOWN_CHARS = 12, 6, 20
_SHOWN_ROWS, _SHOWN_TAGS = 10, 100

Column = Sequence[str]


class UnclearColumnsError(LexpairError):
    """Vertical text whose columns or tags the user has to name."""

    columns: list[list[str]]
    """The commonest values of each column."""
    overview: str
    """The first rows, and the tags with an example each: what it takes to write a --tag-map."""


class Places(NamedTuple):
    word: int
    lemma: int | None
    tag: int


def sample_rows(file: File) -> list[list[str]]:
    rows = [line.split("\t") for line in file.sample if "\t" in line]
    usual = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    return [row for row in rows if len(row) >= usual]


def choose_columns(file: File, rows: list[list[str]], options: ReadOptions) -> tuple[Places, TagSet]:
    """The columns and the tag set: as the user names them, as the file declares them, or else inferred from content."""
    first_row = file.head.count("\n", 0, file.head.find("\t".join(rows[0]))) + 1
    where, columns = f"{file.name}, line {first_row}", list(zip(*rows))
    places = None
    try:
        if options.columns:
            places = _named(re.split(r"\s*,\s*", options.columns.strip()), len(columns), where)
        elif declared := _DECLARATION.search(file.head):
            places = _named(declared[1].split(), len(columns), where)
        else:
            places = _inferred(columns, options.own_tagset, where)
        tagset = tagsets.identify(columns[places.tag], options.own_tagset)
        if tagset is None:
            raise tagsets.unknown_tagset(where, columns[places.tag])
    except LexpairError as error:
        raise _with_columns(error, columns, places) from None
    return places, tagset


def _with_columns(error: LexpairError, columns: Sequence[Column], places: Places | None) -> UnclearColumnsError:
    commonest = [
        [value[:_SHOWN_CHARS] for value, _ in Counter(column).most_common(_SHOWN_VALUES)]
        for column in columns[:_SHOWN_COLUMNS]
    ]
    shown = "".join(f"\n  {number}: {' '.join(values)}" for number, values in enumerate(commonest, 1))
    unclear = UnclearColumnsError(f"{error}\nThe commonest values of its columns are:{shown}")
    unclear.columns = commonest
    unclear.overview = _overview(columns, places)
    return unclear


def _overview(columns: Sequence[Column], places: Places | None) -> str:
    rows = islice(zip(*columns[:_SHOWN_COLUMNS]), _SHOWN_ROWS)
    lines = ["Its first rows are:", *("  " + "  ".join(cell[:_SHOWN_CHARS] for cell in row) for row in rows)]
    if places:
        tags, words = columns[places.tag], columns[places.word]
        examples = dict(zip(reversed(tags), reversed(words)))
        lines.append("Its tags there, each with its count and a word, are:")
        for tag, count in Counter(tags).most_common(_SHOWN_TAGS):
            lines.append(f"  {tag[:_SHOWN_CHARS]}  {count}  {examples[tag][:_SHOWN_CHARS]}")
    return "\n".join(lines)


def _named(names: list[str], width: int, where: str) -> Places:
    plain = [name.lower().rstrip("/") for name in names]  # a slash marks a set of values
    word, lemma, tag = (
        next((plain.index(name) for name in choices if name in plain), None)
        for choices in (_WORD_NAMES, _LEMMA_NAMES, _TAG_NAMES)
    )
    if word is None or tag is None or max(word, lemma or 0, tag) >= width:
        raise LexpairError(
            f"{where}: the columns ({', '.join(plain)}) must include word and tag, and lie among the file's {width}. "
            "Name them in order, with - for one to pass over, e.g. --columns word,-,lemma,tag"
        )
    return Places(word, lemma, tag)


def _holds_ids(column: Column) -> bool:
    return all(any(map(str.isdigit, cell)) for cell in column)


def _inferred(columns: Sequence[Column], own: TagSet | None, where: str) -> Places:
    """Guess the columns: the word is the first without ids, the lemma starts like it, and the tag is of a known set."""
    word_place = next((n for n, column in enumerate(columns) if not _holds_ids(column)), 0)
    words, others = columns[word_place], range(word_place + 1, len(columns))

    def resembles_word(column: Column) -> bool:
        cells = [(word, first_lemma(word, cell)) for word, cell in zip(words, column) if word.isalpha()]
        return sum(word[:2].lower() == cell[:2].lower() for word, cell in cells) > len(cells) / 2

    def resembles_tag(column: Column) -> bool:
        return tagsets.identify(column, own) is not None

    def only_repeats_word(place: int) -> bool:
        return all(word.lower() == cell.lower() for word, cell in zip(words, columns[place]))

    lemmas = [n for n in others if resembles_word(columns[n]) and not (own is None and resembles_tag(columns[n]))]
    rest = [n for n in others if n not in lemmas]
    if not rest:
        raise LexpairError(f"{where}: cannot tell which column has the tags. Name them, e.g. --columns word,tag,lemma")
    lemma = min(lemmas, key=only_repeats_word, default=None)
    return Places(word_place, lemma, next((n for n in rest if resembles_tag(columns[n])), rest[0]))

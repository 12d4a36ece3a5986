"""WN-LMF, the XML in which wordnets are published: the senses, synsets and relations of one of its lexicons."""

import io
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NoReturn
from xml.parsers import expat

from lexpair.errors import LexpairError, listing, printable
from lexpair.lexicon.fit import WordnetSource
from lexpair.lexicon.languages import primary
from lexpair.lexicon.tables import CLASS_OF_LETTER

NO_INDEX = 0
"""Stands for a missing number in the interlingual index, whose numbers start at 1."""
_INDEX_NUMBER = re.compile(r"i([0-9]{1,9})")
_COUNT = re.compile(r"[0-9]{1,9}")
_CHUNK_BYTES = 1 << 20
_LONGEST_ATTRIBUTE = 200

Attributes = dict[str, str]
Relation = tuple[int, str, str]
"""The number of a sense or of a synset, a `relType`, and the target's id."""


@dataclass
class LmfLexicon:
    """Senses and synsets are numbered in the order in which the file first names them."""

    source: WordnetSource
    spellings: list[str] = field(default_factory=list)
    sense_classes: list[int] = field(default_factory=list)
    sense_synsets: list[int] = field(default_factory=list)
    sense_counts: list[int] = field(default_factory=list)
    senses: dict[str, int] = field(default_factory=dict)
    synsets: dict[str, int] = field(default_factory=dict)
    index_numbers: dict[int, int] = field(default_factory=dict)
    """For each synset that the file declares, its place in the interlingual index, or NO_INDEX."""
    synset_classes: dict[int, int] = field(default_factory=dict)
    definitions: dict[int, str] = field(default_factory=dict)
    """The first definition of each synset that has one."""
    sense_relations: list[Relation] = field(default_factory=list)
    synset_relations: list[Relation] = field(default_factory=list)
    unusable_senses: int = 0
    """How many senses were dropped for lacking a lemma or a synset, or for being in none of the four classes."""
    gap_senses: set[int] = field(default_factory=set)
    gap_synsets: set[int] = field(default_factory=set)
    """The senses and the synsets that are marked lexicalized="false": the language has no word for them."""
    gaps: int = 0
    """How many senses `without_gaps` dropped."""

    def synset_number(self, name: str) -> int:
        return self.synsets.setdefault(name, len(self.synsets))

    def without_gaps(self) -> "LmfLexicon":
        """The lexicon without the senses that are not lexicalized. Their synsets stay, as steps between hypernyms."""
        senses = enumerate(self.sense_synsets)
        kept = [sense for sense, synset in senses if sense not in self.gap_senses and synset not in self.gap_synsets]
        number = {sense: place for place, sense in enumerate(kept)}
        dropped = {name for name, sense in self.senses.items() if sense not in number}
        return replace(
            self,
            spellings=[self.spellings[sense] for sense in kept],
            sense_classes=[self.sense_classes[sense] for sense in kept],
            sense_synsets=[self.sense_synsets[sense] for sense in kept],
            sense_counts=[self.sense_counts[sense] for sense in kept],
            senses={name: number[sense] for name, sense in self.senses.items() if sense in number},
            sense_relations=[
                (number[sense], kind, target)
                for sense, kind, target in self.sense_relations
                if sense in number and target not in dropped
            ],
            gap_senses=set(),
            gaps=len(self.spellings) - len(kept),
        )


class LmfReader:
    """Keeps the first lexicon that has words, or the first such in a `language`, of all the files that it reads."""

    def __init__(self, language: str | None) -> None:
        self._language = language
        self._chosen: LmfLexicon | None = None
        self.has_read = False
        self.passed_over: list[str] = []
        """Descriptions of the lexicons that were not chosen."""
        self._open: LmfLexicon | None = None  # the chosen lexicon, while the parser is inside it
        self._lemma: Attributes = {}
        self._sense: int | None = None
        self._synset: int | None = None
        self._parser = expat.ParserCreate()
        self._starts = {
            "LexicalEntry": self._start_entry,
            "Lemma": self._start_lemma,
            "Sense": self._start_sense,
            "SenseRelation": self._start_sense_relation,
            "Count": self._start_count,
            "Synset": self._start_synset,
            "Definition": self._start_definition,
            "SynsetRelation": self._start_synset_relation,
        }

    @property
    def has_words(self) -> bool:
        return self._chosen is not None and bool(self._chosen.spellings)

    def lexicon(self) -> LmfLexicon:
        if self._chosen is not None and self.has_words:
            return self._chosen
        if self._language and self._chosen is None and self.passed_over:
            raise LexpairError(
                f"There is no wordnet in the language {self._language} here, only {listing(self.passed_over)}. "
                "Give one of those languages, or none."
            )
        extensions = f" It holds only {listing(self.passed_over)}." if self.passed_over else ""
        raise LexpairError(
            f"This WN-LMF has no lexicon with a noun, verb, adjective or adverb.{extensions} Give a whole wordnet."
        )

    def read(self, stream: io.RawIOBase, name: str, *, only_start: bool = False) -> None:
        """Parse one file. With `only_start`, stop soon after the first word of the chosen lexicon."""

        def refuse_entity(*_: object) -> NoReturn:
            raise LexpairError(
                f"{name}, line {self._parser.CurrentLineNumber}: it declares an XML entity, and entities are never "
                "expanded. Write their text in their place."
            )

        self.has_read, self._open = True, None
        self._parser = expat.ParserCreate()  # with no handler for external entities, it opens no DTD or other file
        self._parser.StartElementHandler = self._start
        self._parser.EntityDeclHandler = refuse_entity
        try:
            while chunk := stream.read(_CHUNK_BYTES):
                self._parser.Parse(chunk)
                if only_start and self.has_words:
                    return
            self._parser.Parse(b"", True)
        except (expat.ExpatError, ValueError, LookupError) as error:  # the last two for an encoding that it lacks
            raise LexpairError(f"{name} is not well-formed XML ({error}). Mend it, or download it again.") from None

    def _start(self, element: str, attributes: Attributes) -> None:
        if self._open is not None and element in self._starts:
            self._starts[element](self._open, attributes)
        elif element in ("Lexicon", "LexiconExtension"):
            self._start_lexicon(element, attributes)

    def _start_lexicon(self, element: str, attributes: Attributes) -> None:
        source = _source(attributes)
        source["language"] = source["language"] or self._language
        is_wanted = not self._language or primary(source["language"] or "") == primary(self._language)
        self._open = self._sense = self._synset = None
        if element == "Lexicon" and is_wanted and not self.has_words:
            self._open = self._chosen = LmfLexicon(source)
        else:
            kind = "the extension " if element == "LexiconExtension" else ""
            self.passed_over.append(f"{kind}{source['title'] or 'a lexicon'} ({source['language'] or 'no language'})")

    def _start_entry(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        self._lemma = {}

    def _start_lemma(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        self._lemma = attributes

    def _start_sense(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        spelling = " ".join(self._lemma.get("writtenForm", "").split())
        pos = CLASS_OF_LETTER.get(self._lemma.get("partOfSpeech", ""))
        if not spelling or pos is None or not attributes.get("synset"):
            lexicon.unusable_senses += 1
            self._sense = None
            return
        self._sense = lexicon.senses[attributes.get("id", "")] = len(lexicon.spellings)
        lexicon.spellings.append(spelling)
        lexicon.sense_classes.append(pos)
        lexicon.sense_synsets.append(lexicon.synset_number(attributes["synset"]))
        lexicon.sense_counts.append(0)
        if _is_gap(attributes):
            lexicon.gap_senses.add(self._sense)

    def _start_sense_relation(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        if self._sense is not None:
            lexicon.sense_relations.append(_relation(self._sense, attributes))

    def _start_count(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        def keep(text: str) -> None:
            if self._sense is not None and (count := _COUNT.fullmatch(text)):
                lexicon.sense_counts[self._sense] += int(count[0])

        self._read_text(keep)

    def _start_definition(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        def keep(text: str) -> None:
            if self._synset is not None and text:
                lexicon.definitions.setdefault(self._synset, printable(text))

        self._read_text(keep)

    def _read_text(self, keep: Callable[[str], None]) -> None:
        """Pass the open element's text to `keep`. Few texts matter, so the handlers for text are set only here."""
        pieces: list[str] = []

        def end(element: str) -> None:
            self._parser.CharacterDataHandler = self._parser.EndElementHandler = None
            keep(" ".join("".join(pieces).split()))

        self._parser.CharacterDataHandler, self._parser.EndElementHandler = pieces.append, end

    def _start_synset(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        self._synset = lexicon.synset_number(attributes.get("id", ""))
        number = _INDEX_NUMBER.fullmatch(attributes.get("ili", ""))
        lexicon.index_numbers[self._synset] = int(number[1]) if number else NO_INDEX
        if _is_gap(attributes):
            lexicon.gap_synsets.add(self._synset)
        if (letter := attributes.get("partOfSpeech")) in CLASS_OF_LETTER:
            lexicon.synset_classes[self._synset] = CLASS_OF_LETTER[letter]

    def _start_synset_relation(self, lexicon: LmfLexicon, attributes: Attributes) -> None:
        if self._synset is not None:
            lexicon.synset_relations.append(_relation(self._synset, attributes))


def _is_gap(attributes: Attributes) -> bool:
    return attributes.get("lexicalized") in ("false", "0")


def _relation(source: int, attributes: Attributes) -> Relation:
    """A relation from its attributes. Its strings are interned, since the same names recur many times."""
    return source, sys.intern(attributes.get("relType", "")), sys.intern(attributes.get("target", ""))


def _source(attributes: Attributes) -> WordnetSource:
    def text(name: str) -> str | None:
        return printable(" ".join(attributes.get(name, "").split()))[:_LONGEST_ATTRIBUTE] or None

    return WordnetSource(
        title=text("label") or text("id"), version=text("version"), language=text("language"), licence=text("license")
    )

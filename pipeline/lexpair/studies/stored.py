"""A study as the database holds it: its settings and its pairs, under the public site's rule."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, cast

from sqlalchemy import Connection

from lexpair.analysis.pair_rows import PAIR_COLUMNS, Intervals, StoredPair
from lexpair.errors import ConflictError, LexpairError, NotFoundError, Recompute, SupersededError, printable
from lexpair.index.disclosure import OPEN, Disclosure, disclosure_for
from lexpair.lookups.rows import CountedTerm, OtherReading, Pair, PairResult, Reading
from lexpair.settings import Settings
from lexpair.store import pairs as pair_store
from lexpair.store import studies
from lexpair.store.catalogue import CorpusRecord, StudyRecord
from lexpair.store.storage import Storage
from lexpair.words import Typed, fold


class StoredStudy:
    """It stands for one computation: its answers never mix with those of a later one."""

    def __init__(self, workspace: Storage, row: StudyRecord) -> None:
        self.workspace, self.row = workspace, row
        self.name, self.details = row.name, row.details

    @cached_property
    def settings(self) -> Settings:
        """On a public site, `where` shows only the values that the corpus's page shows."""
        return self.disclosure.settings(Settings.model_validate(self.row.settings), self._count_documents)

    def _count_documents(self, field: str, value: str) -> int:
        if self.row.out_of_date:  # nothing tells any more how many documents a value had
            return 0
        index = self.workspace.open_index(self._corpus_record).under(self.disclosure)
        return index.documents.count_matching(field, value)

    @cached_property
    def disclosure(self) -> Disclosure:
        """Both the corpus as it is and the text that the study was computed from must be shareable."""
        if not self.workspace.public:
            return OPEN
        corpus = self._corpus_record
        shareable = self.details["shareable"] and corpus.details["shareable"]
        return disclosure_for(public=True, shareable=shareable, named_fields=corpus.public_fields)

    @cached_property
    def _corpus_record(self) -> CorpusRecord:
        return self.workspace.corpus_record(self.row.corpus)

    def pairs_of(self, *words: str) -> list[StoredPair]:
        """The stored pairs that hold a word, or two."""
        lemmas = [printable(fold(word.strip())) for word in words]
        with self._reading() as connection:
            return [
                self._named(scores, extra) for *scores, extra in pair_store.pairs_of(connection, self.row.id, lemmas)
            ]

    def _named(self, scores: Sequence[object], extra: Sequence[object] | None) -> StoredPair:
        """A row of the database, with the names of its columns."""
        extras = dict(zip(self.details["extra_columns"], extra or ()))
        return cast(StoredPair, dict(zip(PAIR_COLUMNS, scores), extra=extras))

    def find_pair(self, a: str, b: str, pos: str | None) -> Pair | None:
        """Of two lemmas. Without a class, in the one in which the rarer word is most frequent."""
        first, second = Typed.of(a, pos), Typed.of(b, pos)
        if first.word == second.word:
            return None
        pairs = self.pairs_of(first.word, second.word)
        found = [pair for pair in pairs if {first.pos, second.pos} <= {None, pair["pos"]}]
        return Pair(max(found, key=lambda pair: pair["f_v"])) if found else None

    def pair(self, a: str, b: str, pos: str | None = None) -> Pair:
        """One stored pair, observed or not."""
        if found := self.find_pair(a, b, pos):
            return found
        in_class = f" as {Typed.of('', pos).pos}" if pos else ""
        way_out = "Look it up in the corpus, which counts any two words"
        if not self.details["has_text"]:
            way_out = "Search its pairs"
        raise NotFoundError(f"The study {self.name} does not hold “{a}” and “{b}”{in_class}. {way_out}.")

    def pair_in_context(self, a: str, b: str, pos: str | None) -> PairResult:
        """A stored pair in the shape of a live one, where there are no sentences to count."""
        pair, typed = self.pair(a, b, pos), [Typed.of(word, pos) for word in (a, b)]

        def terms(stored: Mapping[str, Any]) -> list[CountedTerm]:
            return [CountedTerm(word=word.word, pos=stored["pos"], occurrences=None) for word in typed]

        readings = [
            Reading(typed=word.word, **term, read_as="given" if word.pos else "lemma", mostly=None)
            for word, term in zip(typed, terms(pair))
        ]
        others = [other for other in self.pairs_of(pair["w"], pair["v"]) if other["pos"] != pair["pos"]]
        context = {
            "pos_w": pair["pos"],
            "pos_v": pair["pos"],
            "readings": readings if pair["pos"] else [],
            "other_readings": [OtherReading(words=terms(other), n=other["n"]) for other in others if other["pos"]],
            "corpus": self.row.corpus,
            "study": self.name,
            "where": self.settings.where,
            "sentences": self.details["sentences"],
            "alpha": self.settings.alpha,
            "left_out": None,
        }
        return cast(PairResult, pair | dict.fromkeys(Intervals.__annotations__) | context)

    def require_current_on(self, corpus: CorpusRecord) -> None:
        if self.row.corpus != corpus.name:
            raise LexpairError(
                f"The study {self.name} is of the corpus {self.row.corpus}, not {corpus.name}. Name that corpus."
            )
        if self.row.out_of_date:
            raise ConflictError(
                f"The study {self.name} is out of date: its documents or its lexicon have changed.",
                Recompute(self.row.corpus, self.name),
            )
        if self.details["corpus_fingerprint"] != corpus.fingerprint:
            raise replaced(corpus)

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self.workspace.database.reading() as connection:
            studies.require_current(connection, self.row.id)
            yield connection


def replaced(corpus: CorpusRecord) -> SupersededError:
    return SupersededError(f"The corpus {corpus.name} was replaced or removed since it was opened. Open it again.")

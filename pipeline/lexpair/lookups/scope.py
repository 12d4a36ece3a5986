"""Where a lookup is made: a corpus, a lexicon and settings."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from lexpair.analysis.pair_rows import StoredPair
from lexpair.index.coverage import looks_english
from lexpair.index.rows import FieldSummary
from lexpair.index.spellings import spelt_for
from lexpair.index.terms import Finder
from lexpair.lexicon.base import left_out
from lexpair.lexicon.rows import Standing
from lexpair.settings import Settings
from lexpair.store.corpus import StoredCorpus
from lexpair.studies.pairs import pairs_of
from lexpair.studies.stored import open_study
from lexpair.words import Term

_NOT_OF_ONE_CLASS = left_out([], "a study pairs only lemmas of one class")


class Scope:
    """Where a question is asked: a corpus, under the settings of a study or else the defaults."""

    def __init__(self, corpus: StoredCorpus, study: str | None) -> None:
        self.storage, self.corpus, self.index = corpus.workspace, corpus.name, corpus.index
        self.study = open_study(self.storage, study) if study else None
        if self.study:
            self.study.require_current_on(corpus)
        self.settings = self.study.settings if self.study else Settings()
        self.lexicon = spelt_for(self.index.vocabulary, self.storage.open_lexicon(self.settings.lexicon))

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.index.view(self.settings))

    @property
    def is_english(self) -> bool:
        key = "english", self.index.folder.folder.name
        return self.storage.remembered(key, lambda: looks_english(self.index.vocabulary))

    @property
    def name(self) -> str:
        """The corpus and the study in one name, with which the name of a download starts."""
        if self.study and self.study.name != self.corpus:
            return f"{self.corpus}-{self.study.name}"
        return f"{self.corpus}-subcorpus" if self.settings.where else self.corpus

    def field_values(self, fields: Iterable[FieldSummary]) -> dict[str, list[str]]:
        """Each field that has a few values, with those that the study's subcorpus has."""
        values = {field["name"]: list(field["values"]) for field in fields if field["values"]}
        if self.settings.where:
            for name in values:
                groups, of_document = self.index.documents.groups(name)
                present = np.unique(of_document[self.finder.view.document_sizes > 0]).tolist()
                values[name] = [group for group in map(groups.__getitem__, present) if group]
        return values

    def stored_pairs(self, term: Term, *others: Term) -> dict[Term, StoredPair]:
        """The study's pairs that hold a term, and any others, by their second word."""
        pairs = pairs_of(self.study, term.word, *(other.word for other in others)) if self.study else []
        own = [pair for pair in pairs if pair["pos"] == term.pos]
        return {Term(pair["v"] if pair["w"] == term.word else pair["w"], term.pos): pair for pair in own}

    def standings(self, term: Term, others: Sequence[Term], stored: dict[Term, StoredPair]) -> list[Standing]:
        """Each pair's relation, or why it has none. A study's own pairs, its control among them, come first."""
        known = {
            other: Standing(relation=pair["relation"], broader=pair["broader"], left_out=None)
            for other, pair in stored.items()
        }
        rest = [other for other in others if other not in known and other.pos == term.pos and term.is_lemma]
        if rest:
            lemmas = [other.word for other in rest]
            known.update(zip(rest, self.lexicon.explain(term.word, lemmas, term.pos, self.settings)))
        return [known.get(other, _NOT_OF_ONE_CLASS) for other in others]

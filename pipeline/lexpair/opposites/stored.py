"""A corpus's opposites take a pass over all of it, so they are stored."""

import json
from functools import partial

import xxhash

from lexpair.errors import NotFoundError
from lexpair.lookups.scope import Scope
from lexpair.opposites.ranking import corpus_opposites
from lexpair.opposites.rows import KEPT_PAIRS, CorpusOpposites, OppositePair
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.store import corpus_results
from lexpair.store.draft import Draft, drafting
from lexpair.version import __version__
from lexpair.words import Term, named_class

_WITHOUT_EFFECT = {"alpha", "signed", "min_cooccurrences", "min_documents", "control_pairs", "seed", "focus"}
_RULE = 3
"""Raise this with any change to the ranking or its rows, so that lists stored before it are not served."""


class OppositeList:
    """Of one corpus, under the settings of one study or else the defaults. With `pos`, of that class only."""

    def __init__(self, scope: Scope, pos: str | None = None) -> None:
        storage = scope.storage
        self._pos = named_class(pos)
        self._storage, self._scope, self._folder = storage, scope, scope.index.folder.folder.name
        settings, lexicon = scope.settings, storage.lexicon_record(scope.settings.lexicon)
        decisive = settings.model_dump(exclude=_WITHOUT_EFFECT) | {"where": settings.selection}
        origin = json.dumps([decisive, lexicon and lexicon.fingerprint, __version__, _RULE], sort_keys=True)
        self._name = f"opposites-{xxhash.xxh3_128_hexdigest(origin.encode())}"

    def stored(self) -> CorpusOpposites | None:
        with self._storage.database.reading() as connection:
            found: CorpusOpposites | None = corpus_results.load(connection, self._folder, self._name)
        return self._shown(found) if found else None

    def _shown(self, found: CorpusOpposites) -> CorpusOpposites:
        """The best pairs of the class that was asked for, as far as they may be shown."""
        rows = [row for row in found["data"] if self._pos in (None, row["pos"])][:KEPT_PAIRS]
        if not self._scope.index.disclosure.may_quote:
            rows = [row | {"constructions": {}} for row in rows if self._may_show(row)]
        return CorpusOpposites(data=rows, count=len(rows), pos=self._pos, is_english=found["is_english"])

    def _may_show(self, row: OppositePair) -> bool:
        index = self._scope.index
        words = index.vocabulary.numbers_of([Term(row["word1"], row["pos"]), Term(row["word2"], row["pos"])])
        return bool(index.disclosure.is_common(row["n"], row["documents"]) and index.vocabulary.shown[words].all())

    def require(self) -> CorpusOpposites:
        """A read-only workspace cannot store the list, so it ranks the pairs when they are asked for."""
        if found := self.stored():
            return found
        if self._storage.database.read_only and not self._storage.public:
            rank = partial(corpus_opposites, self._scope, silent)
            return self._shown(self._storage.remembered((self._folder, self._name), rank))
        way_out = "" if self._storage.public else " Rank them on their page, with POST or with `lexpair opposites`."
        raise NotFoundError(f"The opposites of {self._scope.corpus} have not been ranked with these settings.{way_out}")

    def add_to(self, draft: Draft) -> None:
        found = corpus_opposites(self._scope, draft.progress)
        draft.steps.append(lambda connection: corpus_results.save(connection, self._folder, self._name, found))

    def store_if_missing(self, progress: Progress) -> None:
        if not self._storage.database.read_only and not self.stored():
            with drafting(self._storage, Compute(), progress) as draft:
                self.add_to(draft)

"""A study as the database holds it, under the public site's rule. Its tables and lookups read from this."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sqlalchemy import Connection

from lexpair.errors import ConflictError, LexpairError, Recompute
from lexpair.index.disclosure import OPEN, Disclosure, disclosure_for
from lexpair.output.answers import own_copy
from lexpair.settings import COUNTS_ONLY_SETTINGS, Settings
from lexpair.store import studies
from lexpair.store.catalogue import StudyRecord
from lexpair.store.corpus import StoredCorpus
from lexpair.store.details import StudyInfo, is_complete
from lexpair.store.storage import Storage
from lexpair.studies.wording import Wording

if TYPE_CHECKING:
    from lexpair.index.reader import View

Value = TypeVar("Value")


class StoredStudy:
    """One computation of a study. Its answers never mix with those of a later one."""

    def __init__(self, workspace: Storage, row: StudyRecord) -> None:
        self.workspace, self.row, self.name, self.details = workspace, row, row.name, row.details
        self.relations, self.out_of_date = row.details["relations"], row.out_of_date

    @cached_property
    def corpus(self) -> StoredCorpus:
        return StoredCorpus(self.workspace, self.workspace.corpus_record(self.row.corpus))

    @cached_property
    def disclosure(self) -> Disclosure:
        """Both the corpus as it is and the text that the study was computed from must be shareable."""
        if not self.workspace.public:
            return OPEN
        corpus = self.corpus.row
        shareable = self.details["shareable"] and corpus.details["shareable"]
        return disclosure_for(public=True, shareable=shareable, named_fields=corpus.public_fields)

    def require_quoting(self) -> None:
        self.disclosure.require_quoting()

    @cached_property
    def settings(self) -> Settings:
        """On a public site, `where` shows only the values that the corpus's page shows."""
        return self.disclosure.settings(Settings.model_validate(self.row.settings), self._count_documents)

    def _count_documents(self, field: str, value: str) -> int:
        if self.out_of_date:  # nothing tells any more how many documents a value had
            return 0
        index = self.workspace.open_index(self.corpus.row).under(self.disclosure)
        return index.documents.count_matching(field, value)

    def info(self) -> StudyInfo:
        row = self.row
        names = {"name": row.name, "corpus": row.corpus, "lexicon": row.lexicon}
        settings = self.settings.model_dump(include=None if self.details["has_text"] else set(COUNTS_ONLY_SETTINGS))
        state = {"out_of_date": row.out_of_date, "settings": settings, "created_at": row.created_at}
        info = cast(StudyInfo, own_copy({**names, **state, **self.details}))
        wording = Wording(info)
        info["findings"] = [{**finding, "text": wording.finding(finding)} for finding in info["findings"]]
        return info

    def load(self, table: str) -> list[Any]:
        """The rows of one of `StudyTables`. They are cached, so do not change them."""

        def read() -> list[Any]:
            with self.reading() as connection:
                rows = studies.load_table(connection, self.row.id, table)
            return self.disclosure.unscored(rows) if table == "unscored" else rows

        return self.remembered(table, read)

    def remembered(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """What `make` gives, cached for this computation under this disclosure."""
        return self.workspace.remembered(self._with_state(key), make)

    def remembers(self, key: Hashable) -> bool:
        return self.workspace.remembers(self._with_state(key))

    def _with_state(self, key: Hashable) -> Hashable:
        return self.row.id, self.row.created_at, self.out_of_date, self.disclosure, key

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction in which the database still holds this computation."""
        with self.workspace.database.reading() as connection:
            studies.require_current(connection, self.row.id)
            yield connection

    def view(self) -> "View":
        """The sentences that the study kept."""
        self.corpus.require_text()
        self.require_current_on(self.corpus)
        return self.corpus.index.view(self.settings)

    def constructions(self) -> list[str]:
        """The names of those that the study counted."""
        if not is_complete(self.details):
            raise ConflictError(
                f"The study {self.name} was computed by an earlier release, which counted no constructions.",
                Recompute(self.row.corpus, self.name),
            )
        return self.details["constructions"]

    def require_current_on(self, corpus: StoredCorpus) -> None:
        if self.row.corpus != corpus.name:
            raise LexpairError(
                f"The study {self.name} is of the corpus {self.row.corpus}, not {corpus.name}. Name that corpus."
            )
        if self.out_of_date:
            raise ConflictError(
                f"The study {self.name} is out of date: its documents or its lexicon have changed.",
                Recompute(self.row.corpus, self.name),
            )
        if self.details["corpus_fingerprint"] != corpus.row.fingerprint:
            raise corpus.replaced()


def open_study(workspace: Storage, name: str) -> StoredStudy:
    return StoredStudy(workspace, workspace.study_record(name))

"""The kinds of job. A new one is a `Task` that is listed in `TASKS`, and a route that submits it."""

from typing import Any, ClassVar

from pydantic import BaseModel

from lexpair.errors import ChangeSettings, LexpairError
from lexpair.formats.base import ReadOptions
from lexpair.lexicon.options import LexiconOptions
from lexpair.lookups.scope import Scope
from lexpair.opposites.stored import OppositeList
from lexpair.store import catalogue
from lexpair.store.corpus import StoredCorpus
from lexpair.store.draft import Draft
from lexpair.store.folders import drop_uploads
from lexpair.store.storage import Storage
from lexpair.store.uploads import uploaded
from lexpair.studies.fit import OtherLanguageError
from lexpair.studies.plan import StudyPlan, plan_study, study_to_replace
from lexpair.studies.saving import PUBLISHED, add_published, add_study, require_not_removed, require_room_for_published
from lexpair_backend.jobs.rows import NotStudied
from lexpair_frontend.links import url


class Task(BaseModel):
    """What a job is to do. Its fields are stored in the job's row."""

    kind: ClassVar[str]
    doing: ClassVar[str]
    """The first word of its page's heading."""

    name: str
    replace: bool = False
    study: str | None = None
    """The study that it computes, if any."""
    recomputes: bool = False
    """Whether that study existed when the job was asked for."""

    def check(self, storage: Storage) -> None:
        """Refuse what can be refused without the work. It is called on submitting, and again when the job starts."""
        if self.study and self.recomputes:
            with storage.database.reading() as connection:
                require_not_removed(connection, self.study)

    def perform(self, storage: Storage, draft: Draft) -> object:
        """Do the work, changing nothing but the draft. What it returns is stored as the job's result."""
        raise NotImplementedError

    def result_page(self, job: str) -> str:
        return f"/studies/{self.study}"

    def start_page(self) -> str:
        """Where it can be asked for again."""
        raise NotImplementedError


class _FromUpload(Task):
    kind: ClassVar[catalogue.Kind]

    upload: str
    options: dict[str, Any] = {}
    """How to read the files."""

    def check(self, storage: Storage) -> None:
        super().check(storage)
        uploaded(storage.folders, self.upload)
        with storage.database.reading() as connection:
            catalogue.require_free(connection, self.kind, self.name, self.replace)

    def use_up_upload(self, draft: Draft) -> None:
        draft.steps.append(lambda connection: drop_uploads(connection, self.upload))

    def start_page(self) -> str:
        return url(
            f"/uploads/{self.upload}", {key: value for key, value in self.options.items() if value}, kind=self.kind
        )


class AddCorpus(_FromUpload):
    kind, doing = "corpus", "Importing"

    shareable: bool = False

    def check(self, storage: Storage) -> None:
        super().check(storage)
        ReadOptions.of(self.options)
        if self.study:
            study_to_replace(storage, self.name, self.study)

    def perform(self, storage: Storage, draft: Draft) -> NotStudied | None:
        """Texts in another language are kept without a study, for a lexicon in that language."""
        files = uploaded(storage.folders, self.upload)
        corpus = draft.add_corpus(self.name, files, ReadOptions.of(self.options), None, self.shareable, self.replace)
        self.use_up_upload(draft)
        if not self.study:
            return None
        try:
            plan = plan_study(storage, corpus, self.study, {})
        except LexpairError as error:
            if self.recomputes:
                message = f"The settings of the study {self.study} do not fit the new texts. {error.message}"
                raise LexpairError(message, ChangeSettings(self.name, self.study)) from None
            if isinstance(error, OtherLanguageError):
                return {"not_studied": error.message}
            raise
        super().check(storage)  # the study may have been removed during the import
        add_study(draft, plan)
        return None

    def result_page(self, job: str) -> str:
        return f"/studies/{self.study}" if self.study else f"/corpora/{self.name}"


class AddLexicon(_FromUpload):
    kind, doing = "lexicon", "Adding"

    def perform(self, storage: Storage, draft: Draft) -> None:
        files = uploaded(storage.folders, self.upload)
        draft.add_lexicon(self.name, files, LexiconOptions.of(self.options), self.replace)
        self.use_up_upload(draft)

    def result_page(self, job: str) -> str:
        return "/#lexicons"


class RunStudy(Task):
    kind, doing = "study", "Computing"

    corpus: str
    settings: dict[str, Any] = {}
    """The settings that are to change."""

    def check(self, storage: Storage) -> None:
        super().check(storage)
        self._plan(storage)
        with storage.database.reading() as connection:
            catalogue.require_free(connection, "study", self.name, self.replace)

    def perform(self, storage: Storage, draft: Draft) -> None:
        add_study(draft, self._plan(storage))

    def _plan(self, storage: Storage) -> StudyPlan:
        return plan_study(storage, storage.corpus_record(self.corpus), self.name, self.settings)

    def start_page(self) -> str:
        return f"/studies/{self.name}/settings" if self.recomputes else f"/corpora/{self.corpus}/new-study"


class AddPublished(Task):
    kind, doing = "published", "Loading"

    name: str = PUBLISHED
    study: str | None = PUBLISHED

    def check(self, storage: Storage) -> None:
        super().check(storage)
        require_room_for_published(storage)

    def perform(self, storage: Storage, draft: Draft) -> None:
        add_published(draft, None)

    def result_page(self, job: str) -> str:
        return "/published"

    def start_page(self) -> str:
        return "/published"


class RankOpposites(Task):
    kind, doing = "opposites", "Finding the opposites in"

    settings_of: str | None = None
    """The study whose settings apply; else the defaults do."""

    def check(self, storage: Storage) -> None:
        self._list(storage)

    def perform(self, storage: Storage, draft: Draft) -> None:
        self._list(storage).add_to(draft)

    def _list(self, storage: Storage) -> OppositeList:
        return OppositeList(Scope(StoredCorpus(storage, storage.corpus_record(self.name)), self.settings_of))

    def result_page(self, job: str) -> str:
        return self.start_page()

    def start_page(self) -> str:
        return url(f"/corpora/{self.name}/opposites", study=self.settings_of)


TASKS: dict[str, type[Task]] = {
    task.kind: task for task in (AddCorpus, AddLexicon, RunStudy, AddPublished, RankOpposites)
}

"""The kinds of job. A new one is a `Task` that is listed in `TASKS`, and a route that submits it."""

from typing import Any, ClassVar, Self, cast

from pydantic import BaseModel

from lexpair.errors import ChangeSettings, LexpairError, NotFoundError
from lexpair.formats.base import ReadOptions
from lexpair.ingest.rows import Report
from lexpair.lexicon.options import LexiconOptions
from lexpair.lookups.scope import Scope
from lexpair.opposites.stored import OppositeList
from lexpair.parts.findings import plan_group_studies
from lexpair.store import catalogue
from lexpair.store.catalogue import CorpusRecord
from lexpair.store.corpus import StoredCorpus
from lexpair.store.draft import Draft
from lexpair.store.folders import drop_uploads
from lexpair.store.storage import Storage
from lexpair.store.uploads import uploaded
from lexpair.studies.fit import OtherLanguageError
from lexpair.studies.plan import StudyPlan, plan_study, study_to_replace
from lexpair.studies.saving import PUBLISHED, add_published, add_study, require_room_for_published
from lexpair.studies.stored import open_study
from lexpair_backend.jobs.rows import ImportResult
from lexpair_frontend.links import url


class Task(BaseModel):
    """What a job is to do. Its fields are stored in the job's row."""

    kind: ClassVar[str]
    doing: ClassVar[str]
    """The first word of its page's heading."""
    named_kind: ClassVar[catalogue.Kind | None] = None
    """What it publishes under `name`, if that is a corpus or a lexicon."""
    makes_name: ClassVar[bool] = True
    """Whether `name` is what it makes, so that two such jobs would overwrite each other, or only what it reads."""

    name: str
    replace: bool = False
    study: str | None = None
    """The study that it computes, if any."""
    recomputes: bool = False
    """Whether that study existed when the job was asked for."""
    name_was_taken: bool = False
    """Whether a corpus or lexicon that it replaces did."""

    def noting_what_exists(self, storage: Storage) -> Self:
        taken = storage.names(self.named_kind) if self.named_kind else []
        noted = {"recomputes": self.study in storage.names("study"), "name_was_taken": self.name in taken}
        return self.model_copy(update=noted)

    def check(self, storage: Storage) -> None:
        """Refuse what can be refused without the work. It is called on submitting, and again when the job starts."""
        with storage.database.reading() as connection:
            if self.named_kind and self.name_was_taken:
                catalogue.require_not_removed(connection, self.named_kind, self.name)
            if self.study and self.recomputes:
                catalogue.require_not_removed(connection, "study", self.study)

    def retries(self, earlier: "Task") -> bool:
        """Whether it is another try at what the earlier one was to do."""
        return (self.kind, self.name) == (earlier.kind, earlier.name)

    def perform(self, storage: Storage, draft: Draft) -> object:
        """Do the work, changing nothing but the draft. What it returns is stored as the job's result."""
        raise NotImplementedError

    def result_page(self) -> str:
        return f"/studies/{self.study}"

    def start_page(self, storage: Storage, job: str) -> str:
        """Where it can be asked for again, with what was entered for it."""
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
            catalogue.require_free(connection, self.kind, self.name, self.replace, self.study)

    def use_up_upload(self, draft: Draft) -> None:
        draft.steps.append(lambda connection: drop_uploads(connection, self.upload))

    def retries(self, earlier: Task) -> bool:
        return super().retries(earlier) or (isinstance(earlier, _FromUpload) and earlier.upload == self.upload)

    def start_page(self, storage: Storage, job: str) -> str:
        try:
            uploaded(storage.folders, self.upload)
        except NotFoundError:
            return url("/add", kind=self.kind)
        options = {key: value for key, value in self.options.items() if value}
        return url(f"/uploads/{self.upload}", options, kind=self.kind, name=self.name)


class AddCorpus(_FromUpload):
    kind, named_kind, doing = "corpus", "corpus", "Importing"

    shareable: bool = False
    append: bool = False
    """Whether the files are added to the corpus. Its name is then meant to be taken, so `replace` is set too."""

    def check(self, storage: Storage) -> None:
        super().check(storage)
        ReadOptions.of(self.options)
        if self.study:
            study_to_replace(storage, self.name, self.study)

    def perform(self, storage: Storage, draft: Draft) -> ImportResult | None:
        """Texts in another language are kept without a study, for a lexicon in that language."""
        corpus, result = self._import(storage, draft)
        self.use_up_upload(draft)
        if not self.study:
            return result or None
        try:
            plan = plan_study(storage, corpus, self.study, {})
        except LexpairError as error:
            if self.recomputes:
                message = f"The settings of the study {self.study} do not fit the new texts. {error.message}"
                raise LexpairError(message, ChangeSettings(self.name, self.study)) from None
            if isinstance(error, OtherLanguageError):
                return {**result, "not_studied": error.message}
            raise
        super().check(storage)  # the study may have been removed during the import
        add_study(draft, plan)
        return result or None

    def _import(self, storage: Storage, draft: Draft) -> tuple[CorpusRecord, ImportResult]:
        files = uploaded(storage.folders, self.upload)
        if not self.append:
            options = ReadOptions.of(self.options)
            return draft.add_corpus(self.name, files, options, None, self.shareable, self.replace), {}
        earlier = storage.corpus_record(self.name)
        corpus = draft.append_to_corpus(self.name, files, self.options, None, self.shareable)
        old, new = (cast(Report, record.details["report"]) for record in (earlier, corpus))
        return corpus, {"new_files": new["files"] - old["files"], "new_documents": new["documents"] - old["documents"]}

    def result_page(self) -> str:
        return f"/studies/{self.study}" if self.study else f"/corpora/{self.name}"

    def start_page(self, storage: Storage, job: str) -> str:
        page = super().start_page(storage, job)
        return f"{page}&to={self.name}" if self.append else page


class AddLexicon(_FromUpload):
    kind, named_kind, doing = "lexicon", "lexicon", "Adding"

    def perform(self, storage: Storage, draft: Draft) -> None:
        files = uploaded(storage.folders, self.upload)
        draft.add_lexicon(self.name, files, LexiconOptions.of(self.options), self.replace)
        self.use_up_upload(draft)

    def result_page(self) -> str:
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

    def start_page(self, storage: Storage, job: str) -> str:
        return f"/jobs/{job}/settings" if self.corpus in storage.names("corpus") else "/#corpora"


class AddPublished(Task):
    kind, named_kind, doing = "published", "corpus", "Loading"

    name: str = PUBLISHED
    study: str | None = PUBLISHED

    def check(self, storage: Storage) -> None:
        super().check(storage)
        require_room_for_published(storage)

    def perform(self, storage: Storage, draft: Draft) -> None:
        add_published(draft, None)

    def result_page(self) -> str:
        return "/published"

    def start_page(self, storage: Storage, job: str) -> str:
        return "/published"


class RankOpposites(Task):
    kind, doing, makes_name = "opposites", "Finding the opposites in", False

    settings_of: str | None = None
    """The study whose settings apply; else the defaults do."""

    def check(self, storage: Storage) -> None:
        self._list(storage)

    def perform(self, storage: Storage, draft: Draft) -> None:
        self._list(storage).add_to(draft)

    def _list(self, storage: Storage) -> OppositeList:
        return OppositeList(Scope(StoredCorpus(storage, storage.corpus_record(self.name)), self.settings_of))

    def retries(self, earlier: Task) -> bool:
        return self == earlier

    def result_page(self) -> str:
        return url(f"/corpora/{self.name}/opposites", study=self.settings_of)

    def start_page(self, storage: Storage, job: str) -> str:
        return self.result_page() if self.name in storage.names("corpus") else "/#corpora"


class StudyGroups(Task):
    kind, doing, makes_name = "groups", "Studying each group of", False

    by: str
    groups: list[str] = []

    def check(self, storage: Storage) -> None:
        self._plans(storage)

    def perform(self, storage: Storage, draft: Draft) -> None:
        for plan in self._plans(storage):
            add_study(draft, plan)

    def _plans(self, storage: Storage) -> list[StudyPlan]:
        return plan_group_studies(open_study(storage, self.name), self.by, self.groups)

    def retries(self, earlier: Task) -> bool:
        return self == earlier

    def result_page(self) -> str:
        return url(f"/studies/{self.name}/compare", by=self.by) + "#findings"

    def start_page(self, storage: Storage, job: str) -> str:
        return self.result_page() if self.name in storage.names("study") else "/"


TASKS: dict[str, type[Task]] = {
    task.kind: task for task in (AddCorpus, AddLexicon, RunStudy, AddPublished, RankOpposites, StudyGroups)
}

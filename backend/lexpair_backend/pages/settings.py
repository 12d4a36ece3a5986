"""The form that makes a study, or changes its settings."""

from itertools import chain, count
from typing import Any

from lexpair import Workspace
from lexpair.corpus import Corpus
from lexpair.errors import NotFoundError
from lexpair.index.patterns import built_in_text
from lexpair.index.rows import FieldSummary
from lexpair.settings import COUNTS_ONLY_SETTINGS, WORDNET_SETTINGS, Settings
from lexpair.study import Study
from lexpair_backend.api.common import JobsDep, WorkspaceDep
from lexpair_backend.jobs.tasks import RunStudy
from lexpair_backend.pages.common import page_router
from lexpair_frontend.rendering import render

router = page_router()
_STEM_CHARS = 95
_SETTING_GROUPS = {
    "Pairs": ("lexicon", "focus", "control_pairs", "seed"),
    "Sentences": ("min_words", "max_words", "drop_repeats"),
    "Tests": ("alpha", "signed", "min_cooccurrences", "min_documents"),
    "Rules for a wordnet": WORDNET_SETTINGS,
    "Constructions": ("constructions",),
}
_FOLDED_GROUPS = ("Rules for a wordnet", "Constructions")


@router.get("/studies/{study}/settings")
def study_settings(study: str, workspace: WorkspaceDep) -> str:
    found = workspace.study(study)
    return _form(workspace, found.corpus, found, found.name, {})


@router.get("/corpora/{corpus}/new-study")
def new_study(corpus: str, workspace: WorkspaceDep) -> str:
    workspace.database.require_writable()
    return _form(workspace, workspace.corpus(corpus), None, _free_name(workspace, corpus), {})


@router.get("/jobs/{job}/settings")
def job_settings(job: str, workspace: WorkspaceDep, jobs: JobsDep) -> str:
    """The form as it was sent, to try a failed or cancelled study again."""
    task = jobs.report(job).task
    if not isinstance(task, RunStudy):
        raise NotFoundError("This job has no settings of a study.")
    study = next((one for one in workspace.studies() if (one.name, one.row.corpus) == (task.name, task.corpus)), None)
    return _form(workspace, workspace.corpus(task.corpus), study, task.name, task.settings)


def _form(workspace: Workspace, corpus: Corpus, study: Study | None, name: str, entered: dict[str, Any]) -> str:
    """`study` is the one that the form recomputes, unless the name is changed."""
    stored = study.settings if study else Settings()
    settings = stored.model_copy(update=entered)
    return render(
        "settings.html",
        workspace,
        study=study,
        corpus=corpus,
        name=name,
        free_name=_free_name(workspace, name),
        schema=Settings.model_json_schema()["properties"],
        stored=stored,
        values=settings.model_dump(),
        changed=settings.changed(),
        groups=_groups(corpus),
        folded=_FOLDED_GROUPS,
        fields=_fields(corpus, settings),
        lexicons=[lexicon["name"] for lexicon in workspace.lexicons()],
        built_in_constructions=built_in_text(),
    )


def _groups(corpus: Corpus) -> dict[str, list[str]]:
    """The settings that the corpus takes, under their headings. `where` has a part of the form to itself."""
    placed = {"where", *chain.from_iterable(_SETTING_GROUPS.values())}
    groups = {**_SETTING_GROUPS, "Others": [key for key in Settings.model_fields if key not in placed]}
    taken = Settings.model_fields if corpus.has_text else COUNTS_ONLY_SETTINGS
    return {title: [key for key in keys if key in taken] for title, keys in groups.items()}


def _fields(corpus: Corpus, settings: Settings) -> list[FieldSummary]:
    """Those to tick, those with too many values for that, and any that `where` names but the corpus has lost."""
    known = {field["name"]: field for field in corpus.info()["fields"]}
    too_many = [name for name, field in known.items() if not field["values"]]
    names = dict.fromkeys([*corpus.fields_to_group_by(), *too_many, *settings.where])
    return [known.get(name, FieldSummary(name=name, values={}, distinct=0)) for name in names]


def _free_name(workspace: Workspace, name: str) -> str:
    """It is numbered, since a value of the subcorpus in a study's name would show on a public site."""
    taken = workspace.names("study")
    numbered = (f"{name[:_STEM_CHARS]}-{number}" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)

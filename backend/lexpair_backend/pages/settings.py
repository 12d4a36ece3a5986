"""The form that makes a study, or changes its settings."""

from itertools import chain, count

from lexpair import Workspace
from lexpair.corpus import Corpus
from lexpair.index.patterns import built_in_text
from lexpair.index.rows import FieldSummary
from lexpair.settings import COUNTS_ONLY_SETTINGS, WORDNET_SETTINGS, Settings
from lexpair.study import Study
from lexpair_backend.api.common import WorkspaceDep
from lexpair_backend.pages.common import page_router
from lexpair_frontend.rendering import render

router = page_router()
_SETTING_GROUPS = {
    "Tests": ("alpha", "signed", "min_cooccurrences", "min_documents", "focus"),
    "Sentences": ("min_words", "max_words", "drop_repeats"),
    "Pairs": ("lexicon", "control_pairs", "seed"),
    "Rules for a wordnet": WORDNET_SETTINGS,
    "Constructions": ("constructions",),
}


@router.get("/studies/{study}/settings")
def study_settings(study: str, workspace: WorkspaceDep) -> str:
    found = workspace.study(study)
    return _form(workspace, found.corpus, found)


@router.get("/corpora/{corpus}/new-study")
def new_study(corpus: str, workspace: WorkspaceDep) -> str:
    workspace.database.require_writable()
    return _form(workspace, workspace.corpus(corpus), None)


def _form(workspace: Workspace, corpus: Corpus, study: Study | None) -> str:
    settings = study.settings if study else Settings()
    return render(
        "settings.html",
        workspace,
        study=study,
        corpus=corpus,
        schema=Settings.model_json_schema()["properties"],
        values=settings.model_dump(),
        groups=_groups(corpus),
        fields=_fields(corpus, settings),
        lexicons=[lexicon["name"] for lexicon in workspace.lexicons()],
        built_in_constructions=built_in_text(),
        free_name=_free_name(corpus.name, workspace.names("study")),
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


def _free_name(name: str, taken: list[str]) -> str:
    numbered = (f"{name}-{number}" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)

"""The pages that make and change studies."""

from itertools import chain, count

from lexpair import Workspace
from lexpair.compute.planning import COUNTS_ONLY_SETTINGS
from lexpair.corpus import Corpus
from lexpair.settings import Settings
from lexpair.study import Study
from lexpair_frontend.rendering import render
from lexpair_frontend.study_pages import groupable

_SETTING_GROUPS = {
    "Tests": ("alpha", "signed", "min_cooccurrences", "focus"),
    "Sentences": ("min_words", "max_words"),
    "Pairs": ("lexicon", "control_pairs", "seed"),
    "Rules for a wordnet": ("min_sense_count", "hypernym_depth", "cohyponyms", "excluded_verbs"),
}


def settings_form(workspace: Workspace, corpus: Corpus, study: Study | None) -> str:
    schema, values = Settings.model_json_schema()["properties"], (study.settings if study else Settings()).model_dump()
    groups = {
        title: [key for key in keys if corpus.has_text or key in COUNTS_ONLY_SETTINGS]
        for title, keys in _SETTING_GROUPS.items()
    }
    known = {field["name"]: field for field in corpus.info()["fields"]}
    too_many = [name for name, field in known.items() if not field["values"]]
    names = dict.fromkeys([*groupable(corpus), *too_many, *values["where"]])
    fields = [known.get(name, {"name": name, "values": {}, "distinct": None}) for name in names]
    lexicons = [lexicon["name"] for lexicon in workspace.lexicons()]
    taken = workspace.names("study")
    free = next(name for name in chain([corpus.name], (f"{corpus.name}-{n}" for n in count(2))) if name not in taken)
    context = {
        "schema": schema,
        "values": values,
        "groups": groups,
        "fields": fields,
        "lexicons": lexicons,
        "free_name": free,
    }
    return render("settings.html", workspace, study=study, corpus=corpus, **context)

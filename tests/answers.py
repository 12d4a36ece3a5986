"""What a workspace answers, through the documented Python. Run by a release, it records its own answers."""

import json

PAIRS = [("hot", "cold", "ADJ"), ("day", "night", "NOUN")]
SUGGESTIONS = {"other_readings"}
"""What else to look up is not stored, and may change."""


def answers_of(workspace):
    found = {"corpora": {}, "studies": {}, "lexicons": [lexicon["name"] for lexicon in workspace.lexicons()]}
    for corpus in workspace.corpora():
        info = corpus.info()
        own = found["corpora"][corpus.name] = {key: info[key] for key in ("documents", "sentences", "tokens", "report")}
        for pair in PAIRS if corpus.has_text else ():
            own[pair[0]] = [dict(corpus.pair(*pair)), corpus.examples(*pair), corpus.frames(*pair)]
            own[f"{pair[0]}, links"] = corpus.links(*pair) if corpus.index.has_trees else None
    for study in workspace.studies():
        tables = {"pairs": study.pairs(observed="any"), "summary": study.summary(), "tests": study.tests()}
        tables |= {name: study.table(name) for name in ("constructions", "links", "paths")}
        own = {name: json.loads(table.to_json(orient="records", double_precision=15)) for name, table in tables.items()}
        info = study.info()
        own |= {key: info[key] for key in ("settings", "sentences", "out_of_date")}
        found["studies"][study.name] = own | {"verdicts": [finding["verdict"] for finding in info["findings"]]}
    found["senses"] = workspace.corpus("conllu").senses("day", "night", "NOUN", "wordnet")
    found["probes"] = {probe.name: probe.answers() for probe in workspace.probes()}
    return json.loads(json.dumps(found))


def differences(then, now, path=()):
    """Where an answer has lost or changed something. What it has gained is no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        keys = [key for key in then if key not in SUGGESTIONS]
        return [one for key in keys for one in differences(then[key], now.get(key, "missing"), (*path, key))]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [one for place, both in enumerate(zip(then, now)) for one in differences(*both, (*path, place))]
    return [] if then == now else [(path, then, now)]

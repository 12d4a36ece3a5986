"""Opposites in sentences and in files."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lexpair.present import numbers
from lexpair.present.spreadsheets import Sheet
from lexpair.present.wording import RELATIONS
from lexpair.results.constructions import OTHER_CONSTRUCTION
from lexpair.results.opposites import COMMONEST_WORDS, CorpusOpposites, Evidence, WordOpposites

ANTONYMS, CANDIDATE = "ANT", "candidate"
FOR_ENGLISH = "The ranking of opposites is made for English, and this corpus does not look English."
_PHRASES = {
    "compound": "in a compound",
    "distinguished": "distinguished",
    "transitional": "as “from X to Y”",
    "negated": "as “X, not Y”",
    "comparative": "compared",
    "parallel": "in parallel phrases",
    "coordinated": "coordinated",
}
AFFIXED = "a negative affix"
_TIMES = {1: "once", 2: "twice"}
_CONSTRUCTIONS_NAMED = 3
_NAMED_IN_A_SENTENCE = 3


def word_sentence(found: WordOpposites) -> str:
    word, convincing = found["word"], [f"“{row['word']}”" for row in found["data"] if row["convincing"]]
    if not found["data"]:
        return f"No word shares enough sentences with “{word}” to tell its opposite."
    if not convincing:
        return f"Nothing in this corpus is a convincing opposite of “{word}”. These come closest."
    best, *others = convincing[:_NAMED_IN_A_SENTENCE]
    then = f", then {numbers.joined(others)}" if others else ""
    return f"In this corpus, the likeliest opposite of “{word}” is {best}{then}."


def list_sentence(found: CorpusOpposites) -> str:
    if not found["data"]:
        return "No two words share enough sentences to tell whether they are opposites."
    convincing = [row for row in found["data"] if row["convincing"]]
    known = sum(ANTONYMS in row["links"] for row in convincing)
    return (
        f"Of the {numbers.plural(found['count'], 'best pair')} among the {COMMONEST_WORDS:,} commonest words, "
        f"{len(convincing):,} look convincing. The lexicon has {known:,} of those as antonyms."
    )


def evidence_phrases(row: Evidence) -> list[tuple[str, str]]:
    """The commonest constructions, each with its part of "31 times coordinated, 12 in parallel phrases"."""
    named = [(name, n) for name, n in row["constructions"].items() if name != OTHER_CONSTRUCTION]
    phrases: list[tuple[str, str]] = []
    for name, n in sorted(named, key=lambda entry: -entry[1])[:_CONSTRUCTIONS_NAMED]:
        count = _TIMES.get(n) or (f"{n:,}" if phrases else f"{n:,} times")
        phrases.append((name, f"{count} {_PHRASES.get(name, f'as “{name}”')}"))
    return phrases


def in_lexicon(row: Evidence) -> str:
    return ", ".join(RELATIONS.get(link, link) for link in row["links"]) or "no relation"


def opposites_sheet(rows: Iterable[Mapping[str, Any]], words: Sequence[str]) -> Sheet:
    """With `word1` and `word2`, it is a pair list whose `relation` says whether the lexicon has them as antonyms."""
    rows = list(rows)
    constructions = list(dict.fromkeys(name for row in rows for name in row["constructions"]))
    own = [*words, "pos", "score", "convincing", "n", "documents", "affixed"]

    def cells(row: Mapping[str, Any]) -> list[Any]:
        relation = ANTONYMS if ANTONYMS in row["links"] else CANDIDATE
        counts = (row["constructions"].get(name, 0) for name in constructions)
        return [*(row[name] for name in own), relation, " ".join(row["links"]), *counts]

    return Sheet([*own, "relation", "links", *(f"n_{name}" for name in constructions)], map(cells, rows))


def word_sheet(rows: Iterable[Mapping[str, Any]]) -> Sheet:
    return opposites_sheet(rows, ["word"])


def list_sheet(rows: Iterable[Mapping[str, Any]]) -> Sheet:
    return opposites_sheet(rows, ["word1", "word2"])

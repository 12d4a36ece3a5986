"""Opposites in sentences."""

from lexpair.analysis.construction_rows import OTHER_CONSTRUCTION
from lexpair.lexicon.rows import NOT_LINKED, OTHER_LINK, OTHERWISE_LINKED
from lexpair.opposites.rows import (
    ANTONYMS,
    COMMONEST_WORDS,
    CONVINCING,
    LEAST_SCORE,
    MIN_DOCUMENTS,
    CorpusOpposites,
    Evidence,
    OtherClass,
    WordOpposites,
)
from lexpair.output import numbers
from lexpair.output.labels import ADJACENT, CLASS_WORDS, RELATIONS

SCORE = (
    "how likely the two are to be opposites, if the word meets an opposite in this corpus. It comes from their "
    f"sentences and spelling, never from the lexicon. Rows under {LEAST_SCORE} are left out, except a word’s best."
)
CONVINCES = "convincing, with one half or more and more evidence than chance gives."
FOR_ENGLISH = "The ranking of opposites is made for English, and this corpus does not look English."
_PHRASES = {
    "compound": ADJACENT,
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


def _on_this_site(shows_rare: bool) -> str:
    """Where rare pairs are hidden, the best that is left need not be the corpus's best."""
    return "" if shows_rare else " that this site shows"


def word_sentence(found: WordOpposites, *, shows_rare: bool = True) -> str:
    """The best candidate, and how sure that is."""
    shown = _on_this_site(shows_rare)
    if not found["data"]:
        return f"No word{shown} shares enough sentences with “{found['word']}” to tell its opposite."
    best, *others = found["data"][:_NAMED_IN_A_SENTENCE]
    text = f"In this corpus, the likeliest opposite of “{found['word']}”{shown} is “{best['word']}”"
    if not best["convincing"] and best["score"] >= CONVINCING:
        return f"{text}, but chance could explain the {numbers.plural(best['n'], 'sentence')} that they share."
    if not best["convincing"]:
        return f"{text}, but its score of {numbers.fixed(best['score'])} is not convincing."
    convincing = [f"“{row['word']}”" for row in others if row["convincing"]]
    then = f", then {numbers.joined(convincing)}" if convincing else ""
    return f"{text}, with a score of {numbers.fixed(best['score'])}{then}."


def other_class_sentence(other: OtherClass, *, shows_rare: bool = True) -> str:
    shown = _on_this_site(shows_rare)
    return f"As {other['word']}/{other['pos']}, its likeliest opposite{shown} is “{other['opposite']}”."


def list_sentence(found: CorpusOpposites, *, shows_rare: bool = True) -> str:
    kind = f" of {CLASS_WORDS[found['pos']]}" if found["pos"] else ""
    among = f"among the {COMMONEST_WORDS:,} commonest words"
    if not found["data"]:
        needs = f"be {among}, be in {MIN_DOCUMENTS} documents or more, and score at least {LEAST_SCORE}"
        return f"There is no pair{kind} to show. A pair must {needs}."
    convincing = [row for row in found["data"] if row["convincing"]]
    known = sum(ANTONYMS in row["links"] for row in convincing)
    looks = "looks" if len(convincing) == 1 else "look"
    best = f"{numbers.plural(found['count'], 'best pair')}{kind}{_on_this_site(shows_rare)}"
    text = f"Of the {best} {among}, {len(convincing):,} {looks} convincing."
    return f"{text} The lexicon has {known:,} of those as antonyms." if known else text


def evidence_phrases(row: Evidence) -> list[tuple[str, str]]:
    """The commonest constructions, each with its part of "31 times coordinated, 12 in parallel phrases"."""
    named = [(name, n) for name, n in row["constructions"].items() if name != OTHER_CONSTRUCTION]
    phrases: list[tuple[str, str]] = []
    for name, n in sorted(named, key=lambda entry: -entry[1])[:_CONSTRUCTIONS_NAMED]:
        count = _TIMES.get(n) or (f"{n:,}" if phrases else f"{n:,} times")
        phrases.append((name, f"{count} {_PHRASES.get(name, f'as “{name}”')}"))
    return phrases


def in_lexicon(row: Evidence) -> str:
    names = RELATIONS | {OTHER_LINK: OTHERWISE_LINKED}
    return ", ".join(names.get(link, link) for link in row["links"]) or NOT_LINKED

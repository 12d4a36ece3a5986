"""What a lexicon holds, and how it fits a study's corpus, in sentences."""

import math
from collections.abc import Sequence

from lexpair.errors import listing
from lexpair.lexicon.fit import POOR_FIT, Fit, WordnetFit, WordnetSource
from lexpair.lexicon.rows import LexiconInfo, LexiconPreview, WordnetInfo
from lexpair.output.numbers import joined, plural
from lexpair.settings import LIGHT_VERBS, Settings

_LINKS = {"ANT": "antonyms", "HOL": "holonyms", "HYP": "hypernyms"}


def describe_lexicon(lexicon: LexiconInfo) -> str:
    if lexicon["kind"] == "list":
        return describe_preview(lexicon)
    if lexicon["built_in"]:
        return f"{_title(lexicon)}, built in"
    return f"{describe_preview(lexicon)}, with {plural(lexicon['words'], 'word')}"


def describe_preview(lexicon: LexiconPreview) -> str:
    if lexicon["kind"] == "list":
        relations = listing(f"{name} {pairs:,}" for name, pairs in lexicon["relations"].items())
        return f"{plural(lexicon['pairs'], 'pair')} ({relations})"
    language = f" in the language {lexicon['language']}" if lexicon["language"] else ""
    return f"the wordnet {_title(lexicon)}{language}" if lexicon["title"] else f"a wordnet{language}"


def lexicon_notes(lexicon: LexiconInfo) -> list[str]:
    """What a user should know of a lexicon that they added."""
    if lexicon["kind"] == "list" or lexicon["built_in"]:
        return lexicon["notes"]
    notes = [f"Licence: {lexicon['licence']}"] if lexicon["licence"] else []
    notes += _relation_notes(lexicon)
    if not lexicon["has_counts"]:
        notes.append("It has no sense counts, so rare senses take part too.")
    return notes + lexicon["notes"]


def _relation_notes(wordnet: WordnetInfo) -> list[str]:
    own, borrowed = wordnet["own"], wordnet["borrowed"]
    if own is None:
        return []
    notes = [f"Its own relations: {_links([*own, 'synonyms'])}."]
    if borrowed:
        notes.append(f"Borrowed from the English WordNet 3.0: {_links(borrowed)}.")
    if lacking := [relation for relation in _LINKS if relation not in own + borrowed]:
        notes.append(f"It lacks {_links(lacking)}, and has no index numbers by which to borrow them.")
    return notes


def fit_notes(fit: Fit | None, settings: Settings) -> list[str]:
    """What a reader should know before a study's findings. Studies that 0.1.1 stored have no `fit`."""
    if fit is None:
        return []
    notes = _wordnet_notes(fit["wordnet"], settings) if fit["wordnet"] else []
    made_for_english = english_notes(fit["english"], settings)
    if not fit["english"] and fit["wordnet"] and settings.excluded_verbs == LIGHT_VERBS:
        made_for_english.append(
            "The default excluded verbs (be, have, do…) are English. To leave out this language's linking, auxiliary "
            "and light verbs, list them in the study's settings."
        )
    if made_for_english:
        notes.append(" ".join(made_for_english))
    return notes


def english_notes(is_english: bool, settings: Settings) -> list[str]:
    """A warning, for wherever frames or constructions are shown, if the English table is used on another language."""
    if is_english or settings.constructions:
        return []
    return [
        "The constructions, and the words that may open a frame (both, either…), are made for English, and this corpus "
        "does not look English. Give a table for its language to `lexpair run --constructions`."
    ]


def _wordnet_notes(wordnet: WordnetFit, settings: Settings) -> list[str]:
    notes = []
    if settings.lexicon != "wordnet":
        notes.append(f"The pairs come from {_named(wordnet, settings)}.{_borrowing(wordnet)}")
    if wordnet["coverage"] < POOR_FIT:
        notes.append(
            f"The wordnet has only {_coverage(wordnet)} of this corpus's content words. It may be small, or in another "
            "language, or spell its lemmas differently."
        )
    return notes


def coverage_sentence(fit: Fit | None) -> str:
    if fit is None or (wordnet := fit["wordnet"]) is None:
        return ""
    return f"The wordnet has {_coverage(wordnet)} of the corpus's content words."


def wordnet_methods(fit: Fit | None, settings: Settings, relations: str) -> str:
    """For a methods paragraph: where the pairs came from, and by which rules."""
    wordnet = fit["wordnet"] if fit else None
    senses = "single-word senses"
    has_counts = wordnet is None or wordnet["has_counts"]
    if has_counts:
        senses += f" with a tag count of at least {settings.min_sense_count}"
    excluded = wordnet["excluded_verbs"] if wordnet else settings.excluded_verbs
    verbs = f" and the verbs {joined(excluded)}" if excluded else ""
    text = (
        f"The pairs ({relations}) came from {_named(wordnet, settings)}, through {senses} and with hypernyms up to "
        f"{plural(settings.hypernym_depth, 'step')} away; pairs with more than one relation{verbs} were left out."
    )
    if has_counts:
        text = " ".join([text, *share_methods(settings)])
    return f"{text}{_borrowing(wordnet)} {coverage_sentence(fit)}" if wordnet else text


def share_methods(settings: Settings) -> list[str]:
    """For a methods paragraph: the least sense share, if one is set."""
    if not settings.min_sense_share:
        return []
    return [
        "A related pair was kept only if the senses that its relation links have at least "
        f"{least_share(settings)} of each word's tag count in the wordnet."
    ]


def share_rule(share: float | None, settings: Settings) -> str:
    """Why a pair with this sense share is left out. The share is rounded down, so that it never shows as the least."""
    needed = f"the study asks for {least_share(settings)}"
    if share is None:
        return f"the wordnet has no counts to tell the linked senses’ share of one word’s uses, and {needed}"
    return f"the linked senses have only {math.floor(round(share * 100, 9))}% of one word’s uses, and {needed}"


def least_share(settings: Settings) -> str:
    return f"{100 * settings.min_sense_share:.10g}%"


def _named(wordnet: WordnetFit | None, settings: Settings) -> str:
    if settings.lexicon == "wordnet":
        return "WordNet 3.0 (Miller, 1995)"
    name = _title(wordnet) if wordnet and wordnet["title"] else f"“{settings.lexicon}”"
    language = f" (language: {wordnet['language']})" if wordnet and wordnet["language"] else ""
    return f"the wordnet {name}{language}"


def _borrowing(wordnet: WordnetFit) -> str:
    borrowed = wordnet["borrowed"]
    if not borrowed:
        return ""
    text = f" Its {_links(borrowed)} were borrowed from the English WordNet 3.0 through the interlingual index."
    if "ANT" in borrowed:
        text += (
            " A borrowed antonym joins every word of two synsets, so some of these pairs are no true opposites, "
            "which dilutes what is found about antonyms."
        )
    return text


def _title(source: WordnetSource) -> str:
    return " ".join(filter(None, [source["title"], source["version"]]))


def _coverage(wordnet: WordnetFit) -> str:
    """The coverage as a percentage, rounded down so that a share under a threshold is never shown as the threshold."""
    return f"{math.floor(wordnet['coverage'] * 100)}%"


def _links(relations: Sequence[str]) -> str:
    return joined([_LINKS.get(relation, relation) for relation in relations])

"""A methods paragraph, ready to paste into a paper."""

from lexpair.present.numbers import count, joined, plural
from lexpair.present.sources import Sentences, source_of
from lexpair.present.wording import Wording
from lexpair.results.studies import Control, StudyInfo
from lexpair.settings import Settings, spell_value
from lexpair.words import CONTROL

_PUBLISHED = "We analysed the counts recovered from the authors' published results on COCA (17,718,403 sentences)."


def methods_paragraph(info: StudyInfo) -> str:
    settings = Settings.model_validate(info["settings"])
    sign = "negative where two words share fewer sentences than expected" if settings.signed else "unsigned"
    parts = [
        f"We used lexpair {info['version']}, which implements the method of Cao, Yamada and Tokunaga (2025).",
        *(_counting(info, settings) if isinstance(source_of(info), Sentences) else [_PUBLISHED]),
        f"A pair counted as observed if it shared at least {plural(settings.min_cooccurrences, 'sentence')}; "
        f"{info['pairs']:,} pairs did.",
        f"Strength is the log-likelihood ratio G² over sentences (Dunning, 1993), {sign}.",
        "Order was tested with an exact two-sided binomial test.",
        "Relations were compared within each class by two-sided Brunner-Munzel tests (Mann-Whitney where a group was "
        "constant or the groups did not overlap), and a finding on strength also had to pass a van Elteren test within "
        f"bands of word frequency. The significance level was {settings.alpha:g}, without correction for multiple "
        "tests.",
        f"Fingerprints: corpus {info['corpus_fingerprint'][:12]}, lexicon {info['lexicon_fingerprint'][:12]}.",
    ]
    return " ".join(parts)


def _counting(info: StudyInfo, settings: Settings) -> list[str]:
    return [
        _corpus(info, settings),
        _pairs(info, settings),
        "Order and distance come from the two closest occurrences in a sentence.",
    ]


def _corpus(info: StudyInfo, settings: Settings) -> str:
    annotation = f"was annotated by {info['annotator']}" if info["annotator"] else "came with its own annotation"
    where = " and ".join(f"{field} {spell_value(values)}" for field, values in settings.where.items())
    return (
        f"The corpus “{info['corpus']}” ({info['tokens']:,} tokens) {annotation}. "
        f"{f'From the documents with {where}, we' if where else 'We'} kept the {info['sentences']:,} sentences of "
        f"{settings.min_words} to {settings.max_words} words, leaving out {count(info['too_short'])} shorter and "
        f"{count(info['too_long'])} longer ones."
    )


def _pairs(info: StudyInfo, settings: Settings) -> str:
    wording = Wording(info)
    relations = joined(wording.relation(label) for label in info["relations"] if label != CONTROL)
    if info["lexicon_kind"] == "list":
        source = f"The pairs ({relations}) came from the list “{settings.lexicon}”."
    else:
        name = "WordNet 3.0 (Miller, 1995)" if settings.lexicon == "wordnet" else f"the wordnet “{settings.lexicon}”"
        verbs = f" and the verbs {joined(settings.excluded_verbs)}" if settings.excluded_verbs else ""
        source = (
            f"The pairs ({relations}) came from {name}, through single-word senses with a tag count of at least "
            f"{settings.min_sense_count} and with hypernyms up to {plural(settings.hypernym_depth, 'step')} away; "
            f"pairs with more than one relation{verbs} were left out."
        )
    if info["control"] in (None, Control.LISTED):
        return f"{source} No control was drawn."
    kind = "other pairings of the list's words" if info["lexicon_kind"] == "list" else "unrelated pairs"
    return (
        f"{source} The control was a random draw (seed {settings.seed}) of up to {settings.control_pairs:,} "
        f"co-occurring {kind} in each class."
    )

"""A methods paragraph, ready to paste into a paper."""

from typing import TYPE_CHECKING

from lexpair.present.numbers import plural
from lexpair.present.wording import Wording, joined
from lexpair.settings import spell_value

if TYPE_CHECKING:
    from lexpair.study import Study

_PUBLISHED = "We analysed the counts recovered from the authors' published results on COCA (17,718,403 sentences)."


def methods_paragraph(study: "Study") -> str:
    details, settings = study.details, study.settings
    sign = "negative where two words share fewer sentences than expected" if settings.signed else "unsigned"
    parts = [
        f"We used lexpair {details['version']}, which implements the method of Cao, Yamada and Tokunaga (2025).",
        *(_counting(study) if details["has_text"] else [_PUBLISHED]),
        f"A pair counted as observed if it shared at least {plural(settings.min_cooccurrences, 'sentence')}; "
        f"{details['pairs']:,} pairs did.",
        f"Strength is the log-likelihood ratio G² over sentences (Dunning, 1993), {sign}.",
        "Order was tested with an exact two-sided binomial test.",
        "Relations were compared within each class by two-sided Brunner-Munzel tests (Mann-Whitney where a group was "
        "constant or the groups did not overlap), and a finding on strength also had to pass a van Elteren test within "
        f"bands of word frequency. The significance level was {settings.alpha:g}, without correction for multiple "
        "tests.",
        f"Fingerprints: corpus {details['corpus_fingerprint'][:12]}, lexicon {details['lexicon_fingerprint'][:12]}.",
    ]
    return " ".join(parts)


def _counting(study: "Study") -> list[str]:
    return [_corpus(study), _pairs(study), "Order and distance come from the two closest occurrences in a sentence."]


def _corpus(study: "Study") -> str:
    details, settings = study.details, study.settings
    annotation = f"was annotated by {details['annotator']}" if details["annotator"] else "came with its own annotation"
    where = " and ".join(f"{field} {spell_value(values)}" for field, values in settings.where.items())
    return (
        f"The corpus “{study.row.corpus}” ({details['tokens']:,} tokens) {annotation}. "
        f"{f'From the documents with {where}, we' if where else 'We'} kept the {details['sentences']:,} sentences of "
        f"{settings.min_words} to {settings.max_words} words, leaving out {details['too_short']:,} shorter and "
        f"{details['too_long']:,} longer ones."
    )


def _pairs(study: "Study") -> str:
    details, settings, wording = study.details, study.settings, Wording(study)
    relations = joined(wording.relation(label) for label in details["relations"] if label != "UNR")
    if details["lexicon_kind"] == "list":
        source = f"The pairs ({relations}) came from the list “{settings.lexicon}”."
    else:
        name = "WordNet 3.0 (Miller, 1995)" if settings.lexicon == "wordnet" else f"the wordnet “{settings.lexicon}”"
        verbs = f" and the verbs {joined(settings.excluded_verbs)}" if settings.excluded_verbs else ""
        source = (
            f"The pairs ({relations}) came from {name}, through single-word senses with a tag count of at least "
            f"{settings.min_sense_count} and with hypernyms up to {plural(settings.hypernym_depth, 'step')} away; "
            f"pairs with more than one relation{verbs} were left out."
        )
    if details["control"] in (None, "your UNR pairs"):
        return f"{source} No control was drawn."
    kind = "other pairings of the list's words" if details["lexicon_kind"] == "list" else "unrelated pairs"
    return (
        f"{source} The control was a random draw (seed {settings.seed}) of up to {settings.control_pairs:,} "
        f"co-occurring {kind} in each class."
    )

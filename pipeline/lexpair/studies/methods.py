"""A methods paragraph, ready to paste into a paper."""

from lexpair.ingest.wording import left_out, sample_share
from lexpair.lexicon.rows import Control
from lexpair.lexicon.wording import share_methods, wordnet_methods
from lexpair.metrics import MIN_VOTING_DOCUMENTS
from lexpair.output.numbers import count, joined, percent, plural
from lexpair.settings import Settings
from lexpair.store.details import StudyInfo, is_complete
from lexpair.studies.results import StudyResults
from lexpair.studies.sources import AuthorsCounts, source_of
from lexpair.studies.wording import OUT_OF_DATE, Wording, least_observed
from lexpair.words import CONTROL

FINGERPRINT_LENGTH = 12


def methods_paragraph(results: StudyResults) -> str:
    info, settings = results.info, results.settings
    parts = [f"[{OUT_OF_DATE}]"] if info["out_of_date"] else []
    parts.append(f"We used lexpair {info['version']}, which implements the method of Cao, Yamada and Tokunaga (2025).")
    if isinstance(source_of(info), AuthorsCounts):
        parts.append(
            f"We analysed the counts recovered from the authors' published results on COCA ({info['sentences']:,} "
            "sentences), with their pairs and their control."
        )
        parts += share_methods(settings)
    else:
        parts += [_corpus(info), *(left_out(results.report) if results.report else ())]
        parts += [_sentences(info, settings), _pairs(info, settings), _control(info, settings)]
        parts.append("Order and distance come from the two closest occurrences in a sentence.")
    parts += [_scores(info, settings), _tests(results), *_beyond_the_paper(results), _fingerprints(info)]
    return " ".join(parts)


def _corpus(info: StudyInfo) -> str:
    annotation = f"was annotated by {info['annotator']}" if info["annotator"] else "came with its own annotation"
    corpus = f"The corpus “{info['corpus']}” ({count(info['tokens'])} tokens) {annotation}."
    if not (sample := info.get("sample")):
        return corpus
    return (
        f"{corpus} It is a random sample of {sample_share(sample)} of the documents, chosen by a hash of each one's "
        f"text (seed {sample['seed']}), which passed over {plural(sample['passed_over'], 'document')}."
    )


def _sentences(info: StudyInfo, settings: Settings) -> str:
    conditions = [f"whose {field} is {joined(map(_value, values), 'or')}" for field, values in settings.where.items()]
    we = f"From the documents {joined(conditions)}, we" if conditions else "We"
    left_out = f"{count(info['too_short'])} as too short and {count(info['too_long'])} as too long"
    if (repeats := info.get("repeats")) is not None:
        left_out += f", and {plural(repeats, 'sentence')} that repeated an earlier one"
    elif share := info.get("repeated_share"):
        left_out += f"; sentences that repeat an earlier one ({percent(share)} of the corpus) were kept"
    return (
        f"{we} kept the {plural(info['sentences'], 'sentence')} of {settings.min_words} to {settings.max_words} words, "
        f"leaving out {left_out}."
    )


def _value(value: str) -> str:
    """One value of `where`, in words."""
    low, dots, high = (part.strip() for part in value.partition(".."))
    is_range = dots and (low or high) and all(end[-1].isdigit() for end in (low, high) if end)
    if not is_range:
        return value if value.isdigit() else f"“{value}”"
    if low and high:
        return f"from {low} to {high}"
    return f"at least {low}" if low else f"at most {high}"


def _pairs(info: StudyInfo, settings: Settings) -> str:
    labels = [label for label in info["relations"] if label != CONTROL]
    relations = joined(map(Wording(info).relation, labels)) if labels else "none"
    if info["lexicon_kind"] == "list":
        return f"The pairs ({relations}) came from the list “{settings.lexicon}”."
    return wordnet_methods(info.get("fit"), settings, relations)


def _control(info: StudyInfo, settings: Settings) -> str:
    draw = f"The control was a random draw (seed {settings.seed}) of up to {settings.control_pairs:,} co-occurring"
    paper = "whereas the paper draws 10,000 unrelated pairs from all classes together"
    match info["control"]:
        case Control.UNRELATED:
            return f"{draw} unrelated pairs in each class, {paper}."
        case Control.OTHER_PAIRINGS:
            return f"{draw} other pairings of the list's words in each class, {paper}."
        case Control.LISTED:
            return f"The control was the pairs that the list labels {CONTROL}, {paper}."
        case _:
            return "No control was drawn."


def _scores(info: StudyInfo, settings: Settings) -> str:
    sign = "unsigned, as in the paper"
    if settings.signed:
        sign = "which, unlike the paper, we made negative where two words share fewer sentences than expected"
    return (
        f"A pair counted as observed if it shared at least {least_observed(settings)}; "
        f"{plural(info['pairs'], 'pair')} did. "
        f"Strength is the log-likelihood ratio G² over sentences (Dunning, 1993), {sign}. "
        "Order was tested with an exact two-sided binomial test."
    )


def _tests(results: StudyResults) -> str:
    level = f"The significance level was {results.settings.alpha:g}, without correction for multiple tests."
    if all(test["p"] is None for test in results.tests):
        return f"There were too few pairs to compare relations. {level}"
    within_bands = ", and a finding on strength also had to pass a van Elteren test within bands of word frequency"
    return (
        "Relations were compared within each class by two-sided Brunner-Munzel tests (Mann-Whitney where a group was "
        f"constant or the groups did not overlap){within_bands if _was_tested(results, 'frequency') else ''}. {level}"
    )


def _was_tested(results: StudyResults, check: str) -> bool:
    """Whether a check had enough pairs for a test in any class."""
    return any(one["p"] is not None for row in results.checks if row["check"] == check for one in row["comparisons"])


def _beyond_the_paper(results: StudyResults) -> list[str]:
    info, parts = results.info, []
    if is_complete(info) and any(test["probability_low"] is not None for test in results.tests):
        parts.append(
            "Each Brunner-Munzel test gives the probability that a pair of one relation outscores a pair of the "
            f"other, with a {Wording(info).level} interval from the test's standard error and degrees of freedom."
        )
    if _was_tested(results, "senses"):
        parts.append(
            "Since words were counted in all their senses, the van Elteren test was repeated with its bands divided by "
            "sense share, in steps of a quarter: the share of a word's tag count in the wordnet that lies in the "
            "senses that the relation links, taking the smaller of a pair's two."
        )
    if _was_tested(results, "documents"):
        parts.append(
            "Since the sentences of a document are not independent, order was also compared with each document counted "
            f"once, over the significant pairs with an order in at least {MIN_VOTING_DOCUMENTS} documents."
        )
    if info.get("constructions"):
        table = (
            "our own table of patterns"
            if results.settings.constructions
            else "surface patterns named after Jones (2002)"
        )
        parts.append(f"Each sentence of a pair was assigned to one construction by {table}.")
    if results.links:
        parts.append(
            "Where a sentence had a dependency tree, the two words were assigned one link by the path between them."
        )
    if _was_tested(results, "tree"):
        parts.append(
            "Closeness was also tested on the path's steps, relative to the mean over all pairs of words of that "
            "class in the sentence."
        )
    if results.has_groups_to_test:
        parts.append(
            "Where groups of documents were compared, it was by PMI, adjusted for their sentence lengths and their mix "
            "of pairs by a Poisson regression on group and on pair within band of length. A group's difference from "
            "the whole was tested by a jackknife over its documents, or over 30 random blocks of them, with "
            "Bonferroni's correction."
        )
    return parts


def _fingerprints(info: StudyInfo) -> str:
    corpus, lexicon = info["corpus_fingerprint"], info["lexicon_fingerprint"]
    return f"Fingerprints: corpus {corpus[:FINGERPRINT_LENGTH]}, lexicon {lexicon[:FINGERPRINT_LENGTH]}."

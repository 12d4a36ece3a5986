"""Whether a corpus is in the language of its study's lexicon."""

from lexpair.errors import LexpairError
from lexpair.index.coverage import OTHER_LANGUAGE, coverage
from lexpair.index.reader import Index
from lexpair.index.spellings import spelt_for
from lexpair.ingest.rows import Report
from lexpair.lexicon.base import Lexicon
from lexpair.lexicon.fit import Fit, WordnetFit
from lexpair.lexicon.wordnet import Wordnet, built_in
from lexpair.settings import Settings

FEWEST_TOKENS = 10_000
"""A smaller corpus is never refused, since a few odd words would decide."""


class OtherLanguageError(LexpairError):
    """The corpus is sound, but the built-in WordNet cannot study it."""


def check_fit(index: Index, report: Report, lexicon: Lexicon, settings: Settings) -> Fit:
    """A study of some documents is judged by those, so one language of a mixed corpus can be studied."""
    vocabulary, lexicon = index.vocabulary, spelt_for(index.vocabulary, lexicon)
    frequency = index.view(settings).frequency if settings.where else vocabulary.frequency
    known = None if settings.where else report.get("known_share")
    english = coverage(vocabulary, built_in(), frequency) if known is None else known
    is_english = english >= OTHER_LANGUAGE
    if not isinstance(lexicon, Wordnet):
        return Fit(english=is_english, wordnet=None)
    if lexicon is not built_in():
        return Fit(
            english=is_english, wordnet=_wordnet_fit(lexicon, coverage(vocabulary, lexicon, frequency), settings)
        )

    if not is_english and report["tokens"] * (frequency.sum() / vocabulary.frequency.sum()) >= FEWEST_TOKENS:
        raise OtherLanguageError(
            f"The built-in WordNet is English, and has only {int(english * 100)}% of this corpus's nouns, verbs, "
            "adjectives and adverbs, so the corpus seems to be in another language. Add a wordnet (WN-LMF) or a pair "
            "list in that language, and choose it in the setting lexicon."
        )
    return Fit(english=is_english, wordnet=_wordnet_fit(lexicon, english, settings))


def _wordnet_fit(lexicon: Wordnet, share: float, settings: Settings) -> WordnetFit:
    details = lexicon.details
    return WordnetFit(
        title=details["title"],
        version=details["version"],
        language=details["language"],
        licence=details["licence"],
        coverage=share,
        borrowed=details["borrowed"],
        has_counts=details["has_counts"],
        has_derivations=lexicon.graph.has_derivations,
        excluded_verbs=lexicon.excluded_verbs(settings),
    )

"""What relations are compared by, what is claimed of the focus, and how the claims are checked.

The analysis, the API, the pages and the exports all go by these tables.
"""

from dataclasses import dataclass

MIN_PAIRS = 10
"""A rank test needs this many pairs on each side, and this many whose values differ from the commonest."""
MIN_LEAN_VOTES = 8
PASSAGE_SENTENCES = 100
MIN_COMPARED_SENTENCES = 5
"""Two studies are compared over the pairs that have this many sentences in each."""


@dataclass(frozen=True)
class Metric:
    title: str
    score: str
    """A column of a pair, or one that `analysis.cells` derives."""
    over: str
    """Which pairs take part: one of the selections in `analysis.cells`."""


METRICS = {
    "strength": Metric("Strength (G²)", "g2", over="observed"),
    "order": Metric("Order score", "order_score", over="observed_and_significant"),
    "lean": Metric("Lean of the order", "order_share", over="enough_votes"),
    "distance": Metric("Distance", "distance", over="observed_and_significant"),
}


@dataclass(frozen=True)
class Claim:
    title: str
    metric: str
    if_holds: str
    """What the focus does, compared with another relation."""
    if_reversed: str
    lower_is_better: bool = False
    confirmed_by: str | None = None
    """A check that must agree before the claim holds or is reversed."""


CLAIMS = {
    # In a small corpus, G² over observed pairs favours rare words.
    "stronger": Claim(
        "Stronger", "strength", "co-occur more strongly", "co-occur less strongly", confirmed_by="frequency"
    ),
    "first": Claim(
        "More frequent word first",
        "order",
        "put the more frequent word first more consistently",
        "put the more frequent word first less consistently",
    ),
    "closer": Claim("Closer", "distance", "stand closer together", "stand farther apart", lower_is_better=True),
}


@dataclass(frozen=True)
class Check(Metric):
    claim: str
    question: str
    within: str | None = None
    """A column of bands. Pairs are then compared only with those of their own band."""


CHECKS = {
    "frequency": Check(
        "Stronger, at equal word frequency",
        "times_expected",
        over="both_occur",
        within="frequency_band",
        claim="stronger",
        question="G² depends on how common the words are. This sets each pair only against pairs of about equally "
        "common words, and counts pairs that never meet as well.",
    ),
    "topic": Check(
        "Stronger than a shared topic explains",
        "times_expected_nearby",
        over="share_passages",
        claim="stronger",
        question="Words of one topic meet because they occur in the same stretch of text. This asks whether a pair "
        f"shares sentences more often than sharing passages of {PASSAGE_SENTENCES} sentences would explain.",
    ),
    "length": Check(
        "Closer, allowing for sentence length",
        "relative_distance",
        over="observed",
        claim="closer",
        question="Words in short sentences cannot be far apart. This measures each distance against the one that "
        "shuffling the same sentence would give.",
    ),
}

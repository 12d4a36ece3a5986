"""Findings, checks and pairs in sentences. Absence of evidence is never worded as refutation."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from lexpair.present import numbers
from lexpair.words import CONTROL

if TYPE_CHECKING:
    from lexpair.study import Study

RELATIONS = {"ANT": "antonyms", "HOL": "holonyms", "HYP": "hypernyms", "SYN": "synonyms", "COH": "co-hyponyms"}
CLASS_WORDS = {"NOUN": "nouns", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs"}
CLAIM_TITLES = {"stronger": "Stronger", "first": "More frequent word first", "closer": "Closer"}
CHECK_TITLES = {
    "frequency": "Stronger, at equal word frequency",
    "topic": "Stronger than a shared topic explains",
    "length": "Closer, allowing for sentence length",
}
CHECK_QUESTIONS = {
    "frequency": "G² depends on how common the words are. This sets each pair only against pairs of about equally "
    "common words, and counts pairs that never meet as well.",
    "topic": "Words of one topic meet because they occur in the same stretch of text. This asks whether a pair shares "
    "sentences more often than sharing passages of 100 sentences would explain.",
    "length": "Words in short sentences cannot be far apart. This measures each distance against the one that "
    "shuffling the same sentence would give.",
}
SMALL_CORPUS = 1_000_000

# What the focus does if the claim holds, and if it is reversed.
_VERBS = {
    "stronger": ("co-occur more strongly", "co-occur less strongly"),
    "first": (
        "put the more frequent word first more consistently",
        "put the more frequent word first less consistently",
    ),
    "closer": ("stand closer together", "stand farther apart"),
}

Row = Mapping[str, Any]


def joined(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Wording:
    def __init__(self, study: "Study") -> None:
        self._study, self._details = study, study.details
        self.focus = self.relation(study.row.settings["focus"])

    def relation(self, label: str) -> str:
        if label == CONTROL:
            return str(self._details["control"])
        return RELATIONS.get(label) or f"“{label}” pairs"

    def headline(self, claim: str) -> str:
        """One claim in all classes."""
        classes: dict[str, list[str]] = {}
        for row in self._details["findings"]:
            if row["claim"] == claim:
                classes.setdefault(row["verdict"], []).append(CLASS_WORDS[row["pos"]])
        holds, turned = _VERBS[claim]
        endings = {
            "holds": f"{self.focus} {holds} than every other relation",
            "reversed": f"{self.focus} {turned} than another relation",
            "not separated": "the tests do not set them apart from every other relation",
            "too few pairs": "there are too few pairs to tell",
        }
        parts = [f"Among {joined(classes[name])}, {ending}." for name, ending in endings.items() if name in classes]
        if not classes.keys() & {"holds", "reversed"}:
            parts.insert(0, f"This corpus does not show whether {self.focus} {holds} than other relations.")
        return " ".join(parts)

    def finding(self, row: Row) -> str:
        """One claim in one class, with the comparisons that decide it."""
        sentence = self._verdict(row, row["paper_verdict"])
        if row["verdict"] == row["paper_verdict"]:
            return sentence
        check = "has too few pairs" if row["verdict"] == "too few pairs" else "does not give the same result"
        return f"By G² alone: {sentence} But the check at equal word frequency {check}, so this is not established."

    def check(self, row: Row) -> str:
        if row["verdict"] == "not possible":
            return "This check needs the sentences, and the corpus holds only counts."
        lacking = "" if self._details["has_text"] else " These counts lack the pairs that never meet (n = 0)."
        return self._verdict(row, row["verdict"]) + lacking

    def _verdict(self, row: Row, verdict: str) -> str:
        among, (holds, turned) = f"Among {CLASS_WORDS[row['pos']]},", _VERBS[row["claim"]]
        deciding = [comparison for comparison in row["comparisons"] if comparison["outcome"] == verdict]
        if not deciding:
            return f"{among} the lexicon has no {self.focus}, or nothing to compare them with."
        if verdict == "too few pairs":
            sizes = (f"{self.relation(c['relation'])} ({c['focus_pairs']:,} against {c['pairs']:,})" for c in deciding)
            alike = ", or too few that differ," * any(min(c["focus_pairs"], c["pairs"]) >= 10 for c in deciding)
            return f"{among} there are too few pairs{alike} to compare {self.focus} with {joined(sizes)}."
        others = joined(
            f"{self.relation(c['relation'])} (probability {c['probability']:.2f}, {numbers.p_clause(c['p'])})"
            for c in deciding
        )
        if verdict == "not separated":
            return f"{among} the test does not separate {self.focus} from {others}."
        return f"{among} {self.focus} {holds if verdict == 'holds' else turned} than {others}."

    def cautions(self) -> list[str]:
        """What a reader should know before the findings."""
        details, notes = self._details, list(self._details["notes"])
        if self._study.row.out_of_date:
            notes.append("This study is out of date: its corpus or lexicon has been replaced since. Recompute it.")
        if not details["sentences"]:
            notes.append("No sentence is kept. Lower min_words, raise max_words, or loosen where.")
        elif details["sentences"] < SMALL_CORPUS and any(row["verdict"] != "holds" for row in details["findings"]):
            notes.append(
                f"This corpus is small for such a study: {numbers.plural(details['sentences'], 'sentence')}, where the "
                "paper "
                "has 17.7 million. A claim that is not shown here may well hold in more text."
            )
        return notes


def pair_sentence(pair: Row) -> str:
    """What one pair does."""
    w, v, n = f"“{pair['w']}”", f"“{pair['v']}”", pair["n"]
    if not pair["f_v"]:
        return f"No kept sentence has {v} in this class, so the pair cannot be scored."
    chance = f"chance would give {numbers.small(pair['expected'])}"
    if not n:
        return f"{w} and {v} never share a sentence; {chance}."
    differs = pair["p"] < pair["alpha"]
    strength = (
        "not a significant difference"
        if not differs
        else "significantly more"
        if n > pair["expected"]
        else "significantly fewer"
    )
    text = (
        f"{w} and {v} share {numbers.plural(n, 'sentence')} where {chance}: {strength} ({numbers.p_clause(pair['p'])})."
    )
    if pair["order_score"]:
        first, share = (w, pair["order_share"]) if pair["order_score"] > 0 else (v, 1 - pair["order_share"])
        text += f" {first} tends to come first ({numbers.percent(share)} of the votes)."
    else:
        text += " They show no significant preference for one order."
    return f"{text} On average they stand {numbers.fixed(pair['distance'], 1)} tokens apart."


def left_out_sentence(left_out: Row) -> str:
    links = [RELATIONS.get(link, link) for link in left_out["links"] if link != "other"]
    return (
        f"The lexicon links them as {joined(links)}, but {left_out['rule']}."
        if links
        else f"{capitalised(left_out['rule'])}."
    )

"""Findings and checks in sentences. Absence of evidence is never worded as refutation."""

from collections.abc import Sequence

from lexpair.analysis.rows import (
    HOLDS,
    NOT_POSSIBLE,
    NOT_SEPARATED,
    REVERSED,
    TOO_FEW,
    CheckResult,
    Comparison,
    Finding,
    Verdict,
)
from lexpair.metrics import CLAIMS, MIN_PAIRS
from lexpair.output import numbers
from lexpair.output.labels import CLASS_WORDS, RELATIONS
from lexpair.output.numbers import joined
from lexpair.settings import Settings
from lexpair.store.details import StudyInfo, is_complete
from lexpair.studies.sources import source_of
from lexpair.words import CONTROL

CLAIM_TITLES = {name: claim.title for name, claim in CLAIMS.items()}
OUT_OF_DATE = "This study is out of date: its documents or its lexicon have changed since it was computed."


def least_observed(settings: Settings) -> str:
    """What a pair must share to count as observed."""
    sentences = numbers.plural(settings.min_cooccurrences, "sentence")
    return (
        sentences if settings.min_documents == 1 else f"{sentences}, in at least {settings.min_documents:,} documents"
    )


def _clauses(clauses: Sequence[str]) -> str:
    """Clauses that may each hold a list."""
    *first, last = clauses
    return f"{'; '.join(first)}; and {last}" if len(first) > 1 else ", and ".join(clauses)


class Wording:
    def __init__(self, info: StudyInfo) -> None:
        self._info = info
        self.source = source_of(info)
        self.focus = self.relation(info["settings"]["focus"])
        self.level = numbers.confidence_level(info["settings"]["alpha"])
        """The confidence level of the study's intervals, like 99%."""

    def size(self) -> str:
        info = self._info
        corpus = f"{self.source.sampled}{info['corpus']}"
        sentences = f"{numbers.plural(info['sentences'], 'sentence')} of {corpus}{self.source.left_out}"
        return f"{sentences}; {numbers.plural(info['pairs'], 'observed pair')}."

    def lacking(self) -> str:
        """What a recomputation would add, if anything."""
        if is_complete(self._info):
            return ""
        return f"This study was computed by an earlier release, so it has {self.source.lacking_before}."

    def relation(self, label: str) -> str:
        if label == CONTROL:
            return str(self._info["control"])
        return RELATIONS.get(label) or f"“{label}” pairs"

    def answer(self) -> str:
        """The claims that hold and those that are reversed, each with its classes."""
        holding = [f"{claim.if_holds} {among}" for name, claim in CLAIMS.items() if (among := self._among(name, HOLDS))]
        opposite = [
            f"{claim.if_reversed} {among}" for name, claim in CLAIMS.items() if (among := self._among(name, REVERSED))
        ]
        parts = [
            f"Compared with {others}, {self.focus} {_clauses(claims)}."
            for others, claims in (("every other relation", holding), ("at least one other relation", opposite))
            if claims
        ]
        return " ".join(parts) or f"This corpus decides none of the claims about {self.focus}."

    def _among(self, claim: str, verdict: Verdict) -> str:
        """The classes in which a claim has this verdict, if any."""
        rows = [row for row in self._info["findings"] if (row["claim"], row["verdict"]) == (claim, verdict)]
        if len(rows) == len(CLASS_WORDS):
            return "in all four word classes"
        return f"among {joined(CLASS_WORDS[row['pos']] for row in rows)}" if rows else ""

    def headline(self, claim: str, judged: Sequence[Finding | CheckResult] | None = None) -> str:
        """One claim in all classes, by the study's findings or by the rows of a check."""
        classes: dict[Verdict, list[str]] = {}
        for row in self._info["findings"] if judged is None else judged:
            if row["claim"] == claim:
                classes.setdefault(row["verdict"], []).append(CLASS_WORDS[row["pos"]])
        holds = f"{self.focus} {CLAIMS[claim].if_holds}"
        endings = {
            HOLDS: f"{holds} than every other relation",
            REVERSED: f"{self.focus} {CLAIMS[claim].if_reversed} than another relation",
            NOT_SEPARATED: "the tests do not set them apart from every other relation",
            TOO_FEW: "there are too few pairs to tell",
        }
        parts = [f"Among {joined(classes[name])}, {ending}." for name, ending in endings.items() if name in classes]
        if HOLDS not in classes and REVERSED not in classes:
            parts.insert(0, f"This corpus does not show whether {holds} than other relations.")
        return " ".join(parts)

    def finding(self, row: Finding) -> str:
        """One claim in one class, with the comparisons that decide it."""
        sentence = self._verdict(row, row["paper_verdict"])
        if row["verdict"] == row["paper_verdict"]:
            return sentence
        check = "has too few pairs" if row["verdict"] == TOO_FEW else "does not give the same result"
        return f"By G² alone: {sentence} But the check at equal word frequency {check}, so this is not established."

    def check(self, row: CheckResult) -> str:
        of_senses = row["check"] == "senses"
        if row["verdict"] == NOT_POSSIBLE:
            if of_senses:
                return "This check needs a wordnet that says how often each sense is used."
            return "This check needs the sentences, and the corpus holds only counts."
        used = self._pairs_used(row) if of_senses else ""
        return self._verdict(row, row["verdict"]) + used + self.source.caveat_of_checks

    def _pairs_used(self, row: CheckResult) -> str:
        """The pairs in each test, unless the sentence on too few pairs has given them."""
        used = [one for one in row["comparisons"] if not row["verdict"] == one["outcome"] == TOO_FEW]
        sizes = [
            f"{one['focus_pairs']:,} against {one['pairs']:,} for {self.relation(one['relation'])}" for one in used
        ]
        return f" Pairs used: {joined(sizes)}." if sizes else ""

    def _verdict(self, row: Finding | CheckResult, verdict: Verdict) -> str:
        among, claim = f"Among {CLASS_WORDS[row['pos']]},", CLAIMS[row["claim"]]
        deciding = [comparison for comparison in row["comparisons"] if comparison["outcome"] == verdict]
        if not deciding:
            return f"{among} the lexicon has no {self.focus}, or nothing to compare them with."
        if verdict == TOO_FEW:
            return f"{among} {self._too_few(deciding)}."
        others = joined(map(self.tested, deciding))
        if verdict == NOT_SEPARATED:
            return f"{among} the test does not separate {self.focus} from {others}."
        return f"{among} {self.focus} {claim.if_holds if verdict == HOLDS else claim.if_reversed} than {others}."

    def _too_few(self, comparisons: list[Comparison]) -> str:
        lack = "too few pairs"
        if any(min(one["focus_pairs"], one["pairs"]) >= MIN_PAIRS for one in comparisons):
            lack += ", or too few that differ,"
        others = (
            f"{self.relation(one['relation'])} ({one['focus_pairs']:,} against {one['pairs']:,})" for one in comparisons
        )
        return f"there are {lack} to compare {self.focus} with {joined(others)}"

    def tested(self, comparison: Comparison) -> str:
        """The other relation, with the numbers of the test against it."""
        parts = [f"probability {numbers.fixed(comparison['probability'])}", numbers.p_clause(comparison["p"])]
        low, high = comparison.get("probability_low"), comparison.get("probability_high")
        if low is not None:
            parts.insert(1, f"{self.level} interval {numbers.interval(low, high)}")
        return f"{self.relation(comparison['relation'])} ({', '.join(parts)})"

"""A probe's results, or a column's, in sentences."""

from collections import Counter
from collections.abc import Callable, Iterable
from types import MappingProxyType

from lexpair.analysis.rows import DEPENDS, HOLDS, NOT_POSSIBLE, NOT_SEPARATED, REVERSED, TOO_FEW, Verdict
from lexpair.errors import listing
from lexpair.metrics import MIN_PAIRS
from lexpair.output import numbers
from lexpair.output.labels import CLASS_WORDS, capitalised
from lexpair.output.numbers import joined
from lexpair.probes.rows import NEUTRAL, TOP, wordings_of
from lexpair.probes.score_rows import (
    AT_EQUAL,
    MIN_SENTENCES,
    OVERALL,
    Advantage,
    ComparedScores,
    Condition,
    Success,
)
from lexpair.store.details import StudyInfo
from lexpair.studies.wording import Wording

_FEW_CANDIDATES = 10 * TOP
_DIRECTED = ("HYP", "HOL")


class ScoreWording:
    titles = MappingProxyType(
        {"advantages": "The verdicts", "bias": "The bias", "link": "The link to the corpus", "shortcut": "The shortcut"}
    )

    def __init__(self, study: StudyInfo, results: ComparedScores) -> None:
        self._study, self._results, self._probe = study, results, results["probe"]
        self._focus, self.words = study["settings"]["focus"], Wording(study)
        self.name = results["origin"]["probe"] or f"“{results['origin']['column']}”"
        probe, self.wordings = self._probe, len(wordings_of(self._probe)) if self._probe else 0
        self.source = f"{probe['model']} (revision {probe['revision'][:12]})" if probe else f"The column {self.name}"
        self.over_wordings = "for this wording" if self.wordings == 1 else f"over {self.wordings} wordings"
        self._better, self._worse = ("rank better", "rank worse") if self._probe else ("score higher", "score lower")

    def verdicts(self) -> list[str]:
        """Overall, and at equal co-occurrence."""
        return list(filter(None, map(self._verdicts, (OVERALL, AT_EQUAL))))

    def headlines(self) -> dict[str, str]:
        """A sentence for each key of `titles`. A column has no prompts, and so no shares and no shortcut."""
        found = {
            "advantages": " ".join(self.verdicts()),
            "bias": self._shares(),
            "link": self._correlations(),
            "shortcut": self._shortcut(),
        }
        return {key: text for key, text in found.items() if text}

    def model(self) -> str:
        if not self._probe:
            return f"{self.source} of the pair list {self._study['lexicon']}."
        probe = self._probe
        asked, dtype = probe.get("asked_revision"), probe.get("dtype", "float32")
        how = (f" at {asked}" if asked else "") + (f" in {dtype}" if dtype != "float32" else "")
        return (
            f"{self.source}, a {probe['kind']} model of {probe['parameters'] / 1e6:,.0f} million parameters"
            f"{how and f', loaded{how}'}, was asked up to {probe['pairs']:,} pairs of each "
            f"relation and class from the study {probe['study']}, in {numbers.plural(self.wordings, 'wording')}. "
            "This study has "
            f"{numbers.count(len(self._results['pairs']))} of them."
        )

    def cautions(self) -> list[str]:
        if not self._probe:
            unread = self._results["unread"]
            left_out = f"Left out for want of a clear number in {self.name}: {listing(unread)}."
            return [left_out] if unread else []
        notes = [
            "The corpus is seldom the model’s training text, and a correlation shows no cause. An advantage that "
            "remains at equal co-occurrence is only what this corpus’s counts do not explain."
        ]
        if self.wordings == 1:
            notes.append("It was asked in one wording, and others often give other verdicts.")
        if few := {pos: size for pos, size in self._probe["candidates"].items() if size < _FEW_CANDIDATES}:
            sizes = joined(f"{size} {CLASS_WORDS[pos]}" for pos, size in few.items())
            notes.append(f"The candidates are only {sizes}, so an answer is often among the first ten by chance.")
        if self._study["lexicon_kind"] == "list" and set(_DIRECTED) & set(self._study["relations"]):
            notes.append("A pair list does not say which word is the broader, so the rarer word is taken as the cue.")
        return notes

    def _enough(self) -> list[Success]:
        return [row for row in self._results["success"] if row["tested"] >= MIN_PAIRS]

    def _shares(self) -> str:
        own = [row for row in self._enough() if row["asked"] == row["relation"]]
        if not own:
            return "There are too few scored pairs to say how often the answer is found." if self._probe else ""
        focus, others = self._shares_of(own, focus=True), self._shares_of(own, focus=False)
        parts = [f"{focus} of {self.words.focus}"] if focus else []
        if others:
            parts.append(f"{others} of the other relations’ pairs")
        return (
            f"{self.name} has the answer among its first ten for {', and for '.join(parts)}, class by class, "
            f"{self.over_wordings}."
        )

    def _shares_of(self, rows: Iterable[Success], focus: bool) -> str:
        return _span([row["share"] for row in rows if (row["relation"] == self._focus) == focus], numbers.percent)

    def _shortcut(self) -> str:
        rows = [row for row in self._enough() if row["relation"] == self._focus and row["asked"] != self._focus]
        other = self._shares_of((row for row in rows if row["asked"] != NEUTRAL), focus=True)
        neutral = self._shares_of((row for row in rows if row["asked"] == NEUTRAL), focus=True)
        parts = [f"{other} of cases when the prompt asks for another relation"] if other else []
        if neutral:
            parts.append(f"{neutral} of cases when the prompt names none")
        if not parts:
            return ""
        return f"{capitalised(self.words.focus)} are among the first ten in {', and in '.join(parts)}."

    def _correlations(self) -> str:
        rows = [row for row in self._results["correlations"] if row["p"] is not None]
        if not rows:
            return "There are too few pairs to correlate with G²."
        verdicts = Counter(row["verdict"] for row in rows)
        others = {REVERSED: "significantly negative", DEPENDS: "dependent on the wording"}
        cells = numbers.plural(len(rows), "cell")
        parts = [
            f"significantly positive in {verdicts[HOLDS]} of {cells} (a relation in a class)",
            *(f"{text} in {verdicts[verdict]}" for verdict, text in others.items() if verdicts[verdict]),
        ]
        return (
            f"With both words’ frequencies partialled out, the rank correlation of G² with "
            f"{'a good rank' if self._probe else self.name} is "
            f"{_span([row['correlation'] for row in rows], numbers.fixed)}. It is {', and '.join(parts)}."
        )

    def _leaning(self, row: Advantage) -> str:
        """How many wordings lean each way, in the comparison that decides the verdict and is least for the focus."""
        deciding = [one for one in row["comparisons"] if one["outcome"] == row["verdict"] != TOO_FEW]
        if self.wordings < 2 or not deciding:
            return ""
        least = min(deciding, key=lambda one: one["wordings_for"])
        return f" ({least['wordings_for']}:{least['wordings_against']})"

    def _verdicts(self, check: Condition) -> str:
        classes: dict[Verdict, list[str]] = {}
        for row in self._results["advantages"]:
            if row["check"] == check:
                classes.setdefault(row["verdict"], []).append(CLASS_WORDS[row["pos"]] + self._leaning(row))
        focus = self.words.focus
        if NOT_POSSIBLE in classes:
            return (
                f"Whether {focus} {self._better} at equal co-occurrence gets no verdict: under {MIN_SENTENCES:,} "
                "sentences, counts are so noisy that they show advantages where there are none. Use a larger corpus"
                + (", such as the authors’ counts in coca-published." if self._probe else ".")
            )
        answers = {
            HOLDS: "Yes",
            REVERSED: f"No, they {self._worse} than another",
            DEPENDS: "It depends on the wording",
            NOT_SEPARATED: "The tests do not tell",
            TOO_FEW: "There are too few pairs to tell",
        }
        parts = [f"{answer} among {joined(classes[name])}." for name, answer in answers.items() if name in classes]
        question = "And at equal co-occurrence?"
        if check == OVERALL:
            how = f", {self.over_wordings}{' (for:against)' * (self.wordings > 1)}" if self._probe else ""
            question = f"Do {focus} {self._better} than every other relation{how}?"
        return " ".join([question, *parts]) if parts else ""


def _span(values: list[float | None], write: Callable[[float], str]) -> str:
    """The range of the values, like "12% to 40%"; empty if there are none."""
    known = [value for value in values if value is not None]
    return " to ".join(dict.fromkeys(map(write, (min(known), max(known))))) if known else ""

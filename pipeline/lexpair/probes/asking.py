"""From the questions about one class of words to the rank of each answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexpair.native.arrays import Array
from lexpair.probes.prompts import Template
from lexpair.probes.rows import TOP, BestAnswers, ModelAnswer, WordingAnswer
from lexpair.words import Pos

if TYPE_CHECKING:
    from lexpair.probes.models import LanguageModel


class Question(NamedTuple):
    relation: str
    cue: str
    answer: str


@dataclass
class ClassQuestions:
    pos: Pos
    words: list[str]
    """The lexicon's words of this class."""
    questions: list[Question]
    right: dict[tuple[str, str], set[str]]
    """Every right answer, by relation and cue."""
    templates: dict[str, dict[str, list[Template]]]
    """The prompts' templates, by the relation that they ask for or `neutral`, and then by wording."""


class Interview:
    """What one model is asked about one class."""

    def __init__(self, model: "LanguageModel", asked: ClassQuestions) -> None:
        self._model, self._asked = model, asked
        self._tokens: dict[Template, dict[str, int]] = {}
        self.candidates = asked.words
        """The words that are one token in every prompt, so that all prompts rank the same words."""
        templates = [one for by_wording in asked.templates.values() for own in by_wording.values() for one in own]
        for template in templates:
            self._tokens[template] = model.single_tokens(template, self.candidates)
            self.candidates = list(self._tokens[template])
        self._column = {word: place for place, word in enumerate(self.candidates)}
        self._cues = sorted({one.cue for one in asked.questions if one.answer in self._column})
        self.passes = len(self._cues) * len(templates)

    def run(self, advance: Callable[[int], None]) -> tuple[list[ModelAnswer], list[BestAnswers]]:
        pos, row_of = self._asked.pos, {cue: row for row, cue in enumerate(self._cues)}
        answers = [
            ModelAnswer(pos=pos, relation=relation, cue=cue, answer=answer, ranks={}, log_probabilities={}, wordings={})
            for relation, cue, answer in self._asked.questions
        ]
        scored = [one for one in answers if one["answer"] in self._column]
        best = []
        for asked, by_wording in self._asked.templates.items() if scored else ():
            total = np.zeros((len(self._cues), len(self.candidates)), np.float32)
            for wording, templates in by_wording.items():
                scores = self._mean_scores(templates, advance)
                total += scores
                for one in scored:
                    own = one["wordings"].setdefault(wording, WordingAnswer(ranks={}, log_probabilities={}))
                    own["ranks"][asked] = self._rank(scores[row_of[one["cue"]]], one)
                    own["log_probabilities"][asked] = float(scores[row_of[one["cue"]], self._column[one["answer"]]])
            for one in scored:
                rank = median(own["ranks"][asked] for own in one["wordings"].values())
                one["ranks"][asked] = int(rank) if rank == int(rank) else rank
                one["log_probabilities"][asked] = fmean(
                    own["log_probabilities"][asked] for own in one["wordings"].values()
                )
            best += [BestAnswers(pos=pos, cue=cue, asked=asked, words=words) for cue, words in self._best(total)]
        return answers, best

    def _mean_scores(self, templates: Sequence[Template], advance: Callable[[int], None]) -> Array:
        """A row for each cue and a column for each candidate."""
        total = np.zeros((len(self._cues), len(self.candidates)), np.float32)
        for template in templates:
            tokens = {word: self._tokens[template][word] for word in self.candidates}
            for rows, scores in self._model.log_probabilities(template, self._cues, tokens):
                total[rows] += scores
                advance(len(rows))
        return total / len(templates)

    def _rank(self, scores: Array, one: ModelAnswer) -> int:
        """Without the cue and its other right answers, or a word with six hypernyms would lose to one with one."""
        is_ahead = scores > scores[self._column[one["answer"]]]
        left_out = {one["cue"], *self._asked.right[one["relation"], one["cue"]]}
        is_ahead[[self._column[word] for word in left_out if word in self._column]] = False
        return int(is_ahead.sum()) + 1

    def _best(self, scores: Array) -> Iterator[tuple[str, list[str]]]:
        for cue, own in zip(self._cues, scores):
            words = (self.candidates[column] for column in np.argsort(-own)[: TOP + 1])
            yield cue, [word for word in words if word != cue][:TOP]

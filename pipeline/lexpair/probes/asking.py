"""From the questions about one class of words to the rank of each answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexpair.native.arrays import Array
from lexpair.probes.prompts import Template
from lexpair.probes.rows import TOP, BestAnswers, ModelAnswer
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
    templates: dict[str, list[Template]]
    """The prompts' templates, by the relation that they ask for or `neutral`."""


class Interview:
    """What one model is asked about one class."""

    def __init__(self, model: "LanguageModel", asked: ClassQuestions) -> None:
        self._model, self._asked = model, asked
        self._tokens: dict[Template, dict[str, int]] = {}
        self.candidates = asked.words
        """The words that are one token in every prompt, so that all prompts rank the same words."""
        for templates in asked.templates.values():
            for template in templates:
                self._tokens[template] = model.single_tokens(template, self.candidates)
                self.candidates = list(self._tokens[template])
        self._column = {word: place for place, word in enumerate(self.candidates)}
        self._cues = sorted({one.cue for one in asked.questions if one.answer in self._column})
        self.passes = len(self._cues) * sum(map(len, asked.templates.values()))

    def run(self, advance: Callable[[int], None]) -> tuple[list[ModelAnswer], list[BestAnswers]]:
        pos, row_of = self._asked.pos, {cue: row for row, cue in enumerate(self._cues)}
        answers = [
            ModelAnswer(pos=pos, relation=relation, cue=cue, answer=answer, ranks={}, log_probabilities={})
            for relation, cue, answer in self._asked.questions
        ]
        scored = [one for one in answers if one["answer"] in self._column]
        best = []
        for asked, templates in self._asked.templates.items() if scored else ():
            scores = self._mean_scores(templates, advance)
            for one in scored:
                own = scores[row_of[one["cue"]]]
                one["ranks"][asked] = self._rank(own, one)
                one["log_probabilities"][asked] = float(own[self._column[one["answer"]]])
            best += [BestAnswers(pos=pos, cue=cue, asked=asked, words=words) for cue, words in self._best(scores)]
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

"""A probe's scoring against minicons, on the same prompts and candidates. It needs the extra `lm`, and minicons.

python benchmarks/bench_probe.py
"""

import time
from collections.abc import Callable, Sequence

import numpy as np
from minicons.scorer import IncrementalLMScorer

from lexpair.lexicon.wordnet import built_in
from lexpair.native.arrays import Array
from lexpair.probes.loading import load_model
from lexpair.probes.models import BATCH
from lexpair.probes.prompts import Template
from lexpair.settings import Settings
from lexpair.words import split_key
from measure import markdown

MODEL = "distilbert/distilgpt2"
TEMPLATE = Template("The opposite of {cue} is {answer}.")
CUES = 256
"""Scoring a sentence for each candidate is so slow that it gets only the first cue."""


def timed(score: Callable[[], Array]) -> tuple[Array, float]:
    """The scores, and the CPU seconds for one cue."""
    start = time.process_time()
    scores = score()
    return scores, (time.process_time() - start) / len(scores)


def batches(items: Sequence[str]) -> list[Sequence[str]]:
    return [items[start : start + BATCH] for start in range(0, len(items), BATCH)]


def main() -> None:
    model, peer = load_model(MODEL, "cpu")[0], IncrementalLMScorer(MODEL, "cpu")
    adverbs = [lemma for lemma, pos in map(split_key, built_in().pairs(Settings()).words) if pos == "ADV"]
    answers, cues = model.single_tokens(TEMPLATE, adverbs), adverbs[:CUES]
    prefixes = [TEMPLATE.before(cue).rstrip() for cue in cues]

    def ours() -> Array:
        scores = np.empty((len(cues), len(answers)))
        for rows, found in model.log_probabilities(TEMPLATE, cues, answers):
            scores[rows] = found
        return scores

    def by_candidate() -> Array:
        some = batches(list(answers))
        return np.hstack([[peer.conditional_score(prefixes[:1] * len(words), words, bos_token=True)] for words in some])

    def by_distribution() -> Array:
        parts = (peer.next_word_distribution(some, bos_token=True) for some in batches(prefixes))
        return np.concatenate([part[:, list(answers.values())] for part in parts])

    ours()  # reads the weights from the disk
    own, own_seconds = timed(ours)
    rows = [["lexpair", f"{1000 * own_seconds:,.1f}", "1×", ""]]
    for name, score in (("conditional_score", by_candidate), ("next_word_distribution", by_distribution)):
        theirs, seconds = timed(score)
        difference = np.abs(theirs - own[: len(theirs)]).max()
        rows.append(
            [f"minicons `{name}`", f"{1000 * seconds:,.1f}", f"{seconds / own_seconds:,.1f}×", f"{difference:.0e}"]
        )
    print(markdown([f"{len(answers):,} candidates", "CPU ms a prompt", "Time", "Largest difference"], rows))


if __name__ == "__main__":
    main()

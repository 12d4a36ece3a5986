"""Opposites on the large corpus."""

import time

import numpy as np

from bench_study import add_and_run
from corpora import Corpora
from lexpair import Workspace
from measure import LEXPAIR, markdown, run

COMMON_WORDS = 5000
WORDS_TIMED = 50


def opposites(corpora: Corpora) -> str:
    add_and_run(corpora, "large", corpora.repeated(corpora.tokens))
    corpus = Workspace(corpora.workspace).corpus("large")
    words = corpus.words("", COMMON_WORDS)

    def seconds(word: dict[str, str]) -> float:
        start = time.perf_counter()
        corpus.opposites(word["word"], word["pos"])
        return time.perf_counter() - start

    seconds(words[-1])  # verifies the index
    commonest = max(seconds(word) for word in words[:3])
    median = np.median([seconds(word) for word in words[:: COMMON_WORDS // WORDS_TIMED]])
    rows = [
        [f"A word's opposites, median of {WORDS_TIMED} among the {COMMON_WORDS:,} commonest", f"{median:.2f} s"],
        ["The slowest of the three commonest words", f"{commonest:.2f} s"],
        [
            "`lexpair opposites` for the corpus",
            str(run(*LEXPAIR, "opposites", "large", "--workspace", corpora.workspace)),
        ],
    ]
    return markdown([f"{corpora.tokens / 1e6:.0f}M tokens", ""], rows)

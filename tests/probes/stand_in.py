"""A model whose answers are known, for the tests that need no PyTorch."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

INFO = {
    "model": "maker/abc",
    "revision": "r1",
    "kind": "causal",
    "parameters": 10**6,
    "device": "cpu",
    "libraries": "-",
}


class Alphabetical:
    """It likes words in the order of the alphabet, but `favourites` above all. A word of over 7 letters is too long."""

    def __init__(self, favourites=()):
        self.favourites = favourites
        """Triples of a word of the prompt, a cue and an answer."""

    def single_tokens(self, template, words):
        return {word: token for token, word in enumerate(words) if len(word) <= 7}

    def log_probabilities(self, template, cues, answers):
        words = list(answers)
        scores = np.tile(-10.0 - np.argsort(np.argsort(words)), (len(cues), 1))
        for hint, cue, answer in self.favourites:
            if hint in template.text and cue in cues and answer in words:
                scores[cues.index(cue), words.index(answer)] = 10_000
        yield list(range(len(cues))), scores


def probe_with(model, workspace, study, name="abc", **options):
    loading = SimpleNamespace(load_model=lambda name, device, revision, dtype: (model, INFO))
    memory = SimpleNamespace(within_memory=lambda name: nullcontext())
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "lexpair.probes.loading", loading)
        patch.setitem(sys.modules, "lexpair.probes.memory", memory)
        return workspace.run_probe(study, "maker/abc", name, **options)

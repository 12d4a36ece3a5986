"""A caller may change an answer, and later answers do not show it."""

import shutil

import pandas as pd
import pytest

from lexpair import Workspace
from probes.stand_in import Alphabetical, probe_with

QUESTIONS = {
    "groups": lambda study: study.groups("genre"),
    "group pairs": lambda study: study.group_pairs("genre", "news"),
    "study": lambda study: study.info(),
    "findings": lambda study: study.findings(),
    "checks": lambda study: study.checks(),
    "frames": lambda study: study.frames(),
    "compare": lambda study: study.compare(study),
    "corpus": lambda study: study.corpus.info(),
    "pair": lambda study: study.corpus.pair("hot", "day", study="small"),
    "partners": lambda study: study.corpus.partners("hot/FORM"),
    "lexicons": lambda study: study.workspace.lexicons(),
    "probe": lambda study: study.workspace.probe("p").answers(),
    "best answers": lambda study: study.workspace.probe("p").best_answers(),
    "beside": lambda study: study.beside("p").pairs(),
}


def plain(answer):
    """Plain lists and dictionaries that hold the answer's own inner values."""
    return answer.to_dict("records") if isinstance(answer, pd.DataFrame) else answer


def ruin(value):
    if isinstance(value, list | dict):
        for item in list(value.values() if isinstance(value, dict) else value):
            ruin(item)
        value.clear()


@pytest.fixture(scope="module")
def study(small_original, tmp_path_factory):
    workspace = Workspace(shutil.copytree(small_original / "workspace", tmp_path_factory.mktemp("own") / "workspace"))
    probe_with(Alphabetical(), workspace, "small", "p")
    return workspace.study("small")


@pytest.mark.parametrize("question", QUESTIONS)
def test_emptying_an_answer_changes_no_later_one(study, question):
    answer = plain(QUESTIONS[question](study))
    before = repr(answer)
    assert answer
    ruin(answer)
    assert repr(plain(QUESTIONS[question](study))) == before

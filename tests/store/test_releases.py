"""Each every-kind-*.zip is a workspace that a release made, with the answers that it gave there."""

import json
import zipfile
from pathlib import Path

import pytest

from answers import answers_of, differences
from lexpair import Workspace


@pytest.mark.parametrize("stored", sorted(Path(__file__).parent.glob("every-kind-*.zip")), ids=lambda path: path.stem)
def test_a_corpus_of_each_format_a_list_a_wordnet_and_their_studies_give_the_same_numbers(stored, tmp_path):
    with zipfile.ZipFile(stored) as archive:
        archive.extractall(tmp_path)
    then, workspace = json.loads((tmp_path / "answers.json").read_text()), Workspace(tmp_path)
    assert len(then["corpora"]) == 9 and workspace.check() == []
    assert differences(then, answers_of(workspace)) == []
    for study in workspace.studies():
        workspace.run_study(study.row.corpus, study.name)
    assert differences(then, answers_of(workspace)) == []

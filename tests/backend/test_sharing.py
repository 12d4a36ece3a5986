"""Whether a corpus is shareable can be changed, also while a public site runs."""

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from helpers import SAMPLE, SECRET
from lexpair import Workspace
from lexpair_backend import cli
from lexpair_backend.app import create_app

TITLED = SAMPLE.replace("# meta::genre = news", f"# meta::genre = news\n# meta::title = {SECRET}")
PATHS = [
    "/",
    "/studies/small",
    "/studies/small/settings",
    "/studies/small/frames",
    "/corpora/small/pair?a=good&b=bad&study=small",
    "/api/v1/studies",
    "/api/v1/studies/small/frames",
    "/api/v1/studies/small/export?format=tex",
]


@pytest.fixture
def shared(workspace, write):
    workspace.add_corpus("small", write("small.conllu", TITLED), shareable=True)
    workspace.add_lexicon("mine", write("pairs.csv", "word1,word2,relation\nhot,cold,ANT\ngood,bad,ANT\n"))
    workspace.run_study("small", lexicon="mine", where={"title": SECRET})
    return workspace


@pytest.fixture
def showing(shared):
    """The addresses at which one public site, which keeps running, shows the corpus's text."""
    site = TestClient(create_app(Workspace(shared.root, public=True)), base_url="http://127.0.0.1")
    return lambda: [path for path in PATHS if SECRET in site.get(path).text]


def test_the_api_hides_the_text_and_the_command_shares_it_again(shared, showing):
    before, owner = showing(), TestClient(create_app(shared), base_url="http://127.0.0.1")
    assert len(before) > 5
    assert owner.patch("/api/v1/corpora/small", json={"shareable": False}).status_code == 204
    assert showing() == [] and shared.check() == [] and not shared.study("small").info()["out_of_date"]
    assert CliRunner().invoke(cli.app, ["share", "small", "--workspace", str(shared.root)]).exit_code == 0
    assert showing() == before


def test_sharing_new_texts_does_not_share_what_a_study_holds_of_the_old(shared, showing, write):
    shared.set_shareable("small", False)
    shared.add_corpus("small", write("new.conllu", TITLED.replace(SECRET, "footbridge")), replace=True, shareable=True)
    assert showing() == []
    shared.set_shareable("small")
    assert showing() == []
